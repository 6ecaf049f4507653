"""In the report of `attribute`: why answers or stretches are inconclusive, and what would settle them."""

from collections import Counter
from collections.abc import Iterable

from auctor.report.blocks import Table
from auctor.report.phrases import sentence
from auctor.results.decision import Reason

_CAPTION = "Why the evidence is inconclusive"
_HEADER = ("Reason", "What would settle it")


def tabulate_reasons(reasons: Iterable[Reason]) -> Table:
    """One row per distinct reason, in the given order."""
    return Table(f"{_CAPTION}.", _HEADER, map(_format_reason, dict.fromkeys(reasons)))


def tabulate_reason_counts(reasons: Iterable[Reason]) -> Table:
    """`reasons` are those of all texts, concatenated."""
    counts = Counter(reasons)
    rows = ((f"{count:,}", *_format_reason(reason)) for reason, count in counts.most_common())
    return Table(f"{_CAPTION}. A text can have several reasons.", ("Texts", *_HEADER), rows, len(counts))


def _format_reason(reason: Reason) -> tuple[str, str]:
    return sentence(reason.message), sentence(reason.remedy)
