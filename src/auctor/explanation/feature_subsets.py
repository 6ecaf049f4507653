"""Selects the n-grams whose counts do not depend on a text's content words, or on its punctuation."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.vocabulary import CHARACTERS, WORDS, Vocabulary

FALLBACK_FUNCTION_WORD_COUNT = 150


class FeatureSubsets(NamedTuple):
    """Boolean masks of shape (ngram_count,)."""

    without_content_words: Array
    without_punctuation: Array
    function_words_only: Array


def select_feature_subsets(vocabulary: Vocabulary, function_words: Collection[str]) -> FeatureSubsets:
    """If `function_words` is empty, the words that occur in the most training passages replace it."""
    ngrams = [vocabulary.describe(column) for column in range(len(vocabulary))]
    function_words = frozenset(function_words or _get_most_frequent_words(ngrams))
    content_free = np.array([_is_content_free(*ngram, function_words) for ngram in ngrams], np.bool_)
    punctuation_free = np.array([_is_punctuation_free(*ngram) for ngram in ngrams], np.bool_)
    return FeatureSubsets(content_free, punctuation_free, content_free & punctuation_free)


def _get_most_frequent_words(ngrams: Sequence[tuple[str, str]]) -> list[str]:
    """A vocabulary's columns are sorted by document frequency."""
    unigrams = [text for kind, text in ngrams if kind == WORDS and " " not in text and text[:1].isalpha()]
    return unigrams[:FALLBACK_FUNCTION_WORD_COUNT]


def _is_content_free(kind: str, text: str, function_words: Collection[str]) -> bool:
    """A letter, apostrophe or hyphen in a character n-gram may belong to a content word, as may a masked ending."""
    if kind == CHARACTERS:
        return text != " " and not any(_is_word_character(character) or character in "'’-" for character in text)
    return all(token in function_words or _is_mark(token) for token in text.split(" "))


def _is_punctuation_free(kind: str, text: str) -> bool:
    """An n-gram that extends past the end of a word shows that no mark follows it, so it is excluded too."""
    if kind == CHARACTERS:
        return text != " " and all(map(_is_word_character, text.removeprefix(" ")))
    return " " not in text and not _is_mark(text)


def _is_mark(token: str) -> bool:
    return len(token) == 1 and not _is_word_character(token)


def _is_word_character(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
