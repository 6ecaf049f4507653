"""Names for the sequences of a trie that are the same in every trie."""

import numpy as np

from auctor.algorithms.compiled import Array, kernel
from auctor.algorithms.trie import FIRST


@kernel
def keys_of(links: Array) -> Array:
    """A 64-bit hash of each sequence. Watch lists hold these, so it must never change."""
    keys = np.zeros(len(links), np.uint64)
    for node in range(FIRST, len(links)):
        key = (keys[links[node, 0]] + np.uint64(links[node, 1] + 1)) * np.uint64(0x9E3779B97F4A7C15)
        key = (key ^ (key >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
        keys[node] = key ^ (key >> np.uint64(32))
    return keys
