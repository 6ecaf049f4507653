"""A sample in few enough numbers to store and draw."""

import numpy as np

from auctor.algorithms.compiled import Array

_MOST = 100


def quantiles(values: Array, weights: Array | None = None) -> tuple[float, ...]:
    """Rising values that each stand for an equal share. A small sample without weights stands for itself."""
    if not len(values):
        return ()
    count = min(len(values), _MOST) if weights is None else _MOST
    levels = (np.arange(count) + 0.5) / count
    return tuple(np.quantile(values, levels, method="inverted_cdf", weights=weights).round(4).tolist())
