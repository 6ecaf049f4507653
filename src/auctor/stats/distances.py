"""Burrows's Delta and its relatives, between rows of relative frequencies whose columns run from the commonest.

With z the z-scores of n features:

    burrows   sum |za - zb| / n
    argamon   sqrt(sum (za - zb)^2) / n
    eder      sum |za - zb| (n - rank + 2) / n, the commonest feature having rank 1
    cosine    1 - za.zb / (|za| |zb|)
    minmax    1 - sum min(a, b) / sum max(a, b), on the frequencies themselves
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist, pdist, squareform

from auctor.algorithms.compiled import Array

_ROUNDING = 1e-12


def _ratio(above: Array, below: Array) -> Array:
    return above / np.where(below > 0, below, np.inf)


@dataclass(frozen=True)
class Scale:
    means: Array
    deviations: Array
    """Sample standard deviations; 0 for a feature that never varies, whose z-score is then 0."""

    @classmethod
    def of(cls, frequencies: Array) -> Self:
        means, deviations = frequencies.mean(axis=0), frequencies.std(axis=0, ddof=1)
        return cls(means, np.where(deviations > _ROUNDING * means, deviations, 0))

    def z_scores(self, frequencies: Array) -> Array:
        return _ratio(frequencies - self.means, self.deviations)


def points(frequencies: Array, scale: Scale, distance: str) -> Array:
    """The rows, weighted for the functions below."""
    if distance == "minmax":
        return frequencies
    scores, count = scale.z_scores(frequencies), frequencies.shape[1]
    if distance == "cosine":
        return _ratio(scores, np.linalg.norm(scores, axis=1, keepdims=True))
    return scores * ((count + 1 - np.arange(count) if distance == "eder" else 1) / count)


def among(rows: Array, distance: str) -> Array:
    """The square matrix."""
    if distance != "cosine":
        return _finished(squareform(pdist(rows, _metric(distance))), rows, rows, distance)
    is_average = ~rows.any(axis=1)
    distances = 1 - rows @ rows.T
    distances[(distances < _ROUNDING) | np.outer(is_average, is_average)] = 0
    return distances


def between(rows: Array, others: Array, distance: str) -> Array:
    """From each row to each of the others. Unlike a matrix product, this rounds a row alike in any batch."""
    if distance == "cosine":
        return 1 - np.einsum("ik,jk->ij", rows, others)
    return _finished(cdist(rows, others, _metric(distance)), rows, others, distance)


def terms(rows: Array, partners: Array, distance: str) -> Array:
    """Each feature's part in the distance from a row to the partner beside it."""
    if distance == "cosine":
        return 1 / rows.shape[1] - rows * partners
    gaps = np.abs(rows - partners)
    if distance == "argamon":
        return _ratio(gaps**2, np.linalg.norm(gaps, axis=1, keepdims=True))
    return _ratio(gaps, np.maximum(rows, partners).sum(axis=1, keepdims=True)) if distance == "minmax" else gaps


def _metric(distance: str) -> str:
    return "euclidean" if distance == "argamon" else "cityblock"


def _finished(gaps: Array, rows: Array, others: Array, distance: str) -> Array:
    if distance != "minmax":
        return gaps
    # Twice the sum of the maxima is that of both rows and of their gaps.
    return _ratio(2 * gaps, np.add.outer(rows.sum(axis=1), others.sum(axis=1)) + gaps)
