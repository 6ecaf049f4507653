"""Has one method learn and answer in every fold."""

import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution import Attributor
from auctor.checks.guards import without_giveaways
from auctor.evaluation.cast import Cast
from auctor.evaluation.design import Design
from auctor.evaluation.folds import Fold
from auctor.evaluation.samples import Material
from auctor.methods import ATTRIBUTORS, make_estimator
from auctor.results.decision import ATTRIBUTED, Decision
from auctor.text.preparation import Preparation


@dataclass(frozen=True)
class Answers:
    """Columns and labels are places in the cast's names."""

    probabilities: Array
    predicted: Array
    members: Mapping[str, Array] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    decisions: Sequence[Decision] = ()
    """One per text in an open-set evaluation, and otherwise empty."""


@dataclass(frozen=True)
class Trial:
    cast: Cast
    design: Design
    material: Material

    def run(self, name: str, method: Attributor, folds: Sequence[Fold]) -> tuple[Answers, float]:
        """The answers of all folds, end to end, and the seconds that they took."""
        started, stage = time.perf_counter(), f"Evaluating {name}"
        answer = partial(_answer_fold, trial=self, method=method)
        if parallel.is_on_cluster():
            parts = list(progress.track(parallel.spread(_answer_fold, folds, self, method), stage, len(folds)))
        elif getattr(method, "folds_take_turns", False):
            parts = list(_in_turn(answer, folds, stage))
        else:
            # Methods set these for the whole process, so one fold would lift them while another still needs them.
            with threadpool_limits(1, user_api="blas"), warnings.catch_warnings(action="ignore", category=UserWarning):
                parts = _side_by_side(answer, folds, stage)
        answers = Answers(
            np.concatenate([part.probabilities for part in parts]),
            np.concatenate([part.predicted for part in parts]),
            {member: np.concatenate([part.members[member] for part in parts]) for member in parts[0].members},
            [line for part in parts for line in part.warnings],
            [decision for part in parts for decision in part.decisions],
        )
        return answers, time.perf_counter() - started

    def answer(self, method: Attributor, fold: Fold) -> Answers:
        samples, names = self.cast.samples, self.cast.names
        (learnt, authors), tested = self._learnt_texts(fold), samples.data[fold.tested]
        attributor = make_estimator(method, ATTRIBUTORS)
        # The texts are prepared already.
        attributor.preparation = Preparation(self.material.language, fold=False, strip_markup=False, typography=False)
        attributor.fit(learnt, authors, samples.works[fold.learnt], self.material.reference)
        labels_of = np.vectorize({name: label for label, name in enumerate(names)}.__getitem__, [np.int64])
        columns = labels_of(attributor.classes_)
        decisions = []
        if self.design.open_set:
            prediction = attributor.predict_open(tested, self.design.false_attribution_rate)
            columns, found = np.append(columns, len(names) - 1), prediction.probabilities
            predicted = columns[np.where(prediction.decisions == ATTRIBUTED, prediction.top_indices, -1)]
            decisions = prediction.decisions.tolist()
        else:
            found = attributor.predict_proba(tested)
            predicted = columns[found.argmax(axis=1)]
            is_tied = (found == found.max(axis=1, keepdims=True)).sum(axis=1) > 1
            predicted[is_tied] = labels_of(attributor.predict(tested[is_tied]))
        members = {}
        if hasattr(attributor, "member_predictions") and not self.design.open_set:
            members = {member: labels_of(said) for member, said in attributor.member_predictions(tested).items()}
        notes = getattr(attributor.scorer_.scorer, "warnings", ())
        return Answers(self._widened(found, columns), predicted, members, notes, decisions)

    def answer_bare(self, method: Any, fold: Fold) -> Answers:
        """The method's features and classifier alone, with no passages of its own choosing and no calibration."""
        learnt, tested, notes = self.cast.samples.data[fold.learnt], self.cast.samples.data[fold.tested], ()
        if self.material.preparer is not None:
            extractor = method.make_extractor(self.material.preparer.pack)
            learnt, tested = extractor.fit_transform(self._learnt_texts(fold)[0]), extractor.transform(tested.tolist())
            notes = getattr(extractor, "notes_", ())
        learnt, tested = np.asarray(learnt, np.float64), np.asarray(tested, np.float64)
        columns, labels = np.unique(self.cast.labels[fold.learnt], return_inverse=True)
        progress.report("Learning")
        classifier = method.make_classifier().fit(learnt, labels)
        found = classifier.predict_proba(tested)
        members = classifier.member_predictions(tested) if hasattr(classifier, "member_predictions") else {}
        members = {member: columns[said] for member, said in members.items()}
        return Answers(self._widened(found, columns), columns[found.argmax(axis=1)], members, notes)

    def _learnt_texts(self, fold: Fold) -> tuple[list[str], list[str]]:
        """With their authors. Names and signatures go fold by fold, since finding them takes the labels."""
        texts, preparer = self.cast.samples.data[fold.learnt].tolist(), self.material.preparer
        authors = [self.cast.names[label] for label in self.cast.labels[fold.learnt]]
        return (without_giveaways(texts, authors)[0] if preparer and preparer.settings.strip_markup else texts), authors

    def _widened(self, probabilities: Array, columns: Array) -> Array:
        """A fold may lack some authors."""
        widened = np.zeros((len(probabilities), len(self.cast.names)))
        widened[:, columns] = probabilities
        return widened


def _answer_fold(fold: Fold, trial: Trial, method: Attributor) -> Answers:
    with threadpool_limits(1, user_api="blas"):
        return (trial.answer if trial.design.calibrate else trial.answer_bare)(method, fold)


def _in_turn(answer: Callable[[Fold], Answers], folds: Sequence[Fold], stage: str) -> Iterator[Answers]:
    """Each fold gets all threads, and its own progress is shown."""
    caller = copy_context()

    def report(number: int, step: str, done: int, total: int | None) -> None:
        caller.copy().run(progress.report, f"{stage}, fold {number} of {len(folds)}: {step}", done, total)

    for number, fold in enumerate(folds, 1):
        with progress.watch(partial(report, number)):
            part = answer(fold)
        yield part


def _side_by_side(answer: Callable[[Fold], Answers], folds: Sequence[Fold], stage: str) -> list[Answers]:
    """A fold for each thread. The folds that are left over then share the threads out."""
    threads, caller, is_over = parallel.thread_count(), copy_context(), Event()
    parts: list[Answers] = []

    def report(*_: object) -> None:
        if is_over.is_set():  # another fold failed, or the user interrupted
            raise InterruptedError
        caller.copy().run(progress.report, stage, len(parts), len(folds))

    def run(job: tuple[Fold, int]) -> Answers:
        with parallel.threads(job[1]), progress.watch(report):
            return answer(job[0])

    whole_rounds = len(folds) // threads * threads
    try:
        for wave in (folds[:whole_rounds], folds[whole_rounds:]):
            for part in parallel.stream(run, [(fold, max(threads // len(wave), 1)) for fold in wave]):
                parts.append(part)
    finally:
        is_over.set()
    return parts
