"""The range of the author's own texts: all there is to go on without other writers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.kneser_ney import FIRST_SYMBOL, Sentences, log10_chances
from auctor.results.verification import OWN_RANGE, Spread
from auctor.stats.quantiles import quantiles
from auctor.stats.splits import contiguous_parts
from auctor.text.passages import WordIndex
from auctor.text.words import tokenize
from auctor.verification.allowance import Allowance, windows
from auctor.verification.case import Case, deal_by_content, lots_of

_ORDER, _DISCOUNT = 5, 0.75
_FOLDS = 5
_PASSAGE_WORDS, _MOST_WORDS = 2000, 200_000
_DEVIATIONS = 2.5
# Known works show less variety than the author has: with one work, the range is widened by this share of its middle.
_ONE_WORK_MARGIN = 0.2


@dataclass(frozen=True)
class OwnRange:
    """How much a text surprises a character model of the author, against held-out known texts of its length."""

    learnt: Sentences
    allowance: Allowance
    work_count: int
    held_out: tuple[Array, Array]
    """The lengths and surprises of stretches of the known texts."""

    @classmethod
    def learn(cls, case: Case, seed: int) -> Self:
        whole = WordIndex.of(case.index.texts[case.own])
        spans = whole.cut(float(np.clip(whole.lengths.sum() / _FOLDS, 1, _PASSAGE_WORDS)))
        drawn = np.argsort(lots_of(whole, spans), kind="stable")
        spans = spans.select(np.sort(drawn[spans.lengths[drawn].cumsum() <= _MOST_WORDS]))
        index, works = WordIndex.of(whole.read(spans)), case.works[spans.owners]
        if (work_count := len(np.unique(works))) == 1:
            works = contiguous_parts(0 * works, _FOLDS)
        folds, characters = deal_by_content(index, works, _FOLDS, seed), _characters(index.texts)
        spans = windows(index, np.arange(len(works)), np.random.default_rng(seed))
        surprises = np.zeros(len(spans.owners))
        for fold in np.unique(folds[spans.owners]):
            tested = np.flatnonzero(folds[spans.owners] == fold)
            learnt = characters.select(np.flatnonzero(folds != fold))
            surprises[tested] = _surprises(learnt, index.read(spans.select(tested)))
        return cls(characters, Allowance.measure(spans.lengths, surprises), work_count, (spans.lengths, surprises))

    def scores(self, texts: Sequence[str]) -> Array:
        """How far inside the range each text lies, as a share of the threshold. Below 0 it is outside."""
        return 1 - _surprises(self.learnt, texts) / self._threshold(WordIndex.of(texts).lengths)

    @property
    def spread(self) -> Spread:
        words, surprises = self.held_out
        return Spread(OWN_RANGE, quantiles(surprises / self._threshold(words)), ())

    def _threshold(self, words: Array) -> Array:
        margin = self.allowance.threshold(words, 0) * _ONE_WORK_MARGIN / self.work_count
        return self.allowance.threshold(words, _DEVIATIONS) + margin

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[None]]:
        return self.scores(texts), [None] * len(texts)


def _characters(texts: Sequence[str]) -> Sentences:
    tokens = tokenize(texts)
    return Sentences(tokens.lower_case + FIRST_SYMBOL, tokens.bounds).padded(_ORDER)


def _surprises(learnt: Sentences, texts: Sequence[str]) -> Array:
    """The mean negative log probability of each text's characters."""
    tested = _characters(texts)
    bounds = tested.bounds - (_ORDER - 1) * np.arange(len(tested.bounds))
    return -np.add.reduceat(log10_chances(learnt, tested, _ORDER, _DISCOUNT), bounds[:-1]) / np.diff(bounds)
