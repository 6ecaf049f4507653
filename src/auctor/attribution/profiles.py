"""Describes authors: their most telling measurements in plain words, and the size and richness of their texts."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from auctor.algorithms.compiled import Array
from auctor.attribution.tabular_scorer import column_means
from auctor.errors import AuctorError, require_whole
from auctor.estimator import as_texts
from auctor.features.indices import describe
from auctor.text.passages import WordIndex

_PASSAGE_WORDS = 200


class Trait(NamedTuple):
    name: str
    meaning: str
    weight: float
    """In a logistic regression on z-scores. It is positive if the author's values are high."""
    mean: float
    others_mean: float

    def __str__(self) -> str:
        direction = "high" if self.weight > 0 else "low"
        return f"{self.meaning}: {direction} ({self.mean:.3g} against {self.others_mean:.3g} for the others)"


class StyleProfile(NamedTuple):
    author: str
    traits: tuple[Trait, ...]


class AuthorStatistics(NamedTuple):
    """Means and sample deviations are over the author's texts; None where there are too few."""

    author: str
    texts: int
    passages: int
    """Of about 200 words."""
    words_mean: float | None
    words_sd: float | None
    unique_words_mean: float | None
    unique_words_sd: float | None
    type_token_ratio_mean: float | None
    type_token_ratio_sd: float | None


def style_profiles(
    table: ArrayLike, names: Sequence[str], authors: Sequence[str], *, top: int = 3, k: int = 100
) -> list[StyleProfile]:
    """Each author's `top` weightiest columns among the `k` with the largest Kruskal-Wallis H.

    A weight that goes against the author's own mean only offsets a related column, so it is passed over, and so are
    further aggregates and levels of a measure that is already listed.
    """
    from sklearn.linear_model import LogisticRegression

    from auctor.features.selection import KruskalWallisSelector

    require_whole("top", top, 1)
    numbers = np.asarray(table, np.float64)
    if numbers.shape != (len(authors), len(names)):
        raise AuctorError(
            f"the table must have a row for each author given and a column for each name, not {numbers.shape}"
        )
    classes, labels = np.unique(authors, return_inverse=True)
    if len(classes) < 2:
        raise AuctorError(f"style profiles compare authors, so they need at least two, not {len(classes)}")
    if not len(kept := KruskalWallisSelector(k).fit(numbers, labels).get_support(indices=True)):
        return [StyleProfile(str(author), ()) for author in classes]
    numbers = np.where(np.isnan(numbers), column_means(numbers), numbers)[:, kept]
    scores = (numbers - numbers.mean(axis=0)) / np.maximum(numbers.std(axis=0), 1e-9)
    weights = LogisticRegression(class_weight="balanced", max_iter=2000).fit(scores, labels).coef_
    if len(classes) == 2:
        weights = np.concatenate((-weights, weights))
    kept_names = [str(names[column]) for column in kept]
    return [
        StyleProfile(str(author), _traits(kept_names, weights[label], numbers, labels == label)[:top])
        for label, author in enumerate(classes)
    ]


def _traits(names: Sequence[str], weights: Array, numbers: Array, is_own: Array) -> tuple[Trait, ...]:
    own, others = numbers[is_own].mean(axis=0), numbers[~is_own].mean(axis=0)
    by_measure: dict[str, Trait] = {}
    for at in np.argsort(-np.abs(weights), kind="stable").tolist():
        if weights[at] * (own[at] - others[at]) > 0:
            trait = Trait(names[at], describe(names[at]), *(float(column[at]) for column in (weights, own, others)))
            by_measure.setdefault(re.sub(r"^(?:M|SD|Max)\((\w+)/\w+\)$", r"\1", trait.name), trait)
    return tuple(by_measure.values())


def corpus_statistics(texts: Iterable[str], authors: Sequence[str]) -> list[AuthorStatistics]:
    """Words are auctor's own, so punctuation does not count, and letter case is ignored."""
    index = WordIndex.of(as_texts(texts))
    if len(authors) != len(index.texts):
        raise AuctorError(f"authors must have one entry for each of the {len(index.texts)} texts, not {len(authors)}")
    words, passages = index.lengths, np.bincount(index.cut(_PASSAGE_WORDS).owners) * (index.lengths > 0)
    unique = np.array([len(set(hashes.tolist())) for hashes in np.split(index.hashes, index.bounds[1:-1])])
    places: dict[str, list[int]] = {}
    for place, author in enumerate(authors):
        places.setdefault(str(author), []).append(place)
    return [
        AuthorStatistics(
            author,
            len(own),
            int(passages[own].sum()),
            *_mean_and_deviation(words[own]),
            *_mean_and_deviation(unique[own]),
            *_mean_and_deviation((unique[own] / np.maximum(words[own], 1))[words[own] > 0]),
        )
        for author, own in sorted(places.items())
    ]


def _mean_and_deviation(values: Array) -> tuple[float | None, float | None]:
    return float(values.mean()) if len(values) else None, float(values.std(ddof=1)) if len(values) > 1 else None
