"""Burrows's Delta: the author whose use of the commonest words is nearest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.attribution.attributor import Attributor
from auctor.attribution.held_out import HeldOut, by_folds
from auctor.attribution.lesson import Lesson
from auctor.attribution.scorer import Comparisons, Reasons
from auctor.errors import AuctorError, require_choice
from auctor.features.frequent import Census, Kind, WordList, percentages, require_selection
from auctor.results.attribution import Feature
from auctor.results.exploration import DISTANCES
from auctor.stats.distances import Scale, between, points, terms
from auctor.text.preparation import Preparation
from auctor.text.words import text_batches

_FEATURES = 10


@dataclass(frozen=True)
class _Profiles:
    distance: str
    scale: Scale
    centres: Array
    """A point for each author."""
    offsets: Array
    """Each author's mean score on the others' passages. Short passages are nearest to whoever has most zeros."""

    @classmethod
    def learn(cls, counts: Array, sizes: Array, writers: Array, distance: str) -> Self:
        """Of the writers that occur, in order. Each counts once in the means, however much they wrote."""
        rows = [writers == writer for writer in np.unique(writers)]
        profiles = percentages(*(np.array([part[own].sum(axis=0) for own in rows]) for part in (counts, sizes)))
        scale = Scale(profiles.mean(axis=0), Scale.of(percentages(counts, sizes)).deviations)
        plain = cls(distance, scale, points(profiles, scale, distance), np.zeros(len(rows)))
        means = np.array([plain.scores(counts[own], sizes[own]).mean(axis=0) for own in rows])
        return replace(plain, offsets=(means.sum(axis=0) - means.diagonal()) / (len(rows) - 1))

    def points(self, counts: Array, sizes: Array) -> Array:
        return points(percentages(counts, sizes), self.scale, self.distance)

    def scores(self, counts: Array, sizes: Array) -> Array:
        """How much nearer each author is than the mean: a short text is far from everyone."""
        distances = between(self.points(counts, sizes), self.centres, self.distance)
        return distances.mean(axis=1, keepdims=True) - distances - self.offsets


@dataclass(frozen=True)
class DeltaScorer:
    words: WordList
    profiles: _Profiles

    def measure(self, passages: Sequence[str], words: Array) -> tuple[Array, Array]:
        return self.words.count(passages)

    def score(self, measured: tuple[Array, Array]) -> Array:
        return self.profiles.scores(*measured)

    def explain(self, measured: tuple[Array, Array], comparisons: Comparisons) -> list[Reasons]:
        """A distance is a sum over the features, so each has a part in how much nearer the first author is."""
        profiles, starts = self.profiles, comparisons.text_bounds[:-1]
        rows, rivals = profiles.points(*measured), np.repeat(comparisons.authors, np.diff(comparisons.text_bounds), 0)
        first, second = (terms(rows, profiles.centres[authors], profiles.distance) for authors in rivals.T)
        weights = np.add.reduceat(second - first, starts) * comparisons.factors.mean(axis=1)[:, None]
        uses = np.add.reduceat(measured[0], starts).astype(np.int64)
        is_seldom = np.less(*profiles.centres[comparisons.authors.T])
        best = np.argsort(-weights, axis=1, kind="stable")[:, :_FEATURES]
        cells = (np.take_along_axis(part, best, 1).tolist() for part in (uses, is_seldom, weights.round(4)))
        names, kind = self.words.names, self.words.kind.unit
        return [
            (tuple(Feature(kind, names[at], *cell) for at, *cell in zip(*text, strict=True) if cell[-1] > 0), ())
            for text in zip(best.tolist(), *cells, strict=True)
        ]

    def to_state(self) -> dict[str, Any]:
        profiles = self.profiles
        return {
            "names": self.words.names,
            "centres": profiles.centres,
            "offsets": profiles.offsets,
            "means": profiles.scale.means,
            "deviations": profiles.scale.deviations,
        }


class DeltaAttributor(Attributor):
    """The nearest author by a Delta `distance` on the `words` commonest features.

    A feature is a run of `ngram` words or characters, as `unit` says, that `culling` per cent of the passages have.
    """

    def __init__(
        self,
        *,
        words: int = 1000,
        distance: str = "cosine",
        unit: str = "words",
        ngram: int = 1,
        culling: float = 0,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.words = words
        self.distance = distance
        self.unit = unit
        self.ngram = ngram
        self.culling = culling
        self.preparation = preparation
        self.seed = seed

    def _kind(self) -> Kind:
        require_selection(self.words, self.culling)
        require_choice("distance", self.distance, DISTANCES)
        return Kind(self.unit, self.ngram)

    def _learn(self, lesson: Lesson) -> tuple[DeltaScorer, HeldOut]:
        # Reference writers are only tested, to show how outsiders score.
        rows, kind = np.flatnonzero(lesson.writers[lesson.passages] < lesson.author_count), self._kind()
        census = Census.of([lesson.texts[row] for row in rows], kind)
        (names, counts), writers = census.commonest(self.words, self.culling), lesson.writers[rows]
        if not names:
            remedy = "lower the culling" if self.culling else "give longer texts"
            raise AuctorError(f"the known texts leave delta no {kind} to compare; {remedy}")
        words = WordList(names, kind)

        def learn_and_score(is_learnt: Array, tested: Array) -> Array:
            progress.report("Testing on held-out works")
            own = is_learnt[rows]
            fold = _Profiles.learn(counts[own], census.sizes[own], writers[own], self.distance)
            batches = text_batches([lesson.texts[row] for row in tested])
            scores = np.full((len(tested), lesson.author_count), np.nan)
            parts = parallel.each(lambda batch: fold.scores(*words.count(batch)), batches)
            scores[:, np.unique(writers[own])] = np.concatenate(parts)
            return scores

        scorer = DeltaScorer(words, _Profiles.learn(counts, census.sizes, writers, self.distance))
        return scorer, by_folds(lesson, learn_and_score, self.seed)

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> DeltaScorer:
        words = WordList(state["names"], self._kind())
        width = len(words.names)
        scale = Scale(
            means=checked(state["means"], np.float64, (width,), low=0),
            deviations=checked(state["deviations"], np.float64, (width,), low=0),
        )
        centres = checked(state["centres"], np.float64, (author_count, width))
        offsets = checked(state["offsets"], np.float64, (author_count,))
        return DeltaScorer(words, _Profiles(self.distance, scale, centres, offsets))
