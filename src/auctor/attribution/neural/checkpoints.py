"""The state of unfinished training, on disk. It derives from the user's texts, so only they may read it."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError, safe_open

from auctor.attribution.neural.weights import Tensors
from auctor.errors import AuctorError
from auctor.paths import replacing

# Work that can be done again in less time than this is not worth a file.
SECONDS_WORTH_SAVING = 15.0
_SECONDS_KEPT = 14 * 24 * 3600

_finished: ContextVar[list[Checkpoint] | None] = ContextVar("finished", default=None)


@contextmanager
def kept_until_done() -> Iterator[None]:
    """Keep the checkpoint of training inside the block until the work after it has ended well too."""
    finished: list[Checkpoint] = []
    token = _finished.set(finished)
    try:
        yield
    finally:
        _finished.reset(token)
    for checkpoint in finished:
        checkpoint.finish()


def folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "auctor" / "checkpoints"


class Checkpoint:
    def __init__(self, key: str) -> None:
        self.path = folder() / f"{key}.safetensors"
        self.warnings: tuple[str, ...] = ()
        self._saved_at = time.monotonic()

    def is_due(self) -> bool:
        return not self.warnings and time.monotonic() - self._saved_at >= SECONDS_WORTH_SAVING

    def save(self, tensors: Tensors, facts: dict[str, Any]) -> None:
        """Training goes on even if this fails."""
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self.path.parent.chmod(0o700)
            with replacing(self.path) as file:
                file.write(safetensors.torch.save(tensors, {"facts": json.dumps(facts)}))
        except OSError, AuctorError:
            self.warnings = (f"{self.path.parent} could not be written, so training could not have been resumed",)
        self._saved_at = time.monotonic()

    def load(self) -> tuple[Tensors, dict[str, Any]] | None:
        try:
            with safe_open(self.path, "pt") as file:
                return {name: file.get_tensor(name) for name in file.offset_keys()}, json.loads(
                    file.metadata()["facts"]
                )
        except OSError, SafetensorError:
            return None

    def finish(self) -> None:
        """Remove it, and any that were abandoned."""
        if (finished := _finished.get()) is not None:
            finished.append(self)
            return
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            for other in self.path.parent.iterdir():
                if time.time() - other.stat().st_mtime > _SECONDS_KEPT:
                    other.unlink()
