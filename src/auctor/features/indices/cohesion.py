"""Cohesion indices: cosines between the vectors of sentences and of paragraphs.

A unit's parts are the sentences of a paragraph, or the paragraphs of a text.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import Measure
from auctor.features.indices.parse import Level, Parse, owners_of
from auctor.features.statistic_groups import ratio


def _dots(first: Array, second: Array) -> Array:
    return (first * second).sum(axis=1)


@dataclass(frozen=True)
class _Parts:
    """Vectors of length 1 (or 0, for text without any), and the units that they make up."""

    vectors: Array
    bounds: Array

    @classmethod
    def of(cls, parse: Parse, level: Level, parts: Level | None = None) -> Self:
        parts = parts or ("Sent" if level == "Par" else "Par")
        vectors = np.add.reduceat(parse.vectors, parse.children("Sent", parts)[:-1])
        lengths = np.sqrt(_dots(vectors, vectors))
        return cls(vectors / np.maximum(lengths, 1e-30)[:, None], parse.children(parts, level))

    def _mean(self, cosines: Array, weights: Array, fewest: int) -> Array:
        sums, totals = (np.add.reduceat(values, self.bounds[:-1]) for values in (cosines * weights, weights))
        return ratio(sums, totals * (np.diff(self.bounds) >= fewest))

    def adjacent(self) -> Array:
        """Mean cosine of neighbours."""
        has_previous = np.ones(len(self.vectors))
        has_previous[self.bounds[:-1]] = 0
        return self._mean(_dots(self.vectors, np.roll(self.vectors, 1, axis=0)), has_previous, 2)

    def all_pairs(self) -> Array:
        """Mean cosine of all pairs: (|Σv|² - Σ|v|²) / (n (n - 1))."""
        starts, sizes = self.bounds[:-1], np.diff(self.bounds)
        sums, squares = (
            np.add.reduceat(self.vectors, starts),
            np.add.reduceat(_dots(self.vectors, self.vectors), starts),
        )
        return ratio(_dots(sums, sums) - squares, sizes * (sizes - 1))

    def ends(self) -> Array:
        """First with last; then first, and last, with every other part, weighted by 1 / distance."""
        first, last = self.bounds[:-1], self.bounds[1:] - 1
        columns = [np.where(last > first, _dots(self.vectors[first], self.vectors[last]), np.nan)]
        for end in (first, last):
            anchors = end[owners_of(self.bounds)]
            weights = np.nan_to_num(ratio(np.ones(1), np.abs(np.arange(len(anchors)) - anchors)))
            columns.append(self._mean(_dots(self.vectors, self.vectors[anchors]), weights, 3))
        return np.column_stack(columns)


def _transitions(parse: Parse, level: Level) -> Array:
    """A paragraph's last sentence with the next one's first."""
    sentences = _Parts.of(parse, level)
    following = sentences.bounds[1:]
    cosines = _dots(sentences.vectors[following - 1], sentences.vectors.take(following, axis=0, mode="clip"))
    cosines[parse.children(level, "Doc")[1:] - 1] = np.nan
    return cosines


def _measure(
    meanings: dict[str, str], levels: tuple[Level, ...], reduce: Callable[[_Parts], Array], parts: Level | None = None
) -> Measure:
    return Measure(meanings, levels, lambda parse, level: reduce(_Parts.of(parse, level, parts)), ("vectors",))


MEASURES = (
    _measure({"SentAdjCoh": "likeness of neighbouring sentences"}, ("Par", "Doc"), _Parts.adjacent, "Sent"),
    _measure({"ParAdjCoh": "likeness of neighbouring paragraphs"}, ("Doc",), _Parts.adjacent),
    _measure({"IntraParCoh": "likeness of all sentences"}, ("Par",), _Parts.all_pairs),
    _measure({"InterParCoh": "likeness of all paragraphs"}, ("Doc",), _Parts.all_pairs),
    _measure(
        {
            "StartEndCoh": "likeness of start and end",
            "StartMidCoh": "likeness of the start to what follows",
            "MidEndCoh": "likeness of the end to what precedes",
        },
        ("Par", "Doc"),
        _Parts.ends,
    ),
    Measure({"TransCoh": "smoothness of the step to the next paragraph"}, ("Par",), _transitions, ("vectors",)),
)
