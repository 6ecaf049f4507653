import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auctor.corpus import read_corpus

SLOVENE = "Še preden se je zdanilo, je žena odšla čez most in poiskala človeka, ki ji je že večkrat pomagal.\n"
ROMANIAN = "Înainte să se lumineze, femeia a trecut podul şi l-a căutat pe bătrânul care o ajutase în viaţă.\n"
UKRAINIAN = "Ще до світанку жінка перейшла міст і знайшла чоловіка, який їй уже не раз допомагав.\n"
SAVED = [
    *(
        (UKRAINIAN, encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251", "koi8-u")
    ),
    (SLOVENE, "cp1250"),
    (SLOVENE, "iso8859-2"),
    (ROMANIAN, "cp1250"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("sentence", "encoding"), SAVED)
def test_a_text_is_the_same_however_it_was_saved(text_of, sentence, encoding, line_end):
    text = sentence * 3
    assert text_of("a.txt", text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "utf-16"])
def test_accents_that_first_appear_late(text_of, encoding):
    text = "Plain words come first.\n" * 50_000 + SLOVENE * 3
    assert text_of("a.txt", text.encode(encoding))[-400:] == text[-400:]


@pytest.mark.parametrize("text", ["é", "~{abcd~} x", "+AGEAYg- c", '<meta charset="koi8-r"> ță', "BM is fine"])
def test_utf8_that_looks_like_something_else(text_of, text):
    assert text_of("a.txt", text) == text


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), min_size=1), st.sampled_from([1, 300, 9000]))
def test_valid_utf8_is_never_taken_for_anything_else(text_of, piece, repeats):
    text = f"a {piece} " * repeats
    assert (text_of("a.txt", text) == text) is True


def test_a_given_encoding_leaves_unicode_files_alone(folder, refusal):
    root = folder({"A/a.txt": "șț".encode("iso8859-16"), "A/b.txt": "șț"})
    assert read_corpus(root, encoding="iso8859-16").texts == ["șț", "șț"]
    assert "unknown encoding 'latin-99'" in refusal(root, encoding="latin-99")


def test_a_file_that_changes_encoding_is_refused(file, refusal):
    data = UKRAINIAN.encode() * 3000 + UKRAINIAN.encode("cp1251")
    assert "not valid utf-8 throughout" in refusal(file("A_a.txt", data))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("— Să vină, zise el… „Şi dacă nu ştie?”", "cp1250"),
        ("Îi zise «bună seara» şi plecă în târg.", "cp1250"),
        ("Îi zise „bună seara” și plecă în târg.", "iso8859-16"),
        ("»Še danes,« je rekel mož.", "cp1250"),
        ("Prišel je še danes.", "iso8859-2"),
        ("Mož je šel čez most.", "iso8859-2"),
        ("Wczoraj wieczorem poszliśmy na długą przechadzkę wzdłuż rzeki i wróciliśmy późno.", "iso8859-2"),
        ("Ťažko povedať, či sa ľudia vrátia, keď budú môcť zostať v meste ešte dlhší čas.", "iso8859-2"),
    ],
)
def test_short_files_in_encodings_that_are_nearly_alike(text_of, text, encoding):
    assert text_of("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize("sentence", [SLOVENE, ROMANIAN, UKRAINIAN])
def test_letters_lost_in_saving_are_noticed(file, sentence):
    [warning] = read_corpus(file("A_a.txt", (sentence * 3).encode("cp1252", "replace"))).warnings
    assert "letters seem to have become '?'" in warning


def test_questions_are_no_lost_letters(file):
    assert read_corpus(file("A_a.txt", "Who? You??? Really ??? See page?id=3 then. " * 9)).warnings == ()
