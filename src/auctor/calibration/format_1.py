"""The calibration that model files of format 1 hold. They have no profiles, so the rejector cannot serve them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.calibration.base import Assessment, compute_posterior, compute_stock_phrase_probability, get_unknown_prior
from auctor.calibration.null_distribution import NullDistribution
from auctor.calibration.scores import LENGTH_KNOTS, compress_scores, compute_softmax, interpolate_length
from auctor.text.passages import WordIndex

# Upper quantiles of the top candidate's log odds in simulated cases, from models of version 0.2.0: for each length and
# rate, the larger of that for outsiders' texts and that for wrongly ranked texts of another kind.
_NULL_DISTRIBUTION = NullDistribution(
    np.array(
        [
            [2.4, 2.12, 1.59, 1.28, 0.9, 0.51, 0.22, -0.13, -0.73],
            [3.59, 3.18, 2.75, 2.41, 1.93, 1.26, 0.74, 0.27, -0.55],
            [4.52, 3.92, 3.32, 2.95, 2.52, 1.66, 1.11, 0.49, -0.49],
            [4.59, 4.14, 3.67, 3.21, 2.66, 1.78, 1.19, 0.52, -0.51],
            [4.47, 4.17, 3.93, 3.65, 2.66, 1.77, 1.1, 0.44, -0.58],
            [5.46, 5.46, 4.47, 4.2, 3.5, 2.44, 1.58, 0.53, -0.54],
        ]
    )
)


@dataclass(frozen=True)
class Format1Calibrator:
    """A `Calibrator`: temperature scaling, and a logistic model of the scores' log mean exponential."""

    scales: Array
    slopes: Array
    gains: Array
    offsets: Array
    min_prior_weight: float

    @property
    def null_distribution(self) -> NullDistribution:
        return _NULL_DISTRIBUTION

    def assess(self, index: WordIndex, scores: Array, words: Array, *, closed: bool) -> Assessment:
        slopes, gains, offsets = (interpolate_length(words, curve) for curve in (self.slopes, self.gains, self.offsets))
        shares, log_mean_exp = compute_softmax(compress_scores(scores * self.scales), slopes)
        prior_weight = 1 - (1 - self.min_prior_weight) * (1 - compute_stock_phrase_probability(words))
        prior = get_unknown_prior(len(self.scales), closed=closed)
        outsider_probability = compute_posterior(prior, offsets - gains * log_mean_exp)
        mask = np.zeros(len(words), np.bool_)
        assessment = Assessment(
            shares, slopes, outsider_probability, prior_weight, words, words, index.lengths, mask, mask
        )
        top_probability = assessment.compute_probabilities(prior)[0].max(axis=1)
        return assessment._replace(statistic=np.log(top_probability / (1 - top_probability + 1e-12)))

    def to_state(self) -> dict[str, Any]:
        curves = {"slopes": self.slopes, "gains": self.gains, "offsets": self.offsets}
        return {"scales": self.scales, **curves, "doubt": self.min_prior_weight}

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        slopes, gains, offsets = (
            checked(state[name], np.float64, LENGTH_KNOTS.shape) for name in ("slopes", "gains", "offsets")
        )
        min_prior_weight = checked(np.array([state["doubt"]]), np.float64, (1,), low=0, high=1).item()
        scales = checked(state["scales"], np.float64, (author_count,), low=0)
        return cls(scales, slopes, gains, offsets, min_prior_weight)
