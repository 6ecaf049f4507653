"""Questioned texts, scored passage by passage."""

from typing import Any

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.attribution.scorer import Comparisons, Reasons, Scorer
from auctor.text.passages import WordIndex
from auctor.text.words import batch_runs

_EVIDENCE_PASSAGES = 8


class ScoredTexts:
    """One batch of texts. A long text's score is the mean of its passages'."""

    def __init__(self, scorer: Scorer[Any], index: WordIndex, passage_words: float) -> None:
        self.spans = index.cut(passage_words)
        self._scorer, self._passages, self._pieces = scorer, index.read(self.spans), np.bincount(self.spans.owners)
        # The evidence can use the same measurements, unless it will need only some passages of a long text.
        self._measured = self._measure(slice(None)) if self._pieces.max() <= _EVIDENCE_PASSAGES else None
        if self._measured is not None:
            self._scores = scorer.score(self._measured)
        else:
            runs = batch_runs(self._passages)
            self._scores = np.concatenate(parallel.each(lambda run: scorer.score(self._measure(run)), runs))
        self.means = np.zeros((len(self._pieces), self._scores.shape[1]))
        np.add.at(self.means, self.spans.owners, self._scores.astype(np.float64))
        self.means /= self._pieces[:, None]

    def reasons(self, rivals: Array, factors: Array) -> list[Reasons]:
        """For each text, what favours its first rival over the second, whose scores count `factors` times."""
        owners, chosen, measured = self.spans.owners, np.arange(len(self._passages)), self._measured
        if measured is None:
            first, second = (np.take_along_axis(self._scores, rivals[owners], axis=1) * factors[owners]).T
            places = chosen - np.searchsorted(owners, owners)
            chosen = np.sort(np.lexsort((second - first, owners))[places < _EVIDENCE_PASSAGES])
            measured = self._scorer.measure([self._passages[at] for at in chosen], self.spans.lengths[chosen])
        bounds = np.searchsorted(owners[chosen], np.arange(len(rivals) + 1))
        return self._scorer.explain(measured, Comparisons(bounds, rivals, factors / self._pieces[:, None]))

    def _measure(self, run: slice) -> Any:
        return self._scorer.measure(self._passages[run], self.spans.lengths[run])
