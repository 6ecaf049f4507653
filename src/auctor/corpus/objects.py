"""Reads lists, dicts and data frames."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from auctor.corpus import formats, tables
from auctor.corpus.documents import Document
from auctor.corpus.drafts import Draft, Drafts
from auctor.corpus.files import Listing, split_suffix
from auctor.corpus.folders import read_files
from auctor.corpus.options import Options
from auctor.corpus.rows import drafts_of_rows
from auctor.corpus.tables.columns import Columns
from auctor.corpus.tables.nested import rows_of
from auctor.corpus.values import name_of
from auctor.errors import AuctorError

_LONGEST_FILE_NAME = 255


def read_object(source: Any, label: str, options: Options, resources: ExitStack) -> Drafts:
    if isinstance(source, bytes) or not (isinstance(source, Iterable) or hasattr(source, "to_pylist")):
        raise AuctorError(f"a corpus is a path, a list, a dict or a data frame, not {type(source).__name__}")
    if isinstance(source, set | frozenset):
        source = sorted(source, key=str)
    if isinstance(source, Mapping):
        paths = {key: _paths_in([value] if isinstance(value, os.PathLike) else value) for key, value in source.items()}
        if any(paths.values()):
            for key, value in source.items():
                yield from _read_named(key, paths[key] or {key: value}, label, options, resources)
            return
    elif not hasattr(source, "columns"):
        source = list(source)
        if listed := _paths_in(source):
            yield from _read_paths(listed, options, resources)
            return
        if source and all(isinstance(item, Document) for item in source):
            yield from (Draft(d.id, d.text, d.source, d.author, d.work, metadata=dict(d.metadata)) for d in source)
            return
    columns = Columns(options)
    for draft in drafts_of_rows(rows_of(source, columns), columns, label):
        if isinstance(draft, Draft) and _looks_like_a_path(draft.text):
            yield f"{draft.source}: {draft.text!r} is taken as a text; to read a file, pass a pathlib.Path"
        yield draft


def _looks_like_a_path(text: str) -> bool:
    suffix = split_suffix(text)[1] if len(text) <= _LONGEST_FILE_NAME else ""
    return bool(suffix) and (suffix in formats.READERS or suffix in tables.READERS)


def _paths_in(items: Any) -> list[Path]:
    if not isinstance(items, list | tuple):
        return []
    paths = [Path(item) for item in items if isinstance(item, os.PathLike)]
    if 0 < len(paths) < len(items):
        raise AuctorError("a list holds either paths or texts, not both")
    return paths


def _read_paths(paths: list[Path], options: Options, resources: ExitStack) -> Drafts:
    """The paths are laid out as they lie below their nearest common folder."""
    absolute = [Path(os.path.normpath(path.expanduser().absolute())) for path in paths]
    root = os.path.commonpath([path.parent for path in absolute])
    listing = Listing(resources)
    for path in absolute:
        if not path.exists():
            raise AuctorError(f"{path}: no such file or folder")
        listing.add(path, path.relative_to(root).parts)
    yield from listing.warnings
    yield from read_files(listing.files, options)


def _read_named(key: Any, value: Any, label: str, options: Options, resources: ExitStack) -> Drafts:
    """One entry of a dict that has paths among its values."""
    name = name_of(key)
    is_paths = isinstance(value, list)
    for draft in read_object(value, label, replace(options, need_authors=not is_paths), resources):
        if isinstance(draft, Draft):
            if draft.title and "/" not in draft.id:  # the key is the author, so the whole name is the title
                draft.title = split_suffix(draft.id)[0]
            draft.id, draft.id_may_repeat = f"{name}/{draft.id.removeprefix(f'{name}/')}", True
            draft.author = name if options.need_authors else None
        yield draft
