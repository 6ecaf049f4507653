"""Binary trees on numeric columns: growing one by C4.5's rule, walking it, and CART's order of pruning."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array, kernel

LEAF = -1
# C4.5's constants: values closer than the first are one value, and gains closer than the second are a tie.
_LEAST_GAP, _TIE, _GAIN_SLACK = 1e-5, 1e-6, 1e-3
_SIDE_SHARE, _LARGEST_LEAST_SIDE = 0.1, 25


class Tree(NamedTuple):
    """Node 0 is the root. A row goes to node `children[n]`, or to the one after if it is above the threshold."""

    columns: Array
    """LEAF where there is no split."""
    thresholds: Array
    children: Array
    """Always later nodes than their parent."""


def grow(table: Array, labels: Array, class_count: int, least_leaf: int, least_split: int) -> tuple[Tree, Array]:
    """The unpruned tree, its thresholds midway between two values, and the rows outside each node's largest class."""
    values = np.ascontiguousarray(table.T)
    order = np.argsort(values, axis=1).astype(np.uint32)
    sizes = np.arange(len(table) + 1)
    x_log_x = sizes * np.log2(np.maximum(sizes, 1))
    *tree, errors = _grow(values, order, labels.astype(np.uint32), class_count, least_leaf, least_split, x_log_x)
    return Tree(*tree), errors


@kernel
def _best_cut(
    values: Array, rows: Array, labels: Array, counts: Array, below: Array, least_side: float, x_log_x: Array
) -> tuple[float, int]:
    """The best information gain less the cost of naming the cut, and the number of rows below that cut."""
    size, side = len(rows), int(np.ceil(least_side - _TIE))
    below[:] = 0
    change, best, best_cut, tried = 0.0, 0.0, 0, 0
    last = values[rows[size - side]]
    value = values[rows[0]]
    for cut in range(1, size - side + 1):
        if value == last:
            break
        label = labels[rows[cut - 1]]
        moved, left = np.uint64(below[label]), np.uint64(counts[label] - below[label] - 1)
        below[label] += 1
        change += x_log_x[moved + np.uint64(1)] - x_log_x[moved] + x_log_x[left] - x_log_x[left + np.uint64(1)]
        previous, value = value, values[rows[cut]]
        if cut >= side and previous + _LEAST_GAP < value:
            tried += 1
            gain = x_log_x[size] - x_log_x[cut] - x_log_x[size - cut] + change
            if gain > best + _TIE * size:
                best, best_cut = gain, cut
    return (best - np.log2(max(tried, 1))) / size, best_cut


@kernel
def _best_column(gains: Array, cuts: Array, size: int, x_log_x: Array) -> int:
    """Of the columns with at least the mean gain, the one with the best gain ratio."""
    total, useful = 0.0, 0
    for gain in gains:
        if gain >= _TIE:
            total, useful = total + gain, useful + 1
    best, best_ratio = LEAF, 0.0
    for column in range(len(gains)):
        if gains[column] >= _TIE and gains[column] >= total / useful - _GAIN_SLACK:
            ratio = gains[column] * size / (x_log_x[size] - x_log_x[cuts[column]] - x_log_x[size - cuts[column]])
            if ratio > best_ratio + _TIE:
                best, best_ratio = column, ratio
    return best


@kernel
def _partition(rows: Array, is_above: Array, spare: Array) -> None:
    low = high = np.uint64(0)
    for row in rows:
        rows[low] = spare[high] = row
        high += np.uint64(is_above[row])
        low += np.uint64(not is_above[row])
    for place in range(high):
        rows[low + np.uint64(place)] = spare[place]


@kernel
def _grow(
    values: Array, order: Array, labels: Array, class_count: int, least_leaf: int, least_split: int, x_log_x: Array
) -> tuple[Array, Array, Array, Array]:
    """Each column is sorted once. A node owns the same stretch of every column's `order`."""
    width, height = values.shape
    columns, thresholds = np.full(2 * height, LEAF), np.zeros(2 * height)
    children, errors, starts, stops = np.zeros((4, 2 * height), np.int64)
    counts, below = np.zeros(class_count, np.int64), np.zeros(class_count, np.int64)
    gains, cuts = np.zeros(width), np.zeros(width, np.int64)
    is_above, spare = np.zeros(height, np.bool_), np.zeros(height, np.uint32)
    stops[0], node_count = height, 1
    for node in range(2 * height):
        if node == node_count:
            break
        start, stop = starts[node], stops[node]
        size = stop - start
        counts[:] = 0
        for row in order[0, start:stop]:
            counts[labels[row]] += 1
        errors[node] = size - counts.max()
        least_side = max(least_leaf, min(_SIDE_SHARE * size / class_count, _LARGEST_LEAST_SIDE))
        if not errors[node] or size < max(least_split, 2 * least_side):
            continue
        for column in range(width):
            rows = order[column, start:stop]
            gains[column], cuts[column] = _best_cut(values[column], rows, labels, counts, below, least_side, x_log_x)
        best = _best_column(gains, cuts, size, x_log_x)
        if best == LEAF:
            continue
        middle = start + cuts[best]
        low, high = values[best, order[best, middle - 1]], values[best, order[best, middle]]
        columns[node], children[node] = best, node_count
        thresholds[node] = (low + high) / 2 if (low + high) / 2 < high else low
        starts[node_count], stops[node_count] = start, middle
        starts[node_count + 1], stops[node_count + 1] = middle, stop
        node_count += 2
        for place in range(start, stop):
            is_above[order[best, place]] = place >= middle
        for column in range(width):
            _partition(order[column, start:stop], is_above, spare)
    return columns[:node_count], thresholds[:node_count], children[:node_count], errors[:node_count]


@kernel
def leaves_of(tree: Tree, table: Array, rows: Array, start: int) -> Array:
    """Where each of the rows ends up, going down from node `start`."""
    leaves = np.empty(len(rows), np.int64)
    for place, row in enumerate(rows):
        node = start
        while tree.columns[node] != LEAF:
            node = tree.children[node] + (table[row, tree.columns[node]] > tree.thresholds[node])
        leaves[place] = node
    return leaves


@kernel
def leaf_totals(tree: Tree, amounts: Array) -> Array:
    """For each node, the sum of the amounts at the leaves below it."""
    totals = amounts.copy()
    for node in range(len(totals) - 1, -1, -1):
        if tree.columns[node] != LEAF:
            totals[node] = totals[tree.children[node]] + totals[tree.children[node] + 1]
    return totals


@kernel
def pruning_prices(tree: Tree, errors: Array) -> tuple[Array, Array]:
    """Cost-complexity pruning. A node is a leaf while a leaf's price in errors is from the first up to the second."""
    shrinking = Tree(tree.columns.copy(), tree.thresholds, tree.children)
    prices, ones, price = np.zeros(len(errors)), np.ones_like(errors), 0.0
    while shrinking.columns[0] != LEAF:
        below, leaves = leaf_totals(shrinking, errors), leaf_totals(shrinking, ones)
        weakest, least = 0, np.inf
        for node in range(len(errors)):
            worth = (errors[node] - below[node]) / (leaves[node] - 1)
            if leaves[node] > 1 and worth < least:
                weakest, least = node, worth
        prices[weakest] = price = max(price, least)
        shrinking.columns[weakest] = LEAF
        for node in range(weakest, len(errors)):
            if shrinking.columns[node] == LEAF and tree.columns[node] != LEAF:
                for child in (tree.children[node], tree.children[node] + 1):
                    if shrinking.columns[child] != LEAF:
                        prices[child], shrinking.columns[child] = price, LEAF
    ends = np.full(len(errors), np.inf)
    for node in range(len(errors)):
        if tree.columns[node] != LEAF:
            ends[tree.children[node]] = ends[tree.children[node] + 1] = prices[node]
    return prices, ends


@kernel
def pessimistic_errors(cells: Array, class_count: int, confidence: float, deviate: float) -> float:
    """C4.5's upper bound on the errors of some leaves. `cells` has leaf * class_count + class for each row, sorted."""
    total, size, run, largest = 0.0, 0, 0, 0
    for place, cell in enumerate(cells):
        size, run = size + 1, run + 1 if place and cell == cells[place - 1] else 1
        largest = max(largest, run)
        if place + 1 < len(cells) and cells[place + 1] // class_count == cell // class_count:
            continue
        if largest == size:
            total += size * (1 - confidence ** (1 / size))
        else:
            rate, spread = (size - largest + 0.5) / size, deviate**2 / size
            total += size * (rate + spread / 2 + np.sqrt(spread * (rate - rate**2 + spread / 4))) / (1 + spread)
        size = largest = 0
    return total
