"""Unmasking: two texts by one author differ in few words, so they soon look alike once those are removed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.algorithms.small_svm import cross_validate, fit_duals
from auctor.attribution.lesson import Lesson
from auctor.errors import AuctorError, require_whole
from auctor.results.verification import Curve
from auctor.stats.splits import works_per_author
from auctor.text.passages import Spans, WordIndex
from auctor.text.preparation import Preparation
from auctor.text.words import words as words_of
from auctor.verification.case import AUTHOR, Case
from auctor.verification.study import Study
from auctor.verification.verifier import Verifier

_FOLDS = 10
_COST = 1.0
# Samples that come near the size of their text all look alike, and any two texts can then be told apart for ever.
_LEAST_CHUNKS_IN_A_TEXT = 6


class UnmaskingVerifier(Verifier):
    """Draws `chunks` samples of up to `chunk_words` words from each side, and counts their `words` commonest words.

    Each of `rounds` cross-validates a linear SVM, then takes away the `removed` strongest words of each side. The
    score is 1 less the mean accuracy.
    """

    _rounds = 12
    _least_words = 100

    def __init__(
        self,
        *,
        words: int = 250,
        chunks: int = 30,
        chunk_words: int = 700,
        rounds: int = 10,
        removed: int = 5,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.words = words
        self.chunks = chunks
        self.chunk_words = chunk_words
        self.rounds = rounds
        self.removed = removed
        self.preparation = preparation
        self.seed = seed

    def _study(self, case: Case, lesson: Lesson) -> Study:
        require_whole("chunks", self.chunks, _FOLDS, 500)
        for name in ("words", "chunk_words", "rounds", "removed"):
            require_whole(name, getattr(self, name), 1, 10_000)
        if 2 * self.removed * (self.rounds - 1) >= self.words:
            raise AuctorError(f"{self.rounds} rounds would remove all {self.words} words; lower rounds or removed")
        return _UnmaskingStudy(lesson, UnmaskingVerifier(**self.get_params()))


def degrade(counts: Array, signs: Array, rounds: int, removed: int) -> tuple[list[float], Array, Array]:
    """The accuracy in each round, and the columns that most spoke for each sign in the first."""
    values = counts - counts.mean(axis=0)
    values /= np.sqrt((values**2).sum(axis=1).mean()) + 1e-9
    folds, everything = np.arange(len(signs)) % _FOLDS, np.ones(len(signs), np.bool_)
    accuracies, strongest = [], []
    for _ in range(rounds):
        products = values @ values.T + 1e-9
        accuracies.append(cross_validate(products, signs, folds, _COST))
        order = np.argsort(fit_duals(products, signs, everything, _COST) @ values, kind="stable")
        strongest.append((order[::-1][:removed], order[:removed]))
        values[:, np.concatenate(strongest[-1])] = 0
    return accuracies, *strongest[0]


class _UnmaskingStudy(Study):
    def __init__(self, lesson: Lesson, settings: UnmaskingVerifier) -> None:
        super().__init__(lesson)
        self._settings, self._most_words = settings, _words_to_spare(lesson)

    def learn(self, known: Array, reference: Array) -> _UnmaskingScorer:
        """More known text is harder to tell from anyone's, so the real case gets no more of it than the trials do."""
        words = self.lesson.words[known]
        return _UnmaskingScorer(
            _Bag.of(" ".join(self.texts(known[words.cumsum() - words < self._most_words]))), self._settings
        )


def _words_to_spare(lesson: Lesson) -> float:
    """What is left of the author's words, or of a typical writer's if that is less, once a work is held out."""
    writers, works, words = (values[lesson.passages] for values in (lesson.writers, lesson.works, lesson.words))
    counts = works_per_author(writers, works)
    left = np.bincount(writers, words) * np.where(counts > 1, 1 - np.maximum(1 / counts, 0.25), 1)
    return float(min(left[AUTHOR], np.median(left[counts > 1]) if (counts > 1).any() else np.inf))


@dataclass(frozen=True)
class _Bag:
    index: WordIndex
    hashes: Array
    first_uses: Array
    shares: Array

    @classmethod
    def of(cls, text: str) -> _Bag:
        index = WordIndex.of([text])
        hashes, first_uses, counts = np.unique(index.hashes, return_index=True, return_counts=True)
        return cls(index, hashes, first_uses, counts / counts.sum())

    @cached_property
    def commonest_first(self) -> Array:
        return self.hashes[np.argsort(-self.shares)]

    def shares_of(self, hashes: Array) -> Array:
        places = np.minimum(np.searchsorted(self.hashes, hashes), len(self.hashes) - 1)
        return np.where(self.hashes[places] == hashes, self.shares[places], 0)

    def spell(self, hashes: Array) -> tuple[str, ...]:
        uses = self.first_uses[np.searchsorted(self.hashes, hashes[self.shares_of(hashes) > 0])]
        return tuple(words_of(found)[0].lower() for found in self.index.read(Spans(0 * uses, uses, uses + 1)))


@dataclass(frozen=True)
class _UnmaskingScorer:
    known: _Bag
    settings: UnmaskingVerifier

    def scores(self, texts: Sequence[str]) -> Array:
        return _scores(parallel.each(lambda text: self._unmask(_Bag.of(text))[0], texts))

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[Curve]]:
        curves = parallel.each(self._curve, texts)
        return _scores([curve.accuracies for curve in curves]), curves

    def _curve(self, text: str) -> Curve:
        accuracies, theirs, its = self._unmask(questioned := _Bag.of(text))
        return Curve(accuracies, self.known.spell(theirs), questioned.spell(its))

    def _unmask(self, questioned: _Bag) -> tuple[tuple[float, ...], Array, Array]:
        """The accuracies, and the hashes of each side's strongest words."""
        settings, sides = self.settings, (self.known, questioned)
        hashes = np.union1d(self.known.commonest_first[: 4 * settings.words], questioned.hashes)
        shares = np.array([side.shares_of(hashes) for side in sides])
        commonest = np.argsort(-shares.sum(axis=0), kind="stable")[: settings.words]
        shortest = min(len(side.index.hashes) for side in sides)
        size = int(np.clip(shortest // _LEAST_CHUNKS_IN_A_TEXT, 1, settings.chunk_words))
        random = np.random.default_rng(settings.seed)
        counts = np.vstack([random.multinomial(size, [*side, 0], settings.chunks) for side in shares[:, commonest]])
        signs = np.repeat([1.0, -1.0], settings.chunks)
        accuracies, theirs, its = degrade(counts[:, :-1], signs, settings.rounds, settings.removed)
        return tuple(round(accuracy, 4) for accuracy in accuracies), hashes[commonest[theirs]], hashes[commonest[its]]


def _scores(curves: Sequence[Sequence[float]]) -> Array:
    return np.array([1 - np.mean(accuracies) for accuracies in curves])
