"""The engine against a plain counter and against scikit-learn's."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from auctor import AuctorError, parallel
from auctor.algorithms.trie import FIRST, Trie, spell
from auctor.features.ngrams import NgramCounter
from auctor.text import words as word_module
from auctor.text.words import words

corpora = st.lists(st.text("abcAșм😀1 ,'\n\t", max_size=40), min_size=1, max_size=6)


def ngrams(items, order, joiner):
    return [joiner.join(items[at : at + n]) for n in range(1, order + 1) for at in range(len(items) - n + 1)]


def as_counters(counter, matrix):
    names = counter.get_feature_names_out()
    return [Counter({names[at]: int(row[at]) for at in np.flatnonzero(row)}) for row in matrix.toarray()]


def plain_counts(text, characters, word_order):
    found = [f"characters:{ngram}" for ngram in ngrams(" ".join(text.split()), characters, "")]
    return Counter(
        found + [f"words:{ngram}" for ngram in ngrams(words(text.lower(), punctuation=True), word_order, " ")]
    )


@given(corpora, corpora, st.integers(1, 6), st.integers(1, 3), st.integers(1, 2))
def test_counts_equal_a_plain_counter(known, new, characters, word_order, min_texts):
    counter = NgramCounter(characters=characters, words=word_order, masked=0, min_texts=min_texts)
    counted = counter.fit_transform(known)
    holders = Counter(name for text in known for name in plain_counts(text, characters, word_order))
    for texts, matrix in ((known, counted), (new, counter.transform(new))):
        plain = [plain_counts(text, characters, word_order).items() for text in texts]
        assert as_counters(counter, matrix) == [
            {name: n for name, n in row if holders[name] >= min_texts} for row in plain
        ]


@given(st.lists(st.lists(st.sampled_from(["of", "Of", "walked", "Paris", "x", "1848", ","]), max_size=12), min_size=1))
def test_masked_counts_equal_a_plain_counter(token_lists):
    masks = {"of": "of", "Of": "of", ",": ",", "walked": "…ed", "Paris": "<Name>", "x": "…x", "1848": "<number>"}
    token_lists = [["of"] * (1 + sum(map(len, token_lists))), *token_lists]
    counter = NgramCounter(characters=0, words=0, masked=3, common_words=1, min_texts=1)
    matrix = counter.fit_transform([" ".join(tokens) for tokens in token_lists])
    plain = [ngrams([masks[token] for token in tokens], 3, " ") for tokens in token_lists]
    assert as_counters(counter, matrix) == [Counter(f"masked:{ngram}" for ngram in row) for row in plain]


def test_many_batches_on_many_threads_equal_scikit_learn(writers, monkeypatch):
    monkeypatch.setattr(word_module, "_BATCH_CHARACTERS", 3000)
    texts = [row["text"] for row in writers.rows("ABCD")]
    oracle = CountVectorizer(analyzer="char", ngram_range=(1, 5), lowercase=False, min_df=2)
    expected = oracle.fit_transform(texts)
    with parallel.threads(4):
        matrix = (counter := NgramCounter(characters=5, words=0, masked=0)).fit_transform(texts)
    names = [name.removeprefix("characters:") for name in counter.get_feature_names_out()]
    assert sorted(names) == list(oracle.get_feature_names_out())
    assert (matrix[:, np.argsort(names)] != expected).nnz == 0


def test_no_ngram_spans_two_texts():
    counter = NgramCounter(characters=3, words=2, masked=0, min_texts=1).fit(["ab", "", "c", "d"])
    assert {name.split(":")[1] for name in counter.get_feature_names_out()} == {"a", "b", "ab", "c", "d"}


def test_max_features_keeps_the_ngrams_in_most_texts():
    counter = NgramCounter(characters=0, words=1, masked=0, min_texts=1, max_features=2).fit(["a b c c c", "a b", "a"])
    assert list(counter.get_feature_names_out()) == ["words:a", "words:b"]


@given(st.lists(st.lists(st.integers(0, 3), max_size=20), min_size=1, max_size=5), st.randoms())
def test_tries_merge_in_any_order(sequences, random):
    merged = Trie()
    for sequence in random.sample(sequences, len(sequences)):
        part = Trie()
        part.number(np.array(sequence, np.int32), np.array([0, len(sequence)]), 3, grow=True)
        merged.graft(part.links())
    expected = {tuple(one[at : at + n]) for one in sequences for n in (1, 2, 3) for at in range(len(one) - n + 1)}
    assert sorted(tuple(spell(merged.links(), node)) for node in range(FIRST, len(merged))) == sorted(expected)


@pytest.mark.parametrize("settings", [{"characters": -1}, {"words": 1.5}, {"min_texts": 0}, {"max_features": 0}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(AuctorError, match=next(iter(settings))):
        NgramCounter(**settings).fit(["a b"])
