"""Work that goes on after its request: it reports progress, can be cancelled, and keeps its outcome."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from fastapi import HTTPException

from auctor import progress
from auctor.errors import AuctorError
from auctor.web.questions import Outcome

_MOST_KEPT, _MOST_UNFINISHED = 20, 5
_WAIT_SECONDS = 0.1
# A question takes every core, so questions take turns. A check need not wait behind them.
_QUESTION_TURN, _CHECK_TURN = threading.Lock(), threading.Lock()


class Stopped(BaseException):
    """Like KeyboardInterrupt, it must pass the readers, which blame any Exception on the file at hand."""


@dataclass
class Job:
    number: int
    request: dict[str, Any]
    """What was asked, for the page to show and to ask again."""
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    stage: tuple[str, int, int | None] = ("Starting", 0, None)
    is_cancelled: bool = False
    error: str | None = None
    outcome: Outcome | None = None
    started: float = field(default_factory=time.time)
    ended: float | None = None

    @property
    def is_check(self) -> bool:
        return self.request["verb"] == "check"

    def run(self, work: Callable[[], Outcome]) -> None:
        turn = _CHECK_TURN if self.is_check else _QUESTION_TURN
        try:
            while not turn.acquire(timeout=_WAIT_SECONDS):
                self._advance(*self.stage)
            try:
                self.state = "running"
                with progress.watch(self._advance):
                    self._advance(*self.stage)
                    self.outcome = work()
            finally:
                turn.release()
        except Stopped:
            pass
        except Exception as fault:
            self.error = None if self.is_cancelled else _cause(fault)
        self.ended = time.time()
        self.state = "done" if self.outcome else "failed" if self.error else "cancelled"

    def _advance(self, stage: str, done: int, total: int | None) -> None:
        if self.is_cancelled:
            raise Stopped
        self.stage = stage, done, total

    def to_dict(self) -> dict[str, Any]:
        state = self.state  # read first: all else is settled before a job is said to be over
        return {
            "number": self.number,
            **self.request,
            "state": "cancelling" if self.is_cancelled and state in ("waiting", "running") else state,
            **dict(zip(("stage", "done", "total"), self.stage, strict=True)),
            "started": self.started,
            "seconds": (self.ended or time.time()) - self.started,
            "error": self.error,
            "files": self.outcome.file_names if self.outcome else [],
        }


def _cause(fault: Exception) -> str:
    if isinstance(fault, AuctorError):
        return str(fault)
    if isinstance(fault, MemoryError):
        return "out of memory; try fewer texts at a time"
    if isinstance(fault, OSError) and fault.strerror:  # without the server's paths
        return f"the server met a fault: {fault.strerror}"
    logging.getLogger(__name__).error("A job failed", exc_info=fault)
    return f"a fault in auctor itself: {type(fault).__name__}: {fault}"


class Jobs:
    """One browser's latest check, and its latest answers."""

    def __init__(self) -> None:
        self.all: list[Job] = []
        self._numbers, self._lock = count(1), threading.Lock()

    def start(self, request: dict[str, Any], work: Callable[[], Outcome]) -> Job:
        with self._lock:
            job = Job(next(self._numbers), request)
            alike = [one for one in self.all if one.is_check == job.is_check]
            if not job.is_check and sum(one.ended is None for one in alike) >= _MOST_UNFINISHED:
                raise HTTPException(429, f"{_MOST_UNFINISHED} questions are under way; wait for one, or cancel it")
            dropped = alike if job.is_check else alike[: 1 - _MOST_KEPT]
            for one in dropped:
                one.is_cancelled = True
            self.all = [*(one for one in self.all if all(one is not other for other in dropped)), job]
        threading.Thread(target=job.run, args=[work], daemon=True).start()
        return job

    def get(self, number: int) -> Job:
        for job in self.all:
            if job.number == number:
                return job
        raise HTTPException(404, "there is no such job")

    def close(self) -> None:
        for job in self.all:
            job.is_cancelled = True
