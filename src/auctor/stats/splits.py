"""Divides texts so that a work never lies on both sides."""

import numpy as np

from auctor.algorithms.compiled import Array


def works_per_author(authors: Array, works: Array) -> Array:
    """Both are numbered from 0, with one entry for each text."""
    return np.bincount(np.unique(np.column_stack((authors, works)), axis=0)[:, 0])


def places_within(groups: Array, order_by: Array) -> Array:
    """Each entry's place in its own group, from 0. Ties keep their order."""
    counts = np.bincount(groups)
    return np.argsort(np.lexsort((order_by, groups))) - (counts.cumsum() - counts)[groups]


def numbered_by_content(works: Array, fingerprints: Array) -> Array:
    """Each text's work, numbered from 0 whatever the order and names of the texts."""
    numbers = np.unique(works, return_inverse=True)[1]
    totals = np.zeros(numbers.max() + 1, np.uint64)
    np.add.at(totals, numbers, fingerprints)
    return np.argsort(np.argsort(totals, kind="stable"))[numbers]


def deal_works(authors: Array, works: Array, fold_count: int, seed: int) -> Array:
    """Each text's fold. Works are dealt out author by author, so that everyone's are spread over the folds."""
    _, first_texts, work_of_text = np.unique(works, return_index=True, return_inverse=True)
    order = np.lexsort((np.random.default_rng(seed).random(len(first_texts)), authors[first_texts]))
    return (np.argsort(order) % fold_count)[work_of_text]


def contiguous_parts(authors: Array, part_count: int) -> Array:
    """Stand-ins for works: each author's texts, in their order, as up to `part_count` unbroken runs."""
    return authors * part_count + places_within(authors, authors) * part_count // np.bincount(authors)[authors]
