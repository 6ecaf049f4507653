"""The last layer over an encoder: class-balanced ridge regression, which is quick enough to refit for every fold."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.attribution.tabular_scorer import column_means

# Some indices are counts with long tails.
_EXTREME_INDEX = 4


@dataclass(frozen=True)
class Head:
    """It reads a table of vectors, `width` long, each followed by any indices."""

    width: int
    centre: Array
    scale: Array
    """0 for a column that is not used."""
    weights: Array

    @classmethod
    def learn(
        cls, table: Array, labels: Array, words: Array, *, width: int, classes: int, k: int, penalty: float
    ) -> Self:
        """Of the indices, the `k` that differ most between the classes are used. A class may have no rows."""
        importance = np.sqrt(np.maximum(words, 1))
        importance /= np.bincount(labels, importance)[labels]
        importance /= importance.mean()
        filled = np.where(np.isnan(table), column_means(table), table)
        centre = np.average(filled, axis=0, weights=importance)
        spread = np.sqrt(np.average((filled - centre) ** 2, axis=0, weights=importance))
        is_used = spread > 1e-6
        if table.shape[1] > width:
            from auctor.features.selection import KruskalWallisSelector

            is_used[width:] &= KruskalWallisSelector(k).fit(table[:, width:], labels).get_support()
        head = cls(width, centre, is_used / np.maximum(spread, 1e-6), np.zeros((len(centre), classes)))
        rows, targets = head.standard(table)[:, is_used], np.eye(classes)[labels]
        weighted = rows.T * importance
        gram = weighted @ rows + penalty * len(weighted) * np.eye(len(weighted))
        head.weights[is_used] = np.linalg.solve(gram, weighted @ (targets - importance @ targets / len(labels)))
        return head

    def standard(self, table: Array) -> Array:
        found = np.nan_to_num((table - self.centre) * self.scale)
        found[:, self.width :] = found[:, self.width :].clip(-_EXTREME_INDEX, _EXTREME_INDEX)
        return found

    def scores(self, table: Array) -> Array:
        return self.standard(table) @ self.weights

    def to_state(self) -> dict[str, Any]:
        return {"width": self.width, "centre": self.centre, "scale": self.scale, "weights": self.weights}

    @classmethod
    def from_state(cls, state: dict[str, Any], index_count: int, classes: int) -> Self:
        columns = int(state["width"]) + index_count
        centre, scale = (checked(state[name], np.float64, (columns,)) for name in ("centre", "scale"))
        weights = checked(state["weights"], np.float64, (columns, classes))
        return cls(width=int(state["width"]), centre=centre, scale=scale, weights=weights)
