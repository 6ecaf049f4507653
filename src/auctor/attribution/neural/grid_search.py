"""Chooses the hybrid's settings by cross-validation over works."""

from copy import deepcopy
from dataclasses import replace
from itertools import product

import numpy as np

from auctor import progress
from auctor.attribution.neural.course import Course
from auctor.errors import AuctorError
from auctor.stats.metrics import figures
from auctor.stats.splits import deal_works

# Multiples of the settings that were given.
_KS, _PENALTIES, _RATES = (1, 0.5, 2), (1, 0.3, 3), (1, 3)


def search_grid(course: Course, fold_count: int, *, frozen: bool) -> tuple[Course, str]:
    """The course with the settings of the best macro-F1, and a line that names them. The given ones win a tie."""
    passages = np.arange(course.lesson.passage_count)
    labels, read = course.labels[passages], course.read(passages)
    folds = deal_works(labels, course.lesson.works[passages], fold_count, course.schedule.seed)
    testable = [fold for fold in np.unique(folds) if len(np.unique(labels[folds != fold])) > 1]
    if not testable:
        raise AuctorError("search needs more works than the known texts have; leave it out")
    rates = [course.schedule.learning_rate * factor for factor in _RATES[: 1 if frozen else None]]
    heads = [(max(round(course.k * k), 1), course.penalty * penalty) for k, penalty in product(_KS, _PENALTIES)]
    said = {(rate, *head): np.zeros_like(labels) for rate in rates for head in heads}
    for rate, fold in progress.track(product(rates, testable), "Searching", len(rates) * len(testable)):
        is_tested, tried = folds == fold, read
        if not frozen:
            tried = replace(read, encoder=deepcopy(read.encoder), schedule=replace(read.schedule, learning_rate=rate))
            tried.tune(~is_tested, np.zeros_like(is_tested))
            tried = tried.read(passages, is_tuned=True)
        for k, penalty in heads:
            head = replace(tried, k=k, penalty=penalty).head(~is_tested)
            said[rate, k, penalty][is_tested] = head.scores(tried.table[passages[is_tested]]).argmax(axis=1)
    was_tested = np.isin(folds, testable)
    f1 = {settings: figures(labels[was_tested], found[was_tested])["macro_f1"] for settings, found in said.items()}
    rate, k, penalty = best = max(f1, key=f1.__getitem__)
    chosen = f"k={k}, penalty={penalty:g}" + ("" if frozen else f", learning_rate={rate:g}")
    note = f"of {len(f1)} settings in {len(testable)} folds, the best was {chosen} (macro-F1 {f1[best]:.2f})"
    return replace(course, schedule=replace(course.schedule, learning_rate=rate), k=k, penalty=penalty), note
