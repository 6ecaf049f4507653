"""A kind of file that auctor saves: how it is recognised, where it may go, and how it is refused."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from auctor import archive
from auctor.errors import AuctorError
from auctor.paths import exists, writing_to


class NewerFileError(Exception):
    """It needs something that this release lacks."""


@dataclass(frozen=True)
class FileKind:
    format: str
    version: int
    suffix: str
    noun: str
    maker: str
    """The command that makes one."""

    def is_meant(self, source: object) -> bool:
        """Whether the user means it as such a file, even if it turns out not to be a sound one."""
        if isinstance(source, str | os.PathLike):
            with suppress(OSError, RuntimeError, ValueError):  # the reader of corpora will say what is wrong
                path = Path(source).expanduser()
                return path.is_file() and (path.suffix == self.suffix or archive.is_archive(path))
        return False

    def writable(self, path: str | os.PathLike[str]) -> Path:
        """Refuse a place where it cannot go, or where it would destroy something of another kind."""
        path = Path(path).expanduser()
        if not path.parent.is_dir():
            raise AuctorError(f"{path}: cannot be written: there is no folder {path.parent}")
        with writing_to(path):
            is_taken = exists(path)
        if is_taken and not (path.is_file() and (path.stat().st_size == 0 or self._is_own(path))):
            raise AuctorError(
                f"{path}: it exists and is not a {self.noun}, so it is left as it is; choose another name"
            )
        return path.resolve() if path.is_symlink() else path

    def _is_own(self, path: Path) -> bool:
        try:
            return bool(archive.read(path, arrays=False)["format"] == self.format)
        except Exception:  # of a damaged file, only its name can tell
            return path.suffix == self.suffix

    def save(self, path: str | os.PathLike[str], contents: dict[str, Any]) -> None:
        archive.write(self.writable(path), {"format": self.format, "format_version": self.version, **contents})

    def load[Contents](self, path: str | os.PathLike[str], build: Callable[[dict[str, Any]], Contents]) -> Contents:
        path = Path(path).expanduser()
        try:
            if archive.is_archive(path) and (header := archive.read(path, arrays=False))["format"] == self.format:
                if header["format_version"] > self.version:
                    raise NewerFileError(f"{self.noun} format {header['format_version']}")
                return build(archive.read(path))
        except NewerFileError as fault:
            raise AuctorError(f"{path}: it was saved by a newer auctor ({fault}); upgrade to open it") from fault
        except (FileNotFoundError, PermissionError, IsADirectoryError) as fault:
            raise AuctorError(f"{path}: {fault.strerror}") from fault
        except Exception as fault:  # whatever a damaged file trips over
            if isinstance(fault.__cause__, ModuleNotFoundError):  # an install extra is missing
                raise
            raise AuctorError(f"{path}: the {self.noun} is damaged; copy it again, or make it again") from fault
        raise AuctorError(f"{path}: it is not an auctor {self.noun}; `{self.maker}` makes one")
