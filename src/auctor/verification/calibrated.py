"""The default method: ridge regression on weighted n-grams, the author against every reference writer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.algorithms.leave_out import LeaveOutRidge
from auctor.algorithms.ridge import Problem
from auctor.attribution.lesson import Lesson
from auctor.attribution.linear_scorer import LinearScorer
from auctor.attribution.scored import ScoredTexts
from auctor.errors import require_number
from auctor.features.vocabulary import NgramSettings
from auctor.features.weighting import weighted_ngrams
from auctor.results.attribution import Evidence
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation
from auctor.text.words import batch_runs
from auctor.verification.case import AUTHOR, Case
from auctor.verification.study import Round, Study
from auctor.verification.verifier import Verifier

_MOST_FEATURES_OF_A_KIND = 100_000
_RIVAL_WEIGHT = 0.3
# A writer draws strangers' texts as about this power of the amount of their known text.
_PULL = 0.5
_LEAST_NORM = 1e-2


class CalibratedVerifier(Verifier):
    """A text's score for the author, less part of its score for the nearest rival.

    The parameters are those of `LinearAttributor`.
    """

    _rounds = 120

    def __init__(
        self,
        *,
        characters: int = 4,
        words: int = 2,
        masked: int = 3,
        common_words: int = 300,
        penalty: float = 0.5,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.characters = characters
        self.words = words
        self.masked = masked
        self.common_words = common_words
        self.penalty = penalty
        self.preparation = preparation
        self.seed = seed

    @property
    def ngrams(self) -> NgramSettings:
        return NgramSettings(self.characters, self.words, self.masked, self.common_words, 2, _MOST_FEATURES_OF_A_KIND)

    def _study(self, case: Case, lesson: Lesson) -> Study | None:
        require_number("penalty", self.penalty, 0.01, 10_000)
        settings = self.ngrams
        return _RidgeStudy(lesson, case.names, settings, float(self.penalty)) if len(case.names) > 1 else None


def lead_over_rivals(own: Array, rivals: Array) -> Array:
    """A text that is much like one of the rivals is less likely the author's."""
    return own - _RIVAL_WEIGHT * rivals.max(axis=1) if rivals.shape[1] else own


class _RidgeStudy(Study):
    """One factorisation serves the real case and every round."""

    def __init__(self, lesson: Lesson, names: list[str], settings: NgramSettings, penalty: float) -> None:
        super().__init__(lesson)
        writers = lesson.writers[lesson.passages]
        vocabulary, weighting, rows = weighted_ngrams(
            lesson.texts, lesson.works[lesson.passages], lesson.words, settings
        )
        targets = (writers[:, None] == np.arange(lesson.author_count)).astype(np.float32)
        importance = np.sqrt(np.maximum(lesson.words[lesson.passages], 1))
        problem = Problem(rows, weighting.width, targets, importance / importance.mean(), penalty)
        self._ridge, self._mean_targets = LeaveOutRidge(problem), problem.shares @ targets
        solution = self._ridge.solution
        solution.intercepts[:] -= self._stranger_scores(np.arange(lesson.passage_count))
        solution.rescale(1 / np.maximum(solution.norms, _LEAST_NORM).astype(np.float32))
        self._scorer = _RidgeScorer(LinearScorer(vocabulary, weighting, solution), names, lesson.passage_words)

    def _stranger_scores(self, learnt: Array) -> Array:
        """What an unknown writer's text may expect. Taking it away makes small and large authors' scores alike."""
        pulls = np.bincount(self.lesson.writers[learnt], self.lesson.words[learnt], self.lesson.author_count) ** _PULL
        return (pulls / pulls.sum())[: self.lesson.author_count] - self._mean_targets

    def learn(self, known: Array, reference: Array) -> _RidgeScorer:
        """Only the real case comes here."""
        return self._scorer

    def rehearse(self, round_: Round) -> Array:
        learnt = np.append(round_.known, round_.reference)
        left_out = np.setdiff1d(np.arange(self.lesson.passage_count), learnt)
        scores, norms = self._ridge.without(left_out, np.concatenate(round_.tested))
        scores -= self._stranger_scores(learnt)
        means = _means(scores / np.maximum(norms, _LEAST_NORM), np.array([len(parts) for parts in round_.tested]))
        rivals = np.unique(self.lesson.writers[round_.reference])
        return lead_over_rivals(means[:, round_.suspect], means[:, rivals[rivals < self.lesson.author_count]])


def _means(rows: Array, sizes: Array) -> Array:
    return np.add.reduceat(rows.astype(np.float64), sizes.cumsum() - sizes) / sizes[:, None]


@dataclass(frozen=True)
class _RidgeScorer:
    linear: LinearScorer
    names: list[str]
    passage_words: float

    @property
    def common_words(self) -> frozenset[str]:
        return self.linear.common_words

    def scores(self, texts: Sequence[str]) -> Array:
        return self.examine(texts)[0]

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[Evidence]]:
        parts = parallel.each(lambda run: self._examine(texts[run]), batch_runs(texts))
        return np.concatenate([scores for scores, _ in parts]), [one for _, found in parts for one in found]

    def _examine(self, texts: Sequence[str]) -> tuple[Array, list[Evidence]]:
        scored = ScoredTexts(self.linear, WordIndex.of(texts), self.passage_words)
        means = scored.means

        # The evidence is what puts the author above the nearest rival, or that rival above the author.
        pairs = np.column_stack((np.full(len(texts), AUTHOR), 1 + means[:, 1:].argmax(axis=1)))
        pairs = np.take_along_axis(pairs, np.argsort(-np.take_along_axis(means, pairs, 1), axis=1), 1)
        reasons = zip(pairs.tolist(), scored.reasons(pairs, np.ones(pairs.shape)), strict=True)
        evidence = [Evidence(self.names[ahead], self.names[behind], *found) for (ahead, behind), found in reasons]
        return lead_over_rivals(means[:, AUTHOR], means[:, 1:]), evidence
