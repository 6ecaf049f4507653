"""How high outsiders' texts of each length score."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array

LENGTHS = np.array([32, 96, 288, 864, 2592, 7776])
RATES = np.array([0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5])
SHAPE = len(LENGTHS), len(RATES)
_LOG_LENGTH_BANDWIDTH = 0.6
LOCATION_RATE = 0.2
"""The quantile at this rate stands for the location of the whole distribution."""
# A writer with this many trials near a length counts as half of one.
_TRIALS_PER_WRITER = 2


@dataclass(frozen=True)
class NullDistribution:
    """Upper quantiles of a test statistic among outsiders, given the length of the text."""

    quantiles: Array
    """Shape SHAPE: what each fraction in RATES of the texts of each of LENGTHS exceed."""

    @classmethod
    def fit(cls, statistics: Array, words: Array) -> Self:
        """Estimate the quantiles with a Gaussian kernel in log length."""
        return cls(_compute_quantiles(statistics, _weigh_by_length(words)))

    def update(self, statistics: Array, words: Array, writers: Array, prior_exceedances: float) -> Self:
        """Move towards the quantiles of a case's own trials, by a credibility weight that grows with their writers.

        At a rate r, n writers have the weight n r / (n r + `prior_exceedances`). So a few writers move the whole
        distribution, and only many reshape its tail.
        """
        weights = _weigh_by_length(words)
        weights /= np.array([np.bincount(writers, row) for row in weights])[:, writers] + _TRIALS_PER_WRITER
        gaps = _compute_quantiles(statistics, weights) - self.quantiles
        exceedances = weights.sum(axis=1, keepdims=True) * RATES
        credibility = exceedances / (exceedances + prior_exceedances)
        shift = (credibility * gaps)[:, RATES == LOCATION_RATE]
        quantiles = self.quantiles + np.where(RATES == LOCATION_RATE, shift, shift + credibility * (gaps - shift))
        return type(self)(np.maximum.accumulate(quantiles[:, ::-1], axis=1)[:, ::-1].copy())

    def compute_thresholds(self, rate: float, words: Array) -> Array:
        """Return the statistic that a fraction `rate` of outsiders' texts exceed, for each length in `words`."""
        thresholds = [np.interp(np.log(rate), np.log(RATES), row) for row in self.quantiles]
        return np.interp(np.log(np.maximum(words, 1)), np.log(LENGTHS), thresholds)


def _weigh_by_length(words: Array) -> Array:
    distances = np.log(np.clip(words, LENGTHS[0] / 3, LENGTHS[-1]) / LENGTHS[:, None]) / _LOG_LENGTH_BANDWIDTH
    return np.exp(-(distances**2) / 2)


def _compute_quantiles(statistics: Array, weights: Array) -> Array:
    return np.array([np.quantile(statistics, 1 - RATES, weights=row, method="inverted_cdf") for row in weights])
