"""The outcomes of open-set attribution, and the reasons for an inconclusive one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from auctor.errors import require_number

Decision = Literal["attributed", "inconclusive", "none_of_these"]
ATTRIBUTED: Decision = "attributed"
INCONCLUSIVE: Decision = "inconclusive"
NONE_OF_THESE: Decision = "none_of_these"

DEFAULT_FALSE_ATTRIBUTION_RATE = 0.05
MIN_FALSE_ATTRIBUTION_RATE, MAX_FALSE_ATTRIBUTION_RATE = 0.001, 0.5


@dataclass(frozen=True)
class DecisionPolicy:
    """When a candidate is named.

    With `closed` the top candidate always is. Otherwise at most `false_attribution_rate` of the texts by writers who
    are not candidates may be attributed.
    """

    closed: bool = False
    false_attribution_rate: float = DEFAULT_FALSE_ATTRIBUTION_RATE

    def __post_init__(self) -> None:
        limits = MIN_FALSE_ATTRIBUTION_RATE, MAX_FALSE_ATTRIBUTION_RATE
        require_number("false_attribution_rate", self.false_attribution_rate, *limits)


class Reason(NamedTuple):
    """Why an answer is inconclusive, and what would settle it."""

    code: str
    message: str
    remedy: str


TOO_SHORT = Reason(
    "too_short",
    "the text is too short",
    "more text by the same writer, joined into one questioned text",
)
TOO_LITTLE_KNOWN_TEXT = Reason(
    "too_little_known_text",
    "there is too little known text",
    "more known works by the candidates, and reference texts by other writers",
)
UNLIKE_KNOWN_TEXTS = Reason(
    "unlike_known_texts",
    "the text is unlike the known texts in kind",
    "known texts in the language, genre and period of the questioned text",
)
CLOSE_CANDIDATES = Reason(
    "close_candidates",
    "the two top candidates are close",
    "more known works by those two, or evidence other than style that excludes one",
)
WEAK_MATCH = Reason(
    "weak_match",
    "a writer who is not a candidate could match the top candidate as well",
    "reference texts by other writers of the same kind, or evidence that the writer is a candidate",
)
