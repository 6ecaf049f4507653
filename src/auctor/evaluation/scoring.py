"""Turns a method's answers into its figures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.evaluation.cast import Cast
from auctor.evaluation.folds import Folds
from auctor.evaluation.open_set import score_open_set
from auctor.evaluation.traits import Traits
from auctor.evaluation.trials import Answers
from auctor.results.evaluation import (
    AuthorScore,
    Cell,
    ConfusedPair,
    LengthScore,
    MemberScore,
    MethodScore,
    Prediction,
)
from auctor.stats.curves import mean_roc, reliability
from auctor.stats.metrics import Tally, figures, intervals

_PAIRS = 5
_LENGTH_BANDS = (5, 10, 25, 50, 100, 150, 250, 500, 1000, 2500, 5000, 10_000)


@dataclass(frozen=True)
class Marker:
    """Knows the right answers of one experiment."""

    cast: Cast
    folds: Folds
    traits: Traits
    seed: int

    @cached_property
    def truth(self) -> Array:
        return self.cast.labels[self.folds.tested]

    @cached_property
    def works(self) -> Array:
        return self.folds.units[self.folds.tested]

    @cached_property
    def _fold_numbers(self) -> Array:
        return np.repeat(np.arange(len(self.folds.folds)), [len(fold.tested) for fold in self.folds.folds])

    def score(self, name: str, answers: Answers, seconds: float) -> MethodScore:
        truth, predicted, names = self.truth, answers.predicted, self.cast.names
        is_right, stated = truth == predicted, answers.probabilities[np.arange(len(truth)), predicted]
        roc, areas = mean_roc(truth, answers.probabilities)
        cells = Counter(zip(truth.tolist(), predicted.tolist(), strict=True))
        members = ((member, figures(truth, said)) for member, said in answers.members.items())
        is_outsider = self.cast.is_outsider[self.folds.tested]
        return MethodScore(
            name=name,
            authors=self.cast.author_count,
            **figures(truth, predicted),
            intervals=intervals(truth, predicted, self.works, self.seed),
            seconds=round(seconds, 3),
            fold_accuracies=tuple(
                (np.bincount(self._fold_numbers, is_right) / np.bincount(self._fold_numbers)).tolist()
            ),
            members=tuple(
                MemberScore(member, *map(found.__getitem__, MemberScore._fields[1:])) for member, found in members
            ),
            per_author=tuple(self._per_author(Tally.of(truth, predicted), areas)),
            confusion=tuple(Cell(names[row], names[column], count) for (row, column), count in sorted(cells.items())),
            confused_pairs=tuple(self._confused_pairs(cells)),
            by_length=tuple(self._by_length(predicted)) if self.cast.samples.are_texts else (),
            roc=roc,
            reliability=reliability(stated, is_right),
            predictions=tuple(self._predictions(answers, stated)),
            open_set=score_open_set(answers.decisions, is_right, is_outsider) if answers.decisions else None,
        )

    def _per_author(self, tally: Tally, areas: dict[int, float]) -> Iterator[AuthorScore]:
        columns = (column.tolist() for column in (tally.actual, tally.precision, tally.recall, tally.f1))
        for label, (texts, precision, recall, f1) in enumerate(zip(*columns, strict=True)):
            if texts:
                yield AuthorScore(self.cast.names[label], texts, precision, recall, f1, areas.get(label))

    def _confused_pairs(self, cells: Counter[tuple[int, int]]) -> Iterator[ConfusedPair]:
        pairs = sorted({(min(cell), max(cell)) for cell in cells if cell[0] != cell[1]})
        for first, second in sorted(pairs, key=lambda pair: -cells[pair] - cells[pair[1], pair[0]])[:_PAIRS]:
            names, counts = self.cast.names, (cells[first, second], cells[second, first])
            yield ConfusedPair(names[first], names[second], *counts, self.traits.shared(first, second))

    def _by_length(self, predicted: Array) -> Iterator[LengthScore]:
        words = self.cast.samples.words[self.folds.tested]
        bands = np.searchsorted(_LENGTH_BANDS, words, "right")
        for inside in (bands == band for band in np.unique(bands)):
            found, lengths = figures(self.truth[inside], predicted[inside]), words[inside]
            yield LengthScore(
                int(lengths.min()), int(lengths.max()), len(lengths), found["accuracy"], found["macro_f1"]
            )

    def _predictions(self, answers: Answers, stated: Array) -> Iterator[Prediction]:
        """In the corpus's order."""
        samples, tested, names = self.cast.samples, self.folds.tested, np.array(self.cast.names, object)
        columns = (
            samples.ids[tested],
            samples.work_names[tested],
            self._fold_numbers + 1,
            samples.words[tested] if samples.are_texts else np.full(len(tested), None),
            names[self.truth],
            names[answers.predicted],
            stated,
            answers.probabilities[np.arange(len(tested)), self.truth],
            np.array(answers.decisions, object) if answers.decisions else np.full(len(tested), None),
        )
        order = np.argsort(tested)
        return map(Prediction, *(column[order].tolist() for column in columns), strict=True)
