import json
import lzma

import pytest

from auctor.errors import AuctorError
from auctor.languages import CONNECTOR_KINDS, PRONOUN_KINDS, LanguagePack, built_in_codes, load_pack


def test_the_built_in_languages():
    assert built_in_codes() == ["en", "ro", "sl", "uk"]


@pytest.mark.parametrize("code", built_in_codes())
def test_a_built_in_pack_is_complete_and_in_its_own_alphabet(code):
    pack = load_pack(code)
    assert (tuple(pack.pronouns), tuple(pack.connectors)) == (PRONOUN_KINDS, CONNECTOR_KINDS)
    assert "Model-written" in pack.source
    lists = [pack.function_words, pack.prepositions, pack.conjunctions, pack.abbreviations]
    for entries in [*lists, *pack.pronouns.values(), *pack.connectors.values()]:
        assert entries
        assert set("".join(entries)) <= set(pack.alphabet + " '-.")
    assert LanguagePack.from_dict(json.loads(json.dumps(pack.to_dict()))) == pack


@pytest.mark.parametrize(("code", "treebank"), [("ro", "ro_rrt"), ("sl", "sl_ssj")])
@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("prepositions", {"ADP"}),
        ("conjunctions", {"CCONJ", "SCONJ"}),
        ("function_words", {"ADP", "AUX", "DET", "PRON"}),
    ],
)
def test_the_lists_cover_what_a_treebank_tags(real_data, code, treebank, name, tags):
    with lzma.open(real_data / "samples" / f"{treebank}-dev.conllu.xz", "rt", encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines if line[0].isdigit()]
    tagged = [row[1].lower().strip("-") for row in rows if row[3] in tags]
    listed = set(getattr(load_pack(code), name))
    assert sum(word in listed for word in tagged) / len(tagged) > 0.9


def test_codes():
    assert load_pack("de") == LanguagePack("de")
    assert load_pack("EN") == load_pack("en-GB") == load_pack("en")


def test_a_folder_is_a_pack(tmp_path):
    (tmp_path / "pack.toml").write_text('code = "de"')
    (tmp_path / "function_words.txt").write_text("# mine\nDer, die\nfu\u0308r\ndie\n", encoding="utf-8-sig")
    (tmp_path / "connectors.txt").write_text("[contrast]\naber, im Gegenteil\n")
    assert load_pack(str(tmp_path)) == LanguagePack(
        "de", function_words=("der", "die", "für"), connectors={"contrast": ("aber", "im gegenteil")}
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("pack.toml", "code = ", "cannot read the language pack"),
        ("pack.toml", "alfabet = 'abc'", "not 'alfabet'"),
        ("pack.toml", "alphabet = 3", "alphabet must be a string, not 3"),
        ("pack.toml", "quotation_marks = ['«']", "must be pairs"),
        ("pronouns.txt", "[fourth]\nx", "not 'fourth'"),
        ("pronouns.txt", "ich", "must start with a .heading"),
    ],
)
def test_a_faulty_pack_is_refused(tmp_path, name, content, message):
    (tmp_path / "pack.toml").touch()
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(AuctorError, match=message):
        load_pack(tmp_path)
