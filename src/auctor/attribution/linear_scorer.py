"""A learnt linear model over n-grams: its scores and its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from auctor.algorithms import credit
from auctor.algorithms.compiled import Array
from auctor.algorithms.ridge import Solution
from auctor.algorithms.rows import Rows
from auctor.archive import checked
from auctor.attribution.scorer import Comparisons, Reasons
from auctor.features.names import ColumnNames
from auctor.features.vocabulary import CHARACTERS, Counted, Vocabulary
from auctor.features.weighting import Weighting
from auctor.results.attribution import Feature, Passage, records
from auctor.text.words import Tokens, decode

_FEATURES_PER_KIND = 4
_FEATURES = 10
_WINDOWS = 2
_WINDOW_TOKENS = 30


@dataclass(frozen=True)
class LinearScorer:
    vocabulary: Vocabulary
    weighting: Weighting
    solution: Solution

    @property
    def common_words(self) -> frozenset[str]:
        return self.vocabulary.lexicon.common_words

    def measure(self, passages: Sequence[str], words: Array) -> tuple[Counted, Rows]:
        counted = self.vocabulary.find(passages)
        return counted, self.weighting.apply(counted.counts, words)

    def score(self, measured: tuple[Counted, Rows]) -> Array:
        return self.solution.scores(measured[1])

    def explain(self, measured: tuple[Counted, Rows], comparisons: Comparisons) -> list[Reasons]:
        (counted, values), solution = measured, self.solution
        contrast = credit.Contrast(
            solution.weights,
            self.weighting.ngram_of_column,
            solution.mean_row[len(self.vocabulary) :],
            self._usual_scores,
            np.ascontiguousarray(comparisons.authors),
            comparisons.factors.astype(np.float32),
        )
        marks = {found.kind: np.zeros(found.nodes.shape[1]) for found in counted.occurrences}
        ngrams, entries = credit.share_out(
            contrast,
            counted.counts,
            values,
            comparisons.text_bounds,
            self.vocabulary.kind_bounds,
            tuple((found.nodes, found.bounds, found.columns, marks[found.kind]) for found in counted.occurrences),
            _FEATURES_PER_KIND,
        )
        passages = _passages(counted.tokens, marks, comparisons.text_bounds)
        return list(zip(self._features(ngrams, entries), passages, strict=True))

    @cached_property
    def _usual_scores(self) -> Array:
        weights, mean = self.solution.weights, self.solution.mean_row[:, None]
        presence, rates = self.weighting.rated, slice(len(self.vocabulary), None)
        return np.ascontiguousarray((weights[presence] * mean[presence] + weights[rates] * mean[rates]).T)

    def _features(self, ngrams: Array, entries: Array) -> list[tuple[Feature, ...]]:
        if not len(self.vocabulary):
            return [()] * len(ngrams)
        ngrams, entries = ngrams.reshape(len(ngrams), -1), entries.reshape(len(ngrams), -1, 3)
        order = np.argsort(-entries[..., credit.CREDIT], axis=1, kind="stable")
        ngrams, entries = np.take_along_axis(ngrams, order, 1), np.take_along_axis(entries, order[..., None], 1)
        kinds, texts, spellings = self._names.look_up(ngrams)
        weights = entries[..., credit.CREDIT].astype(np.float64).round(4)
        is_shown = (weights > 0) & ~np.tril(spellings[:, :, None] == spellings[:, None, :], -1).any(axis=2)
        is_shown &= is_shown.cumsum(axis=1) <= _FEATURES
        columns = kinds, texts, entries[..., credit.USES].astype(np.int64), entries[..., credit.EXCESS] < 0, weights
        return records(Feature, [column[is_shown].tolist() for column in columns], is_shown.sum(axis=1).tolist())

    @cached_property
    def _names(self) -> ColumnNames:
        return ColumnNames(self.vocabulary)

    def to_state(self) -> dict[str, Any]:
        return {
            "vocabulary": self.vocabulary.to_state(),
            "weighting": self.weighting.to_state(),
            "weights": self.solution.weights,
            "intercepts": self.solution.intercepts,
            "mean_row": self.solution.mean_row,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        vocabulary = Vocabulary.from_state(state["vocabulary"])
        weighting = Weighting.from_state(state["weighting"], vocabulary)
        solution = Solution(
            weights=checked(state["weights"], np.float32, (weighting.width, author_count)),
            intercepts=checked(state["intercepts"], np.float32, (author_count,)),
            mean_row=checked(state["mean_row"], np.float32, (weighting.width,)),
        )
        return cls(vocabulary, weighting, solution)


def _passages(tokens: Tokens, marks: dict[str, Array], text_bounds: Array) -> list[tuple[Passage, ...]]:
    by_token = np.zeros(len(tokens.starts))
    for kind, values in marks.items():
        by_token += np.add.reduceat(values, tokens.starts) if kind == CHARACTERS else values
    windows, sums = credit.best_windows(by_token, tokens.token_bounds, text_bounds, _WINDOW_TOKENS, _WINDOWS)
    joined, weights = decode(tokens.codes), sums.round(4)
    starts, ends = windows[weights > 0].T
    places = zip(tokens.starts[starts].tolist(), tokens.ends[ends - 1].tolist(), strict=True)
    texts = [joined[start:end] for start, end in places]
    return records(Passage, [texts, weights[weights > 0].tolist()], (weights > 0).sum(axis=1).tolist())
