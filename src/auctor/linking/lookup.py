"""Sorted arrays as sets of hashes. NumPy's own set functions would hash or sort them again."""

from collections.abc import Iterable

import numpy as np

from auctor.algorithms.compiled import Array


def distinct(ordered: Array) -> Array:
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def in_several(hashes: Iterable[Array]) -> Array:
    """The hashes that occur more than once, sorted."""
    ordered = np.concatenate([np.zeros(0, np.uint64), *hashes])
    ordered.sort()
    return distinct(ordered[1:][ordered[1:] == ordered[:-1]])


def count_in(ordered: Array, wanted: Array) -> Array:
    """How often a sorted array holds each wanted value."""
    return np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted)


def among(ordered: Array, wanted: Array) -> Array:
    """Whether it does at all."""
    return (
        ordered.take(ordered.searchsorted(wanted), mode="clip") == wanted
        if len(ordered)
        else np.zeros(len(wanted), np.bool_)
    )
