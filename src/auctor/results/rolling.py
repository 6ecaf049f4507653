"""Who leads along one long text. Positions count the words of the prepared text, from 0."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from auctor.results.decision import INCONCLUSIVE, Decision, Reason
from auctor.results.reasons import build_reason_columns, serialize_reasons


class Window(NamedTuple):
    start: int
    end: int
    probabilities: tuple[float, ...]
    """In the order of `Rolling.authors`."""
    unknown_probability: float
    decision: Decision
    """For the window as a text of its own. If "attributed", it is to the author with the highest probability."""

    @property
    def centre(self) -> float:
        return (self.start + self.end) / 2


class Segment(NamedTuple):
    """A stretch in one hand."""

    start: int
    end: int
    author: str | None
    """None unless `decision` is "attributed"."""
    probability: float
    """For the stretch as a whole: of "none of these" if that is the decision, and otherwise of `top_candidate`."""
    opening: str
    """Its first words, to find the place by."""
    decision: Decision
    top_candidate: str
    reasons: tuple[Reason, ...]
    """Why the decision is "inconclusive"; empty for the other decisions."""


class Change(NamedTuple):
    """The boundary between two segments."""

    word: int
    before: str | None
    """None unless `before_decision` is "attributed"; likewise `after`."""
    after: str | None
    before_decision: Decision
    after_decision: Decision

    @property
    def is_conclusive(self) -> bool:
        """Whether the two decisions imply different writers. Otherwise a change of hand is only possible."""
        return INCONCLUSIVE not in (self.before_decision, self.after_decision) and self.before != self.after


@dataclass(frozen=True)
class Rolling:
    id: str
    words: int
    authors: tuple[str, ...]
    """The candidates, from the one with most probability along the text."""
    windows: tuple[Window, ...]
    """They overlap."""
    segments: tuple[Segment, ...]
    """End to end, they are the whole text."""
    note: str | None = None

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(after.start, before.author, after.author, before.decision, after.decision)
            for before, after in pairwise(self.segments)
        )

    @property
    def inconclusive_segments(self) -> tuple[Segment, ...]:
        return tuple(segment for segment in self.segments if segment.decision == INCONCLUSIVE)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "words": self.words,
            "authors": list(self.authors),
            "windows": [window._asdict() | {"probabilities": list(window.probabilities)} for window in self.windows],
            "segments": [
                segment._asdict() | {"reasons": serialize_reasons(segment.reasons)} for segment in self.segments
            ],
            "changes": [change._asdict() for change in self.changes],
            "note": self.note,
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """A row for each segment."""
        return [
            {"id": self.id, **segment._asdict(), **build_reason_columns(segment.reasons)} for segment in self.segments
        ]
