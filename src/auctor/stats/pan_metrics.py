"""The measures of the PAN shared tasks."""

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.stats.curves import roc_points

NO_ANSWER = 0.5


def verification_figures(is_same: Array, answers: Array) -> dict[str, float | None]:
    """Each answer is a probability of one author. AUC, and what builds on it, is None if all truths are alike."""
    count, says_same, says_different = len(answers), answers > NO_ANSWER, answers < NO_ANSWER
    hits, misses = int((says_same & is_same).sum()), int((says_different & is_same).sum())
    false_alarms, unanswered = int((says_same & ~is_same).sum()), int((answers == NO_ANSWER).sum())
    right, open_same = count - misses - false_alarms - unanswered, int(is_same.sum()) - hits - misses
    c_at_1, f1 = right * (1 + unanswered / count) / count, _f_score(hits, misses, false_alarms, 1)
    f_05_u, brier = _f_score(hits, misses + unanswered, false_alarms, 0.5), 1 - float(np.mean((answers - is_same) ** 2))
    # The evaluator of 2020 took a non-answer for "same" in this one measure, and its published figures follow that.
    f_05_u_2020 = _f_score(hits + open_same, misses, false_alarms + unanswered - open_same, 0.5)
    figures = {"c_at_1": c_at_1, "f_05_u": f_05_u, "f1": f1, "brier": brier, "f_05_u_2020": f_05_u_2020}
    if is_same.all() or not is_same.any():
        return {"auc": None, **figures, "overall_2020": None, "auc_times_c_at_1": None, "overall": None}
    false_rates, true_rates = roc_points(is_same, answers)
    auc = float(np.trapezoid(true_rates, false_rates))
    return {
        "auc": auc,
        **figures,
        "overall_2020": (auc + c_at_1 + f_05_u_2020 + f1) / 4,
        "auc_times_c_at_1": auc * c_at_1,
        "overall": (auc + c_at_1 + f_05_u + f1 + brier) / 5,
    }


def _f_score(hits: int, misses: int, false_alarms: int, beta: float) -> float:
    return (1 + beta**2) * hits / ((1 + beta**2) * hits + beta**2 * misses + false_alarms) if hits else 0.0


def open_set_f1(truth: Array, answers: Array, nobody: str) -> float | None:
    """The mean F1 of the candidates who wrote some text. `nobody` is no class, but its texts count as errors."""
    scores = [
        2 * ((truth == name) & (answers == name)).sum() / ((truth == name).sum() + (answers == name).sum())
        for name in sorted(set(truth.tolist()) - {nobody})
    ]
    return float(np.mean(scores)) if scores else None
