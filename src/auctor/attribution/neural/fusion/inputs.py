"""The three inputs: what is measured in a text, and how it is laid out for the networks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.tabular_scorer import Habits
from auctor.features.keywords import Keywords, count_stems
from auctor.features.outlines import Outliner
from auctor.features.word_vectors import WordVectors
from auctor.languages import LanguagePack

_LARGEST_Z = 5


@dataclass(frozen=True)
class Measured:
    statistics: Array
    stems: list[Counter[str]]
    vectors: Array

    def select(self, rows: Array) -> Measured:
        return Measured(self.statistics[rows], [self.stems[row] for row in rows], self.vectors[rows])


@dataclass(frozen=True)
class Measurer:
    """It has seen no authors, so all the calibration folds share it."""

    outliner: Outliner
    stop_words: frozenset[str]
    vectors: WordVectors

    def measure(self, texts: Sequence[str]) -> Measured:
        outlines = self.outliner.outline(texts)
        words = [outline.words for outline in outlines]
        stems = count_stems(words, self.stop_words, self.outliner.pack.code)
        return Measured(self.outliner.statistics(outlines, self.stop_words), stems, self.vectors.means(words))

    def to_state(self) -> dict[str, Any]:
        stop_words = sorted(self.stop_words)
        return {"tagger": self.outliner.to_state(), "stop_words": stop_words, "vectors": self.vectors.to_state()}

    @classmethod
    def from_state(cls, state: dict[str, Any], pack: LanguagePack) -> Self:
        outliner, stop_words = Outliner.from_state(state["tagger"], pack), frozenset(map(str, state["stop_words"]))
        return cls(outliner, stop_words, WordVectors.from_state(state["vectors"]))


@dataclass(frozen=True)
class Layout:
    """The scale of each input, and which keywords there are, in what order."""

    statistics: Habits
    keywords: Keywords
    vectors: Habits

    @classmethod
    def learn(cls, measured: Measured, authors: Array, per_text: int, most: int) -> Self:
        """Pooling merges neighbouring columns, so each keyword is put among those that point to the same author."""
        keywords = Keywords.learn(measured.stems, per_text, most)
        uses = np.zeros((authors.max() + 1, len(keywords.stems)))
        np.add.at(uses, authors, _evened(np.sqrt(keywords.weights(measured.stems))))
        uses /= np.bincount(authors)[:, None]
        order = np.lexsort((-uses.max(axis=0) / (uses.sum(axis=0) + 1e-12), uses.argmax(axis=0)))
        statistics, vectors = (Habits.learn(table, authors) for table in (measured.statistics, measured.vectors))
        return cls(statistics, keywords.reordered(order), vectors)

    @property
    def lengths(self) -> list[int]:
        return [len(self.statistics.usual), max(len(self.keywords.stems), 1), len(self.vectors.usual)]

    def tables(self, measured: Measured) -> list[Array]:
        """One for each branch. Known texts without a single keyword leave that branch a column of zeros."""
        weights = self.keywords.weights(measured.stems) if self.keywords.stems else np.zeros((len(measured.stems), 1))
        statistics, vectors = _z_scores(measured.statistics, self.statistics), _z_scores(measured.vectors, self.vectors)
        return [statistics, _evened(np.sqrt(weights)), _evened(vectors)]

    def to_state(self) -> dict[str, Any]:
        return {
            "statistics": self.statistics.to_state(),
            "keywords": self.keywords.to_state(),
            "vectors": self.vectors.to_state(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], measurer: Measurer, author_count: int) -> Self:
        return cls(
            statistics=Habits.from_state(state["statistics"], len(measurer.outliner.statistic_names), author_count),
            keywords=Keywords.from_state(state["keywords"]),
            vectors=Habits.from_state(state["vectors"], measurer.vectors.vectors.shape[1], author_count),
        )


def _z_scores(table: Array, habits: Habits) -> Array:
    return np.nan_to_num((table - habits.usual) / habits.spread).clip(-_LARGEST_Z, _LARGEST_Z)


def _evened(table: Array) -> Array:
    """Each row with a mean square of 1, so that a text's length does not set its scale."""
    return table / np.sqrt((table**2).sum(axis=1, keepdims=True) / max(table.shape[1], 1) + 1e-12)
