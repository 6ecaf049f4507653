"""Preprocessing and the three inputs."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auctor.features.keywords import Keywords, count_stems
from auctor.features.outlines import Outliner
from auctor.features.stems import SNOWBALL, stems
from auctor.features.word_vectors import WordVectors
from auctor.languages import load_pack
from auctor.text.standardising import standardise

ENGLISH = load_pack("en")


def test_spacing_and_marks_are_evened_and_the_five_entities_replaced():
    text = "Pay  $1,200 by 10:30 pm!!!\n\n\n\nWrite to a.b@example.org,,\tor see https://example.org/a//b... 12 times"
    expected = "Pay CurrencyKey by TimeKey!\n\nWrite to EmailKey, or see URL. NumberKey times"
    assert standardise([text], ENGLISH) == [expected]


def test_statistics_are_those_worked_out_by_hand():
    outliner, warnings = Outliner.find(ENGLISH, None)
    outlines = outliner.outline(["The cat sat,  then left!!! It was grey.", ""])
    assert outliner.statistics(outlines, {"the", "it", "was"}).tolist() == [[8 / 2, 3 / 2, 3 / 2, 26 / 8], [0] * 4]
    assert "without part-of-speech rates" in warnings[0]


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_has_finite_statistics(text):
    outliner = Outliner(ENGLISH, None)
    found = outliner.statistics(outliner.outline([text]), {"a"})
    assert np.isfinite(found).all() and (found >= 0).all()


def test_tag_rates_are_those_of_the_whole_pipeline(tagging_pipeline):
    text = "The old dog quickly ate 3 bones in London, and she laughed."
    expected = Counter(token.pos_ for token in tagging_pipeline(text))
    outliner, warnings = Outliner.find(ENGLISH, "en_core_web_sm")
    outlines = outliner.outline(["Another text.", "", text])
    found = dict(zip(outliner.statistic_names, outliner.statistics(outlines, ())[2], strict=True))
    assert (outlines[2].tags, len(found), warnings) == (expected, 21, ())
    assert (found["share of nouns"], found["share of numerals"]) == (2 / 14, 1 / 14)
    assert Outliner.from_state(outliner.to_state(), ENGLISH) == outliner


def test_stems_come_from_snowball_or_are_prefixes():
    assert set(SNOWBALL.values()) <= set(pytest.importorskip("snowballstemmer").algorithms())
    assert stems(["running", "runs"], "en") == {"running": "run", "runs": "run"}
    assert stems(["zakonodaja", "je"], "sl") == {"zakonodaja": "zakon", "je": "je"}


def test_keywords_are_each_texts_commonest_stems_weighted_as_in_equation_1():
    pytest.importorskip("snowballstemmer")
    texts = ["the the the cats cat dog", "dogs dog dog cat fish", "the birds bird dog", "bird bird"]
    counted = count_stems([text.split() for text in texts], {"the"}, "en")
    keywords = Keywords.learn(counted, per_text=1, most=10)
    assert keywords.stems == ["bird", "dog", "cat"]
    np.testing.assert_allclose(keywords.weights(counted)[1], [0, 3 * math.log(4 / 3), math.log(4 / 2)])
    assert Keywords.learn(counted, per_text=1, most=1).stems == ["bird"]


def test_skip_gram_puts_words_that_share_their_company_together():
    pytest.importorskip("gensim")
    random = np.random.default_rng(0)
    texts = [[f"{'ab'[text % 2]}{word}" for word in random.integers(40, size=30)] for text in range(100)]
    found = WordVectors.train(texts, size=8, most_words=1000, seed=0)
    units = found.vectors / np.linalg.norm(found.vectors, axis=1, keepdims=True)
    nearest = (units @ units.T - 2 * np.eye(len(units))).argmax(axis=1)
    assert [word[0] for word in found.words] == [found.words[place][0] for place in nearest]
    assert len(found.words) == 80


def test_a_text_is_the_mean_of_the_words_that_have_a_vector():
    vectors = WordVectors(["a", "b"], np.array([[3, 0], [0, 3]], np.float32))
    np.testing.assert_array_equal(vectors.means([["a", "a", "b", "z"], ["z"]]), [[2, 1], [np.nan, np.nan]])
