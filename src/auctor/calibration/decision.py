"""The one rule that turns an assessment into "attributed", "inconclusive" or "none_of_these"."""

from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.calibration.base import Assessment, get_unknown_prior
from auctor.calibration.null_distribution import NullDistribution
from auctor.results import decision as outcomes
from auctor.results.decision import DecisionPolicy, Reason

MIN_WORDS = 25
"""A shorter text can be a stock phrase or a quotation, so it gets no decision."""
_MIN_ATTRIBUTION_PROBABILITY, _MIN_REJECTION_PROBABILITY = 0.4, 0.5
# A text that is flagged as of another kind keeps at least this much of the prior.
_MIN_SHIFTED_PRIOR_WEIGHT = 0.5
# These only choose the reasons that an inconclusive answer gives.
_AMPLE_WORDS, _CLOSE_ODDS = 300, 3
_REASONS = outcomes.UNLIKE_KNOWN_TEXTS, outcomes.TOO_SHORT, outcomes.CLOSE_CANDIDATES, outcomes.TOO_LITTLE_KNOWN_TEXT
_DECISIONS = np.array([outcomes.INCONCLUSIVE, outcomes.ATTRIBUTED, outcomes.NONE_OF_THESE], object)


class Decisions(NamedTuple):
    """One row per text."""

    probabilities: Array
    """Shape (text_count, author_count)."""
    unknown_probabilities: Array
    decisions: Array
    reasons: list[tuple[Reason, ...]]


def decide(assessment: Assessment, null_distribution: NullDistribution, policy: DecisionPolicy) -> Decisions:
    """Attribute a text if at most the policy's fraction of outsiders' texts of its length reach its statistic."""
    is_shifted, words = assessment.is_shifted, assessment.words
    prior_weight = np.maximum(assessment.prior_weight, _MIN_SHIFTED_PRIOR_WEIGHT * is_shifted)
    unknown_prior = get_unknown_prior(assessment.shares.shape[1], closed=policy.closed)
    probabilities, unknown = assessment._replace(prior_weight=prior_weight).compute_probabilities(unknown_prior)
    if policy.closed:
        return Decisions(probabilities, unknown, _DECISIONS[np.ones(len(words), np.int64)], [()] * len(words))

    second, first = np.partition(probabilities, -2, axis=1)[:, -2:].T
    is_decidable = (words >= MIN_WORDS) & ~is_shifted
    is_significant = assessment.statistic > null_distribution.compute_thresholds(policy.false_attribution_rate, words)
    is_attributed = is_decidable & is_significant & (first > np.maximum(unknown, _MIN_ATTRIBUTION_PROBABILITY))
    is_rejected = is_decidable & (unknown > _MIN_REJECTION_PROBABILITY)
    decisions = _DECISIONS[is_attributed + 2 * is_rejected]

    is_close = (first < _CLOSE_ODDS * second) & (prior_weight < _MIN_SHIFTED_PRIOR_WEIGHT)
    is_short = (words < _AMPLE_WORDS) & ~(is_shifted & (assessment.total_words >= _AMPLE_WORDS))
    conditions = np.column_stack((is_shifted, is_short, is_close, assessment.has_little_known_text))
    rows = zip((is_attributed | is_rejected).tolist(), conditions.tolist(), strict=True)
    return Decisions(probabilities, unknown, decisions, [() if done else _select_reasons(*row) for done, row in rows])


@cache
def _select_reasons(*conditions: bool) -> tuple[Reason, ...]:
    return tuple(compress(_REASONS, conditions))[:3] or (outcomes.WEAK_MATCH,)
