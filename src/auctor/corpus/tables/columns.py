"""Finds the text, author, work and id among a table's columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from auctor.corpus.faults import FormatError
from auctor.corpus.options import Options
from auctor.corpus.values import folded, name_of

Rows = Iterator[tuple[int, Mapping[Any, Any]]]
"""Each row with the number by which its owner would find it."""

_PANDAS_INDEX = re.compile(r"__index_level_\d+__|Unnamed: \d+")
_NAMES_SHOWN = 80  # a post on Reddit has about 70


class Roles(NamedTuple):
    """The key of the column in each role, or None."""

    text: Any
    author: Any
    work: Any
    id: Any
    others: list[tuple[Any, str]]
    """Key and tidy name of the remaining columns."""


def _comparable(name: Any) -> str:
    return re.sub(r"[_-]", " ", folded(name))


def _find(keys: Sequence[Any], wanted: Sequence[str | None]) -> Any:
    for name in filter(None, wanted):
        if name in keys:
            return name
        for key in keys:
            if _comparable(key) == _comparable(name):
                return key
    return None


class Columns:
    describes_files = False
    """The rows are about texts that lie elsewhere."""

    def __init__(self, options: Options, default_author: str | None = None) -> None:
        self.options = options
        self.default_author = default_author
        self.roles = lru_cache(maxsize=256)(self._roles)

    def main_names(self) -> Sequence[str]:
        """What the column that a header must have may be called."""
        return self._names(self.options.text_column, "text")

    def missing_main(self, found: str) -> FormatError:
        return FormatError(f"no column called {self.main_names()[0]!r} (found {found}); name one with --text-column")

    def _names(self, given: str | None, usual: str) -> list[str]:
        """Options given for the known texts need not fit the questioned ones, which may use the usual names."""
        return [usual] if given is None else [given] if self.options.need_authors else [given, usual]

    def _roles(self, keys: Sequence[Any]) -> Roles:
        text = _find(keys, self.main_names())
        author = _find(keys, self._names(self.options.author_column, "author"))
        work = _find(keys, self._names(self.options.work_column, "work"))
        row_id = _find(keys, [self.options.id_column, "id"])
        rest = ((key, name_of(key)) for key in keys if key not in (text, author, work, row_id))
        return Roles(
            text, author, work, row_id, [(k, name) for k, name in rest if name and not _PANDAS_INDEX.match(name)]
        )

    def is_header(self, cells: Sequence[Any]) -> bool:
        return _find(cells, self.main_names()) is not None

    def require(self, keys: Sequence[Any]) -> Roles:
        """The roles, once it is clear that no needed column is missing or there twice."""
        roles, options = self._roles(keys), self.options
        names = [name[:30] for name in map(name_of, keys) if name]
        found = ", ".join(names[:_NAMES_SHOWN]) + ", ..." * (len(names) > _NAMES_SHOWN) or "none"
        if roles.text is None:
            raise self.missing_main(found)
        for key in roles[:3]:
            if key is not None and list(keys).count(key) > 1:
                raise FormatError(f"two columns are called {key!r}; rename one")
        # Row numbers in place of a mistyped column would pass for its ids.
        if options.id_column and roles.id is None and roles.others and not self.describes_files:
            raise FormatError(f"no column called {options.id_column!r} (found {found}); check --id-column")
        if options.need_authors and not options.has_metadata:
            if roles.author is None and (options.author_column or not self.default_author):
                wanted = options.author_column or "author"
                raise FormatError(f"no column called {wanted!r} (found {found}); name one with --author-column")
            if roles.work is None and options.work_column:
                raise FormatError(f"no column called {options.work_column!r} (found {found}); check --work-column")
        return roles
