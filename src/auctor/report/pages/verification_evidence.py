"""What each verification method has to show."""

from collections.abc import Iterator

from auctor.explanation.excerpts import weighted_tokens
from auctor.report.blocks import MOST_ROWS, Block, Chart, Quotation, Table
from auctor.report.charts.curves import MOST_CURVES, SHARES, Line, curves
from auctor.report.charts.strips import distances
from auctor.report.pages.evidence import Explainer
from auctor.report.phrases import MISSING, decimal, number, share, shortened, signed
from auctor.results.attribution import Evidence
from auctor.results.exhibits import Piece
from auctor.results.verification import OWN_RANGE, Curve, Finding, MarkedText, ProfileFit, Verification

_SHIFTS = 5


def reasons(place: int, finding: Finding, explainer: Explainer) -> Iterator[Block]:
    match evidence := finding.evidence:
        case Evidence():
            if finding.verdict != "same":
                yield (
                    "What follows compares the author with the nearest other writer. The text is nearer to "
                    f"{shortened(evidence.favours)}, which does not show that they wrote it."
                )
            yield from explainer.blocks(place, evidence)
        case MarkedText():
            caption = (
                Piece(f"LambdaG, before calibration, is {signed(evidence.lambda_g)}. Tokens speak "),
                *(Piece("for", ("for",)), Piece(" or "), Piece("against", ("against",))),
                Piece(" the author, the bold ones by a factor of 10 or more."),
            )
            yield Quotation(caption, weighted_tokens(evidence))
        case Curve(_, known, questioned):
            rows = [("the known texts", ", ".join(known)), ("this text", ", ".join(questioned))]
            yield Table("The first words removed, which most tell the two apart.", ("Commoner in", "Words"), rows)
        case ProfileFit(comparisons, _, shifts):
            judged = (
                (name, number(distance), number(threshold), "accepted" if is_accepted else "rejected")
                for name, distance, threshold, is_accepted in comparisons
            )
            header = ("Configuration", "Distance", "Threshold for this length", "Outcome")
            yield Table("Its distance from the author's profile.", header, judged)
            moved = (
                (f"[{name.replace(' ', '␣')}]" if kind == "characters" else f"“{name}”", kind, number(was), number(now))
                for kind, found in shifts.items()
                for name, was, now in found[:_SHIFTS]
            )
            header = ("Feature", "Kind", "Rank in the profile", "Rank in this text")
            yield Table("What moved most in frequency rank (1 is the commonest; ␣ is a space).", header, moved)


def unmasking_curves(result: Verification) -> Iterator[Block]:
    lines = [
        Line(f"{at}. {one.id}", range(len(one.evidence.accuracies)), one.evidence.accuracies)
        for at, one in enumerate(result.results[:MOST_CURVES], 1)
        if isinstance(one.evidence, Curve)
    ]
    if lines:
        first = f" These are the first {MOST_CURVES} texts." * (len(result) > MOST_CURVES)
        ends = (f"{name} from {share(y[0])} to {share(y[-1])}" for name, _, y, _ in lines)
        yield Chart(
            "unmasking",
            "How well a classifier tells a text from the author's as the most telling words are removed. A curve that "
            f"falls fast suggests one author.{first}",
            f"Unmasking curves: {'; '.join(ends)}.",
            curves(
                lines,
                xlabel="rounds of removal",
                ylabel="accuracy",
                ylim=(min(0.48, *(min(one.y) for one in lines)), SHARES[1]),
            ),
        )


def is_range_alone(result: Verification) -> bool:
    return any(spread.name == OWN_RANGE for spread in result.spreads)


def spreads(result: Verification) -> Iterator[Block]:
    rows = {one.name: (one.genuine, _distances(result, at), one.others) for at, one in enumerate(result.spreads)}
    if rows:
        first = f" The first {MOST_ROWS} questioned texts are shown." * (len(result) > MOST_ROWS)
        described = (
            f"{name}: {sum(one > 1 for one in asked):,} of {len(asked):,} questioned texts are beyond the threshold, "
            f"and the author's own reach {decimal(max(own, default=None), 2)} of it"
            for name, (own, asked, _) in rows.items()
        )
        caption = f"Questioned texts among the author's own held-out ones. Past the threshold is unlike them.{first}"
        yield Chart("distances", caption, f"Distances. {'; '.join(described)}.", distances(rows))


def _distances(result: Verification, place: int) -> list[float]:
    findings = result.results[:MOST_ROWS]
    if is_range_alone(result):
        return [1 - one.score for one in findings if one.score is not None]
    fixed, by_length = result.configurations[place].threshold, result.provenance.settings["by_length"]
    found = (one.evidence.comparisons[place] for one in findings if isinstance(one.evidence, ProfileFit))
    return [one.distance / max(one.threshold_for_length if by_length else fixed, 1e-9) for one in found]


def profile_tables(result: Verification) -> Iterator[Block]:
    rows = result.configurations
    yield Table(
        "Texts accepted, with one threshold for all lengths / allowing for length.",
        ("Measure", "Profile from", "Threshold from", "Genuine", "Questioned", "Others'"),
        (
            (one.measure, one.profile_from, one.threshold_from, *map(_shares, one.fixed, one.by_length, strict=True))
            for one in rows
        ),
    )
    yield Table(
        "How stable the one threshold is.",
        ("Configuration", "Threshold", "95% bootstrap interval", "Accepted in each fold"),
        (
            (
                one.name,
                number(one.threshold),
                " to ".join(map(number, one.threshold_interval)),
                ", ".join(map(share, one.fold_acceptance)) or MISSING,
            )
            for one in rows
        ),
    )
    yield Table(
        "Each period against a profile and threshold from the others.",
        ("Configuration", "Period", "Texts", "Mean distance", "Accepted"),
        (
            (one.name, name, f"{texts:,}", number(distance), share(accepted))
            for one in rows
            for name, texts, distance, accepted in one.periods
        ),
        sum(len(one.periods) for one in rows),
    )


def _shares(*shares: float | None) -> str:
    return " / ".join(share(one) for one in shares if one is not None) or MISSING
