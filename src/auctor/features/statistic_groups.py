"""The five groups of text statistics of Hlavcheva, Glavchev, Bobicev and Kanishcheva (2020).

Each function gives its columns by name for one batch of texts. A ratio with nothing below the line is NaN.
"""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.memo import remembered
from auctor.features.phrases import count_phrases
from auctor.languages import LanguagePack
from auctor.text.sentences import sentence_spans
from auctor.text.words import Tokens, tokenize

Columns = dict[str, Array]

_LONGEST_WORD, _MOST_USES, _FREQUENT = 20, 8, 10


@dataclass(frozen=True)
class Batch:
    """Some texts, with the counts that several groups need."""

    texts: Sequence[str]
    pack: LanguagePack
    letters: Sequence[str] = ()
    stop_words: Sequence[str] = ()

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.texts)

    @property
    def words(self) -> Array:
        return self.tokens.word_counts

    @cached_property
    def word_owners(self) -> Array:
        return self.owners(self.tokens.word_bounds)

    @cached_property
    def word_lengths(self) -> Array:
        return (self.tokens.ends - self.tokens.starts)[self.tokens.is_word]

    @cached_property
    def sentences(self) -> Array:
        def count(texts: list[str]) -> list[int]:
            return [len(sentence_spans(text, self.pack)) for text in texts]

        return np.array(remembered(("sentence counts", self.pack), self.texts, count))

    @cached_property
    def spectrum(self) -> Array:
        """How many different words each text uses once, twice, ... and ten times or more."""
        # With the text's number in the top bits, one sort brings each text's equal words together.
        shift = np.uint64(64 - len(self.texts).bit_length())
        keys = self.word_owners.astype(np.uint64) << shift | self.tokens.word_hashes >> (np.uint64(64) - shift)
        distinct, uses = np.unique(keys, return_counts=True)
        return self.tally((distinct >> shift).astype(np.int64), np.minimum(uses, _FREQUENT) - 1, _FREQUENT)

    def owners(self, bounds: Array) -> Array:
        return np.repeat(np.arange(len(self.texts)), np.diff(bounds))

    def tally(self, owners: Array, kinds: Array, kind_count: int) -> Array:
        """A row for each kind and a column for each text."""
        return (
            np.bincount(owners * kind_count + kinds, minlength=len(self.texts) * kind_count).reshape(-1, kind_count).T
        )

    def count_characters(self, characters: Sequence[str]) -> Array:
        """A row for each of these, in either case, and a column for each text."""
        codes, wanted = self.tokens.lower_case, [ord(character) for character in characters]
        kinds = np.zeros(max([*wanted, codes.max(initial=0)]) + 1, np.int32)
        kinds[wanted] = np.arange(len(wanted)) + 1
        return self.tally(self.owners(self.tokens.bounds), kinds.take(codes), len(wanted) + 1)[1:]


def ratio(above: Array, below: Array) -> Array:
    return above / np.where(below > 0, below, np.nan)


def averages(batch: Batch) -> Columns:
    tokens = batch.tokens
    marks, owners = tokens.codes[tokens.starts[~tokens.is_word]], batch.owners(tokens.token_bounds - tokens.word_bounds)
    distinct, kinds = np.unique(marks, return_inverse=True)

    def per_100_words(is_wanted: Callable[[str], bool]) -> Array:
        wanted = np.array([is_wanted(chr(code)) for code in distinct.tolist()], np.bool_)
        return ratio(100 * np.bincount(owners[wanted[kinds]], minlength=len(batch.texts)), batch.words)

    return {
        "words per sentence": ratio(batch.words, batch.sentences),
        "word length": ratio(np.bincount(batch.word_owners, batch.word_lengths, len(batch.texts)), batch.words),
        "uses per word": ratio(batch.words, batch.spectrum.sum(axis=0)),
        "punctuation": per_100_words(lambda mark: unicodedata.category(mark).startswith("P")),
        "commas": per_100_words(lambda mark: unicodedata.name(mark, "").endswith("COMMA")),
    }


def lengths(batch: Batch) -> Columns:
    """Words of each length, and different words used so many times, per 100 words."""
    by_length = batch.tally(batch.word_owners, np.minimum(batch.word_lengths, _LONGEST_WORD) - 1, _LONGEST_WORD)
    names = [f"words of length {length}{'+' * (length == _LONGEST_WORD)}" for length in range(1, _LONGEST_WORD + 1)]
    names += [f"words of frequency {uses}" for uses in range(1, _MOST_USES + 1)]
    return dict(zip(names, ratio(100 * np.vstack((by_length, batch.spectrum[:_MOST_USES])), batch.words), strict=True))


def letters(batch: Batch) -> Columns:
    """Each letter's percentage of the alphabet's letters in the text."""
    counts = batch.count_characters(batch.letters)
    shares = ratio(100 * counts, counts.sum(axis=0))
    return {f"letter {letter}": column for letter, column in zip(batch.letters, shares, strict=True)}


def stop_words(batch: Batch) -> Columns:
    """Uses per 100 words."""
    rates = ratio(100 * count_phrases(batch.tokens, batch.stop_words).T, batch.words)
    return {f"word “{word}”": column for word, column in zip(batch.stop_words, rates, strict=True)}


def diversity(batch: Batch) -> Columns:
    distinct, connectives = batch.spectrum.sum(axis=0), batch.pack.prepositions + batch.pack.conjunctions
    uses = count_phrases(batch.tokens, connectives).sum(axis=1) if connectives else np.full(len(distinct), np.nan)
    return {
        "lexical diversity": ratio(distinct, batch.words),
        # A sentence of marks alone has no words, and must not take this below 0.
        "syntactic complexity": np.maximum(1 - ratio(batch.sentences, batch.words), 0),
        "speech connectivity": ratio(uses, 3 * batch.sentences),
        "exclusivity": ratio(batch.spectrum[0], distinct),
        "concentration": ratio(batch.spectrum[-1], distinct),
    }


GROUPS: dict[str, Callable[[Batch], Columns]] = {
    "averages": averages,
    "lengths": lengths,
    "letters": letters,
    "stop-words": stop_words,
    "diversity": diversity,
}
