"""The rates of open-set decisions, for texts by candidates and by outsiders."""

from collections.abc import Sequence

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, Decision
from auctor.results.evaluation import OpenSetScore


def score_open_set(decisions: Sequence[Decision], is_correct: Array, is_outsider: Array) -> OpenSetScore:
    """Each argument has one item per tested text. `is_correct` is read only for attributed texts by candidates."""
    decision_array, is_candidate = np.asarray(decisions), ~is_outsider
    is_attributed = decision_array == ATTRIBUTED
    return OpenSetScore(
        true_attribution=_compute_fraction((is_attributed & is_correct)[is_candidate]),
        wrong_attribution=_compute_fraction((is_attributed & ~is_correct)[is_candidate]),
        false_attribution=_compute_fraction(is_attributed[is_outsider]),
        inconclusive=float(np.mean(decision_array == INCONCLUSIVE)),
        candidate_texts=int(is_candidate.sum()),
        outsider_texts=int(is_outsider.sum()),
    )


def _compute_fraction(mask: Array) -> float | None:
    return float(mask.mean()) if len(mask) else None
