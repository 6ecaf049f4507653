"""From counts of n-grams to the values that a linear model sees."""

import numpy as np

from auctor.algorithms.compiled import Array, kernel
from auctor.algorithms.rows import Rows

HOLDERS, LAST_WORK, IN_LAST_WORK, MOST_IN_A_WORK = range(4)


@kernel
def survey(counts: Rows, works: Array, lengths: Array, rate_columns: Array, spread: Array, rate_sums: Array) -> None:
    """Add up how each column is spread over rows and works, and the moments of its root rate if it has a rate column.

    The rows of a work must be consecutive, also from one call to the next.
    """
    for row in range(len(works)):
        for entry in range(np.uint64(counts.indptr[row]), np.uint64(counts.indptr[row + 1])):
            column = np.uint32(counts.columns[entry])
            run = spread[column, IN_LAST_WORK] * (spread[column, LAST_WORK] == works[row]) + 1
            spread[column, HOLDERS] += 1
            spread[column, LAST_WORK] = works[row]
            spread[column, IN_LAST_WORK] = run
            spread[column, MOST_IN_A_WORK] = max(run, spread[column, MOST_IN_A_WORK])
            if rate_columns[column] >= 0:
                rate, place = counts.values[entry] / lengths[row], np.uint32(rate_columns[column])
                rate_sums[place, 0] += np.sqrt(rate)
                rate_sums[place, 1] += rate


@kernel
def row_sizes(counts: Rows, rate_columns: Array) -> Array:
    """How many entries `weigh` makes of each row."""
    sizes = counts.indptr[1:] - counts.indptr[:-1]
    for row in range(len(sizes)):
        rated = 0
        for entry in range(np.uint64(counts.indptr[row]), np.uint64(counts.indptr[row + 1])):
            rated += rate_columns[np.uint32(counts.columns[entry])] >= 0
        sizes[row] += rated
    return sizes


@kernel
def weigh(
    counts: Rows, lengths: Array, kind_bounds: Array, presence: Array, rate_columns: Array, scales: Array, into: Rows
) -> None:
    """Each n-gram present gets its `presence` weight, each kind scaled to unit length; then come the root rates."""
    (indptr, ngrams, uses), (bounds, columns, values), one = counts, into, np.uint64(1)
    for row in range(len(lengths)):
        entry, stop, filled = np.uint64(indptr[row]), np.uint64(indptr[row + 1]), np.uint64(bounds[row])
        for kind_end in kind_bounds[1:]:
            start, square = filled, np.float32(0)
            while entry < stop and ngrams[entry] < kind_end:
                value = presence[np.uint32(ngrams[entry])]
                columns[filled], values[filled] = ngrams[entry], value
                square += value * value
                filled, entry = filled + one, entry + one
            scale = np.float32(1) / np.sqrt(square)
            for at in range(start, filled):
                values[at] *= scale
        start, entry, stop = filled, np.uint64(indptr[row]), np.uint64(bounds[row + 1])
        while filled < stop:
            rate_column = rate_columns[np.uint32(ngrams[entry])]
            columns[filled], values[filled] = rate_column, uses[entry]
            filled, entry = filled + np.uint64(rate_column >= 0), entry + one
        for at in range(start, stop):
            values[at] = np.sqrt(values[at] / lengths[row]) * scales[np.uint32(columns[at])]
            columns[at] += len(presence)
