"""The features are found where the model counted them."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.algorithms.rows import stack
from auctor.explanation.excerpts import marked, worth_reading
from auctor.explanation.exhibits import Exhibitor
from auctor.explanation.locating import Searchable
from auctor.features.frequent import Census, Kind
from auctor.features.vocabulary import NgramSettings, Vocabulary
from auctor.results.attribution import Feature

TEXTS = [
    "The cat walked… The Cat walked, and 12 cats\ttalked.\n\nAnna's cat didn't; aaaa 12,5 İstanbul.",
    "Anna talked and the cat walked, and 12 cats jumped… м'ясо і М'ЯСО aaaa İstanbul.",
    "吾輩は猫である。名前はまだ無い。吾輩は猫である。 the\ncat",
]


def feature(kind, text):
    return Feature(kind, text, 0, False, 1.0)


def test_every_ngram_is_found_as_often_as_the_model_counts_it():
    vocabulary, batches = Vocabulary.learn(TEXTS, NgramSettings(4, 2, 3, 3, 1, None))
    counts = stack(batches).to_scipy(len(vocabulary)).toarray()
    searchable = Searchable(TEXTS, vocabulary.lexicon.common_words)
    assert any("<Name>" in vocabulary.describe(column)[1] for column in range(len(vocabulary)))
    for column in range(len(vocabulary)):
        starts, _ = searchable.find(feature(*vocabulary.describe(column)))
        assert np.diff(np.searchsorted(starts, searchable.bounds)).tolist() == counts[:, column].tolist()


@pytest.mark.parametrize("kind", [Kind("words", 1), Kind("words", 2), Kind("characters", 3)], ids=str)
def test_deltas_features_are_found_as_it_counts_them(kind):
    names, counts = Census.of(TEXTS, kind).commonest(200, 0)
    searchable = Searchable(TEXTS, as_delta=True)
    assert [len(searchable.find(feature(kind.unit, name))[0]) for name in names] == counts.sum(axis=0).tolist()


def test_an_exhibit_quotes_the_right_texts(attribution, sample):
    evidence = attribution[0].evidence
    exhibit = Exhibitor(attribution.texts, "linear").exhibit(0, evidence)
    shown = " ".join("".join(piece.text for piece in paragraph) for paragraph in exhibit.excerpt)
    assert shown.split() == (sample / "questioned" / attribution[0].id).read_text().split()
    highlighted = "".join(
        piece.text for paragraph in exhibit.excerpt for piece in paragraph if "passage" in piece.marks
    )
    highlighted = "".join(highlighted.split())
    passages = ["".join(passage.text.split()) for passage in evidence.passages]
    assert all(passage in highlighted for passage in passages)
    assert 0 < len(highlighted) == sum(map(len, passages))
    assert any(trace.favoured.lines for trace in exhibit.traces)
    assert [trace.questioned.uses for trace in exhibit.traces] == [one.uses for one in evidence.features]
    for trace in exhibit.traces:
        for author, usage in ((evidence.favours, trace.favoured), (evidence.over, trace.rival)):
            for line in usage.lines:
                assert line.source.startswith(f"{author}/")
                assert "".join(line[1:]) in " ".join((sample / "known" / line.source).read_text().split())


def test_a_prolific_writer_is_sampled_evenly(attribution):
    known = auctor.read_corpus([{"author": "gardener", "text": "one two three four. " * 30_000 + "x"}] * 3)
    texts = type(attribution.texts)(known, attribution.texts.questioned, attribution.texts.preparer)
    evidence = attribution[0].evidence._replace(favours="gardener", features=(feature("words", "two"),))
    (trace,) = Exhibitor(texts, "linear").exhibit(0, evidence).traces
    assert trace.favoured.words < 50_000
    assert trace.favoured.rate == pytest.approx(250, abs=1)
    assert len({line.source for line in trace.favoured.lines}) == 3
    assert trace.rival is None


@given(st.text("ab \n", min_size=1, max_size=40), st.lists(st.tuples(st.integers(0, 40), st.integers(0, 9))))
def test_marks_cover_just_their_spans(text, spans):
    spans = [(start, start + length) for start, length in spans]
    pieces = [piece for paragraph in marked(text, [(0, len(text))], {"m": spans}) for piece in paragraph]
    expected = [(one, any(a <= at < b for a, b in spans)) for at, one in enumerate(text) if one != "\n"]
    assert [(character, bool(piece.marks)) for piece in pieces for character in piece.text] == expected


@given(st.sampled_from(["word ", "字"]), st.lists(st.integers(0, 9900), max_size=3))
def test_a_long_text_is_cut_round_its_passages(unit, starts):
    text, passages = (unit * 10_000)[:10_000], [(start, start + 100) for start in starts]
    stretches = worth_reading(text, passages)
    assert all(any(low <= start and end <= high for low, high in stretches) for start, end in passages)
    assert all(before[1] < after[0] for before, after in pairwise(stretches))
    assert 0 < sum(end - start for start, end in stretches) <= 3000
