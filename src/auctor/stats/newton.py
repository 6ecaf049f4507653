"""Minimises a smooth convex loss of a few parameters."""

from collections.abc import Callable

import numpy as np

from auctor.algorithms.compiled import Array

Loss = Callable[[Array], tuple[float, Array, Array]]
"""Gives the value, the gradient and the Hessian."""


def minimise(loss: Loss, precision: Array) -> Array:
    """The most probable parameters under a normal prior about 0 with this precision matrix."""

    def with_prior(point: Array) -> tuple[float, Array]:
        value, gradient, hessian = loss(point)
        pull = precision @ point
        return value + point @ pull / 2, np.linalg.solve(hessian + precision, gradient + pull)

    point = np.zeros(len(precision))
    best, step = with_prior(point)
    while np.abs(step).max() > 1e-4:
        value, next_step = with_prior(point - step)
        if value < best:
            point, best, step = point - step, value, next_step
        else:
            step = step / 2
    return point - step
