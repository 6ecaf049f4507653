"""Joins a table that describes the texts to them, by file name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from auctor.corpus import formats, tables
from auctor.corpus.drafts import Draft, Drafts
from auctor.corpus.faults import FormatError, blaming
from auctor.corpus.files import File, split_suffix
from auctor.corpus.options import Options
from auctor.corpus.tables.columns import Columns
from auctor.corpus.tables.nested import rows_of
from auctor.corpus.values import folded, name_of, plain
from auctor.errors import AuctorError

_FILE_COLUMNS = ("file", "filename", "file name", "path", "filepath", "file path", "id")


class MetadataColumns(Columns):
    """The place of the text column is taken by the one that names a file."""

    describes_files = True

    def main_names(self) -> Sequence[str]:
        return _FILE_COLUMNS

    def missing_main(self, found: str) -> FormatError:
        return FormatError(f"a metadata table needs a column called file, filename, path or id; found {found}")


def find_metadata(files: Sequence[File]) -> File | None:
    """The table called metadata in a corpus's root."""
    in_root = (file for file in files if len(file.parts) == 1 and file.suffix in tables.READERS)
    return next((file for file in in_root if folded(file.stem) == "metadata"), None)


def _path_and_suffix(name: str) -> tuple[list[str], str]:
    *folders, last = [part.strip() for part in re.split(r"[/\\]", name.casefold()) if part != "."] or [""]
    stem, suffix = split_suffix(last)
    return ([*folders, stem], suffix) if suffix in formats.READERS else ([*folders, last], "")


def _stem(name: str) -> str:
    return _path_and_suffix(name)[0][-1]


@dataclass
class _Entry:
    number: int
    name: str
    row: Mapping[Any, Any]
    taken_by: str | None = None

    def likeness(self, document_id: str) -> int:
        """How many trailing parts of the two paths agree, or 0 if any differs. Either may lack folders or suffix."""
        (mine, my_suffix), (theirs, their_suffix) = _path_and_suffix(self.name), _path_and_suffix(document_id)
        shared = min(len(mine), len(theirs))
        if mine[-shared:] != theirs[-shared:] or (my_suffix and their_suffix and my_suffix != their_suffix):
            return 0
        return shared + (self.name == document_id)


class Metadata:
    def __init__(self, source: Any, options: Options) -> None:
        """`source` is a table file, or rows in any form that Python can give."""
        is_file = isinstance(source, File)
        self.label = source.label if is_file else "metadata"
        self._columns = MetadataColumns(options)
        self._by_stem: dict[str, list[_Entry]] = defaultdict(list)
        with blaming(self.label):
            table = list((tables.read_rows if is_file else rows_of)(source, self._columns))
            self._roles = self._columns.require(list(dict.fromkeys(name for _, row in table for name in row)))
        for number, row in table:
            if name := name_of(row.get(self._columns.roles(tuple(row)).text)):
                self._by_stem[_stem(name)].append(_Entry(number, name, row))

    def added_to(self, options: Options) -> Options:
        return replace(options, has_metadata=True, metadata_has_authors=self._roles.author is not None)

    def mentions_any(self, files: Sequence[File]) -> bool:
        return any(_stem(file.parts[-1]) in self._by_stem for file in files)

    def join(self, drafts: Drafts) -> Drafts:
        for draft in drafts:
            if isinstance(draft, Draft):
                if entry := _claim(self._by_stem.get(_stem(draft.id), []), draft, self.label):
                    _describe(draft, entry.row, self._columns)
                else:
                    yield f"{draft.source}: {self.label} has no row for it"
            yield draft
        for entry in sorted(chain(*self._by_stem.values()), key=lambda entry: entry.number):
            if entry.taken_by is None:
                yield f"{self.label}, row {entry.number}: no text called {entry.name} was read"


def _claim(candidates: list[_Entry], draft: Draft, label: str) -> _Entry | None:
    scores = [entry.likeness(draft.id) for entry in candidates]
    top = max(scores, default=0)
    if not top:
        return None
    best, *rivals = (entry for entry, score in zip(candidates, scores, strict=True) if score == top)
    for rival in rivals:
        if rival.row != best.row:
            raise AuctorError(f"{label}: rows {best.number} and {rival.number} both describe {draft.source}")
        rival.taken_by = draft.source
    if best.taken_by:
        raise AuctorError(
            f"{label}, row {best.number}: {best.name} may be {best.taken_by} or {draft.source}; write the whole path"
        )
    best.taken_by = draft.source
    return best


def _describe(draft: Draft, row: Mapping[Any, Any], columns: Columns) -> None:
    roles = columns.roles(tuple(row))
    author = name_of(row.get(roles.author))
    if author not in (None, draft.author):  # the path did not name the author, so it names no title either
        draft.author, draft.title = author, None
    draft.work = name_of(row.get(roles.work)) or draft.work
    draft.metadata.update((name, plain(row[key])) for key, name in roles.others)
