"""Prints a result as a table, JSON or CSV. What came from a user's texts stays text in each."""

import json
import shutil
import sys
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

import click

from auctor.cli import reporting
from auctor.results.attribution import Evidence
from auctor.results.decision import Reason
from auctor.results.spreadsheet import printable, write_csv
from auctor.wording import counted

_MOST_WARNINGS = 20


class Result(Protocol):
    @property
    def warnings(self) -> Sequence[str]: ...

    def to_dict(self) -> dict[str, Any]: ...

    def to_rows(self) -> list[dict[str, Any]]: ...


def emit(
    result: Result, output_format: str, table: Callable[[], Iterable[str]], rows: Callable[[], Any] | None = None
) -> None:
    """`table` gives the lines for people, and `rows` the CSV's, if they are not the result's usual ones."""
    warn(result.warnings)
    try:
        if output_format == "json":
            print(json.dumps(result.to_dict(), ensure_ascii=False, allow_nan=False))
        elif output_format == "csv":
            write_csv((rows or result.to_rows)(), sys.stdout)
        else:
            sys.stdout.writelines(f"{printable(line)}\n" for line in table())
        sys.stdout.flush()
    finally:  # also when the reader of a pipe has left
        reporting.write_requested(result)


def warn(warnings: Sequence[str]) -> None:
    """The work is over, so this also stops the progress meter."""
    click.get_current_context().obj.stop()
    for warning in warnings[:_MOST_WARNINGS]:
        click.echo(f"warning: {printable(warning)}", err=True)
    if (hidden := len(warnings) - _MOST_WARNINGS) > 0:
        click.echo(f"warning: and {hidden:,} more, which --format json lists", err=True)


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The rows, the first being the header, with their cells lined up."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (character for character in text if unicodedata.category(character) not in ("Mn", "Me"))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in shown)


def wrapped(lines: Iterable[str], indent: str = "  ") -> Iterator[str]:
    width = min(shutil.get_terminal_size().columns, 110)
    wrapper = textwrap.TextWrapper(width, indent, indent + "  ", break_on_hyphens=False, break_long_words=False)
    for line in lines:
        yield from wrapper.wrap(line)


def describe_changes(*changes: Mapping[str, int]) -> Iterator[str]:
    if changed := sum(map(Counter, changes), Counter[str]()):
        listed = (f"{name} ({counted(count, 'text')})" for name, count in sorted(changed.items()))
        yield from wrapped([f"Folded or removed: {'; '.join(listed)}."], "")


def describe_remedies(reasons: Iterable[Reason]) -> Iterator[str]:
    if remedies := dict.fromkeys(reason.remedy for reason in reasons):
        yield "  What would settle it:"
        yield from wrapped((f"- {remedy}" for remedy in remedies), "  ")


def describe_reasons(name: str, evidence: Evidence) -> Iterator[str]:
    if evidence.features or evidence.passages:
        yield f"{name}: what puts {evidence.favours} above {evidence.over}"
        yield from wrapped(
            [", ".join(map(str, evidence.features)), *(f"… {one.text} …" for one in evidence.passages[:1])]
        )
