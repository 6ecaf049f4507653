"""How much of a questioned text can count as evidence at all."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.tokens import count_distinct
from auctor.archive import checked
from auctor.text.passages import Spans, WordIndex

_COMMON_WORDS = 100
_SLOTS = 1 << 16
# Prose seldom has more than three words for each distinct one in a passage. Repetition beyond that tells nothing new.
_USES_PER_WORD = 3
_STRANGE_SHARE = 0.4
_LEAST_EXPECTED = 8


def _slots(index: WordIndex) -> Array:
    return (index.hashes >> np.uint64(48)).astype(np.uint16)


def _common_uses(is_common: Array, index: WordIndex) -> Array:
    return np.diff(np.searchsorted(np.flatnonzero(is_common[_slots(index)]), index.bounds))


@dataclass(frozen=True)
class Familiarity:
    is_common: Array
    """Marks the hashes of the known texts' commonest words."""
    least_share: float
    """The share of such words in the texts of the author who uses them least."""

    @classmethod
    def learn(cls, index: WordIndex, writers: Array | None = None) -> Self:
        writers = np.zeros(len(index.texts), np.int64) if writers is None else writers
        is_common = np.zeros(_SLOTS, np.bool_)
        uses = np.bincount(_slots(index), minlength=_SLOTS)
        is_common[np.argsort(-uses, kind="stable")[:_COMMON_WORDS]] = True
        common, words = np.bincount(writers, _common_uses(is_common, index)), np.bincount(writers, index.lengths)
        least_share = ((common + _LEAST_EXPECTED) / (words + _LEAST_EXPECTED)).min()
        # A small corpus's commonest words are partly its own, so a new text is expected to lack one use of each.
        return cls(is_common, max(float(least_share - _COMMON_WORDS / words.sum()), 0.0))

    def is_strange(self, index: WordIndex) -> Array:
        """Marks the texts that lack the words which all known texts use: another language, or not prose."""
        expected = self.least_share * index.lengths
        return np.asarray(
            (expected >= _LEAST_EXPECTED) & (_common_uses(self.is_common, index) < _STRANGE_SHARE * expected)
        )

    def to_state(self) -> dict[str, Any]:
        return {"is_common": self.is_common, "least_share": self.least_share}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(checked(state["is_common"], np.bool_, (_SLOTS,)), float(state["least_share"]))


def unrepeated_words(index: WordIndex, passages: Spans) -> Array:
    """The length of each text that `index.cut` made the passages from, less sheer repetition."""
    distinct = count_distinct(_slots(index), np.append(passages.starts, index.bounds[-1]))
    return np.bincount(passages.owners, np.minimum(passages.lengths, _USES_PER_WORD * distinct))
