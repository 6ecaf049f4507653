"""How good predicted labels are, and how much that would change with other works. Labels are numbered from 0."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.evaluation import Interval

_RESAMPLES = 1000
_MOST_BUNDLES = 2000
_Z = 1.959964


class Tally(NamedTuple):
    """Counts for each class, along the last axis."""

    right: Array
    actual: Array
    predicted: Array

    @classmethod
    def of(cls, truth: Array, predicted: Array) -> Tally:
        count = max(truth.max(), predicted.max()) + 1
        return cls(*(np.bincount(labels, minlength=count) for labels in (truth[truth == predicted], truth, predicted)))

    @property
    def precision(self) -> Array:
        return self.right / np.maximum(self.predicted, 1)

    @property
    def recall(self) -> Array:
        return self.right / np.maximum(self.actual, 1)

    @property
    def f1(self) -> Array:
        return 2 * self.right / np.maximum(self.actual + self.predicted, 1)

    def figures(self) -> dict[str, Array]:
        """Averages leave out the classes that have no texts."""
        is_present = self.actual > 0
        accuracy = self.right.sum(axis=-1) / self.actual.sum(axis=-1)
        return {
            "accuracy": accuracy,
            "error": 1 - accuracy,
            "precision": np.average(self.precision, -1, is_present),
            "recall": np.average(self.recall, -1, is_present),
            "macro_f1": np.average(self.f1, -1, is_present),
            "weighted_f1": np.average(self.f1, -1, self.actual),
        }


def figures(truth: Array, predicted: Array) -> dict[str, float]:
    return {name: float(value) for name, value in Tally.of(truth, predicted).figures().items()}


def bundle(works: Array, random: np.random.Generator) -> Array:
    """Numbers works from 0. Very many are pooled at random, which leaves the variance of a total as it is."""
    distinct, numbers = np.unique(works, return_inverse=True)
    return random.permutation(len(distinct))[numbers] % _MOST_BUNDLES


def intervals(truth: Array, predicted: Array, works: Array, seed: int) -> dict[str, Interval]:
    """95% intervals for `figures`.

    Resampling whole works gives each figure's variance, and so the number of independent texts that it is worth.
    Wilson's interval for that number stays honest with few works and near 100%, where percentiles shrink to nothing.
    """
    from scipy.sparse import csr_array

    random = np.random.default_rng(seed)
    bundles = bundle(works, random)
    count = int(bundles.max()) + 1
    shape = count, max(truth.max(), predicted.max()) + 1
    draws = random.multinomial(count, np.full(count, 1 / count), _RESAMPLES).astype(np.float64)
    parts = (truth == predicted, truth), (np.ones(len(truth)), truth), (np.ones(len(truth)), predicted)
    resampled = Tally(*(draws @ csr_array((uses * 1.0, (bundles, labels)), shape) for uses, labels in parts)).figures()
    found = {}
    for name, value in figures(truth, predicted).items():
        variance = float(resampled[name].var()) * count / max(count - 1, 1)
        is_spread = variance > 1e-12 and 0 < value < 1
        found[name] = _wilson(value, min(value * (1 - value) / variance, len(truth)) if is_spread else len(set(works)))
    return found


def _wilson(share: float, count: float) -> Interval:
    centre, spread = share + _Z**2 / (2 * count), _Z * (share * (1 - share) / count + (_Z / (2 * count)) ** 2) ** 0.5
    low, high = ((centre + side * spread) / (1 + _Z**2 / count) for side in (-1, 1))
    return Interval(min(max(low, 0.0), share), max(min(high, 1.0), share))
