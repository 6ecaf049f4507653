"""Cells as people lay them out, with titles above the header and empty rows, to rows."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from auctor.corpus.faults import FormatError
from auctor.corpus.tables.columns import Columns, Rows

ROWS_ABOVE_HEADER = 50


def _filled(cells: Sequence[Any]) -> int:
    return sum(not isinstance(cell, str) or bool(cell.strip()) for cell in cells)


def find_header(top: Sequence[Sequence[Any]], columns: Columns) -> int | None:
    """The first row that names the most of the wanted columns, the text among them."""
    scores = {
        place: sum(role is not None for role in columns.roles(tuple(cells))[:4])
        for place, cells in enumerate(top)
        if columns.is_header(cells)
    }
    return max(scores, key=scores.__getitem__, default=None)


def rows_of_grid(grid: Iterable[Sequence[Any]], columns: Columns) -> Rows:
    lines = iter(grid)
    top = list(islice(lines, ROWS_ABOVE_HEADER + 1))
    if not any(map(_filled, top)):
        raise FormatError("it is empty")
    place = find_header(top, columns)
    if place is None:  # the widest row is the likeliest header to show in the refusal
        place = top.index(max(top, key=_filled))
    header = list(top[place])
    columns.require(header)
    while not _filled(header[-1:]):
        header.pop()
    has_one_column, empty_rows, width = _filled(header) == 1, [], len(top[place])
    for number, cells in enumerate(chain(top[place + 1 :], lines), place + 2):
        if not _filled(cells):
            if has_one_column:  # here an empty row is an empty text, unless it only ends the file
                empty_rows.append(number)
        elif len(cells) > width and _filled(cells[len(header) :]):
            raise FormatError(
                f"row {number} has {len(cells)} cells but the header has {width}; "
                "put double quotes around a text that holds the separator"
            )
        elif cells != top[place]:  # files joined end to end repeat their header
            yield from ((empty, dict.fromkeys(header)) for empty in empty_rows)
            empty_rows.clear()
            yield number, dict(zip_longest(header, cells[: len(header)]))
