"""CSV and TSV, streamed."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Any

from auctor.corpus import limits
from auctor.corpus.decoding import open_text, read_lines
from auctor.corpus.faults import FormatError
from auctor.corpus.files import File
from auctor.corpus.tables.columns import Columns, Rows
from auctor.corpus.tables.grid import ROWS_ABOVE_HEADER, find_header, rows_of_grid

_SEPARATORS = ",;\t|"


def read(file: File, columns: Columns) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    with file.open() as stream, open_text(stream, columns.options.encoding) as text:
        separators = "\t" + _SEPARATORS if file.suffix == ".tsv" else _SEPARATORS
        top = list(islice(read_lines(text), ROWS_ABOVE_HEADER + 1))
        separator = max(separators, key=lambda separator: _header_width(top, separator, columns))
        quoting = csv.QUOTE_NONE if separator == "\t" and not _is_well_quoted(text) else csv.QUOTE_MINIMAL
        yield from rows_of_grid(_cells(text, delimiter=separator, quoting=quoting), columns)


def _header_width(top: list[str], separator: str, columns: Columns) -> tuple[bool, int]:
    """Whether the separator brings a header to light, and how many cells that line then has."""
    grid = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in top]
    place = find_header(grid, columns)
    return place is not None, len(grid[place or 0]) if grid else 0


def _is_well_quoted(text: IO[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file; scripts do not, and then a quotation mark belongs to the text."""
    with suppress(FormatError):
        deque(_cells(text, delimiter="\t"), maxlen=0)
        return True
    return False


def _cells(text: IO[str], **dialect: Any) -> Iterator[list[str]]:
    reader = csv.reader(read_lines(text), strict=True, skipinitialspace=True, **dialect)
    start = 1
    try:
        for cells in reader:
            yield cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise FormatError(
            f"the row that starts on line {start} cannot be read ({error}); "
            'a quoted cell must end with a quotation mark, and one inside it is written ""'
        ) from error
