"""Keeps up with a watch list's file, so that an account erased from it is at once no longer reported."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import auctor

if TYPE_CHECKING:
    from auctor.tasks.watch import WatchList


class CurrentWatchList:
    def __init__(self, source: str | os.PathLike[str] | WatchList) -> None:
        self._lock = threading.Lock()
        if isinstance(source, str | os.PathLike):
            self._path: Path | None = Path(source).expanduser().absolute()
            self._stamp, source = _stamp_of(self._path), auctor.load_watch_list(source)
        else:
            self._path, self._stamp = None, None
        self._list = source.ready()

    def get(self) -> WatchList:
        with self._lock:
            if self._path and (stamp := _stamp_of(self._path)) != self._stamp:
                self._stamp, self._list = stamp, auctor.load_watch_list(self._path).ready()
            return self._list


def _stamp_of(path: Path) -> tuple[int, int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
