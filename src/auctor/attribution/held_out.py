"""Tests a method on known texts that it has not seen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.lesson import Lesson
from auctor.calibration.trials import MIN_AUTHORS_TO_HOLD_OUT
from auctor.stats.splits import deal_works

_FOLDS = 6
_ENOUGH_WORKS, _ENOUGH_OUTSIDERS = 100, 8


@dataclass(frozen=True)
class HeldOut:
    """Scores for the texts of a lesson. A row is NaN if it was not tested, a cell if that candidate was left out."""

    without_work: Array
    without_writer: Array


def by_blocks(lesson: Lesson, leave_out: Callable[[Array], Array]) -> HeldOut:
    """For a method that can cheaply score every text as if the passages with the same block number were unknown."""

    def scores(blocks: Array) -> Array:
        in_block = np.zeros((blocks.max() + 1, lesson.writers.max() + 1), np.int32)
        np.add.at(in_block, (blocks[lesson.passages], lesson.writers[lesson.passages]), 1)
        is_gone = (in_block == in_block.sum(axis=0))[:, : lesson.author_count]
        return np.where(is_gone[blocks], np.nan, leave_out(blocks))

    return HeldOut(scores(lesson.works), scores(lesson.writers))


class Fold(NamedTuple):
    is_learnt: Array
    """For each passage."""
    tested: Array
    """Places among the lesson's texts."""
    is_known: Array
    """For each writer: a candidate, with passages that are learnt."""


def by_folds(lesson: Lesson, learn_and_score: Callable[[Array, Array], Array], seed: int) -> HeldOut:
    """For any other method. `learn_and_score` gets a mask of the passages to learn, and the texts to score."""
    folds = plan_folds(lesson, seed)
    return from_folds(lesson, folds, (learn_and_score(fold.is_learnt, fold.tested) for fold in folds))


def plan_folds(lesson: Lesson, seed: int) -> list[Fold]:
    """Each fold leaves out some works and some whole writers. There are as many as it takes to test enough of both."""
    writer_count, count = lesson.writers.max() + 1, lesson.author_count
    work_folds = deal_works(lesson.writers, lesson.works, _FOLDS, seed)
    writer_folds = (np.random.default_rng(seed).permutation(writer_count) % _FOLDS)[lesson.writers]
    if count < MIN_AUTHORS_TO_HOLD_OUT:
        writer_folds[lesson.writers < count] = -1
    units, folds = lesson.works * writer_count + lesson.writers, []
    for fold in range(_FOLDS):
        is_tested = (work_folds == fold) | (writer_folds == fold)
        is_learnt = ~is_tested[lesson.passages]
        is_known = np.bincount(lesson.writers[lesson.passages][is_learnt], minlength=writer_count) > 0
        is_known[count:] = False
        if is_known.sum() >= 2 and is_tested.any():
            folds.append(Fold(is_learnt, np.flatnonzero(is_tested), is_known))
        if (
            len(np.unique(units[work_folds <= fold])) >= _ENOUGH_WORKS
            and (fold + 1) * count >= _ENOUGH_OUTSIDERS * _FOLDS
        ):
            break
    return folds


def from_folds(lesson: Lesson, folds: Iterable[Fold], fold_scores: Iterable[Array]) -> HeldOut:
    without_work, without_writer = np.full((2, len(lesson.texts), lesson.author_count), np.nan, np.float32)
    for (_, tested, is_known), found in zip(folds, fold_scores, strict=True):
        scores, is_insider = np.where(is_known[: lesson.author_count], found, np.nan), is_known[lesson.writers[tested]]
        without_work[tested[is_insider]] = scores[is_insider]
        without_writer[tested[~is_insider]] = scores[~is_insider]
    return HeldOut(without_work, without_writer)
