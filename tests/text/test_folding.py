import textwrap
import unicodedata

import pytest

from auctor.text.preparation import Preparation

CLEAN = {
    "ro": "Ștefan s-a întors târziu și a aflat că țăranii plecaseră.\nȚara era, în sfârșit, liniștită.",
    "sl": "Čez noč je zapadel sneg.\n»Kdo bo šel po žito?« je vprašal oče.",
    "uk": "І п'ять діб їхали вони, і їй снилося м'ясо.\nА її сестра ще спала у возі.",
    "en": "The office staff didn't find the dogs' first file.\nIt's a fluke.",
}


def prepared(text, language, **settings):
    return Preparation(language=language, typography=False, **settings).fit([]).prepare([text])


def swap(old, new):
    return lambda text: text.translate(str.maketrans(old, new))


@pytest.mark.parametrize(
    ("language", "save", "change"),
    [
        ("ro", lambda text: "\ufeff" + text, "byte-order marks"),
        ("sl", lambda text: text.replace("\n", "\r\n"), "line ends"),
        ("sl", swap("\n", "\r"), "line ends"),
        ("sl", lambda text: unicodedata.normalize("NFD", text), "decomposed accents"),
        ("uk", lambda text: unicodedata.normalize("NFD", text), "decomposed accents"),
        ("sl", lambda text: text.replace("zapadel", "za\xadpa\xad\ndel"), "soft hyphens"),
        ("en", lambda text: text.replace("a", "a\u200b").replace("e", "e\u200d"), "zero-width characters"),
        ("en", swap(" ", "\xa0"), "no-break and thin spaces"),
        ("ro", swap("-", "\u2011"), "no-break hyphens"),
        ("en", lambda text: text.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("fl", "ﬂ"), "ligatures"),
        ("ro", swap("șțȘȚ", "şţŞŢ"), "variant letters (ş ţ ǎ)"),
        ("ro", lambda text: unicodedata.normalize("NFD", swap("șțȘȚ", "şţŞŢ")(text)), "variant letters (ş ţ ǎ)"),
        *[("uk", swap("'", mark), "apostrophes") for mark in '’ʼ‘`´"*'],
        ("en", swap("'", "’"), "apostrophes"),
        ("uk", lambda text: text.replace("а", "а\u0301").replace("ї", "ї\u0301"), "stress marks"),
        ("sl", swap("eo", "éô"), "stress marks"),
        ("uk", swap("іІїА", "iIïA"), "Latin letters in Cyrillic words"),
        ("uk", swap("аеосу", "aeocy"), "Latin letters in Cyrillic words"),
        ("uk", lambda text: text.replace("вони", "вóни"), "Latin letters in Cyrillic words"),
    ],
)
def test_a_way_of_saving_is_invisible_and_reported(language, save, change):
    result = prepared(save(CLEAN[language]), language)
    assert result.texts == [CLEAN[language]]
    assert result.changes[change] == 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *CLEAN.items(),
        ("tr", "Şu güneşli sabah işe başladı."),
        ("es", "Él llegó aquí después."),
        ("el", "Ο ήλιος ανατέλλει."),
        ("mk", "Ќе ѝ кажам сѐ."),
        ("fa", "کتاب\u200cها"),
        ("hi", "क्\u200dष"),
        ("en", "👩\u200d🔬 said ‘yes’ — “twice”… ½ m²"),
        ("uk", "У XIX столітті не було iPhone, а пісню I am a rock і PDF-файли знають усі."),
        ("uk", 'Він сказав: "я їду".'),
        ("en", "Both pre- and post-war, both first-\nand second-hand.\n\nYes."),
    ],
)
def test_spelling_and_habits_are_kept(language, text):
    result = prepared(text, language)
    assert (result.texts, result.changes) == ([text], {})


@pytest.mark.parametrize("width", range(30, 60, 3))
def test_wrapping_at_hyphens_adds_no_spaces(width):
    paragraph = "Dintr-odată bătrânul într-adevăr ridicându-se privi printr-însa și ducându-și mâna tăcu. " * 3
    wrapped = "\n\n".join([textwrap.fill(paragraph, width)] * 2)
    assert prepared(wrapped, "ro").texts[0].split() == (paragraph * 2).split()


def test_folding_can_be_turned_off():
    assert prepared("\ufeffşi\xa0el\r\n", "ro", fold=False).texts == ["\ufeffşi\xa0el\r\n"]


def test_control_characters_go():
    result = prepared("one\x00\x00 t\x07wo\x9d\t\x1b[32mthree\x1b[0m\x1efour\x1a", "en")
    assert result.texts == ["one two\tthree\nfour"]
    assert result.changes["control characters"] == 1


def test_words_hyphenated_by_the_wrapping_are_joined_and_compounds_are_not():
    text = (
        "The well-known har-\nbour lay in dark-\nness, and the fish-\nermen were wait-\ning for the well-\nknown "
        "sig-\nnal from the light-\nhouse beyond the har-\nbour. The harbour slept."
    )
    assert prepared(text, "en").texts == [
        "The well-known harbour lay in darkness, and the fishermen were waiting for the well-known "
        "signal from the lighthouse beyond the harbour. The harbour slept."
    ]
