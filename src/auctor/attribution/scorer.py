"""What an attribution method has to supply once it has learnt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from auctor.algorithms.compiled import Array
from auctor.results.attribution import Feature, Passage

Reasons = tuple[tuple[Feature, ...], tuple[Passage, ...]]


@dataclass(frozen=True)
class Comparisons:
    """Texts, each as a run of measured passages, and for each the two authors to tell apart."""

    text_bounds: Array
    authors: Array
    factors: Array
    """Turn the two authors' scores, summed over the text's passages, into log odds."""


class Scorer[Measured](Protocol):
    """It may also have `warnings` and `notes`, tuples of lines for the user."""

    def measure(self, passages: Sequence[str], words: Array) -> Measured:
        """The costly part, which scores and reasons share."""

    def score(self, measured: Measured, /) -> Array:
        """A score for each passage and author; higher is likelier. A row must not depend on the other passages."""

    def explain(self, measured: Measured, comparisons: Comparisons, /) -> list[Reasons]:
        """What most favours the first author over the second in each text."""

    def to_state(self) -> dict[str, Any]:
        """JSON values and arrays."""
