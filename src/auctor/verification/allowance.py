"""How far genuine texts of each length lie from a profile. Short texts lie further, whoever wrote them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.text.passages import Spans, WordIndex

_SHORTEST = 20
_RUNG_STEP = 1.5
_WINDOWS_PER_RUNG = 200
_LEAST_WINDOWS = 4


def windows(index: WordIndex, chosen: Array, random: np.random.Generator) -> Spans:
    """Stretches of the chosen texts at a ladder of lengths, up to the longest of which they hold a few."""
    chosen = chosen[np.argsort(index.fingerprints[chosen], kind="stable")]
    lengths, parts = index.lengths[chosen], list[tuple[Array, ...]]()
    size = float(min(_SHORTEST, max(lengths.max() // _LEAST_WINDOWS, 1)))
    while (room := lengths // (words := round(size))).sum() >= _LEAST_WINDOWS or not parts:
        count = min(_WINDOWS_PER_RUNG, 4 * max(room.sum(), 1))
        owners = np.resize(random.permutation(chosen[room > 0]), count)
        starts = index.bounds[owners] + random.integers(index.lengths[owners] - words + 1)
        parts.append((owners, starts, starts + words))
        size = max(size * _RUNG_STEP, size + 1)
    return Spans(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Allowance:
    rungs: Array
    means: Array
    deviations: Array

    @classmethod
    def measure(cls, words: Array, distances: Array) -> Self:
        """From the lengths and distances of `windows`."""
        rungs, rung_of, counts = np.unique(words, return_inverse=True, return_counts=True)
        means = np.bincount(rung_of, distances) / counts
        squares = np.bincount(rung_of, (distances - means[rung_of]) ** 2)
        return cls(rungs, means, np.sqrt(squares / np.maximum(counts - 1, 1)))

    def threshold(self, words: Array, deviations: float) -> Array:
        """A text longer than the longest rung gets that rung's threshold."""
        return np.interp(np.log(np.maximum(words, 1)), np.log(self.rungs), self.means + deviations * self.deviations)
