"""A table as the members get it: the most telling columns, as z-scores."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked

# A count that is nearly always 0 has a tiny spread, and one use must not drown every other column.
_LARGEST_Z = 10.0
_LEAST_SPREAD = 1e-9


@dataclass(frozen=True)
class Scaling:
    columns: Array
    means: Array
    spreads: Array

    @classmethod
    def learn(cls, table: Array, labels: Array, k: int) -> Self:
        from auctor.features.selection import KruskalWallisSelector

        columns = KruskalWallisSelector(k).fit(table, labels).get_support(indices=True).astype(np.int64)
        columns = columns if len(columns) else np.zeros(1, np.int64)
        return cls(columns, table[:, columns].mean(axis=0), np.maximum(table[:, columns].std(axis=0), _LEAST_SPREAD))

    def to_state(self) -> dict[str, Any]:
        return {"columns": self.columns, "means": self.means, "spreads": self.spreads}

    @classmethod
    def from_state(cls, state: dict[str, Any], width: int) -> Self:
        shape = (max(len(state["columns"]), 1),)
        return cls(
            columns=checked(state["columns"], np.int64, shape, low=0, high=width - 1),
            means=checked(state["means"], np.float64, shape),
            spreads=checked(state["spreads"], np.float64, shape, low=_LEAST_SPREAD),
        )

    def apply(self, table: Array) -> Array:
        return np.clip((table.take(self.columns, axis=1) - self.means) / self.spreads, -_LARGEST_Z, _LARGEST_Z)


@dataclass(frozen=True)
class Problem:
    table: Array
    labels: Array
    """Every class from 0 up has a row."""
    seed: int

    @property
    def class_count(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def weights(self) -> Array:
        """Each class counts equally, however many rows it has."""
        return (len(self.labels) / self.class_count / np.bincount(self.labels))[self.labels]

    def seed_of(self, part: int) -> int:
        return int(np.random.SeedSequence((self.seed, part)).generate_state(1)[0] >> 1)

    def fit(self, classifier: Any, part: int = 0, labels: Array | None = None) -> Any:
        """Train one of scikit-learn's classifiers. Each `part` of a member draws its own random numbers."""
        classifier.set_params(random_state=self.seed_of(part))
        return classifier.fit(self.table, self.labels if labels is None else labels, sample_weight=self.weights)
