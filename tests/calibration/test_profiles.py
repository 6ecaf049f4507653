"""The hashed profiles against sets and counters of the n-grams themselves."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance

from auctor.algorithms import similarity
from auctor.algorithms.similarity import MAX_WORK_COUNT, OVERLAP_STATISTICS, RATE_STATISTICS
from auctor.calibration.profiles import AuthorProfiles, Blocks
from auctor.features.hashed_views import OVERLAP_VIEWS, View, ViewVectorizer
from auctor.text.passages import WordIndex

AUTHOR_COUNT, WORK_COUNT = 4, 3


@given(st.lists(st.lists(st.integers(0, 5), max_size=30), min_size=1, max_size=4), st.integers(1, 5))
def test_hash_ngrams_equal_hashes_mean_equal_ngrams(texts, order):
    symbols = np.array([symbol for text in texts for symbol in text], np.int32)
    bounds = np.cumsum([0, *map(len, texts)])
    indptr, hashes = similarity.hash_ngrams(symbols, bounds, order, 1 << 28, 0, False)
    ngrams = [[tuple(text[start : start + order]) for start in range(len(text) - order + 1)] for text in texts]
    flattened = [ngram for text_ngrams in ngrams for ngram in text_ngrams]
    assert np.diff(indptr).tolist() == list(map(len, ngrams))
    assert len(set(zip(flattened, hashes.tolist(), strict=True))) == len(set(flattened)) == len(set(hashes.tolist()))
    distinct_indptr, _ = similarity.hash_ngrams(symbols, bounds, order, 1 << 28, 0, True)
    assert np.diff(distinct_indptr).tolist() == [len(set(text_ngrams)) for text_ngrams in ngrams]


@pytest.fixture(scope="module")
def fitted(make_writers):
    rows = make_writers(difference=1).rows(range(AUTHOR_COUNT), works=WORK_COUNT, texts=1)
    texts = [row["text"].removesuffix(".") for row in rows]
    blocks, works = Blocks.from_index(WordIndex.of(texts)), np.arange(len(texts))
    vectorizer = ViewVectorizer.fit(texts, np.zeros(1 << 16, np.bool_))
    return texts, AuthorProfiles.fit(vectorizer, blocks, works // WORK_COUNT, works)[0]


@pytest.mark.parametrize("removed_work_count", [0, 1, MAX_WORK_COUNT], ids=["nothing", "work", "author"])
@pytest.mark.parametrize("candidate", [0, 2])
def test_measure_overlap_matches_word_sets_with_left_out(fitted, removed_work_count, candidate):
    texts, profiles = fitted
    word_sets = [set(text.split()) for text in texts]
    kept = range(min(removed_work_count, WORK_COUNT), len(texts))
    work_counts = [
        Counter(word for work in kept if work // WORK_COUNT == author for word in word_sets[work])
        for author in range(AUTHOR_COUNT)
    ]
    counts = np.array([work_counts[candidate][word] for word in word_sets[0]])
    totals = np.array([sum(word in counter for counter in work_counts) for word in word_sets[0]])
    expected = {
        "coverage": counts > 0,
        "any_coverage": totals > 0,
        "exclusive": (counts > 0) & (totals == 1),
        "specificity": (counts > 0) / np.maximum(totals, 1),
        "recurrence": np.log1p(counts),
        "spread": np.log1p(totals),
    }
    own_author = np.array([0 if removed_work_count else -1])
    views = profiles.vectorizer.transform(texts[:1])
    statistics = profiles.measure_overlap(views, np.array([candidate]), own_author, removed_work_count)
    word_view = statistics.reshape(len(OVERLAP_VIEWS), -1)[OVERLAP_VIEWS.index(View("tokens", 1))]
    actual = dict(zip(OVERLAP_STATISTICS, word_view, strict=True))
    for name, values in expected.items():
        tolerance = 0.02 if name in ("coverage", "recurrence") else 0.07  # the table of authors has collisions
        assert actual[name] == pytest.approx(values.mean(), abs=tolerance), name


def test_compare_rates_matches_scipy_distances():
    rng = np.random.default_rng(0)
    counts, profile = rng.poisson(5, (2, 1, 40)).astype(np.float32)
    mean, variance = rng.uniform(0.01, 0.05, (2, 40))
    sizes, profile_sizes = np.array([150.0]), np.array([200.0])
    statistics = similarity.compare_rates(counts, sizes, profile, profile_sizes, mean, variance, np.array([0, 40]))
    actual = dict(zip(RATE_STATISTICS, statistics[0, 0], strict=True))
    rates, expected = counts[0] / 150, profile[0] / 200
    assert actual["cosine"] == pytest.approx(1 - distance.cosine(rates - mean, expected - mean, 1 / variance), abs=1e-5)
    hellinger = distance.sqeuclidean(np.sqrt(rates), np.sqrt(expected)) / mean.sum()
    assert np.exp(actual["hellinger"]) == pytest.approx(hellinger, abs=2e-4)


def test_blocks_of_a_long_text_are_limited_and_spread():
    blocks = Blocks.from_index(WordIndex.of(["short", " ".join(f"w{index}" for index in range(150_000))]))
    assert np.bincount(blocks.text_indices).tolist() == [1, 100]
    assert [text.split()[0] for text in blocks.texts[1:]] == [f"w{index}" for index in range(0, 150_000, 1500)]
