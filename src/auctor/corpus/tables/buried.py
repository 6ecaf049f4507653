"""Finds the posts that a site's JSON buries in wrappers or in one another."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from auctor.corpus.faults import FormatError
from auctor.corpus.tables.columns import Columns

Record = dict[str, Any]

_TOP = ""


def buried_records(value: Any, columns: Columns) -> list[Record]:
    """Objects under keys of one name are of one kind. The posts are the kind with the named column, or most words."""
    kinds: dict[str, list[Record]] = defaultdict(list)
    for key, record in _objects(value, _TOP):
        kinds[key].append(record)

    with_text = {key: [one for one in kind if columns.is_header(list(one))] for key, kind in kinds.items()}

    def likeness(key: str) -> tuple[bool, int]:
        spaces = sum(cell.count(" ") for record in kinds[key] for cell in record.values() if isinstance(cell, str))
        return bool(columns.options.text_column and with_text[key]), spaces

    best = max(kinds, key=likeness, default=_TOP)
    if best == _TOP:
        return []
    if with_text[best] and (rival := next((key for key in kinds if key not in (best, _TOP) and with_text[key]), None)):
        raise FormatError(f"both {best!r} and {rival!r} hold texts; keep one, or save them apart")
    return with_text[best] or kinds[best]


def _objects(value: Any, key: str) -> Iterator[tuple[str, Record]]:
    if isinstance(value, dict):
        yield key, value
        for name, item in value.items():
            yield from _objects(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _objects(item, key)
