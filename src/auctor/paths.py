"""Looking for a file, and writing one whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from auctor.errors import AuctorError


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, it raises OSError if it cannot tell: for a name that is too long, or a closed folder."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError:
        return False
    return True


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise AuctorError(f"{path}: cannot be written: {fault.strerror}") from fault


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    draft = path.with_name(f".auctor-{secrets.token_hex(6)}.tmp")
    try:
        with writing_to(path):
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
