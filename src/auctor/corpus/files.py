"""Lists the files of a folder or a zip, in an order that does not depend on the file system."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from auctor.corpus import limits
from auctor.corpus.decoding import detect_encoding
from auctor.corpus.faults import FormatError, UnreadableError, blaming
from auctor.corpus.values import name_of
from auctor.paths import exists

_SYSTEM_FILE = re.compile(r"\..*|~\$.*|.*~|__macosx|__pycache__|thumbs\.db|desktop\.ini|icon\r|_success", re.IGNORECASE)
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}$|\.7z$", re.IGNORECASE)
_ZIP_ENCRYPTED, _ZIP_UTF8_NAME = 0x1, 0x800


def split_suffix(name: str) -> tuple[str, str]:
    """Stem and lower-case suffix. The points in 'Mr. Smith' and '1.2' start no suffix."""
    found = _SUFFIX.search(name)
    return (name[: found.start()].strip(), found[0].lower()) if found else (name, "")


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    """The path below the corpus's root. A zip counts as a folder."""
    label: str
    """The path as a message names it."""
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    """None inside a zip."""
    rows: range | None = None
    """Of a Parquet file, read only these, counted from 0."""

    @cached_property
    def stem(self) -> str:
        return split_suffix(self.parts[-1])[0]

    @cached_property
    def suffix(self) -> str:
        return split_suffix(self.parts[-1])[1]

    def read(self) -> bytes:
        limits.check_size(self.size, limits.FILE_BYTES)
        with self.open() as stream:
            return stream.read()


def file_at(path: Path, parts: tuple[str, ...] = ()) -> File:
    parts = parts or (path.name,)
    with blaming(_label(parts)):
        if path.is_file():
            return File(_tidy(parts), _label(parts), path.stat().st_size, lambda: path.open("rb"), path)
        raise FormatError("it is not a regular file" if exists(path) else "it is a link that leads nowhere")


def _tidy(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name_of(part) or "_" for part in parts)


def _label(parts: tuple[str, ...]) -> str:
    return "/".join(_tidy(parts))


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Chapter 2 comes before chapter 10."""
    pieces = re.split(r"([0-9]{1,18})", split_suffix(name_of(name) or "")[0])
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


class Listing:
    """Gathers files. Zips stay open until `resources` is closed."""

    def __init__(self, resources: ExitStack) -> None:
        self.files: list[File] = []
        self.warnings: list[str] = []
        self._resources = resources
        self._visited: set[Path] = set()
        self._unpacked_bytes = 0

    def add(self, path: Path, parts: tuple[str, ...] = ()) -> None:
        """Add a file, or all that a folder or zip holds. Without `parts`, the path is the corpus's root."""
        try:
            with blaming(_label(parts or (path.name,))):
                limits.check_count(len(parts), limits.FOLDER_DEPTH, "levels of folders")
                if path.is_dir():
                    self._add_folder(path, parts)
                else:
                    self._add_file(file_at(path, parts), zip_depth=0, is_root=not parts)
        except UnreadableError as error:
            if not parts:
                raise
            self.warnings.append(f"skipped {error}")

    def _add_folder(self, path: Path, parts: tuple[str, ...]) -> None:
        real = path.resolve()
        if real in self._visited or (path.is_symlink() and any(seen.is_relative_to(real) for seen in self._visited)):
            raise FormatError("it leads to a folder that is read already")
        self._visited.add(real)
        for child in sorted(path.iterdir(), key=lambda child: _natural_order(child.name)):
            if not _SYSTEM_FILE.fullmatch(child.name):
                self.add(child, (*parts, child.name))

    def _add_file(self, file: File, zip_depth: int, is_root: bool = False) -> None:
        if file.suffix != ".zip":
            self.files.append(file)
            return
        with blaming(file.label):
            limits.check_count(zip_depth + 1, limits.ZIP_DEPTH, "zips inside one another")
            stream = io.BytesIO(file.read()) if zip_depth else self._resources.enter_context(file.open())
            members = list(self._members(self._resources.enter_context(zipfile.ZipFile(stream)), file.label))
        wrapped = len({member.parts[0] for member in members}) == 1 and all(len(m.parts) > 1 for m in members)
        folder = () if is_root else (*file.parts[:-1], file.stem)
        for member in sorted(members, key=lambda member: [_natural_order(part) for part in member.parts]):
            parts = folder + member.parts[wrapped:]
            try:
                self._add_file(replace(member, parts=parts), zip_depth + 1)
            except UnreadableError as error:
                self.warnings.append(f"skipped {error}")

    def _members(self, archive: zipfile.ZipFile, label: str) -> Iterator[File]:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        self._unpacked_bytes += sum(entry.file_size for entry in entries)
        limits.check_size(self._unpacked_bytes, limits.UNPACKED_ZIP_BYTES, "unpacked, it is")
        limits.check_count(len(entries), limits.ZIP_MEMBERS, "files in a zip")
        for entry, name in zip(entries, _member_names(entries), strict=True):
            parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
            limits.check_count(len(parts), limits.FOLDER_DEPTH, "levels of folders")
            if parts and not any(map(_SYSTEM_FILE.fullmatch, parts)):
                yield File(_tidy(parts), f"{label}/{_label(parts)}", entry.file_size, partial(_open, archive, entry))


def _member_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """zipfile reads unflagged names as code page 437, but macOS writes UTF-8 and Windows its own code page."""
    unflagged = {entry: entry.filename.encode("cp437") for entry in entries if not entry.flag_bits & _ZIP_UTF8_NAME}
    accented = b"\n".join(name for name in unflagged.values() if not name.isascii())
    encoding = detect_encoding(accented) if accented else "ascii"
    return [unflagged[entry].decode(encoding) if entry in unflagged else entry.filename for entry in entries]


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ZIP_ENCRYPTED:
        raise FormatError("it is password-protected; unpack the zip first")
    return archive.open(entry)
