"""A table's columns, for the user to choose from."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from auctor.corpus import tables
from auctor.corpus.files import Listing
from auctor.corpus.metadata import find_metadata
from auctor.corpus.options import Options
from auctor.corpus.tables.columns import Columns, Roles
from auctor.corpus.values import name_of
from auctor.errors import AuctorError

_ROWS, _MOST_COLUMNS, _EXAMPLE_LENGTH = 20, 200, 60


class Column(NamedTuple):
    name: str
    example: str
    length: int
    """Of its first cells together. The longest column probably holds the texts."""


class _AnyColumns(Columns):
    def require(self, keys: Sequence[Any]) -> Roles:
        return self.roles(tuple(keys))


def preview_columns(root: Path, encoding: str | None) -> tuple[Column, ...]:
    """Of the first table at or below `root`; none if there is no table that can be read."""
    try:
        with ExitStack() as resources:
            listing = Listing(resources)
            listing.add(root)
            metadata = find_metadata(listing.files) if len(listing.files) > 1 else None
            file = next((one for one in listing.files if one.suffix in tables.READERS and one is not metadata), None)
            if file is None:
                return ()
            rows = [row for _, row in islice(tables.read_rows(file, _AnyColumns(Options(encoding=encoding))), _ROWS)]
    except AuctorError:
        return ()
    columns = []
    for key in islice(dict.fromkeys(key for row in rows for key in row), _MOST_COLUMNS):
        if name := name_of(key):
            cells = [cell for row in rows if (cell := name_of(row.get(key)))]
            columns.append(Column(name, "".join(cells[:1])[:_EXAMPLE_LENGTH], sum(map(len, cells))))
    return tuple(columns)
