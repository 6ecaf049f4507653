"""`auctor verify`."""

from collections.abc import Iterator
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, describe_changes, emit
from auctor.cli.verify_evidence import describe_evidence, describe_profiles
from auctor.methods import DEFAULT_VERIFIER, VERIFIERS
from auctor.results.verification import ErrorRates, Finding, Verification
from auctor.wording import counted

_MOST_EXPLAINED = 10


@click.command(short_help="Did this one write it?")
@click.argument("known")
@click.argument("questioned")
@click.option("--author", metavar="NAME", help="The author in question. Not needed if KNOWN has only one.")
@click.option("--pool", is_flag=True, help="One writer wrote all the questioned texts: give one answer for them.")
@options.output_format
@click.option(
    "--method",
    metavar="NAME",
    default=DEFAULT_VERIFIER,
    help=f"{', '.join(VERIFIERS)}; settings follow as NAME:key=value,key=value. Default: {DEFAULT_VERIFIER}.",
)
@options.reference
@options.seed
@options.threads
@options.texts
def verify(output_format: str, **arguments: Any) -> None:
    """Tell whether one of the KNOWN authors wrote each QUESTIONED text, and how strong the evidence is.

    The other authors in KNOWN, and those in --reference, are the writers to compare with. KNOWN and QUESTIONED are
    each a file, a folder or a table.
    """
    from auctor.tasks.verify import verify

    result = verify(**arguments)
    emit(result, output_format, lambda: _table(result))


def _table(result: Verification) -> Iterator[str]:
    rows = [("text", "words", "verdict", "log10 LR", "95% interval", "meaning"), *map(_row, result)]
    has_ratios = any(finding.log10_lr is not None for finding in result)
    yield from columns(rows if has_ratios else [(*row[:3], row[-1]) for row in rows])
    explained = result.results[:_MOST_EXPLAINED]
    for finding in explained:
        if lines := [*[f"{finding.id}: {finding.note}"] * bool(finding.note), *describe_evidence(finding)]:
            yield from ("", *lines)
    yield from describe_profiles(result)
    yield ""
    if len(result) > _MOST_EXPLAINED:
        yield f"Evidence and error rates are shown for the first {_MOST_EXPLAINED} texts; --format json has them all."
    if rates := sorted({finding.error_rates for finding in explained if finding.error_rates}):
        yield "Verdicts on held-out known texts of similar length (the rest were undecided):"
        header = ("words", "own: same", "own: different", "others': same", "others': different", "measured on")
        yield from (f"  {line}" for line in columns([header, *map(_rates_row, rates)]))
    yield from _basis(result)


def _row(finding: Finding) -> tuple[str, ...]:
    ratio, interval = "", ""
    if finding.log10_lr is not None and finding.interval:
        ratio, interval = f"{finding.log10_lr:+.2f}", "{:+.2f} to {:+.2f}".format(*finding.interval)
    return finding.id, f"{finding.words:,}", finding.verdict, ratio, interval, finding.wording


def _rates_row(rates: ErrorRates) -> tuple[str, ...]:
    shares = (rates.true_same, rates.false_different, rates.false_same, rates.true_different)
    sources = f"{counted(rates.same_author_works, 'work')}, {counted(rates.writer_pairs, 'pair')} of writers"
    return f"{rates.words:,}", *(f"{share:.1%}" for share in shares), sources


def _basis(result: Verification) -> Iterator[str]:
    basis = result.basis
    others = f", beside {counted(basis.reference_writers, 'other writer')}" * bool(basis.reference_writers)
    yield (
        f"Learnt {result.author or 'the author'} from {counted(basis.words, 'word')} in "
        f"{counted(basis.works, 'work')}{others} (language: {basis.language})."
    )
    yield from describe_changes(basis.changes, result.changes)
