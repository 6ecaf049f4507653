"""Quinlan's C4.5 decision tree, for numeric columns."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from auctor.algorithms import trees
from auctor.algorithms.compiled import Array
from auctor.algorithms.trees import LEAF, Tree
from auctor.archive import checked
from auctor.attribution.classifiers import tree_shapes
from auctor.attribution.classifiers.base import TableClassifier
from auctor.errors import require_number, require_whole

# A simpler tree is taken unless it is expected to make more than this many further errors.
_SLACK = 0.1 + 1e-6


class C45Tree(TableClassifier):
    """Splits by gain ratio, then prunes by pessimistic error with subtree raising.

    A lower `confidence` prunes harder. Each side of a split keeps at least `least_leaf` rows.
    """

    most_classes = 1000

    def __init__(self, *, confidence: float = 0.25, least_leaf: int = 2) -> None:
        self.confidence = confidence
        self.least_leaf = least_leaf

    def _learn(self, table: Array, labels: Array) -> None:
        require_number("confidence", self.confidence, 0.0001, 0.5)
        require_whole("least_leaf", self.least_leaf, 1, 1_000_000)
        tree, errors = trees.grow(table, labels, len(self.classes_), int(self.least_leaf), 2)
        tree_shapes.lower_thresholds(tree, table)
        tree.columns[trees.leaf_totals(tree, errors) >= errors] = LEAF
        _prune(tree, table, labels, self.confidence)
        self.tree_ = tree_shapes.cut_back(tree, tree.columns == LEAF)
        counts = np.zeros((len(self.tree_.columns), len(self.classes_)), np.int32)
        np.add.at(counts, (tree_shapes.leaves(self.tree_, table), labels), 1)
        self._keep_counts(counts)

    def _keep_counts(self, counts: Array) -> None:
        """A leaf says nothing of the classes it lacks, so for `scores` each node borrows one row from its parent."""
        splits = [(node, self.tree_.children[node]) for node in np.flatnonzero(self.tree_.columns != LEAF)]
        for node, child in reversed(splits):
            counts[node] = counts[child] + counts[child + 1]
        sizes = counts.sum(axis=1, keepdims=True) + 1
        shares = (counts + 1 / counts.shape[1]) / sizes
        for node, child in splits:
            shares[child : child + 2] = (counts[child : child + 2] + shares[node]) / sizes[child : child + 2]
        self.counts_, self.logs_ = counts, np.log(shares + 0.01 / counts.shape[1])

    def _probabilities(self, table: Array) -> Array:
        counts = self.counts_[tree_shapes.leaves(self.tree_, table)]
        return counts / counts.sum(axis=1, keepdims=True)

    def _scores(self, table: Array) -> Array:
        return self.logs_[tree_shapes.leaves(self.tree_, table)]

    def _steps(self, table: Array) -> Iterator[tuple[int, int, Array]]:
        """Each node and child that rows pass between, with those rows, parents first."""
        pending = [(0, np.arange(len(table)))]
        while pending:
            node, reached = pending.pop()
            if self.tree_.columns[node] != LEAF and len(reached):
                for child, rows in tree_shapes.sides(self.tree_, node, table, reached):
                    pending.append((child, rows))
                    yield node, child, rows

    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        """Each test on a row's way down is credited with the change that it makes to the lead."""
        credit = np.zeros(table.shape)
        for node, child, rows in self._steps(table):
            change = self.logs_[child] - self.logs_[node]
            credit[rows, self.tree_.columns[node]] += np.subtract(*change[rivals[rows].T])
        return credit

    def bars(self, table: Array) -> Array:
        """For each cell, the last threshold that it is tested against, or else its column's mean."""
        bars = np.tile(self.means_, (len(table), 1))
        for node, _, rows in self._steps(self._filled(table)):
            bars[rows, self.tree_.columns[node]] = self.tree_.thresholds[node]
        return bars

    def _state(self) -> dict[str, Any]:
        return tree_shapes.tree_state(self.tree_) | {"counts": self.counts_}

    def _restore(self, state: dict[str, Any]) -> None:
        self.tree_ = tree_shapes.restore_tree(state, self.n_features_in_)
        shape = len(self.tree_.columns), len(self.classes_)
        counts = checked(state["counts"], np.int32, shape, low=0)
        if not counts.any(axis=1).all() or counts[self.tree_.columns == LEAF].sum() >= 2**31:
            raise ValueError("a node has no rows, or too many")
        self._keep_counts(counts.copy())


def _prune(tree: Tree, table: Array, labels: Array, confidence: float) -> None:
    """From the bottom up, replace a subtree by a leaf or by its larger branch where that is expected to do as well."""
    deviate, class_count = NormalDist().inv_cdf(1 - confidence), int(labels.max()) + 1
    expected = np.zeros(len(tree.columns))

    def expected_errors(leaves: Array | int, rows: Array) -> float:
        return trees.pessimistic_errors(np.sort(leaves * class_count + labels[rows]), class_count, confidence, deviate)

    pending = [(0, np.arange(len(table)), LEAF)]
    while pending:
        node, rows, larger = pending.pop()
        if tree.columns[node] == LEAF:
            expected[node] = expected_errors(0, rows)
        elif larger == LEAF:
            (low, low_rows), (high, high_rows) = tree_shapes.sides(tree, node, table, rows)
            larger = low if len(low_rows) > len(high_rows) else high
            pending += [(node, rows, larger), (low, low_rows, LEAF), (high, high_rows, LEAF)]
        else:
            expected[node] = expected[tree.children[node]] + expected[tree.children[node] + 1]
            as_leaf = expected_errors(0, rows)
            as_branch = expected_errors(trees.leaves_of(tree, table, rows, larger), rows)
            if as_leaf < min(expected[node], as_branch) + _SLACK:
                tree.columns[node], expected[node] = LEAF, as_leaf
            elif as_branch < expected[node] + _SLACK:
                for part in tree:
                    part[node] = part[larger]
                pending.append((node, rows, LEAF))
