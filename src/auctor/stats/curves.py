"""How well probabilities rank the texts, and how far they can be taken at their word."""

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.evaluation import Bin, Reliability, Roc

# Closer together near 0, where the curve of a good method does all its rising.
_FALSE_POSITIVE_RATES = (np.linspace(0, 1, 51) ** 2).round(4)
_BINS = 10
_SURE = 0.9


def roc_points(is_positive: Array, scores: Array) -> tuple[Array, Array]:
    """False and true positive rates at the corners of the curve. Tied scores make a sloping stretch."""
    thresholds = np.unique(scores[is_positive])[::-1]

    def rates(chosen: Array) -> Array:
        ordered = np.sort(scores[chosen])
        below = np.column_stack([np.searchsorted(ordered, thresholds, side) for side in ("right", "left")])
        return np.concatenate(([0], 1 - below.ravel() / len(ordered), [1]))

    return rates(~is_positive), rates(is_positive)


def mean_roc(truth: Array, probabilities: Array) -> tuple[Roc | None, dict[int, float]]:
    """Each class against the rest: the mean curve, and each class's area. Undefined if all texts are of one class."""
    classes, areas, heights = np.unique(truth).tolist(), {}, np.zeros(len(_FALSE_POSITIVE_RATES))
    if len(classes) < 2:
        return None, {}
    for label in classes:
        false, true = roc_points(truth == label, probabilities[:, label])
        areas[label] = float(np.trapezoid(true, false))
        heights += np.interp(_FALSE_POSITIVE_RATES, false, true) / len(classes)
    curve = tuple(_FALSE_POSITIVE_RATES.tolist()), tuple(heights.round(6).tolist())
    return Roc(float(np.mean(list(areas.values()))), *curve), areas


def reliability(stated: Array, is_right: Array) -> Reliability:
    places = np.minimum((stated * _BINS).astype(np.int64), _BINS - 1)
    members = (places == place for place in np.unique(places))
    bins = tuple(Bin(int(one.sum()), float(stated[one].mean()), float(is_right[one].mean())) for one in members)
    error = sum(one.texts * abs(one.stated - one.right) for one in bins) / len(stated)
    sure = is_right[stated >= _SURE]
    return Reliability(error, float(1 - sure.mean()) if len(sure) else None, bins)
