"""Author profiles, and a text's similarity to one of them in absolute terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from auctor import parallel
from auctor.algorithms import similarity
from auctor.algorithms.compiled import Array
from auctor.algorithms.similarity import MAX_WORK_COUNT, KeyIndex, sum_groups
from auctor.archive import checked
from auctor.features.hashed_views import OVERLAP_VIEWS, RATE_VIEWS, BlockViews, ViewVectorizer
from auctor.stats.splits import places_within
from auctor.text.passages import WordIndex

BLOCK_WORDS = 150
STATISTIC_COUNT = len(OVERLAP_VIEWS) * len(similarity.OVERLAP_STATISTICS) + len(RATE_VIEWS) * len(
    similarity.RATE_STATISTICS
)
_MAX_BLOCKS_PER_TEXT = 100
_BATCH_WORDS = 80_000


class Blocks(NamedTuple):
    """Stretches of about BLOCK_WORDS words, in the order of their texts."""

    texts: list[str]
    words: Array
    """At least 1."""
    text_indices: Array

    @classmethod
    def from_index(cls, index: WordIndex) -> Self:
        """Cut every text. A long text is represented by evenly spaced blocks."""
        spans = index.cut(BLOCK_WORDS)
        block_counts = np.bincount(spans.owners)
        positions = places_within(spans.owners, spans.owners)
        spans = spans.select(positions * _MAX_BLOCKS_PER_TEXT % block_counts[spans.owners] < _MAX_BLOCKS_PER_TEXT)
        return cls(index.read(spans), np.maximum(spans.lengths, 1).astype(np.float64), spans.owners)


@dataclass(frozen=True)
class AuthorProfiles:
    """Which n-grams each author uses, in how many works, and how often they use the frequent ones."""

    vectorizer: ViewVectorizer
    keys: Array
    """Author by author, sorted. See `similarity.MAX_WORK_COUNT`."""
    key_bounds: Array
    counts: Array
    """Shape (author_count, column_count)."""
    words: Array
    """Shape (author_count,)."""
    variance: Array
    """Shape (column_count,): of each rate, scaled to a text of one word."""

    @classmethod
    def fit(cls, vectorizer: ViewVectorizer, blocks: Blocks, authors: Array, works: Array) -> tuple[Self, Array]:
        """Return the profiles, and the counts of each work. `blocks` are sorted by author, and then by work.

        `authors` and `works` number each block's author and work from 0. No work has two authors.
        """
        author_bounds = np.searchsorted(authors, np.arange(authors[-1] + 2))
        words = np.bincount(authors, blocks.words)

        def fit_batch(batch: slice) -> tuple[list[Array], Array, Array]:
            bounds = author_bounds[batch.start : batch.stop + 1]
            rows = slice(bounds[0], bounds[-1])
            views = vectorizer.transform(blocks.texts[rows])
            keys = [_build_keys(views, works[rows], start, stop) for start, stop in pairwise(bounds - bounds[0])]
            squares = np.einsum("ij,ij,i->j", views.counts, views.counts, 1 / blocks.words[rows].astype(np.float32))
            return keys, sum_groups(views.counts, works[rows] - works[rows.start]), squares

        key_lists, count_parts, squares = zip(
            *parallel.each(fit_batch, parallel.batches(words.astype(np.int64).tolist(), _BATCH_WORDS)), strict=True
        )
        keys, work_counts = [keys for key_list in key_lists for keys in key_list], np.concatenate(count_parts)
        counts = sum_groups(work_counts, authors[np.unique(works, return_index=True)[1]])
        mean = (counts / words[:, None]).mean(axis=0)
        observed = (sum(squares) - 2 * mean * counts.sum(axis=0) + mean**2 * words.sum()) / len(authors)
        # Shrunk towards the Poisson variance, so that it is never 0.
        variance = 0.8 * np.maximum(observed, 0) + 0.2 * np.maximum(mean, 1e-9)
        key_bounds = np.cumsum([0, *map(len, keys)])
        return cls(vectorizer, np.concatenate(keys), key_bounds, counts, words, variance), work_counts

    @cached_property
    def key_index(self) -> KeyIndex:
        return similarity.build_key_index(self.keys, self.key_bounds)

    @cached_property
    def _mean(self) -> Array:
        return (self.counts / self.words[:, None]).mean(axis=0)

    def compare(self, blocks: Blocks, candidates: Array, excluded_authors: Array) -> Array:
        """Return the similarity statistics of each text to its candidate: shape (text_count, STATISTIC_COUNT).

        A text's entry in `excluded_authors` is an author whose profile is ignored, or -1.
        """
        views, texts = self.vectorizer.transform(blocks.texts), blocks.text_indices
        overlap = self.measure_overlap(views, candidates[texts], excluded_authors[texts], MAX_WORK_COUNT)
        words = np.bincount(texts, blocks.words)
        rates = self.compare_rates(
            sum_groups(views.counts, texts), words, self.counts[candidates], self.words[candidates]
        )
        overlap_sums = sum_groups((overlap * blocks.words[:, None]).astype(np.float32), texts)
        return np.hstack((overlap_sums / words[:, None], rates))

    def measure_overlap(self, views: BlockViews, candidates: Array, authors: Array, work_count: int) -> Array:
        """See `similarity.measure_overlap`."""
        rows, pairs = np.lexsort((authors, candidates)), np.column_stack((candidates, authors))
        statistics = similarity.measure_overlap(tuple(views.ngrams), self.key_index, rows, pairs, work_count)
        return statistics.reshape(len(pairs), len(OVERLAP_VIEWS) * len(similarity.OVERLAP_STATISTICS))

    def compare_rates(self, counts: Array, words: Array, profile_counts: Array, profile_words: Array) -> Array:
        """See `similarity.compare_rates`."""
        moments = self._mean, self.variance, self.vectorizer.column_bounds
        statistics = similarity.compare_rates(counts, words, profile_counts, profile_words, *moments)
        return statistics.reshape(len(counts), len(RATE_VIEWS) * len(similarity.RATE_STATISTICS))

    def to_state(self) -> dict[str, Any]:
        return {
            "vectorizer": self.vectorizer.to_state(),
            "keys": self.keys.view(np.int32),
            "key_counts": np.diff(self.key_bounds),
            "counts": self.counts,
            "words": self.words,
            "variance": self.variance,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        vectorizer = ViewVectorizer.from_state(state["vectorizer"])
        column_count = int(vectorizer.column_bounds[-1]) + 1
        key_bounds = np.cumsum([0, *checked(state["key_counts"], np.int64, (author_count,), low=0, high=2**30)])
        return cls(
            vectorizer,
            checked(state["keys"], np.int32, (key_bounds[-1],)).view(np.uint32),
            key_bounds,
            checked(state["counts"], np.float32, (author_count, column_count), low=0),
            checked(state["words"], np.float64, (author_count,), low=1),
            checked(state["variance"], np.float64, (column_count,), low=1e-12),
        )


def _build_keys(views: BlockViews, works: Array, start: int, stop: int) -> Array:
    """Return the profile keys of blocks `start` to `stop`."""
    entries: Sequence[Array] = [
        hashes[indptr[start] : indptr[stop]].astype(np.int64) << 24
        | np.repeat(works[start:stop] - works[start], np.diff(indptr[start : stop + 1]))
        for indptr, hashes in views.ngrams
    ]
    pairs = np.sort(np.concatenate(entries))
    hashes = pairs[np.diff(pairs, prepend=-1) != 0] >> 24
    starts = np.flatnonzero(np.diff(hashes, prepend=-1))
    keys = hashes[starts] | np.minimum(np.diff(starts, append=len(hashes)), MAX_WORK_COUNT)
    return keys.astype(np.uint32)
