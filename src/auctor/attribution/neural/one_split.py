"""Held-out scores from one fine-tuning, where `held_out.by_folds` would take up to six more."""

from collections.abc import Callable

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.held_out import HeldOut
from auctor.attribution.lesson import Lesson

_SHARE, _ENOUGH_PASSAGES = 0.2, 300
_LEAST_SHARE_LEARNT = 0.4
_WRITER_FOLDS = 6


def set_aside(lesson: Lesson, seed: int) -> Array:
    """Marks the texts that the encoder is not to learn: about a fifth of each author's, by whole works.

    The reference counts as one author, and its writers as works. An author with one work has none set aside.
    """
    count = lesson.author_count
    classes = np.minimum(lesson.writers, count)
    blocks = np.where(classes < count, lesson.works, lesson.works.max() + 1 + lesson.writers)
    pairs, sizes = np.unique(np.column_stack((blocks, classes))[lesson.passages], axis=0, return_counts=True)
    can_spare = np.bincount(pairs[:, 1]) > 1
    totals, held = np.bincount(pairs[:, 1], sizes), np.zeros(len(can_spare))
    wanted, chosen = np.minimum(_SHARE * totals, _ENOUGH_PASSAGES), []
    pairs, sizes = pairs[can_spare[pairs[:, 1]]], sizes[can_spare[pairs[:, 1]]]
    for block in np.random.default_rng(seed).permutation(np.unique(pairs[:, 0])):
        own = slice(*np.searchsorted(pairs[:, 0], (block, block + 1)))
        members, size = pairs[own, 1], sizes[own]
        is_needed = np.average(held[members] < wanted[members], weights=size) > 0.5
        if is_needed and (held[members] + size <= (1 - _LEAST_SHARE_LEARNT) * totals[members]).all():
            held[members] += size
            chosen.append(block)
    return np.isin(blocks, chosen) & can_spare[classes]


def by_one_split(lesson: Lesson, is_aside: Array, learn_and_score: Callable[[Array, Array], Array]) -> HeldOut:
    """Only the texts set aside are scored. `learn_and_score` is as for `by_folds`, and fits only a last layer."""
    count, writers, is_learnt = lesson.author_count, lesson.writers, ~is_aside[lesson.passages]
    without_work, without_writer = np.full((2, len(writers), count), np.nan)
    scores = learn_and_score(is_learnt, aside := np.flatnonzero(is_aside))
    is_candidate = writers[aside] < count
    without_work[aside[is_candidate]] = scores[is_candidate]
    without_writer[aside[~is_candidate]] = scores[~is_candidate]
    for fold in range(min(count, _WRITER_FOLDS) if count > 2 else 0):
        is_gone = (writers % _WRITER_FOLDS == fold) & (writers < count)
        tested = np.flatnonzero(is_aside & is_gone)
        without_writer[tested] = learn_and_score(is_learnt & ~is_gone[lesson.passages], tested)
        without_writer[np.ix_(tested, np.unique(writers[is_gone]))] = np.nan
    return HeldOut(without_work, without_writer)
