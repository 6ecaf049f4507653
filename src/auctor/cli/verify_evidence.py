"""Each verification method's evidence, as lines for people."""

from collections.abc import Iterator, Sequence

from auctor.cli.output import columns, describe_reasons, wrapped
from auctor.results.attribution import Evidence
from auctor.results.verification import Acceptance, Curve, Finding, MarkedText, ProfileFit, Verification

_STRONG_TOKEN = 0.5
_MARKED_TOKENS = 80
_SHIFTS = 5
_MOST_REJECTIONS = 40


def describe_evidence(finding: Finding) -> Iterator[str]:
    match evidence := finding.evidence:
        case Evidence():
            yield from describe_reasons(finding.id, evidence)
        case MarkedText():
            yield f"{finding.id}: LambdaG {evidence.lambda_g:+.1f}; [+for+] and [-against-] the author"
            yield from wrapped([_marked(evidence)])
        case Curve(accuracies, known, questioned):
            curve = " ".join(f"{accuracy:.0%}" for accuracy in accuracies)
            yield f"{finding.id}: told from the known texts with accuracy {curve}"
            yield from wrapped([f"more in the known: {', '.join(known)}; more in this: {', '.join(questioned)}"])
        case ProfileFit():
            yield f"{finding.id}: what moved most, from its rank in the profile to its rank in the text"
            for features_of, shifts in evidence.shifts.items():
                moves = (f"[{name.replace(' ', '␣')}] {was:g}→{now:g}" for name, was, now in shifts[:_SHIFTS])
                yield from wrapped([f"{features_of}: {', '.join(moves)}"])


def _marked(marked: MarkedText) -> str:
    pieces, last = [], 0
    for start, end, weight in zip(marked.starts[:_MARKED_TOKENS], marked.ends, marked.weights, strict=False):
        sign, token = "+" if weight > 0 else "-", marked.text[start:end]
        pieces += [marked.text[last:start], f"[{sign}{token}{sign}]" if abs(weight) >= _STRONG_TOKEN else token]
        last = end
    return " ".join("".join(pieces).split()) + " …" * (len(marked.starts) > _MARKED_TOKENS)


def describe_profiles(result: Verification) -> Iterator[str]:
    """The profile method's tables: acceptance, stability, periods and rejections."""
    if not (rows := result.configurations):
        return
    yield from _titled(
        "Texts accepted, with one threshold / allowing for length:",
        ("measure", "profile", "threshold from", *Acceptance._fields),
        [
            (row.measure, row.profile_from, row.threshold_from, *map(_shares, row.fixed, row.by_length, strict=True))
            for row in rows
        ],
    )
    stability = [
        (
            row.name,
            f"{row.threshold:,.0f}",
            "{:,.0f} to {:,.0f}".format(*row.threshold_interval),
            " ".join(f"{share:.0%}" for share in row.fold_acceptance),
        )
        for row in rows
    ]
    header = ("configuration", "threshold", "95% bootstrap interval", "accepted in five folds")
    yield from _titled("Stability of the one threshold:", header, stability)
    by_period = [{one.name: f"{one.accepted:.0%} ({one.mean_distance:,.0f})" for one in row.periods} for row in rows]
    names = list(dict.fromkeys(name for cells in by_period for name in cells))
    yield from _titled(
        "Each period against the others: texts accepted (mean distance):",
        ("configuration", *names),
        [
            (row.name, *(cells.get(name, "") for name in names))
            for row, cells in zip(rows, by_period, strict=True)
            if cells
        ],
    )
    rejections = [
        (one.id, f"{one.words:,}", f"{rejected} of {len(rows)}", ", ".join(one.evidence.always_rejected_by))
        for one in result
        if isinstance(one.evidence, ProfileFit)
        and (rejected := sum(not comparison.accepted for comparison in one.evidence.comparisons))
    ]
    header = ("text", "words", "configurations", "rejected in every design by")
    yield from _titled("Rejected texts:", header, rejections[:_MOST_REJECTIONS])
    if len(rejections) > _MOST_REJECTIONS:
        yield f"  and {len(rejections) - _MOST_REJECTIONS:,} more, which --format json lists"


def _shares(*shares: float | None) -> str:
    return " / ".join(f"{share:.0%}" for share in shares if share is not None)


def _titled(title: str, header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    if rows:
        yield from ("", title, *(f"  {line}" for line in columns([header, *rows])))
