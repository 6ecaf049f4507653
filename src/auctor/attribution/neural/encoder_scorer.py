"""An encoder, any indices and a head: their scores and their reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.neural.encoder_state import encoder_state, restore_encoder
from auctor.attribution.neural.head import Head
from auctor.attribution.scorer import Comparisons, Reasons
from auctor.attribution.tabular_scorer import Extractor, column_means
from auctor.features.encoders.encoder import Encoder
from auctor.results.attribution import Feature, Passage
from auctor.results.features import Measurement
from auctor.text.passages import WordIndex

_STRETCH_WORDS = 20
_STRETCHES_SHOWN, _INDICES_SHOWN = 2, 8


@dataclass(frozen=True)
class Measured:
    table: Array
    """The head's columns, for each passage."""
    stretches: list[str]
    owners: Array
    parts: Array
    """The stretches of a passage add up to its vector less the head's centre."""


@dataclass(frozen=True)
class EncoderScorer:
    encoder: Encoder
    indices: Extractor | None
    head: Head
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def measure(self, passages: Sequence[str], words: Array) -> Measured:
        index, windows = WordIndex.of(passages), self.encoder.windows(passages)
        spans, centre = index.cut(_STRETCH_WORDS), self.head.centre[: self.head.width]
        stretches = index.read(spans)
        ends, firsts = np.cumsum(list(map(len, stretches))), np.searchsorted(spans.owners, np.arange(len(passages)))
        text_starts = np.cumsum([0, *map(len, passages)])
        lasts = np.append(firsts[1:], len(stretches)) - 1
        places = [
            np.minimum(np.searchsorted(ends, text_starts[owner] + offsets, "right"), lasts[owner])
            for owner, offsets in zip(windows.owners, windows.offsets, strict=True)
        ]
        starts = [np.flatnonzero(np.diff(own, prepend=-1)) for own in places]
        parts = np.zeros((len(stretches), len(centre)))
        for own, at, sums in zip(places, starts, self.encoder.sums(windows, starts), strict=True):
            np.add.at(parts, own[at], sums - np.diff(at, append=len(own))[:, None] * centre)
        parts /= windows.text_lengths[spans.owners, None]
        vectors = np.add.reduceat(parts, firsts) + centre
        table = np.hstack((vectors, self.indices.transform(passages))) if self.indices else vectors
        return Measured(table, stretches, spans.owners, parts)

    def score(self, measured: Measured) -> Array:
        return self.head.scores(measured.table)

    def explain(self, measured: Measured, comparisons: Comparisons) -> list[Reasons]:
        """The head is linear, so each stretch's and each index's part in the odds is exact."""
        head, width, bounds = self.head, self.head.width, comparisons.text_bounds
        texts = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        first, second = head.weights.T[comparisons.authors.T] * comparisons.factors.T[..., None]
        leads = (first - second)[texts]
        credit = np.einsum("ij,ij->i", measured.parts * head.scale[:width], leads[measured.owners, :width])
        by_index = (head.standard(measured.table) * leads)[:, width:]
        stretch_bounds = np.searchsorted(measured.owners, bounds)
        return [
            (
                self._telling_indices(measured.table[rows, width:], by_index[rows].sum(axis=0)),
                tuple(
                    Passage(" ".join(measured.stretches[own.start + at].split()), weight)
                    for at, weight in _strongest(credit[own], _STRETCHES_SHOWN)
                ),
            )
            for rows, own in zip(
                map(slice, bounds[:-1], bounds[1:], strict=True),
                map(slice, stretch_bounds[:-1], stretch_bounds[1:], strict=True),
                strict=True,
            )
        ]

    def _telling_indices(self, table: Array, credit: Array) -> tuple[Feature, ...]:
        if not self.indices:
            return ()
        names, values = self.indices.get_feature_names_out(), column_means(table).round(3).tolist()
        is_low = (values < self.head.centre[self.head.width :]).tolist()
        strongest = _strongest(credit, _INDICES_SHOWN)
        return tuple(Measurement("measurement", names[at], values[at], is_low[at], weight) for at, weight in strongest)

    def to_state(self) -> dict[str, Any]:
        indices = self.indices and self.indices.to_state()
        return {"encoder": encoder_state(self.encoder), "indices": indices, "head": self.head.to_state()}

    def __reduce__(self) -> tuple[Any, ...]:
        """The model's hooks cannot be copied to another process, which may also have another device."""
        return _revived, (encoder_state(self.encoder), self.indices, self.head, self.warnings, self.notes)

    @classmethod
    def from_state(cls, state: dict[str, Any], indices: Extractor | None, author_count: int) -> Self:
        index_count = len(indices.restore(state["indices"]).get_feature_names_out()) if indices else 0
        head = Head.from_state(state["head"], index_count, author_count)
        return cls(restore_encoder(state["encoder"], head.width), indices, head)


def _revived(encoder: dict[str, Any], indices: Extractor | None, head: Head, *lines: tuple[str, ...]) -> EncoderScorer:
    return EncoderScorer(restore_encoder(encoder, head.width), indices, head, *lines)


def _strongest(credit: Array, count: int) -> list[tuple[int, float]]:
    best = np.argsort(-credit, kind="stable")[:count]
    return [
        (at, weight) for at, weight in zip(best.tolist(), credit[best].round(4).tolist(), strict=True) if weight > 0
    ]
