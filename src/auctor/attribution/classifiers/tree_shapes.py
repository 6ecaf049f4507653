"""Tidying and checking the trees that C4.5 and logistic model trees share."""

from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.trees import LEAF, Tree, leaves_of
from auctor.archive import checked

_ROUNDING = 1e-6


def leaves(tree: Tree, table: Array) -> Array:
    return leaves_of(tree, table, np.arange(len(table)), 0)


def sides(tree: Tree, node: int, table: Array, rows: Array) -> list[tuple[int, Array]]:
    """Each child of the node, with those of the rows that go to it."""
    is_above, child = table[rows, tree.columns[node]] > tree.thresholds[node], int(tree.children[node])
    return [(child, rows[~is_above]), (child + 1, rows[is_above])]


def cut_back(tree: Tree, is_leaf: Array) -> Tree:
    """A tree in which the marked nodes are leaves, without the nodes that can no longer be reached."""
    columns, kept = np.where(is_leaf, LEAF, tree.columns), [0]
    for node in kept:
        if columns[node] != LEAF:
            kept += [tree.children[node], tree.children[node] + 1]
    return _in_order(columns[kept], tree.thresholds[kept])


def _in_order(columns: Array, thresholds: Array) -> Tree:
    """With the nodes listed level by level, the children of the nth split are nodes 2n - 1 and 2n."""
    return Tree(columns, thresholds, 2 * np.cumsum(columns != LEAF) - 1)


def lower_thresholds(tree: Tree, table: Array) -> None:
    """As C4.5 does, move each threshold down to a value that occurs in the table."""
    for column in np.unique(tree.columns[tree.columns != LEAF]):
        values, nodes = np.sort(table[:, column]), tree.columns == column
        tree.thresholds[nodes] = values[np.searchsorted(values, tree.thresholds[nodes] + _ROUNDING, "right") - 1]


def tree_state(tree: Tree) -> dict[str, Any]:
    """For a tree from `cut_back`."""
    return {"columns": tree.columns, "thresholds": tree.thresholds}


def restore_tree(state: dict[str, Any], width: int) -> Tree:
    nodes = np.arange(len(state["columns"]))
    columns = checked(state["columns"], np.int64, nodes.shape, low=LEAF, high=width - 1)
    tree, is_split = _in_order(columns, checked(state["thresholds"], np.float64, nodes.shape)), columns != LEAF
    if len(nodes) != 2 * is_split.sum() + 1 or (tree.children <= nodes)[is_split].any():
        raise ValueError("the nodes do not make a tree")
    return tree
