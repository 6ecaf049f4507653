"""Finds 64-bit hashes of words and phrases among others. Over millions, NumPy's general ways are many times slower."""

import numpy as np

from auctor.algorithms.compiled import Array


def places_among(listed: Array, hashes: Array) -> Array:
    """Each hash's place in the sorted `listed` ones, or -1."""
    could_be = np.zeros(1 << 16, np.bool_)
    could_be[listed.astype(np.uint16)] = True
    likely = np.flatnonzero(could_be[hashes.astype(np.uint16)])
    sought, places = hashes[likely], np.full(len(hashes), -1, np.int32)
    nearest = np.searchsorted(listed, sought)
    places[likely] = np.where(listed.take(nearest, mode="clip") == sought, nearest, -1)
    return places


def repeats(hashes: Array) -> Array:
    """The places of the hashes that occur more than once, in order of hash and then of place."""
    ordered = np.sort(hashes)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    # A table of their last bits rules out most of the others, so that the slow, stable sort gets few.
    could_be = np.zeros(1 << (16 * len(repeated)).bit_length(), np.bool_)
    last_bits = np.uint64(len(could_be) - 1)
    could_be[(repeated & last_bits).view(np.int64)] = True
    likely = np.flatnonzero(could_be[(hashes & last_bits).view(np.int64)])
    likely = likely[np.argsort(hashes[likely], kind="stable")]
    sizes = np.unique(hashes[likely], return_counts=True)[1]
    return likely[np.repeat(sizes > 1, sizes)]
