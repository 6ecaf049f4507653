"""How high the scores of different writers reach, as estimated from the corpus itself.

The gap between an account's first and second neighbours may be due to a second account. Those further down are not,
and they tell how wide the first would be by chance. The gaps at the top of a sample are close to exponential, so the
number of chance pairs falls by a factor e for each such width.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.scores import Standing
from auctor.results.linking import ScoreBin

_BINS = 40
# On real forums the first gap is a little wider than the others suggest: some people are alone on a subject.
_CAUTION = 1.1


@dataclass(frozen=True)
class Chance:
    width: float
    contests: float
    """How many times some pair was bound to come first: the pairs compared, over the size of the background."""

    @classmethod
    def of(cls, background: Standing, contests: float) -> Self:
        strangers, others = background.strangers, len(background.strangers) - 1
        spread = float(np.mean((strangers[:, 1] - strangers[:, -1]) / background.deviations))
        # Blom's places of the highest of so many normal values, to go from the lower gaps to the first.
        first, second, last = (
            NormalDist().inv_cdf(1 - (rank - 0.375) / (others + 0.25)) for rank in (1, 2, strangers.shape[1])
        )
        return cls(_CAUTION * max(spread / (second - last), 1) * (first - second), contests)

    def expected(self, scores: Array) -> Array:
        """How many chance pairs score higher. A margin is the first gap and half the second: hence 4/3."""
        return 4 / 3 * self.contests * np.exp(-np.maximum(scores, 0) / self.width)

    def false_link_rates(self, falling: Array, finds: Array) -> Array:
        """Benjamini and Hochberg's q-values. `finds` counts the discoveries down to each score."""
        rates = np.where(falling > 0, self.expected(falling) / finds, 1)
        return np.minimum.accumulate(np.minimum(rates, 1)[::-1])[::-1]

    def threshold(self, rate: float, finds: float) -> float:
        return max(self.width * float(np.log(self.expected(np.zeros(1))[0] / (rate * finds))), 0.0)

    def bins(self, scores: Array, threshold: float) -> tuple[ScoreBin, ...]:
        edges = np.linspace(0, 1.05 * max(scores.max(initial=0), threshold, self.width), _BINS + 1)
        counts, expected = np.histogram(scores[scores > 0], edges)[0], -np.diff(self.expected(edges))
        return tuple(
            map(ScoreBin, edges[:-1].tolist(), edges[1:].tolist(), counts.tolist(), expected.tolist(), strict=True)
        )
