"""Keeps the columns that differ most between authors."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.stats import rankdata
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from auctor.algorithms.compiled import Array
from auctor.errors import require_whole


def kruskal_wallis(table: Array, labels: ArrayLike) -> Array:
    """Each column's H, corrected for ties: (n - 1) times the share of the ranks' variance that lies between classes.

    Missing values are left out of their column. A column with fewer than two different values has no H, and gets NaN.
    """
    classes, rows = np.unique(labels, return_inverse=True)[1], np.arange(len(table))
    members, is_present = csr_array((np.ones(len(rows)), (classes, rows))), ~np.isnan(table)
    counts = is_present.sum(axis=0)
    ranks = np.where(is_present, rankdata(np.where(is_present, table, np.inf), axis=0) - (counts + 1) / 2, 0)
    between = ((members @ ranks) ** 2 / np.maximum(members @ is_present, 1)).sum(axis=0)
    total = (ranks**2).sum(axis=0)
    return (counts - 1) * between / np.where(total > 0, total, np.nan)


class KruskalWallisSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the `k` columns with the largest H, in their own order. Constant columns are never kept."""

    def __init__(self, k: int = 100) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_whole("k", self.k, 1)
        self.scores_ = kruskal_wallis(*validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan"))
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        places = np.argsort(np.argsort(-self.scores_, kind="stable"))  # NaN sorts last
        return (places < self.k) & ~np.isnan(self.scores_)

    def __sklearn_tags__(self) -> Tags:
        tags: Any = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags
