"""The wording of attribution decisions that the terminal and the reports share."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE, Decision, Reason
from auctor.wording import percent

if TYPE_CHECKING:
    from auctor.results.attribution import Answer
    from auctor.results.rolling import Segment

DECISION_LABELS: Mapping[Decision, str] = {
    ATTRIBUTED: "attributed",
    INCONCLUSIVE: "inconclusive",
    NONE_OF_THESE: "none of these",
}
INCONCLUSIVE_MEANING = "An inconclusive answer neither identifies the writer nor excludes any candidate."
_NO_PROBABILITY = "–"
_MAX_ALTERNATIVES = 2


def get_label(record: Answer | Segment) -> str:
    """The author if `record` is attributed, and otherwise the decision."""
    return DECISION_LABELS[record.decision] if record.author is None else record.author


def format_probability(record: Answer | Segment) -> str:
    """A dash if `record` is inconclusive: its `probability` is the top candidate's, not the decision's."""
    return _NO_PROBABILITY if record.decision == INCONCLUSIVE else percent(record.probability)


def format_answer_probability(answer: Answer) -> str:
    """As `format_probability`, with a marker if a conclusive answer has a `note`."""
    has_caution = answer.note and answer.decision != INCONCLUSIVE
    return format_probability(answer) + (" (little to go on)" if has_caution else "")


def format_alternatives(answer: Answer) -> str:
    """The likeliest outcomes other than the decision. If inconclusive: the top candidates and "none of these"."""
    start = 1 if answer.decision == ATTRIBUTED else 0
    outcomes: list[tuple[str, float]] = list(answer.ranking[start : start + _MAX_ALTERNATIVES])
    if answer.unknown_probability and answer.decision != NONE_OF_THESE:
        outcomes.append((DECISION_LABELS[NONE_OF_THESE], answer.unknown_probability))
    outcomes.sort(key=lambda outcome: -outcome[1])
    if answer.decision != INCONCLUSIVE:
        del outcomes[_MAX_ALTERNATIVES:]
    return ", ".join(f"{label} {percent(probability)}" for label, probability in outcomes)


def join_messages(reasons: Iterable[Reason]) -> str:
    return "; ".join(reason.message for reason in reasons)


def describe_inconclusive_segment(segment: Segment) -> str:
    candidate = f"{segment.top_candidate} ({percent(segment.probability)})"
    return (
        f"Words {segment.start + 1:,} to {segment.end:,} are inconclusive: {join_messages(segment.reasons)}. "
        f"The top candidate, {candidate}, is neither confirmed nor excluded."
    )


def format_rate(rate: float) -> str:
    """As a percentage, without rounding: 0.025 is "2.5%"."""
    return f"{rate * 100:g}%"


def describe_policy(settings: Mapping[str, Any], candidate_count: int) -> str:
    """The decision policy in force, from the `provenance.settings` of an attribution."""
    if settings["closed"]:
        return (
            f"With --closed, the writer is assumed to be one of the {candidate_count:,} candidates: the top one is "
            "always named, and no false-attribution rate applies."
        )
    return (
        f"The false-attribution rate is set to {format_rate(settings['false_attribution_rate'])}: of the texts by "
        "writers who are not candidates, at most that fraction should be attributed to one."
    )
