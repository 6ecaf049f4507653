"""Cuts texts between words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.text.words import text_batches, tokenize


@dataclass(frozen=True)
class Spans:
    """Stretches of words, numbered as in a `WordIndex`."""

    owners: Array
    starts: Array
    ends: Array

    @property
    def lengths(self) -> Array:
        return self.ends - self.starts

    def select(self, chosen: Array) -> Spans:
        return Spans(self.owners[chosen], self.starts[chosen], self.ends[chosen])


def _index_batch(texts: Sequence[str]) -> tuple[Array, Array, Array]:
    tokens = tokenize(texts, squeeze=False)
    offsets = tokens.starts[tokens.is_word] - np.repeat(tokens.bounds[:-1], tokens.word_counts)
    return tokens.word_hashes, offsets.astype(np.int32), tokens.word_counts


@dataclass(frozen=True)
class WordIndex:
    """The words of some texts, end to end. Text i has words bounds[i] up to bounds[i + 1]."""

    texts: Sequence[str]
    hashes: Array
    offsets: Array
    """Where in its own text each word starts."""
    bounds: Array

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        parts = parallel.each(_index_batch, text_batches(texts) or [[]])
        hashes, offsets, counts = map(np.concatenate, zip(*parts, strict=True))
        return cls(texts, hashes, offsets, np.concatenate(([0], counts.cumsum())))

    @property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def fingerprints(self) -> Array:
        """Equal for texts with the same words."""
        return np.diff(np.concatenate((np.zeros(1, np.uint64), self.hashes.cumsum()))[self.bounds])

    def whole_phrases(self, starts: Array, words: int) -> tuple[Array, Array]:
        """Those starts from which so many words lie within one text, and that text for each."""
        owners = np.searchsorted(self.bounds, starts, "right") - 1
        inside = starts + words <= self.bounds[owners + 1]
        return starts[inside], owners[inside]

    def cut(self, size: float | Array) -> Spans:
        """Each text as one or more equal passages of about `size` words."""
        pieces = np.maximum(1, np.round(self.lengths / size)).astype(np.int64)
        owners = np.repeat(np.arange(len(pieces)), pieces)
        place = np.arange(len(owners)) - np.repeat(pieces.cumsum() - pieces, pieces)
        starts, ends = (self.bounds[owners] + self.lengths[owners] * at // pieces[owners] for at in (place, place + 1))
        return Spans(owners, starts, ends)

    def read(self, spans: Spans) -> list[str]:
        """The spans as strings. Each runs up to the next word, so the passages of a text add up to all of it."""
        starts, ends = np.zeros_like(spans.starts), np.full_like(spans.ends, np.iinfo(np.int64).max)
        late, early = spans.starts > self.bounds[spans.owners], spans.ends < self.bounds[spans.owners + 1]
        starts[late], ends[early] = self.offsets[spans.starts[late]], self.offsets[spans.ends[early]]
        places = zip(spans.owners.tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [self.texts[owner][start:end] for owner, start, end in places]
