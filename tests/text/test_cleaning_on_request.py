import pytest

from auctor.errors import AuctorError
from auctor.text.placeholders import KEYWORDS, LINK
from auctor.text.preparation import PLACEHOLDERS, Preparation
from auctor.text.typography import normalize_typography
from auctor.text.words import words


def prepared(text, language="en", **settings):
    return Preparation(language=language, **settings).fit([]).prepare([text]).texts[0]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Write to a.b@example.org by 9:30 pm.", "Write to EmailKey by TimeKey."),
        ("en", "US$1,200.50, £3m or 40 dollars at 5pm", "CurrencyKey, CurrencyKey or CurrencyKey at TimeKey"),
        ("en", "In 1990, 3.5% of B52s came 2nd.", "In NumberKey, NumberKey% of B52s came 2nd."),
        ("ro", "Costă 1.500 de lei sau 300 €.", "Costă CurrencyKey sau CurrencyKey."),
        ("uk", "О 14:05 було 12 000 грн.", "О TimeKey було CurrencyKey."),
        ("zh", "我有3本书", "我有NumberKey本书"),
    ],
)
def test_placeholders(language, text, expected):
    assert prepared(text, language, placeholders=PLACEHOLDERS) == expected


def test_only_the_chosen_kinds_are_replaced():
    assert prepared("$5 at 9:30 for 2", placeholders="times") == "$5 at TimeKey for 2"


@pytest.mark.parametrize("keyword", [LINK, *KEYWORDS.values()])
def test_a_placeholder_is_one_word(keyword):
    assert words(keyword, punctuation=True) == [keyword]


def test_scanning_artefacts_go():
    scan = (
        "THE MILL 11\n\nThe wheel turned slow-\nly in the well-\nworn race, and the mil-\n\n12 THE MILL\n\n"
        "ler slept.\n\nYes.\n\n- 13 -\n\nTHE MILL\n\nIn 1840 the well-worn stones\n14\nwere sold."
    )
    assert prepared(scan, clean_ocr=True) == (
        "The wheel turned slowly in the well-worn race, and the miller slept.\n\nYes.\n\n"
        "In 1840 the well-worn stones\nwere sold."
    )


def test_a_short_line_that_recurs_is_not_a_running_head():
    text = "Yes.\n1\nYes.\n2\nYes.\n3\nRefrain\nla\nRefrain\nla\nRefrain"
    assert prepared(text, clean_ocr=True).split() == [word for word in text.split() if not word.isdigit()]


def test_a_clitic_keeps_its_hyphen():
    assert prepared("El s-\na dus de-\nparte.", "ro", clean_ocr=True) == "El s-a dus departe."


def test_foreign_quotations_and_sentences_go():
    text = (
        "Ministrul a spus „nous avons toujours voulu une paix durable avec nos voisins” și a plecat. "
        "Die Zeitungen haben darüber überhaupt nichts geschrieben und wollten auch nichts wissen. "
        "Noi am rămas „cu buzele umflate și cu mâinile goale”."
    )
    expected = "Ministrul a spus și a plecat. Noi am rămas „cu buzele umflate și cu mâinile goale”."
    assert prepared(text, "ro", drop_foreign=True, typography=False) == expected
    assert prepared(text, "ro", drop_foreign=True) == normalize_typography(expected)


def test_dropping_foreign_text_needs_a_known_language():
    with pytest.raises(AuctorError, match=r"drop_foreign.*'qqq'"):
        prepared("text", "qqq", drop_foreign=True)


@pytest.mark.parametrize(
    ("language", "text", "narration", "dialogue"),
    [
        (
            "en",
            "“Come in,” she said. “Sit.”\nThe “new” chair creaked.",
            "she said.\n\nThe “new” chair creaked.",
            "“Come in,”\n\n“Sit.”",
        ),
        ("en", "'I don't know,' he said of the dogs' bowls.", "he said of the dogs' bowls.", "'I don't know,'"),
        ("en", 'He began.\n"It was late.\n"So I left."', "He began.", '"It was late.\n\n"So I left."'),
        ("sl", "»Pojdi,« je rekel, »zdaj.« Šla je.", "je rekel, Šla je.", "»Pojdi,«\n\n»zdaj.«"),
        (
            "uk",
            "— Життя — це сон, — сказав він. — Ходімо!\nВечір — тихий.",
            "сказав він.\n\nВечір — тихий.",
            "— Життя — це сон,\n\n— Ходімо!",
        ),
        ("ja", "彼は「行こう」と言った。", "彼は と言った。", "「行こう」"),
    ],
)
def test_narration_and_dialogue(language, text, narration, dialogue):
    for keep, expected in (("narration", narration), ("dialogue", dialogue)):
        assert prepared(text, language, keep=keep, typography=False) == expected
        assert prepared(text, language, keep=keep) == normalize_typography(expected)


def test_a_spelling_map_follows_case_and_word_edges():
    table = {"î": "â", "|sînt|": "sunt"}
    assert prepared("Sînt SÎNT sîntem, cînd ÎN", "ro", spelling=table) == "Sunt SUNT sântem, când ÂN"


def test_a_spelling_map_is_applied_once():
    assert prepared("ab", spelling={"a": "b", "b": "a"}) == "ba"
