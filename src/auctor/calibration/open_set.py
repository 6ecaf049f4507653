"""Combines the cross-corpus rejector with a case's own held-out evidence."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.calibration.base import Assessment, compute_posterior, compute_stock_phrase_probability, get_unknown_prior
from auctor.calibration.decision import MIN_WORDS
from auctor.calibration.features import FeatureExtractor, OutsiderTrials, RejectorInputs
from auctor.calibration.null_distribution import LOCATION_RATE, SHAPE, NullDistribution
from auctor.calibration.rejector import Rejector, RejectorParameters
from auctor.checks.domain_shift import WordingRange
from auctor.text.passages import WordIndex

_SHIFT_PRIOR = 0.03
# The rejector was fitted on no author with less than the first; the others only choose a reason.
_MIN_KNOWN_WORDS, _AMPLE_KNOWN_WORDS, _AMPLE_KNOWN_WORKS = 50, 5000, 3


@dataclass(frozen=True)
class CaseRejector:
    """The rejector, adjusted to one case. A model saves its own copy, so that a refit changes no saved model."""

    rejector: Rejector
    prior_null_distribution: NullDistribution
    """Across corpora."""
    null_distribution: NullDistribution
    """Updated with the case's own outsider trials."""

    @classmethod
    def fit(cls, parameters: RejectorParameters, trials: OutsiderTrials | None) -> Self:
        null_distribution = parameters.null_distribution
        if trials is not None:
            statistics = parameters.rejector.predict(trials.inputs).statistic
            statistics -= parameters.leave_out_bias * trials.left_out_fractions
            null_distribution = null_distribution.update(
                statistics, trials.inputs.words, trials.writers, parameters.prior_exceedances
            )
        return cls(parameters.rejector, parameters.null_distribution, null_distribution)

    def assess(self, inputs: RejectorInputs, *, closed: bool) -> Assessment:
        outputs, words = self.rejector.predict(inputs), inputs.words
        prior = get_unknown_prior(inputs.scores.shape[1], closed=closed)
        # The case's trials move the outsider odds by as much as they move the null distribution.
        own_thresholds, prior_thresholds = (
            distribution.compute_thresholds(LOCATION_RATE, words)
            for distribution in (self.null_distribution, self.prior_null_distribution)
        )
        outsider_log_ratio = outputs.outsider_log_ratio + own_thresholds - prior_thresholds
        in_domain_log_ratio = np.log(1 - prior + prior * np.exp(np.minimum(outsider_log_ratio, 50)))
        shift_probability = compute_posterior(_SHIFT_PRIOR, outputs.shift_log_ratio - in_domain_log_ratio)
        phrase_probability = np.where(words < MIN_WORDS, compute_stock_phrase_probability(words), 0)
        is_uninformative = (words == 0) | (inputs.known_words < _MIN_KNOWN_WORDS)
        return Assessment(
            shares=outputs.shares,
            slopes=outputs.slopes,
            outsider_probability=compute_posterior(prior, outsider_log_ratio),
            prior_weight=np.where(is_uninformative, 1, np.maximum(shift_probability, phrase_probability)),
            statistic=outputs.statistic,
            words=words,
            total_words=words,
            is_shifted=(shift_probability > 0.5) & ~is_uninformative,
            has_little_known_text=(inputs.known_words < _AMPLE_KNOWN_WORDS) | (inputs.known_works < _AMPLE_KNOWN_WORKS),
        )

    def to_state(self) -> dict[str, Any]:
        return {
            "network": self.rejector.to_state(),
            "prior_null_distribution": self.prior_null_distribution.quantiles,
            "null_distribution": self.null_distribution.quantiles,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(
            Rejector.from_state(state["network"]),
            NullDistribution(checked(state["prior_null_distribution"], np.float64, SHAPE)),
            NullDistribution(checked(state["null_distribution"], np.float64, SHAPE)),
        )


@dataclass(frozen=True)
class OpenSetCalibrator:
    """The `Calibrator` of every newly fitted model."""

    extractor: FeatureExtractor
    rejector: CaseRejector
    wording: WordingRange

    @property
    def scales(self) -> Array:
        return self.extractor.score_model.scales

    @property
    def null_distribution(self) -> NullDistribution:
        return self.rejector.null_distribution

    def assess(self, index: WordIndex, scores: Array, words: Array, *, closed: bool) -> Assessment:
        assessment = self.rejector.assess(self.extractor.transform(index, scores, words), closed=closed)
        return assessment._replace(total_words=index.lengths).mark_shifted(self.wording.flag(index))

    def to_state(self) -> dict[str, Any]:
        return {
            "extractor": self.extractor.to_state(),
            "rejector": self.rejector.to_state(),
            "wording": self.wording.to_state(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        return cls(
            FeatureExtractor.from_state(state["extractor"], author_count),
            CaseRejector.from_state(state["rejector"]),
            WordingRange.from_state(state["wording"]),
        )
