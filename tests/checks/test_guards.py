import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auctor import read_corpus
from auctor.checks.guards import guard_warnings, without_own_names, without_signatures


def columns(rows):
    return [row["text"] for row in rows], [row["author"] for row in rows]


def squeezed(texts):
    return [" ".join(text.split()) for text in texts]


def test_a_sound_corpus_is_left_alone(rows, sample):
    texts, authors = columns(rows)
    assert guard_warnings(read_corpus(rows), read_corpus(str(sample / "questioned"), need_authors=False)) == []
    assert without_own_names(texts, authors) == without_signatures(texts, authors) == (texts, 0)


def test_each_warning(rows):
    for row in rows:
        row.update(year=1880, text=row["text"].replace(". ", "… " if row["author"] == "gardener" else "... "))
    rows[0]["author"] = "Archivist"
    asked = [{"id": "letter", "year": 1990, "text": textwrap.fill(rows[1]["text"], 40, break_on_hyphens=False)}]
    corpora = read_corpus(rows), read_corpus(asked, need_authors=False)
    names, marks, copy, period = guard_warnings(*corpora, typography=False)
    assert "“Archivist” and “archivist”" in names
    assert "… in the texts by gardener" in marks
    assert copy.endswith(f"letter is {rows[1]['id']}")
    assert "1880" in period
    assert guard_warnings(*corpora) == [names, copy, period]


@pytest.mark.parametrize(
    ("label", "signed"),
    [
        ("Vale, Orin", "Orin Vale {}"),
        ("orin", "{} Orin"),
        ("Vale", "VALE {}"),
        ("orin77", "{} orin77"),
        ("Will", "{} Will"),
    ],
)
def test_a_name_is_removed_and_nothing_else(rows, own, label, signed):
    for row in own:
        row.update(author=label, text=f"Will it hold? It will. {row['text']}")
    clean, authors = columns(rows)
    for row in own:
        row["text"] = signed.format(row["text"])
    texts, changed = without_own_names(columns(rows)[0], authors)
    assert (squeezed(texts), changed) == (squeezed(clean), 5)


@pytest.mark.parametrize("label", ["Will", "engineer", "A", "The", "I", "The A", "7", "(*"])
def test_a_label_that_is_an_ordinary_word_deletes_nothing(rows, own, label):
    for row in own:
        row.update(author=label, text=f"Will an engineer do? The engineer will. A day is 7 hours, I say. {row['text']}")
    texts, authors = columns(rows)
    assert without_own_names(texts, authors) == (texts, 0)


def test_a_name_that_everyone_uses_stays(rows, own):
    for row in own:
        row["author"] = "Orin"
    texts = [f"Dear Orin, {row['text']}" for row in rows]
    assert without_own_names(texts, columns(rows)[1]) == (texts, 0)


@settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(10, 120), st.sampled_from(["\n", "\r\n", "\n\n  "]))
def test_headers_and_signatures_go_however_they_are_wrapped(rows, width, line_end):
    texts, authors = columns(rows)
    clean = [f"{place} {text} {place}" for place, text in enumerate(texts)]
    plant = "Posted in the general forum of the allotment society: {}\n--\nSent from my old telephone"
    signed = [plant.format(text) if place in (0, 1, 3) else text for place, text in enumerate(clean)]
    wrapped = [
        line_end.join(textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)) for text in signed
    ]
    found, changed = without_signatures(wrapped, authors)
    assert (squeezed(found), changed) == (squeezed(clean), 3)


def test_copies_and_greetings_are_no_signature(rows):
    texts = [rows[0]["text"]] * 4 + [f"Good morning to you all. {row['text']}" for row in rows[1:5]]
    assert without_signatures(texts, ["A"] * 4 + ["B"] * 4) == (texts, 0)


def test_no_text_is_emptied():
    assert without_own_names(["Orin Vale", "Orin Vale!"], ["Orin Vale"] * 2) == (["Orin Vale", "Orin Vale!"], 0)
