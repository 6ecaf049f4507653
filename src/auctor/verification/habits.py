"""The features of an author profile, and the two distances between a profile and a text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol, Self

import numpy as np

from auctor import parallel
from auctor.algorithms import trie
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows
from auctor.algorithms.trie import Trie
from auctor.features.hashes import places_among
from auctor.text.words import text_batches, tokenize

DISTANCES = ("rank", "cng")
TIES = ("average", "min", "max")


@dataclass(frozen=True)
class Usage:
    """How often some texts use each feature."""

    counts: Array
    totals: Array
    """All of a text's n-grams or words, be they features or not."""
    is_leading: Array
    """Marks the features that are in the text's own profile: its commonest."""
    unlisted: Array
    """How many of its commonest are not features."""

    def select(self, chosen: Array) -> Usage:
        return Usage(*(values[chosen] for values in vars(self).values()))

    @property
    def own_profile_sizes(self) -> Array:
        return self.is_leading.sum(axis=1) + self.unlisted

    @property
    def profile(self) -> Array:
        """The frequencies in all the texts together."""
        return self.counts.sum(axis=0) / max(self.totals.sum(), 1)

    @classmethod
    def join(cls, parts: Sequence[Usage]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


Distance = Callable[[Array, Usage], Array]


class Habits(Protocol):
    @property
    def names(self) -> Sequence[str]: ...

    def count(self, texts: Sequence[str]) -> Usage: ...


def usage_of(habits: Habits, texts: Sequence[str]) -> Usage:
    return Usage.join(parallel.each(habits.count, text_batches(texts) or [[]]))


def _count_ngrams(ngrams: Trie, texts: Sequence[str], order: int) -> Rows:
    tokens = tokenize(texts)
    return ngrams.count(ngrams.number(tokens.lower_case, tokens.bounds, order, grow=True)[order - 1 :], tokens.bounds)


class CharacterNgrams:
    """The commonest lower-cased character n-grams of some texts, with punctuation and spaces."""

    def __init__(self, texts: Sequence[str], order: int, size: int) -> None:
        ngrams = Trie()
        uses: Array = np.zeros(0)
        for batch in text_batches(texts):
            rows = _count_ngrams(ngrams, batch, order)
            uses = np.bincount(rows.columns, rows.values, len(ngrams)) + np.pad(uses, (0, len(ngrams) - len(uses)))
        links, least = ngrams.links(), max(np.sort(uses)[-size:][0], 1)
        spelt = {"".join(map(chr, trie.spell(links, node))): node for node in np.flatnonzero(uses >= least).tolist()}
        self.names = sorted(spelt, key=lambda name: (-uses[spelt[name]], name))[:size]
        self._links, self._order, self._size = links, order, size
        self._nodes = np.array([spelt[name] for name in self.names], np.int64)

    def count(self, texts: Sequence[str]) -> Usage:
        ngrams = Trie(self._links)
        rows = _count_ngrams(ngrams, texts, self._order)
        features = np.full(len(ngrams), -1)
        features[self._nodes] = np.arange(len(self._nodes))
        owners, columns = np.repeat(np.arange(len(texts)), np.diff(rows.indptr)), features[rows.columns]
        # Of equally common n-grams, those that the text uses first are in its profile.
        order = np.argsort(owners * 2.0**32 - rows.values, kind="stable")
        is_leading, is_listed = np.empty(len(order), np.bool_), columns >= 0
        is_leading[order] = np.arange(len(order)) - rows.indptr[owners] < self._size
        shape, cells = (len(texts), len(self._nodes)), (owners[is_listed], columns[is_listed])
        counts, leading = np.zeros(shape), np.zeros(shape, np.bool_)
        counts[cells], leading[cells] = rows.values[is_listed], is_leading[is_listed]
        totals, unlisted = (
            np.bincount(owners, values, len(texts)) for values in (rows.values, is_leading & ~is_listed)
        )
        return Usage(counts, totals, leading, unlisted)


class WordList:
    """Listed words, in any letter case. Entries of several words are left out."""

    def __init__(self, entries: Sequence[str]) -> None:
        is_single = tokenize(entries).word_counts == 1
        words = [entry for entry, single in zip(entries, is_single, strict=True) if single]
        self._hashes, first = np.unique(tokenize(words).word_hashes, return_index=True)
        self.names = [words[at] for at in first.tolist()]

    def find(self, hashes: Array) -> Array:
        """Each word's place in `names`, or -1."""
        return places_among(self._hashes, hashes)

    def count(self, texts: Sequence[str]) -> Usage:
        tokens, width = tokenize(texts), len(self.names) + 1
        cells = np.repeat(np.arange(len(texts)) * width, tokens.word_counts) + self.find(tokens.word_hashes) + 1
        counts = np.bincount(cells, minlength=len(texts) * width).reshape(-1, width)[:, 1:].astype(np.float64)
        return Usage(counts, tokens.word_counts, counts > 0, np.zeros(len(texts)))


def ranks(frequencies: Array, ties: str) -> Array:
    """1 for the commonest in each row. Equal frequencies share the mean, the lowest or the highest of their ranks."""
    # scipy.stats.rankdata does the same, but importing it would double the time of a small job.
    order, width = np.argsort(-frequencies, axis=-1), frequencies.shape[-1]
    ordered, places = np.take_along_axis(frequencies, order, -1), np.arange(1, width + 1)
    starts = np.diff(ordered, axis=-1, prepend=np.inf) != 0
    lowest = np.maximum.accumulate(np.where(starts, places, 0), axis=-1)
    highest = np.minimum.accumulate(np.where(np.roll(starts, -1, -1), places, width)[..., ::-1], axis=-1)[..., ::-1]
    found = np.empty(frequencies.shape)
    np.put_along_axis(found, order, {"min": lowest, "max": highest}.get(ties, (lowest + highest) / 2), -1)
    return found


def rank_distance(profile: Array, usage: Usage, ties: str = "average") -> Array:
    """The sum over the features of |rank in the profile - rank in the text|."""
    return np.abs(ranks(usage.counts, ties) - ranks(profile, ties)).sum(axis=1)


def cng_dissimilarity(profile: Array, usage: Usage) -> Array:
    """The sum over the text's own profile of (2 (q - p) / (q + p))^2. What the author's profile lacks adds 4."""
    own = usage.counts / np.maximum(usage.totals, 1)[:, None]
    gaps = np.divide(2 * (own - profile), own + profile, out=np.zeros_like(own), where=usage.is_leading)
    return (gaps**2).sum(axis=1) + 4 * usage.unlisted


def distance_named(name: str, ties: str) -> Distance:
    return partial(rank_distance, ties=ties) if name == "rank" else cng_dissimilarity
