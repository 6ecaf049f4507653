"""Lists, dicts and data frames, from Python or from JSON, to rows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from auctor.corpus.faults import FormatError
from auctor.corpus.tables.columns import Columns, Rows
from auctor.corpus.values import name_of, plain

Row = Mapping[Any, Any]


def rows_of(value: Any, columns: Columns) -> Rows:
    if hasattr(value, "to_pylist"):  # Arrow
        value = value.to_pylist()
    elif hasattr(value, "iter_rows"):  # Polars
        value = value.iter_rows(named=True)
    elif hasattr(value, "itertuples"):
        value = _frame_rows(value, columns)
    if isinstance(value, Mapping):
        value = _mapping_rows(value, columns)
    elif not _is_many(value):
        raise FormatError("expected a list of texts or of objects with a text")
    for number, item in enumerate(value, 1):
        yield number, as_row(item, number, columns)


def as_row(item: Any, number: int, columns: Columns) -> Row:
    if isinstance(item, Mapping):
        return item
    if isinstance(item, str | bytes) or plain(item) is None:
        return {columns.main_names()[0]: item}
    raise FormatError(f"row {number} is of type {type(item).__name__}; expected a text, or named fields with a text")


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _frame_rows(frame: Any, columns: Columns) -> Iterator[Row]:
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named_levels) if named_levels else frame
    names = list(frame.columns)
    columns.require(names)
    return (dict(zip(names, cells, strict=True)) for cells in frame.itertuples(index=False, name=None))


def _mapping_rows(mapping: Row, columns: Columns) -> Iterable[Any]:
    main = columns.roles(tuple(mapping)).text
    if main is not None:
        return _transposed(mapping) if _is_many(mapping[main]) else [mapping]
    grid = mapping.get("data", mapping.get("rows"))  # pandas' "split", or Discourse's Data Explorer
    if isinstance(mapping.get("columns"), list) and isinstance(grid, list):
        return (dict(zip(mapping["columns"], cells, strict=True)) for cells in grid)
    lists = [value for value in mapping.values() if isinstance(value, list)]
    if len(lists) == 1 and lists[0] and isinstance(lists[0][0], Mapping):  # {"version": 1, "data": [...]}
        return lists[0]
    return (row for key, value in mapping.items() for row in _keyed_rows(key, value, columns))


def _transposed(table: Row) -> Iterator[Row]:
    """A dict of columns, each a list or, as pandas writes JSON, a dict by row."""
    cells = {
        name: dict(column) if isinstance(column, Mapping) else dict(enumerate(column))
        for name, column in table.items()
        if _is_many(column)
    }
    if len(set(map(len, cells.values()))) > 1:
        raise FormatError("its columns differ in length")
    for key in next(iter(cells.values())):
        yield {name: cells[name].get(key) if name in cells else table[name] for name in table}


def _keyed_rows(key: Any, value: Any, columns: Columns) -> Iterator[Row]:
    """The key is the author of its texts, or the id of one text that needs no author or names its own."""
    author_column = columns.options.author_column or "author"
    if columns.describes_files:
        yield {"file": key, **value} if isinstance(value, Mapping) else {"file": key, author_column: value}
    elif isinstance(value, Mapping) and not columns.is_header(list(value)):
        for title, text in value.items():
            yield {"id": f"{name_of(key)}/{name_of(title)}", author_column: key, columns.main_names()[0]: text}
    elif _is_many(value) and not isinstance(value, Mapping):
        for number, item in enumerate(list(value) or [None], 1):
            yield {author_column: key, **as_row(item, number, columns)}
    else:
        row = as_row(value, 1, columns)
        is_id = not columns.options.need_authors or columns.roles(tuple(row)).author is not None
        yield {"id" if is_id else author_column: key, **row}
