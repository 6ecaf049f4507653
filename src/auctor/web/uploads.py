"""What one drop of files becomes: a private folder, and the texts read from it."""

import os
import re
import shutil
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Annotated, Any

from auctor import progress
from auctor.corpus import Corpus, Document, read_partitions
from auctor.corpus.limits import FOLDER_DEPTH
from auctor.corpus.reading import with_authors_in_names
from auctor.errors import AuctorError
from auctor.web.options import Name, Strict, one_of, option
from auctor.web.previews import Column, preview_columns
from auctor.web.texts import Role, Text, by_author

_ENCODINGS = (
    *("windows-1250", "windows-1251", "windows-1252", "windows-1253", "windows-1254", "windows-1257"),
    *("iso-8859-2", "iso-8859-5", "iso-8859-16", "cp852", "cp866", "koi8-r", "koi8-u", "gb18030", "big5", "shift_jis"),
)
_UNFIT_IN_NAMES = r'[\x00-\x1f<>:"|?*]' if os.name == "nt" else r"[\x00-\x1f]"
_TEXT_OVERHEAD = 100
_ONE_READER = threading.Lock()  # the PDF library must not be entered from two threads


class Reading(Strict):
    text_column: Annotated[Name | None, option("Column of texts")] = None
    author_column: Annotated[Name | None, option("Column of authors")] = None
    work_column: Annotated[Name | None, option("Column of books or threads")] = None
    id_column: Annotated[Name | None, option("Column of ids")] = None
    author: Annotated[Name | None, option("All by one author", "Give a name only if one person wrote all of it.")] = (
        None
    )
    encoding: Annotated[
        Annotated[str, one_of(_ENCODINGS)] | None, option("Encoding", "Choose one if accented letters look wrong.")
    ] = None


@dataclass(frozen=True)
class Upload:
    number: int
    name: str
    role: Role
    folder: Path
    size: int
    """In bytes on disk, or in characters held if that is more."""
    reading: Reading = field(default_factory=Reading)
    texts: tuple[Text, ...] = ()
    columns: tuple[Column, ...] = ()
    warnings: tuple[str, ...] = ()
    error: str | None = None


def store(files: Sequence[tuple[str, IO[bytes]]], folder: Path) -> int:
    """Write each file at its relative path below a new `folder`. Returns the bytes written."""
    folder.mkdir(0o700)
    size = 0
    for name, content in progress.track(files, "Saving"):
        parts = [re.sub(_UNFIT_IN_NAMES, "_", part) for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        path = folder.joinpath(*parts)
        try:
            if not 0 < len(parts) <= FOLDER_DEPTH or ".." in parts or not path.resolve().is_relative_to(folder):
                raise AuctorError(f"{name[:100]!r} is not a file name that can be kept; rename it")
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with open(path, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as target:
                shutil.copyfileobj(content, target)
                size += target.tell()
        except FileExistsError:
            raise AuctorError(f"two of the files are called {name!r}; add them one after the other") from None
        except OSError as fault:
            raise AuctorError(f"{name[:100]!r} cannot be kept ({fault.strerror})") from fault
    return size


def read(upload: Upload, reading: Reading, room: int) -> Upload:
    """The upload with its texts, or as it was and with the cause if they cannot be read or exceed `room`."""
    first, *others = upload.folder.iterdir()
    # One folder or zip is a corpus, unless it is said to be one author's. Several are each an author's.
    root = upload.folder if others or (reading.author and (first.is_dir() or first.suffix.lower() == ".zip")) else first
    with _ONE_READER:
        upload = replace(upload, columns=preview_columns(root, reading.encoding))
        try:
            documents, warnings = _documents(root, reading.model_dump(exclude={"author"}), room)
        except AuctorError as fault:
            return replace(upload, error=str(fault))
    if reading.author:
        documents = [by_author(document, reading.author) for document in documents]
    texts = tuple(Text(f"{upload.number}.{place}", upload.role, one) for place, one in enumerate(documents))
    size = max(upload.size, _size(documents))
    return replace(upload, reading=reading, texts=texts, warnings=tuple(warnings), size=size, error=None)


def _documents(root: Path, options: dict[str, Any], room: int) -> tuple[list[Document], list[str]]:
    documents, warnings = list[Document](), list[str]()
    for partition in read_partitions(root, need_authors=False, **options):
        if (room := room - _size(partition)) < 0:
            raise AuctorError(
                "unpacked, that is more text than the limit allows; start auctor with a larger --max-upload"
            )
        documents += partition.documents
        warnings += partition.warnings
    return list(with_authors_in_names(Corpus(tuple(documents)), root, **options)), warnings


def _size(documents: Iterable[Document]) -> int:
    return sum(len(document.text) + _TEXT_OVERHEAD for document in documents)
