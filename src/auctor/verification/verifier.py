"""What every verification method shares: preparation, trials, likelihood ratios and verdicts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from threadpoolctl import threadpool_limits

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.familiarity import Familiarity
from auctor.attribution.lesson import Lesson
from auctor.corpus import Corpus, Source, read_corpus
from auctor.errors import AuctorError, require_whole
from auctor.estimator import Estimator, as_texts
from auctor.results.verification import Configuration, Finding, Reasons, Spread, wording
from auctor.stats.likelihood import RatioScale
from auctor.text.preparation import Preparation
from auctor.verification.case import AUTHOR, Case, gather_case, lay_out
from auctor.verification.own_range import OwnRange
from auctor.verification.rehearsal import LEAST_REFERENCE_WRITERS, run_trials
from auctor.verification.screening import Screen
from auctor.verification.study import Scorer, Study

LEAST_KNOWN_WORDS = 100
_FEW_WRITERS = 6
_BATCH_CHARACTERS = 4_000_000
_OUTSIDE, _COMPATIBLE = "outside the author's range", "compatible with the author, as it may be with others"
_NOT_JUDGED = "not judged"
_UNLIKE = "it is nearer to the author than to the others, but outside the author's range: another kind of text?"


class Verifier(Estimator, ABC):
    """Learns one author. A method adds its parameters and `_study`."""

    preparation: Preparation | None
    seed: int
    _rounds: ClassVar[int] = 24
    """How many trial cases the method can afford."""
    _least_words: ClassVar[int] = 25

    @abstractmethod
    def _study(self, case: Case, lesson: Lesson) -> Study | None:
        """None if the method has nothing to add to the author's own range."""

    def fit(self, known: Source, reference: Source | None = None) -> Self:
        """`known` is the author's texts and `reference` other writers', as anything that `read_corpus` takes."""
        require_whole("seed", self.seed, 0)
        if not isinstance(self.preparation, Preparation | None):
            raise AuctorError(f"preparation must be a Preparation or None, not {self.preparation!r}")
        others = None if reference is None else _corpus(reference)
        case = gather_case(_corpus(known), others, self.preparation or Preparation())
        if (basis := case.basis).words < LEAST_KNOWN_WORDS:
            raise AuctorError(
                f"the author's known texts have {basis.words} words; verification needs at least {LEAST_KNOWN_WORDS}"
            )
        lesson = lay_out(case, self.seed)
        is_own, scorer, trials = lesson.writers[lesson.passages] == AUTHOR, None, None
        # The work is shared out by `parallel`. BLAS's own threads would make the last digits depend on their number.
        with threadpool_limits(1, user_api="blas"):
            if study := self._study(case, lesson):
                scorer = study.learn(np.flatnonzero(is_own), np.flatnonzero(~is_own))
                if basis.reference_writers >= LEAST_REFERENCE_WRITERS:
                    trials = run_trials(study, self._rounds, self.seed)
        self.scale_ = None if trials is None else RatioScale(trials, self.seed)
        self.range_ = OwnRange.learn(case, self.seed)
        self.scorer_: Scorer = scorer or self.range_
        self.basis_, self.preparer_ = basis, case.preparer
        self.screen_ = Screen(case, Familiarity.learn(case.index), self._least_words)
        self.warnings_ = (*case.warnings, *self._warnings(lesson))
        return self

    def decision_function(self, texts: Iterable[str]) -> Array:
        """The method's own score for each text. Higher means the same author; NaN, that it cannot be judged."""
        return np.array([finding.score for finding in self.examine(texts)], np.float64)

    def predict_log10_lr(self, texts: Iterable[str]) -> Array:
        """The log10 likelihood ratio of each text, or NaN where there is none."""
        return np.array([finding.log10_lr for finding in self.examine(texts)], np.float64)

    def predict(self, texts: Iterable[str]) -> Array:
        """For each text, "same", "different" or "undecided"."""
        return np.array([finding.verdict for finding in self.examine(texts)], str)

    def examine(self, texts: Iterable[str]) -> list[Finding]:
        """Full answers with their evidence. Their ids count from 1."""
        self._require_fitted()
        prepared = self.preparer_.prepare(as_texts(texts)).texts
        return self.examine_prepared(prepared, [str(place + 1) for place in range(len(prepared))])

    def examine_prepared(self, texts: Sequence[str], ids: Sequence[str]) -> list[Finding]:
        runs = parallel.batches(map(len, texts), _BATCH_CHARACTERS)
        with threadpool_limits(1, user_api="blas"):
            tracked = progress.track(runs, "Verifying", len(runs))
            return [finding for run in tracked for finding in self._findings(texts[run], ids[run])]

    def tabulate(self, findings: Sequence[Finding]) -> tuple[Configuration, ...]:
        """The method's summary of a batch, if it has one."""
        return ()

    def spreads(self) -> tuple[Spread, ...]:
        """Where held-out texts lie, if the method decides by a distance and a threshold."""
        return (self.range_.spread,) if self.scorer_ is self.range_ else ()

    def _findings(self, texts: Sequence[str], ids: Sequence[str]) -> list[Finding]:
        screened = self.screen_.apply(texts)
        findings = [
            Finding(name, "undecided", None, None, _NOT_JUDGED, None, words, None, note, None)
            for name, words, note in zip(ids, screened.words.tolist(), screened.notes, strict=True)
        ]
        if not (fit := np.flatnonzero(screened.can_be_judged).tolist()):
            return findings
        judged = [texts[at] for at in fit]
        scores, reasons = self.scorer_.examine(judged)
        for at, score, evidence in zip(fit, scores.tolist(), reasons, strict=True):
            findings[at] = findings[at]._replace(score=round(score, 6), evidence=evidence)
        if self.scale_ is None:
            for at, is_outside in zip(fit, self._is_outside(judged, reasons), strict=True):
                verdict, said = ("different", _OUTSIDE) if is_outside else ("undecided", _COMPATIBLE)
                findings[at] = findings[at]._replace(verdict=verdict, wording=said)
            return findings
        for at, ratio in zip(fit, self.scale_.ratios(scores, screened.telling_words[fit]), strict=True):
            findings[at] = findings[at]._replace(
                verdict=ratio.verdict,
                log10_lr=round(ratio.log10, 4),
                interval=(round(ratio.interval[0], 4), round(ratio.interval[1], 4)),
                wording=wording(ratio.log10),
                error_rates=ratio.error_rates,
            )
        # Of a text unlike all the known ones, the trials say nothing: it is bound to be nearest to somebody.
        if same := [at for at in fit if findings[at].verdict == "same"]:
            for at in np.array(same)[self.range_.scores([texts[at] for at in same]) < 0]:
                unrated: dict[str, Any] = {"log10_lr": None, "interval": None, "error_rates": None}
                findings[at] = findings[at]._replace(verdict="undecided", wording=_NOT_JUDGED, note=_UNLIKE, **unrated)
        return findings

    def _is_outside(self, texts: Sequence[str], reasons: Sequence[Reasons]) -> Array:
        return self.range_.scores(texts) < 0

    def _warnings(self, lesson: Lesson) -> Iterator[str]:
        writers = self.basis_.reference_writers
        if self.scale_ is None:
            yield (
                f"a likelihood ratio needs texts by at least {LEAST_REFERENCE_WRITERS} other writers, so no text can "
                'be called "same"; give more with --reference'
            )
        elif writers < _FEW_WRITERS:
            yield f"only {writers} other writers to compare with, so the ratios are held close to 1"
        if self.scale_ is not None and lesson.from_parts:
            yield (
                "no writer has two different works, so parts of the same work were held out; that flatters the "
                "method, and the ratios and error rates allow for it only roughly"
            )


def _corpus(source: Source) -> Corpus:
    return read_corpus(source, need_authors=False)
