"""In the report of `attribute --rolling`: where the hand changes."""

from collections.abc import Iterable, Iterator, Sequence

from auctor.report.blocks import MOST_ROWS, Block, Bullets, Chart, Section, Table
from auctor.report.charts.rolling import lanes
from auctor.report.pages.evidence import MOST_EXPLAINED
from auctor.report.pages.reasons import tabulate_reasons
from auctor.report.phrases import listed, quoted, rounded, sentence, shortened, tally
from auctor.results.decision import INCONCLUSIVE, NONE_OF_THESE
from auctor.results.decision_wording import describe_inconclusive_segment, format_probability, get_label
from auctor.results.rolling import Rolling, Segment
from auctor.wording import percent

TRUST = (
    "Each stretch is decided on its own, so a text with many has more room for error. A change of hand is placed only "
    "roughly, a short insertion can be missed, and a change of subject or from narration to dialogue can pass for one."
)
METHOD = "Each text was also attributed in overlapping windows [eder2016b], and divided into stretches in one hand."
_MAX_LISTED_HANDS = 3


def _describe_hand(segment: Segment) -> str:
    """`segment` must not be inconclusive."""
    return "a writer outside the candidates" if segment.decision == NONE_OF_THESE else shortened(get_label(segment), 40)


def _describe_hands(segments: Iterable[Segment]) -> str:
    hands = list(dict.fromkeys(map(_describe_hand, segments)))
    return listed(hands) if len(hands) <= _MAX_LISTED_HANDS else f"{len(hands):,} writers"


def verdict(rolling: Rolling) -> str:
    text, segments, changes = quoted(rolling.id), rolling.segments, rolling.changes
    if rolling.note or not segments:
        return f"{text} could not be divided: {rolling.note}."
    if not changes:
        if segments[0].decision == INCONCLUSIVE:
            return f"No change of hand was found in {text}, and the evidence on who wrote it is inconclusive."
        hand, probability = _describe_hand(segments[0]), percent(segments[0].probability)
        return f"No change of hand was found in {text}; it is most likely by {hand} (probability {probability})."
    if not all(change.is_conclusive for change in changes):
        return _describe_possible_changes(rolling)
    if len(changes) == 1:
        first, second = map(_describe_hand, segments)
        return f"The hand in {text} seems to change near word {changes[0].word:,}, from {first} to {second}."
    times = "twice" if len(changes) == 2 else f"{len(changes):,} times"
    return f"The hand in {text} seems to change {times}, between {_describe_hands(segments)}."


def _describe_possible_changes(rolling: Rolling) -> str:
    conclusive = [segment for segment in rolling.segments if segment.decision != INCONCLUSIVE]
    counts = (
        (len(conclusive), f"likely by {_describe_hands(conclusive)}"),
        (len(rolling.inconclusive_segments), "inconclusive"),
    )
    parts = listed(f"{count:,} {'is' if count == 1 else 'are'} {label}" for count, label in counts if count)
    change = "seems to change" if _has_several_hands(rolling) else "may or may not change"
    return f"The hand in {quoted(rolling.id)} {change}: of its {len(rolling.segments):,} stretches, {parts}."


def _has_several_hands(rolling: Rolling) -> bool:
    return len({segment.author for segment in rolling.segments if segment.decision != INCONCLUSIVE}) > 1


def answer(rolled: Sequence[Rolling]) -> str:
    if len(rolled) == 1:
        return verdict(rolled[0])
    divided_count, short_count = sum(bool(text.changes) for text in rolled), sum(bool(text.note) for text in rolled)
    mixed_count = sum(map(_has_several_hands, rolled))
    parts = (
        (mixed_count, "likely in more than one hand"),
        (divided_count - mixed_count, "inconclusive as to a change of hand"),
        (len(rolled) - divided_count - short_count, "without a change of hand that could be found"),
        (short_count, "too short to look for a change of hand"),
    )
    return tally(len(rolled), parts)


def blocks(rolled: Sequence[Rolling]) -> Iterator[Block]:
    shown = sorted(enumerate(rolled, 1), key=lambda one: not one[1].changes)[:MOST_EXPLAINED]
    if len(shown) < len(rolled):
        yield f"For {len(shown)} of the texts, those with a change first. The JSON and CSV formats have all."
    for number, rolling in shown:
        own = _along(number, rolling)
        yield from own if len(rolled) == 1 else [Section(shortened(rolling.id), own, verdict(rolling))]


def _along(number: int, rolling: Rolling) -> Iterator[Block]:
    if len(rolling.windows) > 1:
        size = rolling.windows[0].end - rolling.windows[0].start
        curves = f"Each writer's probability (0 to 100%) along the text, in windows of about {rounded(size)} words."
        legend = "A black bar lies under the stretches given to that writer, and a dashed line marks a change."
        if rolling.inconclusive_segments:
            legend += " Hatched stretches are inconclusive, whichever curve is highest."
        if not all(change.is_conclusive for change in rolling.changes):
            legend += " A dotted line marks a change that is only possible."
        yield Chart(
            f"rolling-{number}",
            f"{curves} {legend}",
            sentence(f"probabilities along the text. {verdict(rolling)}"),
            lanes(rolling),
        )
    rows = (
        (
            f"{segment.start + 1:,} to {segment.end:,}",
            get_label(segment),
            format_probability(segment),
            f"{segment.opening} …",
        )
        for segment in rolling.segments
    )
    yield Table("The stretches in one hand.", ("Words", "Hand", "Probability", "Opening"), rows, len(rolling.segments))
    if not rolling.note:  # an undivided text is explained as a whole, under "Evidence"
        yield Bullets(list(map(describe_inconclusive_segment, rolling.inconclusive_segments[:MOST_ROWS])))
        yield tabulate_reasons(reason for segment in rolling.segments for reason in segment.reasons)
