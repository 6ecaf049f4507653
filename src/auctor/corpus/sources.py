"""Sends each kind of source to its reader."""

import os
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from auctor.corpus.drafts import Drafts
from auctor.corpus.faults import UnreadableError
from auctor.corpus.files import File, Listing, file_at
from auctor.corpus.folders import read_file, read_files
from auctor.corpus.metadata import Metadata, find_metadata
from auctor.corpus.objects import read_object
from auctor.corpus.options import Options
from auctor.corpus.values import name_of
from auctor.errors import AuctorError


def name_of_source(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return name_of(os.path.basename(os.path.abspath(source))) or "corpus"  # noqa: PTH100, PTH119
    return "data frame" if hasattr(source, "columns") else type(source).__name__


def read_drafts(source: Any, metadata: Any, options: Options) -> Drafts:
    metadata_path = _existing(metadata) if isinstance(metadata, str | os.PathLike) else None
    table = None if metadata is None else Metadata(file_at(metadata_path) if metadata_path else metadata, options)
    options = table.added_to(options) if table else options
    with ExitStack() as resources:
        if isinstance(source, str | os.PathLike):
            path = _existing(source, "; to pass a text itself from Python, put it in a list")
            listing = Listing(resources)
            listing.add(path)
            yield from listing.warnings
            if path.is_dir() or path.suffix.lower() == ".zip":
                files = [file for file in listing.files if not _is_at(file, path, metadata_path)]
                table = table or (yield from _own_metadata(files, options))
                drafts = read_files(files, table.added_to(options) if table else options)
            else:
                drafts = read_file(listing.files[0], options)
        else:
            drafts = read_object(source, name_of_source(source), options, resources)
        yield from table.join(drafts) if table else drafts


def _is_at(file: File, root: Path, path: Path | None) -> bool:
    return path is not None and file.parts[-1] == path.name and root.joinpath(*file.parts).resolve() == path.resolve()


def _own_metadata(files: list[File], options: Options) -> Generator[str, None, Metadata | None]:
    """A file called metadata may just as well describe the corpus as a whole, so it need not fit."""
    if (file := find_metadata(files)) is None:
        return None
    try:
        table = Metadata(file, options)
    except UnreadableError as error:
        yield f"skipped {error}"
        return None
    if table.mentions_any(files):
        return table
    yield f"skipped {file.label}: it names none of the files"
    return None


def _existing(name: str | os.PathLike[str], hint: str = "") -> Path:
    path = os.path.expanduser(name)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110 (pathlib takes "" as ".")
        shown = path if len(path) < 200 else path[:60] + "..."
        raise AuctorError(f"{name_of(shown) or repr(shown)}: no such file or folder{hint}")
    return Path(path)
