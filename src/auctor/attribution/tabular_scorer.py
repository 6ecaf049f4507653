"""An extractor of named columns and a classifier that has learnt from them: their scores and their reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.attribution.scorer import Comparisons, Reasons
from auctor.results.features import Measurement

_FEATURES = 8
_COLUMNS_TRIED = 16
# A probability of 0 must not outweigh all the other passages of a text.
_PROBABILITY_FLOOR = 0.01


class Extractor(Protocol):
    """Texts to dense columns, NaN where undefined. It sees no authors, and a row depends on no other text.

    It may also have `notes_`, lines for the user.
    """

    def fit_transform(self, texts: Iterable[str], /) -> Array: ...

    def transform(self, texts: Iterable[str], /) -> Array: ...

    def get_feature_names_out(self) -> Array: ...

    def to_state(self) -> dict[str, Any]:
        """What `fit` learnt, as JSON values and arrays."""

    def restore(self, state: dict[str, Any], /) -> Self:
        """Stands in for `fit`, checking the state."""


class Classifier(Protocol):
    """A scikit-learn classifier of arrays that does its own filling of NaN, scaling and selection.

    It may also have `scores(table)`, a column for each class, to be used instead of log probabilities;
    `credit(table, rivals, usual)`, each cell's part in the lead of class rivals[row, 0] over rivals[row, 1];
    and `bars(table)`, the value up to which each cell counts as low, if that is not the usual value.
    """

    classes_: Array

    def fit(self, table: Array, labels: Array, /) -> Self: ...

    def predict_proba(self, table: Array, /) -> Array: ...

    def to_state(self) -> dict[str, Any]:
        """What `fit` learnt, as JSON values and arrays."""

    def restore(self, state: dict[str, Any], width: int, class_count: int, /) -> Self:
        """Stands in for `fit` on `width` columns and the classes 0, 1, ..., checking every array."""


def class_scores(classifier: Classifier, table: Array) -> Array:
    """Each row has mean 0, so that folds with fewer classes score on the same footing."""
    if hasattr(classifier, "scores"):
        scores = classifier.scores(table)
    else:
        scores = np.log(classifier.predict_proba(table) + _PROBABILITY_FLOOR / len(classifier.classes_))
    return scores - scores.mean(axis=1, keepdims=True)


def column_means(table: Array) -> Array:
    """Of the values that are not NaN; 0 where there are none."""
    return np.nansum(table, axis=0) / np.maximum(np.count_nonzero(~np.isnan(table), axis=0), 1)


@dataclass(frozen=True)
class Habits:
    """The known passages' columns in brief."""

    usual: Array
    spread: Array
    leanings: Array
    """How far each author's mean is from the usual, in spreads."""

    @classmethod
    def learn(cls, table: Array, writers: Array) -> Self:
        usual = column_means(table)
        deviations = np.nan_to_num(table - usual)
        spread = np.maximum(deviations.std(axis=0), 1e-9)
        totals = np.zeros((writers.max() + 1, table.shape[1]))
        np.add.at(totals, writers, deviations / spread)
        return cls(usual, spread, totals / np.bincount(writers)[:, None])

    def to_state(self) -> dict[str, Any]:
        return {"usual": self.usual, "spread": self.spread, "leanings": self.leanings}

    @classmethod
    def from_state(cls, state: dict[str, Any], width: int, author_count: int) -> Self:
        return cls(
            usual=checked(state["usual"], np.float64, (width,)),
            spread=checked(state["spread"], np.float64, (width,), low=1e-9),
            leanings=checked(state["leanings"], np.float64, (author_count, width)),
        )


@dataclass(frozen=True)
class TabularScorer:
    extractor: Extractor
    classifier: Classifier
    habits: Habits

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(getattr(self.extractor, "notes_", ()))

    def measure(self, passages: Sequence[str], words: Array) -> Array:
        return np.asarray(self.extractor.transform(passages), np.float64)

    def score(self, table: Array) -> Array:
        return class_scores(self.classifier, table)

    def explain(self, table: Array, comparisons: Comparisons) -> list[Reasons]:
        """The columns whose unusual values do most for the first author. They describe no one place in the text."""
        usual = self.habits.usual
        starts, sizes = comparisons.text_bounds[:-1], np.diff(comparisons.text_bounds)
        is_missing, rivals = np.isnan(table), np.repeat(comparisons.authors, sizes, axis=0)
        credit = getattr(self.classifier, "credit", self._credit_by_trial)(table, rivals, usual)
        credit[is_missing] = 0
        weights = np.add.reduceat(credit, starts) * comparisons.factors.mean(axis=1)[:, None]
        values = np.add.reduceat(np.where(is_missing, usual, table), starts) / sizes[:, None]
        bars = self.classifier.bars(table) if hasattr(self.classifier, "bars") else usual
        is_low = np.add.reduceat(np.where(table <= bars, credit, -credit), starts) > 0
        best = np.argsort(-weights, axis=1, kind="stable")[:, :_FEATURES]
        cells = [np.take_along_axis(part, best, 1) for part in (values.round(3), is_low, weights.round(4))]
        rows = zip(*(part.tolist() for part in (self.extractor.get_feature_names_out()[best], *cells)), strict=True)
        return [
            (tuple(Measurement("measurement", *cell) for cell in zip(*row, strict=True) if cell[-1] > 0), ())
            for row in rows
        ]

    def _credit_by_trial(self, table: Array, rivals: Array, usual: Array) -> Array:
        """Put the likeliest columns back to their usual value, one at a time, and see how much of the lead goes."""

        def lead(rows: Array) -> Array:
            return np.subtract(*np.take_along_axis(class_scores(self.classifier, rows), rivals, axis=1).T)

        first, second = self.habits.leanings[rivals.T]
        promise = np.nan_to_num((table - usual) / self.habits.spread) * (first - second)
        credit, whole, rows = np.zeros(table.shape), lead(table), np.arange(len(table))
        for columns in np.argsort(-promise, axis=1, kind="stable").T[:_COLUMNS_TRIED]:
            trial = table.copy()
            trial[rows, columns] = usual[columns]
            credit[rows, columns] = whole - lead(trial)
        return credit

    def to_state(self) -> dict[str, Any]:
        learnt = {"extractor": self.extractor.to_state(), "classifier": self.classifier.to_state()}
        return learnt | {"habits": self.habits.to_state()}
