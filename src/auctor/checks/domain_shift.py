"""Detects texts of another genre or period than the known ones, for `check` and for a model's decisions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.checks.survey import places_by, some
from auctor.corpus import Document
from auctor.corpus.values import folded
from auctor.features.hashes import places_among
from auctor.stats.splits import numbered_by_content, places_within
from auctor.text.passages import WordIndex

_MAX_YEARS_APART = 20
_COMMON_WORD_COUNT = 100
_STRETCH_WORDS = np.array([125, 250, 500, 1000, 2000, 4000])
_MAX_STRETCHES, _MIN_STRETCHES = 5000, 8
# Each text is one more chance of a false alarm, so it must lie further out than the questioned texts as a whole.
_TEXT_MARGIN, _POOL_MARGIN, _MIN_POOL_WORDS = 1.3, 1.15, 1000


@dataclass(frozen=True)
class MetadataRange:
    """The values of the known texts' genre, year and date columns."""

    genres: frozenset[str] = frozenset()
    years: frozenset[int] = frozenset()

    @classmethod
    def from_documents(cls, documents: Iterable[Document]) -> Self:
        documents = tuple(documents)
        return cls(frozenset(_read_column(documents, "genre")) - {""}, frozenset(_read_years(documents).values()))

    def merge(self, other: Self) -> Self:
        return type(self)(self.genres | other.genres, self.years | other.years)

    def find_mismatches(self, documents: Sequence[Document]) -> Iterator[tuple[str, list[int]]]:
        """Yield a message, and the indices of the documents, for each way in which some lie outside the range."""
        if self.genres:
            for genre, indices in places_by(_read_column(documents, "genre")).items():
                if genre and genre not in self.genres:
                    yield f"the genre is {genre}, not {some(sorted(self.genres))}", indices
        if self.years:
            first, last = min(self.years), max(self.years)
            years = _read_years(documents).items()
            if indices := [index for index, year in years if max(first - year, year - last) > _MAX_YEARS_APART]:
                yield f"dated more than {_MAX_YEARS_APART} years outside the known texts' {first}–{last}", indices

    def flag(self, documents: Sequence[Document]) -> Array:
        """Return a mask of the documents outside the range."""
        mask = np.zeros(len(documents), np.bool_)
        for _, indices in self.find_mismatches(documents):
            mask[indices] = True
        return mask

    def to_state(self) -> dict[str, Any]:
        return {"genres": sorted(self.genres), "years": sorted(self.years)}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(frozenset(map(str, state["genres"])), frozenset(map(int, state["years"])))


def _read_column(documents: Sequence[Document], *columns: str) -> list[str]:
    names = {name for document in documents for name in document.metadata}
    if not (matches := sorted(name for name in names if folded(name) in columns)):
        return []
    return [next(filter(None, (folded(document.metadata.get(name)) for name in matches)), "") for document in documents]


def _read_years(documents: Sequence[Document]) -> dict[int, int]:
    dates = (re.search(r"(?<!\d)\d{4}(?!\d)", date) for date in _read_column(documents, "year", "date"))
    return {index: int(date[0]) for index, date in enumerate(dates) if date}


@dataclass(frozen=True)
class WordingRange:
    """Flags texts whose common words are further from the known texts' than the known authors' are from each other.

    The distance is the squared Hellinger distance between word frequencies.
    """

    common_hashes: Array
    """Sorted."""
    counts: Array
    """Of each common word in the known texts, and last of all other words."""
    limits: Array
    """Shape (2, stretch length): the largest distance for one text, and for a pool of texts. 0 if unknown."""

    @classmethod
    def fit(cls, index: WordIndex, authors: Array, works: Array) -> Self:
        """The known texts are the first len(authors) of `index`. `authors` and `works` are integers."""
        text_count, bounds = len(authors), index.bounds.tolist()
        hashes = index.hashes[: bounds[text_count]]
        words, word_counts = np.unique(hashes, return_counts=True)
        common_hashes = np.sort(words[np.argsort(-word_counts, kind="stable")[:_COMMON_WORD_COUNT]])
        codes, fingerprints = _encode_words(common_hashes, hashes), index.fingerprints[:text_count]
        order = np.lexsort((fingerprints, numbered_by_content(works, fingerprints), authors))
        by_author = [
            np.concatenate([codes[bounds[text] : bounds[text + 1]] for text in texts.tolist()])
            for texts in np.split(order, np.flatnonzero(np.diff(authors[order])) + 1)
        ]
        counts = np.bincount(codes, minlength=_COMMON_WORD_COUNT + 1)
        references = [counts - np.bincount(own, minlength=len(counts)) for own in by_author]
        limits = np.zeros((2, len(_STRETCH_WORDS)))
        for column, size in enumerate(_STRETCH_WORDS.tolist() if len(by_author) > 1 else ()):
            step, pairs = max(size, len(codes) // _MAX_STRETCHES), zip(by_author, references, strict=True)
            distances = np.concatenate([_measure_distances(own, size, step, reference) for own, reference in pairs])
            if len(distances) >= _MIN_STRETCHES:
                limits[:, column] = _TEXT_MARGIN * distances.max(), _POOL_MARGIN * np.quantile(distances, 0.95)
        limits[1, _STRETCH_WORDS < _MIN_POOL_WORDS] = 0
        return cls(common_hashes, counts, np.maximum(limits, 0))

    def flag(self, index: WordIndex, first_text: int = 0) -> Array:
        """Return a mask of the texts from `first_text` on that are out of range, each judged alone."""
        return self._exceed(index.hashes, index.bounds[first_text:], self.limits[0])

    def is_pool_out_of_range(self, hashes: Array) -> bool:
        """Judge the words of several texts together."""
        return bool(self._exceed(hashes, np.array([0, len(hashes)]), self.limits[1])[0])

    def _exceed(self, hashes: Array, bounds: Array, limits: Array) -> Array:
        """Cut each text into the longest stretches that have a limit, and return whether most exceed it."""
        lengths, sizes, limits = np.diff(bounds), _STRETCH_WORDS[limits > 0], limits[limits > 0]
        mask, columns = np.zeros(len(lengths), np.bool_), np.searchsorted(sizes, lengths, "right") - 1
        for column in np.unique(columns[columns >= 0]).tolist():
            size, texts = sizes[column], np.flatnonzero(columns == column)
            stretch_counts = lengths[texts] // size
            rows = np.repeat(np.arange(len(texts)), stretch_counts)
            starts = bounds[texts][rows] + size * places_within(rows, rows)
            codes = _encode_words(self.common_hashes, sliding_window_view(hashes, size)[starts].ravel())
            distances = _measure_distances(codes, size, size, self.counts)
            mask[texts] = 2 * np.bincount(rows, distances > limits[column]) > stretch_counts
        return mask

    def to_state(self) -> dict[str, Any]:
        return {"common_hashes": self.common_hashes.view(np.int64), "counts": self.counts, "limits": self.limits}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        word_count = min(len(state["common_hashes"]), _COMMON_WORD_COUNT)
        return cls(
            checked(state["common_hashes"], np.int64, (word_count,)).view(np.uint64),
            checked(state["counts"], np.int64, (_COMMON_WORD_COUNT + 1,), low=0),
            checked(state["limits"], np.float64, (2, len(_STRETCH_WORDS)), low=0),
        )


def _encode_words(common_hashes: Array, hashes: Array) -> Array:
    """Number the common words from 0, and give all others _COMMON_WORD_COUNT."""
    return np.minimum(places_among(common_hashes, hashes).astype(np.uint8), _COMMON_WORD_COUNT)  # -1 becomes 255


def _measure_distances(codes: Array, size: int, step: int, reference: Array) -> Array:
    """Return the distance from the `reference` counts of a stretch of `size` words at every `step`."""
    if len(codes) < size:
        return np.zeros(0)
    stretches = sliding_window_view(codes, size)[::step]
    cells = stretches + len(reference) * np.arange(len(stretches))[:, None]
    counts = np.bincount(cells.ravel(), minlength=len(stretches) * len(reference)).reshape(-1, len(reference))
    return 1 - np.sqrt(counts * reference / (size * max(1, reference.sum()))).sum(axis=1)
