"""A linear support vector machine for each pair of classes."""

from typing import Any

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.algorithms.logitboost import linear_scores
from auctor.archive import checked
from auctor.attribution.classifiers.base import TableClassifier
from auctor.errors import require_number

_MARGINS_AT_ONCE = 1_000_000


class PairwiseSvm(TableClassifier):
    """Columns are scaled to 0..1 and the machines vote. `cost` is the usual C. Probabilities are shares of the vote."""

    most_classes = 300

    def __init__(self, *, cost: float = 1.0) -> None:
        self.cost = cost

    @property
    def _pairs(self) -> tuple[Array, ...]:
        return np.triu_indices(len(self.classes_), 1)

    def _learn(self, table: Array, labels: Array) -> None:
        from sklearn.svm import SVC

        require_number("cost", self.cost, 0.001, 1000)
        lows, ranges = table.min(axis=0), np.ptp(table, axis=0)
        ranges[ranges < 1e-12] = np.inf  # constant; dividing by such a range could overflow
        machines = SVC(kernel="linear", C=self.cost, random_state=0).fit((table - lows) / ranges, labels)
        weights = machines.coef_ / ranges
        # A positive margin is a vote for the first of the pair, but scikit-learn turns a lone pair round.
        sign = -1 if len(self.classes_) == 2 else 1
        self.model_ = sign * np.column_stack((weights, machines.intercept_ - weights @ lows)).T.copy()

    def _tally(self, table: Array) -> tuple[Array, Array]:
        """Each class's votes, and the mean of its margins."""
        count, (first, second) = len(self.classes_), self._pairs
        votes, margins = np.zeros((2, len(table), count))
        for run in parallel.batches([count**2] * len(table), _MARGINS_AT_ONCE):
            duels = np.zeros((len(table[run]), count, count))
            duels[:, first, second] = linear_scores(table[run], self.model_)
            duels -= duels.transpose(0, 2, 1)
            votes[run] = (np.sign(duels).sum(axis=2) + count - 1) / 2
            margins[run] = duels.sum(axis=2) / (count - 1)
        return votes, margins

    def _probabilities(self, table: Array) -> Array:
        return self._tally(table)[0] / self.model_.shape[1]

    def _scores(self, table: Array) -> Array:
        """The margins add less than half a vote: they break ties, and tell a clear win from a narrow one."""
        votes, margins = self._tally(table)
        return votes + margins / (1 + np.abs(margins)) / 2

    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        """By the machine that was trained on these two."""
        machines = np.zeros((len(self.classes_),) * 2, np.int64)
        machines[self._pairs] = np.arange(self.model_.shape[1])
        weights = self.model_[:-1].T[machines[rivals.min(axis=1), rivals.max(axis=1)]]
        return (table - usual) * weights * np.sign(np.diff(rivals))

    def _state(self) -> dict[str, Any]:
        return {"model": self.model_}

    def _restore(self, state: dict[str, Any]) -> None:
        count = len(self.classes_)
        self.model_ = checked(state["model"], np.float64, (self.n_features_in_ + 1, count * (count - 1) // 2))
