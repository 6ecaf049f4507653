"""A linear support vector machine for a few dozen rows, cheap enough to fit thousands of times a second."""

import numpy as np

from auctor.algorithms.compiled import Array, kernel

_MOST_PASSES = 200
_TOLERANCE = 1e-2


@kernel
def fit_duals(products: Array, signs: Array, is_learnt: Array, cost: float) -> Array:
    """Hinge loss by dual coordinate descent. With `products` the rows' dot products, scores are products @ duals."""
    duals, scores = np.zeros(len(signs)), np.zeros(len(signs))
    for _ in range(_MOST_PASSES):
        largest = 0.0
        for row in range(len(signs)):
            if is_learnt[row]:
                wanted = signs[row] * duals[row] + (1 - signs[row] * scores[row]) / products[row, row]
                step = signs[row] * min(max(wanted, 0.0), cost) - duals[row]
                if step:
                    duals[row] += step
                    largest = max(largest, abs(step) * products[row, row])
                    for other in range(len(signs)):
                        scores[other] += step * products[row, other]
        if largest < _TOLERANCE:
            break
    return duals


@kernel
def cross_validate(products: Array, signs: Array, folds: Array, cost: float) -> float:
    """The share of rows that fall on their own side when their fold is held out."""
    right = 0
    for fold in range(folds.max() + 1):
        duals = fit_duals(products, signs, folds != fold, cost)
        for row in np.flatnonzero(folds == fold):
            right += signs[row] * (products[row] * duals).sum() > 0
    return right / len(signs)
