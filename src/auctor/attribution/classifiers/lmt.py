"""Logistic model trees (Landwehr, Hall and Frank)."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import trees
from auctor.algorithms.compiled import Array
from auctor.algorithms.logitboost import boost, linear_scores
from auctor.algorithms.trees import LEAF, Tree
from auctor.archive import checked
from auctor.attribution.classifiers import tree_shapes
from auctor.attribution.classifiers.base import TableClassifier
from auctor.errors import require_number, require_whole

_FOLDS = 5
_MOST_ROUNDS, _PATIENCE = 200, 50
_LEAST_TO_BOOST, _LEAST_TO_SPLIT, _LEAST_LEAF = 5, 16, 2


class LogisticModelTree(TableClassifier):
    """A tree with C4.5's splits, in which each node refines its parent's logistic model by LogitBoost.

    `rounds` is the number of boosting rounds at each node, and `complexity` the fall in training error rate that a
    further leaf must bring. None chooses either by five-fold cross-validation; the choices are `rounds_` and
    `complexity_`.
    """

    most_classes = 300

    def __init__(self, *, rounds: int | None = None, complexity: float | None = None) -> None:
        self.rounds = rounds
        self.complexity = complexity

    def _learn(self, table: Array, labels: Array) -> None:
        if self.rounds is not None:
            require_whole("rounds", self.rounds, 1, 10_000)
        if self.complexity is not None:
            require_number("complexity", self.complexity, 0, 1)
        folds = _deal(labels)
        self.rounds_ = self.rounds or self._choose_rounds(table, labels, folds)
        tree, prices, _, _ = self._grow(table, labels, np.ones(len(table), np.bool_))
        self.complexity_ = (
            self._choose_price(table, labels, folds, prices) if self.complexity is None else self.complexity
        )
        self.tree_ = tree_shapes.cut_back(tree, prices <= self.complexity_)
        tree_shapes.lower_thresholds(self.tree_, table)
        nodes = self._node_models(self.tree_, table, labels, np.ones(len(table), np.bool_))
        models = {node: model for node, _, model in nodes if self.tree_.columns[node] == LEAF}
        self.models_ = np.stack([models[node] for node in sorted(models)])

    def _choose_rounds(self, table: Array, labels: Array, folds: Array) -> int:
        """Each fold adds its error rates to the totals, and gives up when those have long stopped falling."""
        totals = np.zeros(_MOST_ROUNDS)
        for fold in progress.track(range(min(_FOLDS, len(table))), "Choosing the rounds of boosting", _FOLDS):
            model, tested, answers = self._blank_model(), table[folds == fold], labels[folds == fold]
            for done, _ in enumerate(islice(boost(table[folds != fold], labels[folds != fold], model), len(totals))):
                totals[done] += _mistakes(tested, answers, model).mean()
                if done and done - totals[:done].argmin() > _PATIENCE + 1:
                    break
            totals = totals[: done + 1]
        return int(totals.argmin()) + 1

    def _choose_price(self, table: Array, labels: Array, folds: Array, prices: Array) -> float:
        """Of the geometric means of the prices at which the tree shrinks, the best in cross-validation."""
        steps = np.unique(np.append(prices, [0, 1]))
        candidates = np.sqrt(steps[:-1] * steps[1:])[::-1, None]
        if len(candidates) == 1:
            return 1.0

        def error_rates(fold: int) -> Array:
            _, starts, ends, errors = self._grow(table, labels, folds != fold)
            return ((starts <= candidates) & (candidates < ends)) @ errors / np.count_nonzero(folds == fold)

        rates = progress.track(parallel.stream(error_rates, range(_FOLDS)), "Choosing the size of the tree", _FOLDS)
        return float(candidates[np.argmin(sum(rates)), 0])

    def _grow(self, table: Array, labels: Array, is_learnt: Array) -> tuple[Tree, Array, Array, Array]:
        """A tree, the range of prices in which each node is a leaf, and each node's errors on the rows not learnt."""
        size = np.count_nonzero(is_learnt)
        tree, _ = trees.grow(table[is_learnt], labels[is_learnt], len(self.classes_), _LEAST_LEAF, _LEAST_TO_SPLIT)
        errors, test_errors = np.zeros((2, len(tree.columns)), np.int64)
        is_open = np.zeros(len(tree.columns), np.bool_)
        for node, rows, model in self._node_models(tree, table, labels, is_learnt):
            test_errors[node], errors[node] = np.bincount(
                is_learnt[rows][_mistakes(table[rows], labels[rows], model)], minlength=2
            )
            # No subtree can mend enough of so few errors to survive pruning, so it need not be boosted.
            is_open[node] = errors[node] > (self.complexity or 0) * size
            if not is_open[node]:
                tree.columns[node] = LEAF
            progress.report("Growing a logistic model tree")
        tree.columns[~is_open] = LEAF
        starts, ends = trees.pruning_prices(tree, errors)
        return tree, starts / size, ends / size, test_errors

    def _node_models(
        self, tree: Tree, table: Array, labels: Array, is_learnt: Array
    ) -> Iterator[tuple[int, Array, Array]]:
        """Each node with its rows and its model, parents first. The caller may make the node a leaf."""
        pending = [(0, np.arange(len(table)), self._blank_model())]
        while pending:
            node, rows, model = pending.pop()
            if len(learnt := rows[is_learnt[rows]]) >= _LEAST_TO_BOOST or node == 0:
                for _ in islice(boost(table[learnt], labels[learnt], model), self.rounds_):
                    pass
            yield node, rows, model
            if tree.columns[node] != LEAF:
                pending += [(*side, model.copy()) for side in tree_shapes.sides(tree, node, table, rows)]

    def _blank_model(self) -> Array:
        return np.zeros((self.n_features_in_ + 1, len(self.classes_)))

    def _model_numbers(self, table: Array) -> Array:
        return (np.cumsum(self.tree_.columns == LEAF) - 1)[tree_shapes.leaves(self.tree_, table)]

    def _scores(self, table: Array) -> Array:
        scores, numbers = np.zeros((len(table), len(self.classes_))), self._model_numbers(table)
        for number in np.unique(numbers):
            scores[numbers == number] = linear_scores(table[numbers == number], self.models_[number])
        return scores

    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        """By the model at the row's leaf."""
        return (table - usual) * np.subtract(*self.models_[self._model_numbers(table), :-1, rivals.T])

    def _state(self) -> dict[str, Any]:
        return tree_shapes.tree_state(self.tree_) | {"models": self.models_}

    def _restore(self, state: dict[str, Any]) -> None:
        self.tree_ = tree_shapes.restore_tree(state, self.n_features_in_)
        shape = int(np.sum(self.tree_.columns == LEAF)), self.n_features_in_ + 1, len(self.classes_)
        self.models_ = checked(state["models"], np.float64, shape)


def _mistakes(table: Array, labels: Array, model: Array) -> Array:
    return (table @ model[:-1] + model[-1]).argmax(axis=1) != labels


def _deal(labels: Array) -> Array:
    """Each row's fold. Rows are gathered by class and dealt in turn, which gives the same folds as Weka's."""
    order, gathered = np.arange(len(labels)), 0
    while gathered < len(order):
        rest = labels[order[gathered:]]
        for place in (gathered + np.flatnonzero(rest == rest[0])).tolist():
            order[gathered], order[place] = order[place], order[gathered]
            gathered += 1
    return np.argsort(order) % _FOLDS
