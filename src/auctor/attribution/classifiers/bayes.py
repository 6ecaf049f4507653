"""Multinomial naive Bayes."""

from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.logitboost import linear_scores
from auctor.archive import checked
from auctor.attribution.classifiers.base import TableClassifier
from auctor.errors import AuctorError


class NaiveBayes(TableClassifier):
    """Takes every value as a count, whole or not. One is added to each column's total and to each class's size."""

    def _learn(self, table: Array, labels: Array) -> None:
        if len(negative := np.flatnonzero(table.min(axis=0) < 0)):
            raise AuctorError(f"naive-bayes takes counts or rates, but column {negative[0] + 1} has negative values")
        totals, sizes = np.ones((len(self.classes_), table.shape[1])), np.bincount(labels) + 1
        np.add.at(totals, labels, table)
        self.model_ = np.log(np.column_stack((totals / totals.sum(axis=1)[:, None], sizes / sizes.sum()))).T.copy()

    def _scores(self, table: Array) -> Array:
        return linear_scores(table, self.model_)

    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        return (table - usual) * np.subtract(*self.model_[:-1].T[rivals.T])

    def _state(self) -> dict[str, Any]:
        return {"model": self.model_}

    def _restore(self, state: dict[str, Any]) -> None:
        self.model_ = checked(state["model"], np.float64, (self.n_features_in_ + 1, len(self.classes_)))
