"""Rows of any table to drafts."""

import html
import re
from collections.abc import Mapping
from itertools import chain, islice
from typing import Any

from auctor.corpus.decoding import decode
from auctor.corpus.drafts import Draft, Drafts
from auctor.corpus.faults import FormatError, blaming
from auctor.corpus.tables.columns import Columns, Rows
from auctor.corpus.values import name_of, plain

# Rows of JSON need not all have every key.
_ROWS_THAT_SHOW_THE_COLUMNS = 100
# What Reddit and Discord put in place of a closed account's name, or of a post.
_NOBODY, _NOTHING = ("[deleted]", "Deleted User"), ("[deleted]", "[removed]")
_PHPBB_POST = re.compile(r"<([rt])>(.*)</\1>", re.DOTALL)


def drafts_of_rows(rows: Rows, columns: Columns, label: str, id_prefix: str = "", first: int = 1) -> Drafts:
    """Rows without an id are numbered from `first`, after `id_prefix`."""
    with blaming(label):
        first_rows = list(islice(rows, _ROWS_THAT_SHOW_THE_COLUMNS))
        if not first_rows:
            raise FormatError("it is empty")
        table = columns.require(list(dict.fromkeys(name for _, row in first_rows for name in row)))
        default_author = columns.default_author if table.author is None else None
        ids_may_repeat = bool(id_prefix) or table.id is not None
    for count, (number, row) in enumerate(chain(first_rows, rows), first):
        source = f"{label}, row {number}"
        roles = columns.roles(tuple(row))
        text = row.get(roles.text)
        yield Draft(
            name_of(row.get(roles.id)) or (source if table.id is not None else f"{id_prefix}{count}"),
            _as_typed(text if type(text) is str else _text_of(text, source, columns.options.encoding)),
            source,
            _author_of(row.get(roles.author)) or default_author,
            # A row's id must not pass for the name of another row's work.
            name_of(row.get(roles.work)) or (None if table.work is None else source),
            metadata={name: plain(row[key]) for key, name in roles.others},
            id_may_repeat=ids_may_repeat,
        )


def _author_of(cell: Any) -> str | None:
    if type(cell) is not str and isinstance(cell, Mapping):  # a profile, most of which changes with time
        cell = cell.get("username") or cell.get("name") or cell.get("id")
    return None if (name := name_of(cell)) in _NOBODY else name


def _as_typed(text: str) -> str:
    """phpBB stores a post as XML, whose text is what the poster typed."""
    if stored := _PHPBB_POST.fullmatch(text):
        return html.unescape(re.sub(r"<[^<>]*>", "", stored[2]))
    return "" if text in _NOTHING else text


def _text_of(cell: Any, source: str, encoding: str | None) -> str:
    with blaming(source):
        value = decode(cell, encoding) if isinstance(cell, bytes) else plain(cell)
        if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
            return "\n\n".join(value)
        if isinstance(value, list | dict):
            raise FormatError("the text column holds a nested value, not text; choose another with --text-column")
        return "" if value is None else str(value)
