"""Finds the questioned texts on which a score would mislead."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.familiarity import Familiarity, unrepeated_words
from auctor.features.duplicates import find_duplicates
from auctor.text.passages import WordIndex
from auctor.verification.case import Case

_COPIED_SHARE = 0.25
_STRANGE = "it lacks the known texts' commonest words (another language, or not prose), so it is no evidence either way"


@dataclass(frozen=True)
class Screened:
    words: Array
    telling_words: Array
    """Less sheer repetition."""
    can_be_judged: Array
    can_be_pooled: Array
    notes: list[str | None]


@dataclass(frozen=True)
class Screen:
    case: Case
    familiarity: Familiarity
    least_words: int

    def apply(self, texts: Sequence[str]) -> Screened:
        index = WordIndex.of(texts)
        telling_words = unrepeated_words(index, index.cut(np.inf))
        is_short, is_strange = telling_words < self.least_words, self.familiarity.is_strange(index)
        can_be_judged, notes = ~is_short & ~is_strange, list[str | None]([None] * len(texts))
        can_be_pooled = ~is_strange
        for at, original in self._copies(index).items():
            name, is_own = self.case.documents[original].id, original < self.case.own.stop
            can_be_judged[at] &= is_own
            can_be_pooled[at] = False
            notes[at] = (
                f"it largely repeats the known text {name}, so the answer rests on that and not on style"
                if is_own
                else f"it largely repeats the reference text {name}: take that out of the reference to judge it"
            )
        for at in np.flatnonzero(is_strange).tolist():
            notes[at] = _STRANGE
        for at in np.flatnonzero(is_short).tolist():
            notes[at] = f"fewer than {self.least_words} words to go on: too short to judge"
        return Screened(index.lengths, telling_words, can_be_judged, can_be_pooled, notes)

    def _copies(self, questioned: WordIndex) -> dict[int, int]:
        """For each text that copies known texts, the first of them."""
        known, count = self.case.index, len(self.case.documents)
        both = WordIndex(
            [*known.texts, *questioned.texts],
            np.append(known.hashes, questioned.hashes),
            np.append(known.offsets, questioned.offsets),
            np.append(known.bounds, known.bounds[-1] + questioned.bounds[1:]),
        )
        found = find_duplicates(both)
        # The overlap is a share of the shorter text, but quoting a short text does not make a long one a copy.
        shares = found.overlap * np.minimum(both.lengths[found.first] / both.lengths[found.second], 1)
        crossing = (found.first < count) & (found.second >= count) & (shares >= _COPIED_SHARE)
        pairs = zip((found.second[crossing] - count).tolist(), found.first[crossing].tolist(), strict=True)
        return dict(sorted(pairs, reverse=True))
