"""Hashed n-gram views of short blocks of text, the same for every attribution method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.similarity import count_columns, hash_ngrams
from auctor.algorithms.tokens import hash_spans
from auctor.archive import checked
from auctor.text.words import tokenize

_SLOT_COUNT = 1 << 16
_MIN_COUNT = 4
_NUMBER, _CAPITALISED, _OTHER_WORD = np.arange(1, 4, dtype=np.int32)


class View(NamedTuple):
    symbols: str
    """One of "characters", "tokens" and "masked"."""
    order: int
    mask: int = 0
    """Keeps the n-grams whose hash has none of these bits."""
    max_columns: int = 0


# Saved models depend on these definitions. Overlapping character n-grams are redundant, so half of them suffice.
OVERLAP_VIEWS = (
    View("characters", 3, mask=1 << 18),
    View("characters", 5, mask=1 << 18),
    View("tokens", 1),
    View("tokens", 2),
    View("masked", 4),
)
RATE_VIEWS = (
    View("masked", 1, max_columns=128),
    View("characters", 2, max_columns=352),
    View("masked", 2, max_columns=256),
)


class BlockViews(NamedTuple):
    ngrams: list[tuple[Array, Array]]
    """For each of OVERLAP_VIEWS, the bounds of each block's distinct hashes, and the hashes."""
    counts: Array
    """Shape (block_count, column_count): the frequent n-grams of RATE_VIEWS, and in a last column all the others."""


@dataclass(frozen=True)
class ViewVectorizer:
    """Masking is text distortion (Stamatatos 2017): an uncommon word becomes a number, a name or another word."""

    is_common: Array
    """For the high 16 bits of a word's hash, whether it escapes masking."""
    columns: Array
    """Shape (rate view, high 16 bits of a hash): the n-gram's column, or the last column."""
    column_bounds: Array

    @classmethod
    def fit(cls, blocks: Sequence[str], is_common: Array) -> Self:
        """Select the most frequent n-grams of each rate view in `blocks`."""
        sequences, selected = _build_sequences(blocks, is_common), []
        for view in RATE_VIEWS:
            counts = np.bincount(_hash_view(sequences, view, distinct=False)[1] >> 16)
            slots = np.flatnonzero(counts >= _MIN_COUNT)
            selected.append(slots[np.argsort(-counts[slots], kind="stable")[: view.max_columns]])
        return cls._from_slots(is_common, selected)

    @classmethod
    def _from_slots(cls, is_common: Array, slots: Sequence[Array]) -> Self:
        bounds = np.cumsum([0, *map(len, slots)])
        columns = np.full((len(RATE_VIEWS), _SLOT_COUNT), bounds[-1], np.uint16)
        for view_columns, view_slots, start in zip(columns, slots, bounds[:-1], strict=True):
            view_columns[np.sort(view_slots)] = start + np.arange(len(view_slots))
        return cls(is_common, columns, bounds)

    def transform(self, blocks: Sequence[str]) -> BlockViews:
        sequences = _build_sequences(blocks, self.is_common)
        counts = np.zeros((len(blocks), self.column_bounds[-1] + 1), np.float32)
        for view, columns in zip(RATE_VIEWS, self.columns, strict=True):
            count_columns(*_hash_view(sequences, view, distinct=False), columns, counts)
        return BlockViews([_hash_view(sequences, view, distinct=True) for view in OVERLAP_VIEWS], counts)

    def to_state(self) -> dict[str, Any]:
        slots = [np.flatnonzero(columns < self.column_bounds[-1]) for columns in self.columns]
        return {"common_slots": np.flatnonzero(self.is_common), "rate_slots": slots}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        common_slots, *slots = (
            checked(array, np.int64, (min(len(array), 1000),), low=0, high=_SLOT_COUNT - 1)
            for array in (state["common_slots"], *state["rate_slots"])
        )
        return cls._from_slots(np.isin(np.arange(_SLOT_COUNT), common_slots), slots)


def _build_sequences(blocks: Sequence[str], is_common: Array) -> dict[str, tuple[Array, Array]]:
    tokens = tokenize(blocks)
    hashes = hash_spans(tokens.lower_case, tokens.starts, tokens.ends)
    placeholders = np.where(tokens.is_number, _NUMBER, np.where(tokens.is_capitalised, _CAPITALISED, _OTHER_WORD))
    is_masked = tokens.is_word & ~is_common[(hashes >> np.uint64(48)).astype(np.uint16)]
    symbols = hashes.astype(np.int32)
    return {
        "characters": (tokens.codes, tokens.bounds),
        "tokens": (symbols, tokens.token_bounds),
        "masked": (np.where(is_masked, placeholders, symbols), tokens.token_bounds),
    }


def _hash_view(sequences: dict[str, tuple[Array, Array]], view: View, *, distinct: bool) -> tuple[Array, Array]:
    seed = view.order << 28 | ord(view.symbols[0]) << 21
    return hash_ngrams(*sequences[view.symbols], view.order, seed, view.mask, distinct)
