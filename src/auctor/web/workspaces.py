"""Each browser's uploads and jobs, found by its cookie and by nothing else."""

import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Annotated

from fastapi import Depends, HTTPException, Request, Response
from starlette.requests import HTTPConnection

from auctor import progress
from auctor.corpus.limits import MEGABYTE
from auctor.errors import AuctorError
from auctor.web import uploads
from auctor.web.collection import Collection
from auctor.web.jobs import Jobs, Stopped
from auctor.web.texts import Correction, Role
from auctor.web.uploads import Reading, Upload

_MOST_WORKSPACES = 100
_IDLE_SECONDS = 24 * 3600
_COOKIE_SECONDS = 30 * 24 * 3600


class Workspace:
    def __init__(self, limit: int) -> None:
        self.limit, self.collection, self.revision, self.jobs = limit, Collection(), 0, Jobs()
        self.last_seen = time.monotonic()
        self._folder = tempfile.TemporaryDirectory(prefix="auctor-")  # only its owner can open it
        self.folder = Path(self._folder.name).resolve()
        self._numbers, self._lock, self._is_closed = count(1), threading.Lock(), False

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def add(self, files: Sequence[tuple[str, IO[bytes]]], role: Role, reading: Reading) -> None:
        """Files that cannot be read are kept, with the cause, so that they can be read in another way."""
        with self._changing():
            number, room = next(self._numbers), self.limit - self.collection.size
            folder = self.folder / f"upload {number}"
            try:
                if (size := uploads.store(files, folder)) > room:
                    raise HTTPException(413, f"all the uploads together may be {self.limit // MEGABYTE:,} MB")
                upload = uploads.read(Upload(number, self._name(folder), role, folder, size), reading, room)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            self.collection = Collection((*self.collection.uploads, upload))

    def read_again(self, number: int, reading: Reading) -> None:
        with self._changing():
            old = self._upload(number)
            new = uploads.read(old, reading, self.limit - self.collection.size + old.size)
            if new.error and old.texts:
                raise AuctorError(new.error)
            self.collection = Collection(tuple(new if one is old else one for one in self.collection.uploads))

    def remove(self, number: int) -> None:
        with self._changing():
            upload = self._upload(number)
            shutil.rmtree(upload.folder, ignore_errors=True)
            self.collection = Collection(tuple(one for one in self.collection.uploads if one is not upload))

    def correct(self, correction: Correction) -> None:
        with self._changing():
            self.collection = self.collection.corrected(correction)

    def close(self) -> None:
        self._is_closed = True
        self.jobs.close()
        with self._lock:
            self._folder.cleanup()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time, and none that could write a file after the folder is deleted."""

        def stop_if_closed(*_: object) -> None:
            if self._is_closed:
                raise Stopped

        try:
            with self._lock, progress.watch(stop_if_closed):
                stop_if_closed()
                yield
                self.revision += 1
        except Stopped:
            raise HTTPException(410, "the uploads have been deleted") from None

    def _upload(self, number: int) -> Upload:
        for upload in self.collection.uploads:
            if upload.number == number:
                return upload
        raise HTTPException(404, "there is no such upload")

    def _name(self, folder: Path) -> str:
        first, *others = sorted(path.name for path in folder.iterdir())
        name = f"{first} and {len(others):,} more" if others else first
        taken = {upload.name for upload in self.collection.uploads}
        return next(one for n in count(1) if (one := f"{name} ({n})" if n > 1 else name) not in taken)


class Workspaces:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._by_key: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def find(self, request: HTTPConnection) -> Workspace | None:
        return self._by_key.get(request.cookies.get(_cookie_name(request), ""))

    def open(self, request: Request, response: Response) -> Workspace:
        with self._lock:
            if workspace := self.find(request):
                return workspace
            if len(self._by_key) >= _MOST_WORKSPACES:
                self._make_room()
            key = secrets.token_urlsafe(32)
            self._by_key[key] = workspace = Workspace(self.limit)
        secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(
            _cookie_name(request), key, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="strict"
        )
        return workspace

    def discard(self, request: Request) -> None:
        with self._lock:
            workspace = self._by_key.pop(request.cookies.get(_cookie_name(request), ""), None)
        if workspace:
            workspace.close()

    def close(self) -> None:
        with self._lock:
            while self._by_key:
                self._by_key.popitem()[1].close()

    def _make_room(self) -> None:
        for key, workspace in sorted(self._by_key.items(), key=lambda item: item[1].last_seen):
            if not workspace.collection.uploads or time.monotonic() - workspace.last_seen > _IDLE_SECONDS:
                return self._by_key.pop(key).close()
        raise HTTPException(503, f"{_MOST_WORKSPACES} browsers have uploads here already; try again later")


def _cookie_name(request: HTTPConnection) -> str:
    """Cookies ignore the port, so two servers on one computer must not share a name."""
    port = request.headers["host"].rpartition(":")[2]
    return f"auctor-{port}" if port.isdecimal() else "auctor"


async def _own(request: Request) -> Workspace:
    if (workspace := request.app.state.workspaces.find(request)) is None:
        raise HTTPException(
            410, "the server holds nothing for you; begin with POST /api/workspace, and keep its cookie"
        )
    workspace.last_seen = time.monotonic()
    return workspace


Own = Annotated[Workspace, Depends(_own)]
