"""Keeps each row's nearest neighbours while blocks of similarities pass by."""

import numpy as np

from auctor.algorithms.compiled import Array, inlined, kernel


@inlined
def _insert(best: Array, others: Array, row: int, value: float, other: int) -> None:
    """Keep a row in falling order. Of equal values the lower number goes first, whichever came first."""
    at = best.shape[1]
    while at and (value > best[row, at - 1] or (value == best[row, at - 1] and other < others[row, at - 1])):
        at -= 1
        if at + 1 < best.shape[1]:
            best[row, at + 1], others[row, at + 1] = best[row, at], others[row, at]
    if at < best.shape[1]:
        best[row, at], others[row, at] = value, other


@kernel
def offer(block: Array, first_column: int, selves: Array, best: Array, others: Array, sums: Array) -> None:
    """Take in a block whose columns are numbered from `first_column`. Row i skips the column `selves[i]`.

    `sums` gathers each row's number of values, their sum and the sum of their squares.
    """
    for row in range(len(block)):
        count, total, squares = 0, 0.0, 0.0
        for column in range(block.shape[1]):
            if column + first_column != selves[row]:
                value = block[row, column]
                count, total, squares = count + 1, total + value, squares + value * value
                if value >= best[row, -1]:
                    _insert(best, others, row, value, column + first_column)
        sums[row, 0] += count
        sums[row, 1] += total
        sums[row, 2] += squares


@kernel
def merge(values: Array, numbers: Array, best: Array, others: Array) -> None:
    """Take in the neighbours that the same rows have among other columns."""
    for row in range(len(values)):
        for at in range(values.shape[1]):
            if values[row, at] < best[row, -1] or numbers[row, at] < 0:
                break
            _insert(best, others, row, values[row, at], numbers[row, at])


@kernel
def small_products(rows: Array, columns: Array) -> Array:
    """`rows @ columns.T` for bytes. With few rows that is quicker than making floats of the columns for BLAS."""
    products = np.empty((len(rows), len(columns)), np.float32)
    for column in range(len(columns)):
        for row in range(len(rows)):
            total = np.int32(0)
            for at in range(rows.shape[1]):
                total = np.int32(total + np.int32(rows[row, at]) * np.int32(columns[column, at]))
            products[row, column] = total
    return products
