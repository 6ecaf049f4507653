import json
import pickle
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auctor.errors import AuctorError
from auctor.languages import load_pack
from auctor.text.preparation import PLACEHOLDERS, Preparation, Preparer

PIECES = [
    *"aiIsşіжяе15 \n\r\t\f.,:!-—*_'’‘\"«»„“<>[]&$@\xad\xa0\ufeff\u200d\u0301\u0327ﬁé\ud800",
    *["[b]", "[/b]", "[quote]", "[/quote]", "<i>", "</i>", "<br>", "&amp;", "gt;", "\n> ", "\n\n", " wrote:"],
    *["http://a.bc", "word ", "Word", "**", "9:30"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
SETTINGS = [
    {"language": "uk"},
    {"language": "ro", "spelling": {"î": "â"}},
    {"language": "sl", "clean_ocr": True, "placeholders": PLACEHOLDERS},
    {"language": "en", "keep": "narration"},
    {"language": "uk", "keep": "dialogue"},
]


@pytest.mark.parametrize("typography", [False, True])
@pytest.mark.parametrize("chosen", SETTINGS)
@settings(derandomize=True, deadline=None, max_examples=150)
@given(texts=st.lists(TEXTS, max_size=4))
def test_a_text_is_prepared_alone_and_once_and_for_all(chosen, typography, texts):
    preparer = Preparation(**chosen, typography=typography).fit([])
    once = preparer.prepare(texts).texts
    assert once == [preparer.prepare([text]).texts[0] for text in texts]
    if typography:  # it discards shapes that the other steps read, so only this step can be repeated
        preparer = Preparation(chosen["language"], fold=False, strip_markup=False).fit([])
    assert preparer.prepare(once).texts == once


def test_changes_count_texts():
    result = Preparation(language="en").fit([]).prepare(["a\r\nb\r\nc", "d\re\xa0", "f"])
    assert result.changes == {"line ends": 2, "no-break and thin spaces": 1}


def test_the_language_comes_from_the_known_texts():
    preparer = Preparation().fit(["Bu sabah erkenden kalkıp işe gitmek için şehre doğru yola çıktık."])
    assert preparer.language == "tr"
    assert preparer.prepare(["Şi aşa s-a făcut."]).texts == ["Şi aşa s-a făcut."]


def test_a_saved_preparer_needs_no_files(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    (folder / "pack.toml").write_text('[letter_variants]\n"ſ" = "s"', encoding="utf-8")
    (folder / "map").write_text("# old forms\n|vp| = up\n", encoding="utf-8")
    preparer = Preparation(language=folder, spelling=folder / "map", placeholders=["numbers"]).fit([])
    saved = json.dumps(preparer.to_dict())
    shutil.rmtree(folder)
    loaded = Preparer.from_dict(json.loads(saved))
    assert loaded == preparer
    assert loaded.prepare(["ſet vp 2"]).texts == ["set up NumberKey"]
    assert pickle.loads(pickle.dumps(loaded)) == preparer


@pytest.mark.parametrize(
    ("typography", "expected"),
    [(False, "„Da” — «nu»–‘poate’… -- „a“"), (True, '"Da" - "nu"-\'poate\'... -- "a"')],
)
def test_from_dict_format_1_keeps_old_typography(typography, expected):
    format_1_settings = {
        "language": "ro",
        "fold": True,
        "strip_markup": True,
        "typography": typography,
        "placeholders": [],
        "clean_ocr": False,
        "drop_foreign": False,
        "keep": "all",
        "spelling": {},
    }
    loaded = Preparer.from_dict({"settings": format_1_settings, "pack": load_pack("ro").to_dict()})
    saved_again = Preparer.from_dict(json.loads(json.dumps(loaded.to_dict())))
    for preparer in (loaded, saved_again, pickle.loads(pickle.dumps(loaded))):
        assert preparer.prepare(["„Da” — «nu»–‘poate’… -- „a“"]).texts == [expected]


def test_from_dict_rejects_unknown_typography_version():
    saved = Preparation(language="en").fit([]).to_dict() | {"typography_version": 3}
    with pytest.raises(AuctorError, match="typography_version must be 1 or 2, not 3"):
        Preparer.from_dict(saved)


@pytest.mark.parametrize(
    "saved", [{}, {"settings": {"new": 1}, "pack": {}}, {"settings": {"spelling": "a"}, "pack": {}}]
)
def test_a_damaged_saved_preparer_is_refused(saved):
    with pytest.raises(AuctorError, match="damaged"):
        Preparer.from_dict(saved)


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"keep": "verse"}, "keep must be one of all, narration, dialogue, not 'verse'"),
        ({"placeholders": ["dates"]}, "placeholders must be any of emails, money, times, numbers, not .'dates'"),
        ({"placeholders": True}, "placeholders must be"),
        ({"fold": "no"}, "fold must be True or False, not 'no'"),
        ({"language": 3}, "language must be"),
        ({"language": "Romanian"}, "language must be a code .* not 'Romanian'"),
        ({"spelling": {"": "a"}}, "spelling must map"),
        ({"spelling": "no-such-file"}, "spelling must be .* no-such-file"),
    ],
)
def test_bad_settings_are_named(chosen, message):
    with pytest.raises(AuctorError, match=message):
        Preparation(**chosen).fit([])
