"""JSON, read whole, and JSON Lines, streamed. Programs save either under the other's name."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from auctor.corpus.decoding import decode, open_text, read_lines
from auctor.corpus.faults import FormatError
from auctor.corpus.files import File
from auctor.corpus.tables.buried import buried_records
from auctor.corpus.tables.columns import Columns, Rows
from auctor.corpus.tables.nested import as_row, rows_of

_DECODER = json.JSONDecoder(strict=False)


def read(file: File, columns: Columns) -> Rows:
    with file.open() as stream, open_text(stream, columns.options.encoding) as text:
        first_line = next(filter(str.strip, read_lines(text)), "")
        if file.suffix != ".json" and not first_line.lstrip().startswith("["):
            yield from _rows_of_lines(read_lines(text), columns)
            return
        try:
            yield from _rows_of_value(_DECODER.decode(decode(file.read(), columns.options.encoding)), columns)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise FormatError(f"line {error.lineno}, column {error.colno} is not JSON ({error.msg})") from error
            yield from _rows_of_lines(read_lines(text), columns)


def _rows_of_value(value: Any, columns: Columns) -> Rows:
    rows = []
    with suppress(FormatError):
        rows = list(rows_of(value, columns))
    texts = [row.get(columns.roles(tuple(row)).text) for _, row in rows]
    if any(texts) and not any(map(_holds_objects, texts)):
        return iter(rows)
    buried = buried_records(value, columns)
    return enumerate(buried, 1) if buried else rows_of(value, columns)


def _holds_objects(cell: Any) -> bool:
    return isinstance(cell, list) and any(isinstance(item, dict) for item in cell)


def _rows_of_lines(lines: Iterable[str], columns: Columns) -> Rows:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, as_row(_DECODER.decode(line), number, columns)
            except json.JSONDecodeError as error:
                raise FormatError(f"line {number} is not one whole JSON value ({error.msg})") from error
