"""Shows progress on standard error once a job has run long enough to need it."""

import sys
import threading
import time
from typing import Self

_QUIET_SECONDS = 1.5
_TERMINAL_SECONDS, _LOG_SECONDS = 0.2, 5.0


class Meter:
    """One line that is rewritten on a terminal; elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._status = self._shown = ""
        self._stopped = threading.Event()
        self._is_terminal = sys.stderr.isatty()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> Self:
        self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def show(self, stage: str, done: int, total: int | None) -> None:
        self._status = stage + (f" {done / total:.0%}" if total else f" {done:,}" if done else "")

    def stop(self) -> None:
        self._stopped.set()
        self._painter.join()

    def _paint(self) -> None:
        started, wait = time.monotonic(), _QUIET_SECONDS
        while not self._stopped.wait(wait):
            line = f"{self._status or 'Starting'} ({time.monotonic() - started:.0f} s)"
            self._write(line)
            wait = _TERMINAL_SECONDS if self._is_terminal else _LOG_SECONDS
        if self._is_terminal and self._shown:
            self._write("")

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(len(self._shown))}\r" if self._is_terminal else f"{line}\n")
        sys.stderr.flush()
        self._shown = line
