"""What `auctor attribute --rolling` prints for each text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from auctor.cli.output import columns, describe_remedies, wrapped
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE
from auctor.results.decision_wording import (
    DECISION_LABELS,
    describe_inconclusive_segment,
    format_probability,
    get_label,
)
from auctor.results.rolling import Change, Rolling
from auctor.wording import counted

_STRIP_WIDTH, _OPENING_CHARACTERS = 80, 40
_DECISION_SYMBOLS = {INCONCLUSIVE: "?", NONE_OF_THESE: "-"}
_OVERFLOW_SYMBOL = "*"
"""For authors beyond the alphabet."""


def describe_rolling(rolling: Rolling) -> Iterator[str]:
    if rolling.note:
        yield f"{rolling.id}: {rolling.note}"
        return
    yield f"{rolling.id}: {_describe_changes(rolling.changes)} in {counted(rolling.words, 'word')}"
    rows = [
        (
            f"{segment.start + 1:,}-{segment.end:,}",
            get_label(segment),
            format_probability(segment),
            f"{segment.opening[:_OPENING_CHARACTERS].rstrip()}…",
        )
        for segment in rolling.segments
    ]
    yield from (f"  {line}" for line in columns([("words", "hand", "probability", "begins"), *rows]))
    yield from _format_strip(rolling)
    yield from wrapped(map(describe_inconclusive_segment, rolling.inconclusive_segments))
    yield from describe_remedies(reason for segment in rolling.segments for reason in segment.reasons)


def _describe_changes(changes: Sequence[Change]) -> str:
    if not changes:
        return "no change of hand found"
    conclusive_count = sum(change.is_conclusive for change in changes)
    counts = {"change": conclusive_count, "possible change": len(changes) - conclusive_count}
    return " and ".join(f"{counted(count, noun)} of hand" for noun, count in counts.items() if count)


def _format_strip(rolling: Rolling) -> Iterator[str]:
    """The windows' decisions from start to end as a line of symbols, and its legend."""
    centres, width = [window.centre for window in rolling.windows], min(_STRIP_WIDTH, len(rolling.windows))
    indices = (bisect_left(centres, rolling.words * (cell + 0.5) / width) for cell in range(width))
    letters: dict[str, str] = {}
    strip = ""
    for window in (rolling.windows[min(index, len(centres) - 1)] for index in indices):
        if window.decision == ATTRIBUTED:
            author = rolling.authors[window.probabilities.index(max(window.probabilities))]
            strip += letters.setdefault(author, ascii_uppercase[len(letters) : len(letters) + 1] or _OVERFLOW_SYMBOL)
        else:
            strip += _DECISION_SYMBOLS[window.decision]
    yield f"  {strip}"
    legend = [f"{letter} {author}" for author, letter in letters.items()]
    legend += [
        f"{symbol} {DECISION_LABELS[decision]}" for decision, symbol in _DECISION_SYMBOLS.items() if symbol in strip
    ]
    yield from wrapped([f"Each window on its own: {'; '.join(legend)}."])
