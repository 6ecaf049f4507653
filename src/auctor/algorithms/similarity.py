"""Kernels that compare texts with author profiles of hashed n-grams."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms import lanes
from auctor.algorithms.compiled import Array, inlined, kernel

MAX_WORK_COUNT = 15
"""A profile key is an n-gram's hash with, in its low four bits, the number of the author's works that contain it."""
OVERLAP_STATISTICS = ("coverage", "any_coverage", "exclusive", "specificity", "recurrence", "spread")
RATE_STATISTICS = ("robust_distance", "cosine", "chi_square", "hellinger", "projection", "hellinger_to_mean")

_MULTIPLIER = np.uint32(0x9E3779B1)
_CACHE_SIZE = 1 << 13
_LOG_COUNTS = np.log1p(np.arange(256))
_RECIPROCALS = np.concatenate(([0], 1 / np.arange(1, 256)))
# Comparisons would compile to branches that are often mispredicted.
_IS_POSITIVE, _IS_ONE = np.sign(_LOG_COUNTS), np.eye(256)[1].copy()
_KEYS_PER_BUCKET, _BUCKET_WIDTH, _CELLS_PER_KEY, _MAX_CELLS = 2, 8, 8, 1 << 24
_RELATIVE_RATE_ERROR = 0.15


@kernel
def hash_ngrams(symbols: Array, bounds: Array, order: int, seed: int, mask: int, distinct: bool) -> tuple[Array, Array]:
    """Return the bounds of each text's n-gram hashes, and the hashes (uint32, low four bits 0).

    `distinct` drops the repeats that a small cache detects, and the hashes that have a bit of `mask`.
    """
    hashes, indptr = np.empty(len(symbols) + 1, np.uint32), np.zeros(len(bounds), np.int64)
    cache, size = np.full(_CACHE_SIZE, -1, np.int64), 0
    for text in range(len(bounds) - 1):
        count = max(bounds[text + 1] - bounds[text] - order + 1, 0)
        values = hashes[size : size + count]
        values[:] = seed
        for offset in range(order):  # the inner loop is vectorised
            shifted = symbols[bounds[text] + offset :]
            for start in range(count):
                value = np.uint32((values[start] + np.uint32(shifted[start])) * _MULTIPLIER)
                values[start] = value ^ (value >> np.uint32(15))
        for start in range(count):
            values[start] = np.uint32(values[start] * _MULTIPLIER) & ~MAX_WORK_COUNT
        if distinct:
            for value in values:
                slot, entry = np.uint64(value >> 19), value + (text << 32)
                hashes[np.uint64(size)] = value
                size += (value & mask == 0) & (cache[slot] != entry)
                cache[slot] = entry
        else:
            size += count
        indptr[text + 1] = size
    return indptr, hashes[:size]


@kernel
def count_columns(indptr: Array, hashes: Array, columns: Array, counts: Array) -> None:
    """Add each hash to its row of `counts`, in the column that its high 16 bits select from `columns`."""
    for row in range(len(indptr) - 1):
        for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            counts[row, columns[hashes[entry] >> np.uint32(16)]] += np.float32(1)


@inlined
def _scale_hash(value: int, size: int) -> int:
    return (np.int64(value) * size) >> 32  # type: ignore[return-value]


class KeyIndex(NamedTuple):
    """Finds hashes in the sorted keys of several authors."""

    keys: Array
    bucket_bounds: Array
    """Each author has a run of buckets, which divide the range of hashes evenly."""
    bucket_offsets: Array
    """Where in `keys` each bucket starts."""
    author_counts: Array
    """A hash table without keys: how many authors, up to 255, have each hash."""


def build_key_index(keys: Array, key_bounds: Array) -> KeyIndex:
    """Author i has keys[key_bounds[i]:key_bounds[i + 1]]."""
    bucket_bounds = np.cumsum([0, *(np.diff(key_bounds) // _KEYS_PER_BUCKET + 1)])
    author_counts = np.zeros(min(_CELLS_PER_KEY * len(keys) + 1, _MAX_CELLS), np.uint8)
    # Padding keeps a search from reading the next author's keys.
    padded = np.insert(keys, np.repeat(key_bounds[1:], _BUCKET_WIDTH), 0)
    key_bounds = key_bounds + _BUCKET_WIDTH * np.arange(len(key_bounds))
    index = KeyIndex(padded, bucket_bounds, np.zeros(bucket_bounds[-1] + 1, np.uint32), author_counts)
    _count_keys(index, key_bounds)
    np.cumsum(index.bucket_offsets, out=index.bucket_offsets)
    return index


@kernel
def _count_keys(index: KeyIndex, key_bounds: Array) -> None:
    keys, bucket_bounds, bucket_sizes, author_counts = index
    for author in range(len(key_bounds) - 1):
        first, bucket_count = bucket_bounds[author], bucket_bounds[author + 1] - bucket_bounds[author]
        bucket_sizes[first + bucket_count] = _BUCKET_WIDTH
        for key in keys[key_bounds[author] : key_bounds[author + 1] - _BUCKET_WIDTH]:
            value = key & ~MAX_WORK_COUNT
            bucket_sizes[np.uint64(first + _scale_hash(value, bucket_count) + 1)] += 1
            cell = np.uint64(_scale_hash(value, len(author_counts)))
            author_counts[cell] += author_counts[cell] < 255


@kernel
def _find_work_counts(index: KeyIndex, author: int, hashes: Array) -> Array:
    """Branch-free, so that cache misses overlap. A key past _BUCKET_WIDTH in its bucket (rare) is missed."""
    keys, bucket_bounds, offsets, _ = index
    first, bucket_count = bucket_bounds[author], bucket_bounds[author + 1] - bucket_bounds[author]
    counts = np.empty(len(hashes), np.uint32)
    for entry in range(len(hashes)):
        counts[entry] = offsets[np.uint64(first + _scale_hash(hashes[entry], bucket_count))]
    for entry in range(len(hashes)):
        lanes.prefetch(keys, np.uint64(counts[entry]))
    for entry in range(len(hashes)):
        start, value, smallest = np.uint64(counts[entry]), hashes[entry], np.uint32(255)
        for offset in range(_BUCKET_WIDTH):
            smallest = min(smallest, np.uint32(keys[start + np.uint64(offset)] ^ value))
        counts[entry] = smallest * (smallest <= MAX_WORK_COUNT)
    return counts


@kernel
def measure_overlap(
    views: tuple[tuple[Array, Array], ...], index: KeyIndex, rows: Array, pairs: Array, work_count: int
) -> Array:
    """Return the mean of each of OVERLAP_STATISTICS over the hashes: shape (row, view, statistic).

    A view is the output of `hash_ngrams`. A row of `pairs` is the candidate to compare with, and the row's own author
    or -1. That author's profile is reduced by `work_count` works: 1 leaves out the row's work, and MAX_WORK_COUNT the
    author. `rows` is the order of work: sorting by candidate keeps a profile in the processor's cache.
    """
    statistics, author_counts = np.zeros((len(pairs), len(views), len(OVERLAP_STATISTICS))), index.author_counts
    for row in rows:
        candidate, author = pairs[row, 0], pairs[row, 1]
        for view in range(len(views)):
            indptr, all_hashes = views[view]
            hashes = all_hashes[indptr[row] : indptr[row + 1]]
            size = len(hashes)
            for value in hashes:
                lanes.prefetch(author_counts, np.uint64(_scale_hash(value, len(author_counts))))
            counts = _find_work_counts(index, candidate, hashes)
            own_counts = counts if author in (-1, candidate) else _find_work_counts(index, author, hashes)
            removed = work_count * (author >= 0)
            covered = any_covered = exclusive = specificity = recurrence = spread = 0.0
            for entry in range(size):
                total = author_counts[np.uint64(_scale_hash(hashes[entry], len(author_counts)))]
                total = np.uint8(total - ((own_counts[entry] > 0) & (own_counts[entry] <= removed)))
                count = np.uint8(max(counts[entry] - removed * (author == candidate), 0))
                covered += _IS_POSITIVE[count]
                any_covered += _IS_POSITIVE[total]
                exclusive += _IS_POSITIVE[count] * _IS_ONE[total]
                specificity += _IS_POSITIVE[count] * _RECIPROCALS[total]
                recurrence += _LOG_COUNTS[count]
                spread += _LOG_COUNTS[total]
            for column, sum_ in enumerate((covered, any_covered, exclusive, specificity, recurrence, spread)):
                statistics[row, view, column] = sum_ / max(size, 1)
    return statistics


@kernel
def sum_groups(rows: Array, groups: Array) -> Array:
    """Sum the rows of each group. `groups` rises from 0."""
    sums = np.zeros((groups[-1] + 1, rows.shape[1]), np.float32)
    for row in range(len(rows)):
        source, target = rows[row], sums[groups[row]]
        for column in range(len(target)):
            target[column] += source[column]
    return sums


@kernel
def compare_rates(
    counts: Array, sizes: Array, profiles: Array, profile_sizes: Array, mean: Array, variance: Array, bounds: Array
) -> Array:
    """Return RATE_STATISTICS for each row and each range of columns in `bounds`: shape (rows, ranges, statistics).

    `counts` and `profiles` are n-gram counts in `sizes` and `profile_sizes` words. `mean` is the known texts' rate of
    each n-gram per word, and `variance` that rate's variance in a text of one word.
    """
    statistics = np.zeros((len(counts), len(bounds) - 1, len(RATE_STATISTICS)))
    precision, root_mean = 1 / variance, np.sqrt(mean)
    for row in range(len(counts)):
        unit, profile_unit = 1 / sizes[row], 1 / profile_sizes[row]
        for view in range(len(bounds) - 1):
            robust = product = square = profile_square = chi_square = hellinger = hellinger_to_mean = 0.0
            total = 1e-9
            for column in range(np.uint64(bounds[view]), np.uint64(bounds[view + 1])):
                rate, expected = counts[row, column] * unit, profiles[row, column] * profile_unit
                error = (rate - expected) ** 2
                noise = variance[column] * (unit + profile_unit) + (_RELATIVE_RATE_ERROR * mean[column]) ** 2
                robust += error / (error + 3 * noise)
                product += (rate - mean[column]) * (expected - mean[column]) * precision[column]
                square += (rate - mean[column]) ** 2 * precision[column]
                profile_square += (expected - mean[column]) ** 2 * precision[column]
                chi_square += (error - rate * unit - expected * profile_unit) * precision[column]
                root = np.sqrt(rate)
                hellinger += (root - np.sqrt(expected)) ** 2
                hellinger_to_mean += (root - root_mean[column]) ** 2
                total += mean[column]
            width, result = max(bounds[view + 1] - bounds[view], 1), statistics[row, view]
            result[0] = np.log(robust / width + 1e-3)
            result[1] = product / np.sqrt(square * profile_square + 1e-18)
            result[2] = np.arcsinh(750 * chi_square / width)
            result[3] = np.log(hellinger / total + 1e-4)
            result[4] = 12 * product / np.sqrt(profile_square + 1e-12)
            result[5] = np.log(hellinger_to_mean / total + 1e-4)
    return statistics
