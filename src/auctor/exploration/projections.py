"""Texts as points on a plane."""

import numpy as np
import scipy.linalg

from auctor.algorithms.compiled import Array
from auctor.results.exploration import Projection

_AXES = 2
_ROUNDING = 1e-12


def principal_components(z_scores: Array) -> Projection:
    is_wide = z_scores.shape[1] > len(z_scores)
    axes, _, shares = _leading_axes(z_scores @ z_scores.T if is_wide else z_scores.T @ z_scores)
    if is_wide:
        axes = z_scores.T @ axes
        axes = _upright(axes / np.maximum(np.linalg.norm(axes, axis=0), _ROUNDING))
    return Projection(z_scores @ axes, shares, axes)


def classical_scaling(distances: Array) -> Projection:
    """Torgerson's method, which is R's cmdscale."""
    products = distances**2 / -2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    axes, values, shares = _leading_axes(products)
    return Projection(axes * np.sqrt(values), shares)


def _leading_axes(symmetric: Array) -> tuple[Array, Array, tuple[float, ...]]:
    """Eigenvectors, their eigenvalues, and those as shares of all. Some of all may be negative, so sizes are summed."""
    values, vectors = scipy.linalg.eigh(symmetric, overwrite_a=True, driver="evd")
    whole, leading = np.abs(values).sum(), values[::-1][:_AXES]
    is_real = leading > _ROUNDING * whole
    leading = np.where(is_real, leading, 0)
    return _upright(vectors[:, ::-1][:, :_AXES]) * is_real, leading, tuple((leading / (whole or 1)).tolist())


def _upright(axes: Array) -> Array:
    """An axis could point either way: make its largest entry positive."""
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
