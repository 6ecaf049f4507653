"""Weights n-grams so that a model learns the author and not the book."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from auctor import parallel
from auctor.algorithms import weighing
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, empty_rows
from auctor.archive import checked
from auctor.features.vocabulary import CHARACTERS, MASKED, WORDS, NgramSettings, Vocabulary

_RATES_PER_KIND = {CHARACTERS: 2000, WORDS: 500, MASKED: 500}
_RATE_VARIANCE = 0.5
"""Of all rates together, beside a squared length of 1 for each kind's presence."""
_SPREAD_POWER = 1.5
_LEAST_SPREAD = 0.05
_SPREAD_SMOOTHING = 1.5
"""Additive smoothing: two passages of one work are weak evidence that an n-gram belongs to that work."""


@dataclass(frozen=True)
class Weighting:
    """A text is described twice: by which n-grams it holds, and by how often it uses the commonest ones.

    Presence counts for more the rarer the n-gram is, and for less the more its uses lie within one work. A rate is the
    square root of uses per word, over its standard deviation.
    """

    kind_bounds: Array
    presence: Array
    rated: Array
    """The n-grams that have a rate. Their columns follow those for presence."""
    rate_scales: Array

    @classmethod
    def learn(cls, vocabulary: Vocabulary, parts: Sequence[Rows], works: Array, lengths: Array) -> Self:
        """`parts` are the counts of texts in which those of a work are consecutive."""
        bounds = vocabulary.kind_bounds
        ranges = zip(vocabulary.orders, bounds, bounds[1:], strict=False)
        rated = np.concatenate([np.arange(start, stop)[: _RATES_PER_KIND[kind]] for kind, start, stop in ranges])
        spread, rate_sums = np.zeros((len(vocabulary), 4), np.int32), np.zeros((len(rated), 2))
        rate_columns, start = _places(rated, len(vocabulary)), 0
        for part in parts:
            run = slice(start, start := start + part.height)
            weighing.survey(part, works[run], _at_least_one(lengths[run]), rate_columns, spread, rate_sums)

        holders = spread[:, weighing.HOLDERS]
        rarity = 1 + np.log((1 + len(works)) / (1 + holders))
        outside_one_work = np.maximum(
            1 - spread[:, weighing.MOST_IN_A_WORK] / (holders + _SPREAD_SMOOTHING), _LEAST_SPREAD
        )
        mean, mean_square = rate_sums.T / len(works)
        # The floor keeps a rate that never varies from being blown up.
        variance = np.maximum(mean_square - mean**2, 1e-3 * mean_square)
        scales = np.sqrt(_RATE_VARIANCE / (len(rated) * variance))
        return cls(
            bounds, (rarity * outside_one_work**_SPREAD_POWER).astype(np.float32), rated, scales.astype(np.float32)
        )

    @property
    def width(self) -> int:
        return len(self.presence) + len(self.rated)

    @cached_property
    def ngram_of_column(self) -> Array:
        return np.concatenate((np.arange(len(self.presence)), self.rated)).astype(np.int32)

    @cached_property
    def _rate_columns(self) -> Array:
        return _places(self.rated, len(self.presence))

    def apply(self, counts: Rows, lengths: Array) -> Rows:
        return self.apply_to_parts([counts], lengths)

    def apply_to_parts(self, parts: list[Rows], lengths: Array) -> Rows:
        """The weighted rows of all the parts. The list is emptied on the way, so that its memory can be used again."""
        tables = self.kind_bounds, self.presence, self._rate_columns, self.rate_scales
        whole = empty_rows(parallel.each(lambda part: weighing.row_sizes(part, self._rate_columns), parts))
        lengths, bounds = _at_least_one(lengths), np.cumsum([0, *(part.height for part in parts)])
        jobs = ((parts.pop(), slice(bounds[place], bounds[place + 1])) for place in reversed(range(len(parts))))
        parallel.each(lambda job: weighing.weigh(job[0], lengths[job[1]], *tables, whole.part(job[1])), jobs)
        return whole

    def to_state(self) -> dict[str, Any]:
        return {"presence": self.presence, "rated": self.rated, "rate_scales": self.rate_scales}

    @classmethod
    def from_state(cls, state: dict[str, Any], vocabulary: Vocabulary) -> Self:
        size, rate_count = len(vocabulary), len(state["rated"])
        return cls(
            vocabulary.kind_bounds,
            presence=checked(state["presence"], np.float32, (size,), low=1e-9),
            rated=checked(state["rated"], np.int64, (rate_count,), low=0, high=size - 1),
            rate_scales=checked(state["rate_scales"], np.float32, (rate_count,)),
        )


def weighted_ngrams(
    texts: Sequence[str], works: Array, words: Array, settings: NgramSettings
) -> tuple[Vocabulary, Weighting, Rows]:
    """The rows of all the texts. Only the first len(works), which run work by work, are learnt from."""
    vocabulary, counts = Vocabulary.learn(texts[: len(works)], settings)
    weighting = Weighting.learn(vocabulary, counts, works, words)
    counts += vocabulary.count(texts[len(works) :])
    return vocabulary, weighting, weighting.apply_to_parts(counts, words)


def _places(rated: Array, size: int) -> Array:
    places = np.full(size, -1, np.int32)
    places[rated] = np.arange(len(rated))
    return places


def _at_least_one(lengths: Array) -> Array:
    return np.maximum(lengths, 1).astype(np.float32)
