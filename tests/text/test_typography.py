import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auctor.languages import load_pack
from auctor.text.paragraphs import paragraphs
from auctor.text.preparation import PLACEHOLDERS, Preparation
from auctor.text.sentences import sentences
from auctor.text.typography import APOSTROPHES, DASHES, ELLIPSES, QUOTATION_MARKS, normalize_typography
from auctor.text.words import words
from tests.editions import EDITIONS

ARBITRARY_TEXTS = st.text(
    st.sampled_from(APOSTROPHES + QUOTATION_MARKS + DASHES + ELLIPSES)
    | st.sampled_from("aя字\u03011_,<>.-'\" \t\xa0\n\r\f\0"),
    max_size=30,
)
WORDS = st.sampled_from(["word", "Then", "don’t", "м’ясо", "well-known", "1990", "3.5", "है"])
CLAUSES = st.builds(
    lambda first, rest, ending: first + "".join(map("".join, rest)) + ending,
    WORDS,
    st.lists(st.tuples(st.sampled_from([" ", ", ", "—", "… ", "…"]), WORDS), max_size=4),
    st.sampled_from(["", ".", ",", "!", "?", "…", "—"]),
)
PARAGRAPHS = st.builds(
    lambda start, clauses: start + " ".join(clauses),
    st.sampled_from(["", "", "—"]),
    st.lists(CLAUSES | CLAUSES.map("“{}”".format), min_size=1, max_size=4),
)
PROSE = st.lists(PARAGRAPHS, min_size=1, max_size=3).map("\n\n".join)


def prepare_text(text, language="en", **options):
    return Preparation(language, **options).fit([]).prepare([text]).texts[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("„Da” — «nu» – ‘poate’…", '" Da " — " nu " — " poate " …'),
        ("don’t, well-known, s\u2011a, 1990-95", "don't, well-known, s-a, 1990 — 95"),
        ('he said"no"twice', 'he said " no " twice'),
        ("他说‘好’就走", '他说 " 好 " 就走'),
        ("a. ...b.…c . . . . d", "a … b … c … d"),
        ("«\xa0‹ a ›\xa0»", '" a "'),
        ("  “a” \r\n\t—b…\n\nc", '" a "\r\n— b …\n\nc'),
        ("a\0b  c. D", "a\0b  c. D"),
        ("", ""),
    ],
)
def test_normalize_typography_output(text, expected):
    assert normalize_typography(text) == expected


@settings(max_examples=1000)
@given(ARBITRARY_TEXTS)
def test_normalize_typography_is_idempotent(text):
    normalized = normalize_typography(text)
    assert normalize_typography(normalized) == normalized


@given(ARBITRARY_TEXTS)
def test_normalize_typography_keeps_letters_digits_and_line_ends(text):
    kept = "aя字\u03011_\n\r\f\0".__contains__
    assert list(filter(kept, normalize_typography(text))) == list(filter(kept, text))


@given(PROSE, st.sampled_from(list(EDITIONS.values())))
def test_normalize_typography_keeps_words(text, edition):
    assert words(normalize_typography(edition.typeset(text))) == words(text.replace("’", "'"))


@pytest.mark.parametrize("options", [{}, {"fold": False}, {"placeholders": PLACEHOLDERS, "clean_ocr": True}])
@settings(max_examples=100)
@given(text=PROSE)
def test_prepare_is_invariant_under_retyping(options, text):
    preparer = Preparation("en", **options).fit([])
    assert len(set(preparer.prepare(edition.typeset(text) for edition in EDITIONS.values()).texts)) == 1


STORY = (
    "“Come in—it’s late,” she said of the dogs’ bowls. “Sit…”\n\nThe “new” chair creaked.\n\n"
    "—Who’s there?—he asked.\n\n“It was dark.\n\n“So I left.”"
)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (STORY, {"keep": "narration"}, "she said of the dogs’ bowls.\n\nThe “new” chair creaked.\n\nhe asked."),
        (
            STORY,
            {"keep": "dialogue"},
            "“Come in—it’s late,”\n\n“Sit…”\n\n—Who’s there?\n\n“It was dark.\n\n“So I left.”",
        ),
        (
            "He said “nous avons toujours voulu une paix durable avec nos voisins” and left. “We stayed.”",
            {"drop_foreign": True},
            "He said and left. “We stayed.”",
        ),
        ("*“Read”* “http://a.bc/d” or http://a.bc… now", {}, "“Read” “URL” or URL… now"),
        ("Mine.\n\n> “Theirs.”\n\nMine too.", {}, "Mine.\n\nMine too."),
        (
            "Pay $5—$10 at 9:30—write…a-1@b.org—“3 pm”",
            {"placeholders": PLACEHOLDERS},
            "Pay CurrencyKey—CurrencyKey at TimeKey—write…EmailKey—“TimeKey”",
        ),
        ("A well-\nknown “fact”—\nor not\n\nNo.", {}, "A well-known “fact”—\nor not\n\nNo."),
        ("Він спитав: “I чого це?”", {"language": "uk"}, "Він спитав: “І чого це?”"),
    ],
    ids=["narration", "dialogue", "foreign", "markup", "replies", "placeholders", "wrapping", "homoglyphs"],
)
def test_prepare_steps_ignore_edition(text, options, expected, edition):
    assert prepare_text(edition.typeset(text), **options) == normalize_typography(expected)


def test_prepare_without_typography_keeps_marks():
    text = "„Da” -- «nu» – ‘poate’..."
    assert prepare_text(text, "ro", typography=False) == text


def test_sentences_of_normalized_text():
    text = normalize_typography("“Go!” he said. “Mr. Hay waits…” She left—at once. I…don’t know.")
    assert [len(words(sentence)) for sentence in sentences(text, load_pack("en"))] == [3, 3, 4, 3]


@pytest.mark.parametrize("width", range(50, 80, 4))
def test_paragraphs_of_normalized_hard_wrapped_text(width):
    paragraph = "the wheel turned slowly in the race while the miller slept " * 4
    paragraph = f"Then {paragraph}and “so” on—as “it” ran, “and” ran… while {paragraph}“until” the end."
    text = normalize_typography(textwrap.fill(paragraph, width))
    assert paragraphs(text) == [text]
