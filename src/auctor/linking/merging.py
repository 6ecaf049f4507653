"""Average linkage over the pairs of neighbours alone. Any other pair counts as a cosine of nought."""

from collections.abc import Iterator

import numpy as np

from auctor.algorithms.compiled import Array


def merges(first: Array, second: Array, cosines: Array, floors: Array, largest: int) -> Iterator[tuple[int, int]]:
    """From each pair once: the clusters that merge, in turn. A cluster is known by its lowest member.

    Two clusters merge only if the mean cosine between them is above the mean of their members' `floors`.
    """
    count, sums = len(floors), cosines
    sizes, floors = np.ones(count, np.int64), floors.copy()
    while len(sums):
        joint, means = sizes[first] + sizes[second], sums / (sizes[first] * sizes[second])
        fit = np.flatnonzero((joint <= largest) & (means * joint > floors[first] + floors[second]))
        fit = fit[np.argsort(-means[fit], kind="stable")]
        ranks, best = np.arange(len(fit)), np.full(count, len(fit))
        for ends in (first, second):
            np.minimum.at(best, ends[fit], ranks)
        mutual = fit[(best[first[fit]] == ranks) & (best[second[fit]] == ranks)]
        kept, gone = first[mutual], second[mutual]
        yield from zip(kept.tolist(), gone.tolist(), strict=True)

        sizes[kept] += sizes[gone]
        floors[kept] += floors[gone]
        names = np.arange(count)
        names[gone] = kept
        is_open = (best[first] < len(fit)) & (best[second] < len(fit)) & (names[first] != names[second])
        first, second, same = distinct_pairs(names[first[is_open]], names[second[is_open]])
        sums = np.bincount(same, sums[is_open])


def distinct_pairs(ones: Array, others: Array) -> tuple[Array, Array, Array]:
    """Each pair once, the lower number first; and which of them each given pair is."""
    codes, same = np.unique(np.minimum(ones, others) << 32 | np.maximum(ones, others), return_inverse=True)
    return codes >> 32, codes & 0xFFFFFFFF, same


def highest(ones: Array, others: Array, values: Array) -> tuple[Array, Array, Array]:
    """Each pair once, the lower number first, with the highest of its values."""
    first, second, same = distinct_pairs(ones, others)
    np.maximum.at(best := np.full(len(first), -np.inf), same, values)
    return first, second, best
