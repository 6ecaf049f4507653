"""Adds up what many decision trees say of each row."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array, kernel

LEAF = -1


class Forest(NamedTuple):
    """The nodes of all the trees, end to end. A row goes to `links[node, 1]` if its value is above the threshold.

    A leaf has no column. Its links are instead the start and stop of its entries in `classes` and `amounts`.
    """

    roots: Array
    columns: Array
    thresholds: Array
    links: Array
    classes: Array
    amounts: Array


@kernel
def leaf_sums(forest: Forest, table: Array, class_count: int) -> Array:
    sums = np.zeros((len(table), class_count))
    roots, columns, thresholds, links, classes, amounts = forest
    for root in roots:
        for row in range(len(table)):
            node = root
            while columns[node] != LEAF:
                node = links[node, 1 if table[row, columns[node]] > thresholds[node] else 0]
            for entry in range(links[node, 0], links[node, 1]):
                sums[row, classes[entry]] += amounts[entry]
    return sums
