"""Products of sparse rows with dense weights and with one another."""

import numpy as np

from auctor import parallel
from auctor.algorithms import lanes
from auctor.algorithms.compiled import Array, inlined, kernel
from auctor.algorithms.lanes import LANES, LOOK_AHEAD
from auctor.algorithms.rows import Rows

_TILE = 256
# A column in more than this share of the rows is cheaper to multiply densely.
_DENSE_SHARE = 0.12


@inlined
def dot(rows: Rows, row: int, weights: Array, first: int, total: Array) -> None:
    """Set `total`, which has LANES places, to one row times the columns of `weights` from `first` on."""
    (indptr, columns, values), width, start = rows, np.uint64(weights.shape[1]), np.uint64(first)
    last_entry, sums = np.uint64(len(columns) - 1), lanes.zeros()
    total[:] = 0
    for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
        coming = np.uint32(columns[min(entry + np.uint64(LOOK_AHEAD), last_entry)]) * width + start
        lanes.prefetch(weights, coming)
        lanes.prefetch(weights, coming + np.uint64(LANES - 1))
        place = np.uint32(columns[entry]) * width + start
        if place + np.uint64(LANES) <= np.uint64(weights.size):  # lanes beyond the last column just go unused
            sums = lanes.add_scaled(sums, values[entry], lanes.load(weights, place))
        else:
            for k in range(weights.shape[1] - first):
                total[k] += values[entry] * weights[columns[entry], first + k]
    lanes.store(total, 0, lanes.add_scaled(sums, np.float32(1), lanes.load(total, 0)))


@kernel
def _multiply(rows: Rows, chosen: Array, weights: Array, product: Array) -> None:
    total = np.empty(LANES, np.float32)
    for place in range(len(chosen)):
        for first in range(0, weights.shape[1], LANES):
            dot(rows, chosen[place], weights, first, total)
            for k in range(min(LANES, weights.shape[1] - first)):
                product[place, first + k] = total[k]


def multiply(rows: Rows, weights: Array, chosen: Array | None = None) -> Array:
    """rows[chosen] @ weights. A row's result does not depend on the other rows, to the last bit."""
    chosen, weights = np.arange(rows.height) if chosen is None else chosen, np.ascontiguousarray(weights, np.float32)
    product = np.zeros((len(chosen), weights.shape[1]), np.float32)
    runs = _runs(np.diff(rows.indptr)[chosen])
    parallel.each(lambda run: _multiply(rows, chosen[run], weights, product[run]), runs)
    return product


@kernel
def _weighted_sum(rows: Rows, shares: Array, width: int) -> Array:
    total = np.zeros(width)
    for row in range(len(shares)):
        for entry in range(np.uint64(rows.indptr[row]), np.uint64(rows.indptr[row + 1] if shares[row] else 0)):
            total[np.uint32(rows.columns[entry])] += shares[row] * rows.values[entry]
    return total


@kernel
def _against(rows: Rows, vector: Array) -> Array:
    found = np.zeros((2, len(rows.indptr) - 1))
    for row in range(found.shape[1]):
        product = square = 0.0
        for entry in range(np.uint64(rows.indptr[row]), np.uint64(rows.indptr[row + 1])):
            product += rows.values[entry] * vector[np.uint32(rows.columns[entry])]
            square += rows.values[entry] * rows.values[entry]
        found[0, row], found[1, row] = product, square
    return found


def _runs(sizes: Array) -> list[slice]:
    return parallel.batches(sizes.tolist(), 1 << 21)


def mean_row(rows: Rows, shares: Array, width: int) -> Array:
    """Weighted by `shares`, which add up to 1."""
    parts = parallel.stream(lambda run: _weighted_sum(rows.part(run), shares[run], width), _runs(np.diff(rows.indptr)))
    return sum(parts, np.zeros(width)).astype(np.float32)


def products_and_squares(rows: Rows, vector: Array) -> Array:
    """Each row's dot product with the vector, and with itself."""
    return np.hstack(parallel.each(lambda run: _against(rows.part(run), vector), _runs(np.diff(rows.indptr))))


@kernel
def _fill_dense(rows: Rows, places: Array, dense: Array) -> None:
    for row in range(len(dense)):
        for entry in range(np.uint64(rows.indptr[row]), np.uint64(rows.indptr[row + 1])):
            dense[row, places[np.uint32(rows.columns[entry])]] = rows.values[entry]


@kernel
def _add_sparse(rows: Rows, columns: Rows, is_dense: Array, first: int, tile: Array) -> None:
    for row in range(len(tile)):
        for entry in range(np.uint64(rows.indptr[row]), np.uint64(rows.indptr[row + 1])):
            column, value = np.uint32(rows.columns[entry]), rows.values[entry]
            if not is_dense[column]:
                for holder in range(np.uint64(columns.indptr[column]), np.uint64(columns.indptr[column + 1])):
                    other = np.uint32(columns.columns[holder])
                    if other > first + row:
                        break
                    tile[row, other] += value * columns.values[holder]


def gram(rows: Rows, columns: Rows, count: int) -> Array:
    """Dot products of every row with each of the first `count`, of which `columns` is the transpose."""
    is_dense = np.diff(columns.indptr) > _DENSE_SHARE * count
    places = np.where(is_dense, is_dense.cumsum(), 0).astype(np.uint32)  # place 0 collects the rest, and is not used
    dense = np.zeros((rows.height, is_dense.sum() + 1), np.float32)
    products = np.zeros((rows.height, count), np.float32)
    tiles = [slice(start, start + _TILE) for start in range(0, rows.height, _TILE)]

    def fill_lower_triangle(tile: slice) -> None:
        earlier = slice(min(tile.stop, count))
        products[tile, earlier] = dense[tile, 1:] @ dense[earlier, 1:].T
        _add_sparse(rows.part(tile), columns, is_dense, tile.start, products[tile])

    parallel.each(lambda tile: _fill_dense(rows.part(tile), places, dense[tile]), tiles)
    parallel.each(fill_lower_triangle, tiles[::-1])
    mirror(products[:count])
    return products


def mirror(square: Array) -> None:
    """Copy the lower triangle to the upper."""
    for start in range(0, len(square), _TILE):
        tile = slice(start, start + _TILE)
        square[:start, tile] = square[tile, :start].T
        square[tile, tile] = np.tril(square[tile, tile]) + np.tril(square[tile, tile], -1).T
