"""Writes rows as CSV in which what came from a user's texts stays text."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import IO, Any

_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def printable(line: str) -> str:
    """Without the control characters by which a text could steer a terminal."""
    if line.isprintable():
        return line
    return re.sub(_CONTROLS, lambda control: " " if control[0].isspace() else "\ufffd", line)


def write_csv(rows: Sequence[Mapping[str, Any]], stream: IO[str]) -> None:
    if rows:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(as_text, rows[0]))
        writer.writerows(map(as_text, row.values()) for row in rows)


def as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; a leading apostrophe makes it text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
