"""`auctor check`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, describe_changes, emit, wrapped
from auctor.results.check import Check, Finding
from auctor.wording import counted, first_few

_MOST_AUTHORS, _MOST_FINDINGS, _MOST_FILES = 40, 5, 5


@click.command(short_help="Is my corpus fit for this?")
@click.argument("corpus")
@click.argument("questioned", required=False)
@options.output_format
@options.threads
@options.texts
def check(output_format: str, **arguments: Any) -> None:
    """Count each author's texts in CORPUS, and find what would make a result worthless.

    With QUESTIONED, also compare those texts with the known ones. The exit status is 0 whenever the check ran,
    whatever it found.
    """
    from auctor.tasks.check import check

    result = check(**arguments)
    emit(result, output_format, lambda: _table(result))


def _table(result: Check) -> Iterator[str]:
    rows = [(author, *(f"{count:,}" for count in counts)) for author, *counts in result.authors[:_MOST_AUTHORS]]
    yield from columns([("author", "texts", "works", "words"), *rows])
    if (hidden := len(result.authors) - _MOST_AUTHORS) > 0:
        yield f"and {hidden:,} more, which --format json lists"
    texts, words = sum(one.texts for one in result.authors), sum(one.words for one in result.authors)
    asked = f", and {counted(result.questioned_texts, 'questioned text')}" * bool(result.questioned_texts)
    yield ""
    yield f"{counted(words, 'word')} in {counted(texts, 'known text')}{asked} (language: {result.language})."
    yield from describe_changes(result.changes)
    for (kind, remedy), alike in groupby(result.findings, lambda finding: (finding.kind, finding.remedy)):
        findings = list(alike)
        yield from ("", kind.capitalize())
        for finding in findings[:_MOST_FINDINGS]:
            yield from wrapped([f"{finding.message}: {_files(finding)}"])
        if (hidden := len(findings) - _MOST_FINDINGS) > 0:
            yield f"  and {hidden:,} more like these"
        yield from wrapped([f"Remedy: {remedy}."])
    yield ""
    count = len(result.findings)
    yield f"{counted(count, 'finding')}; --format json or csv names every text." if count else "Nothing found."


def _files(finding: Finding) -> str:
    names = [*(f"{name} (questioned)" for name in finding.questioned), *finding.files]
    return first_few(names, _MOST_FILES)
