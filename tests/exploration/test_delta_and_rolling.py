import json
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.attribution.delta import DeltaAttributor
from auctor.attribution.rolling import roll
from auctor.cli.rolling import describe_rolling
from auctor.results.decision import DecisionPolicy
from auctor.results.exploration import DISTANCES
from auctor.stats.segmentation import steadiest_cuts


@pytest.fixture(scope="module", params=["linear", "delta"])
def learnt(request, make_writers):
    writers = make_writers()
    return writers, auctor.train(writers.rows("abcdef", words=300), method=request.param, language="en").attributor


@pytest.mark.parametrize("settings", [*(f"distance={name}" for name in DISTANCES), "unit=characters,ngram=3"])
def test_delta_names_the_writer_and_survives_its_file(writers, tmp_path, settings):
    known, asked = writers.rows("abcd", words=300), [writers.text(author, 900) for author in "abcd"]
    model = auctor.train(known, tmp_path / "model", method=f"delta:{settings}", language="en")
    result = auctor.attribute(tmp_path / "model", asked, closed=True)
    assert [answer.author for answer in result] == list("abcd")
    assert result.results == auctor.attribute(model, asked, closed=True).results
    assert result[2][1:] == auctor.attribute(model, asked[2:3], closed=True)[0][1:]


def test_deltas_evidence_is_words_of_the_text_that_the_writer_prefers(writers):
    text = writers.text("a", 1500)
    evidence = auctor.attribute(writers.rows("abc", words=500), [text], method="delta", language="en")[0].evidence
    assert evidence.favours == "a" and len(evidence.features) == 10
    for feature in evidence.features:
        assert feature.uses == text.rstrip(".").split().count(feature.text)
        ours, theirs = (writers.tastes[name][writers.common == feature.text].sum() for name in ("a", evidence.over))
        assert feature.seldom == (ours < theirs)


def test_burrows_does_not_favour_the_author_with_least_text(writers):
    known = writers.rows("abc", works=8, words=60) + writers.rows("d", works=2, texts=1, words=60)
    attributor = DeltaAttributor(distance="burrows").fit(*([row[key] for row in known] for key in ("text", "author")))
    assert np.mean(attributor.predict([writers.text(author, 60) for author in "abc" * 20]) == "d") < 0.2


def test_a_damaged_delta_model_is_refused(writers):
    state = auctor.train(writers.rows("ab"), method="delta", language="en").attributor.to_state()
    state["scorer"]["names"].pop()
    with pytest.raises(ValueError, match="wrong type, shape"):
        DeltaAttributor.from_state(state)


def test_changes_of_hand_are_found_and_a_stranger_is_nobody(learnt):
    writers, attributor = learnt
    parts = [writers.text(author, words) for author, words in (("a", 3130), ("c", 2210), ("z", 4000), ("a", 3000))]
    (found,) = roll(attributor, [" ".join(parts)], ["novel"], policy=DecisionPolicy())
    assert [segment.author for segment in found.segments] == ["a", "c", None, "a"]
    np.testing.assert_allclose([change.word for change in found.changes], [3130, 5340, 9340], atol=200)
    assert (found.segments[0].start, found.segments[-1].end, found.authors[0]) == (0, 12_340, "a")
    assert all(before.end == after.start for before, after in pairwise(found.segments))
    assert all(" ".join(parts).split()[one.start] == one.opening.split()[0] for one in found.segments)
    np.testing.assert_allclose([sum(one.probabilities) + one.unknown_probability for one in found.windows], 1)
    assert json.loads(json.dumps(found.to_dict()))["changes"][1]["after"] is None
    shown = "\n".join(describe_rolling(found))
    assert "3 changes of hand in 12,340 words" in shown and "AAA" in shown and "none of these" in shown

    (closed,) = roll(attributor, [" ".join(parts)], ["novel"], policy=DecisionPolicy(closed=True))
    assert all(one.author for one in closed.segments) and not any(one.unknown_probability for one in closed.windows)


def test_one_hand_gets_the_whole_texts_answer(learnt):
    writers, attributor = learnt
    texts = [writers.text("b", 9000), writers.text("d", 500), "?!"]
    answers, _ = attributor.answer(texts, "xyz", policy=DecisionPolicy(), top=2)
    rolled = roll(attributor, texts, "xyz", policy=DecisionPolicy())
    for answer, found in zip(answers, rolled, strict=True):
        (segment,) = found.segments
        assert segment.author == answer.author and segment.probability == pytest.approx(answer.probability)
    assert [bool(one.note) for one in rolled] == [False, True, True]
    assert roll(attributor, texts[:1], "x", policy=DecisionPolicy()) == rolled[:1]


@given(st.integers(0, 1000), st.integers(1, 6))
def test_the_steadiest_path_is_the_best_of_all(seed, length):
    chances = np.random.default_rng(seed).normal(size=(length, 3))
    paths = product(range(3), repeat=length)
    best = max(paths, key=lambda path: chances[range(length), path].sum() - 0.7 * np.count_nonzero(np.diff(path)))
    assert steadiest_cuts(chances, 0.7) == [0, *(np.flatnonzero(np.diff(best)) + 1), length]
