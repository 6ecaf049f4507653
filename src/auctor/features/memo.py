"""Lets work on a text that no fold can change, such as parsing, be done once for all the folds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock
from typing import Any


@dataclass(frozen=True)
class _Memory:
    lock: Lock = field(default_factory=Lock)
    places: dict[Hashable, dict[str, tuple[Future[Sequence[Any]], int]]] = field(default_factory=dict)
    """For each kind of work and each text, the batch that took it on and its place there."""


_memory: ContextVar[_Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Keep what `remembered` works out until the outermost such block ends. `parallel`'s threads share it."""
    token = _memory.set(_memory.get() or _Memory())
    try:
        yield
    finally:
        _memory.reset(token)


def remembered[Result](
    kind: Hashable, texts: Sequence[str], work: Callable[[list[str]], Sequence[Result]]
) -> list[Result]:
    """`work`'s result for each text. Inside `remembering`, `work` gets only the texts that are new to this `kind`.

    `kind` must hold every setting that the results depend on. They are shared, so they must not be changed.
    """
    memory = _memory.get() or _Memory()
    batch: Future[Sequence[Any]] = Future()
    with memory.lock:
        places = memory.places.setdefault(kind, {})
        new = [text for text in dict.fromkeys(texts) if text not in places]
        places.update((text, (batch, place)) for place, text in enumerate(new))
        wanted = [places[text] for text in texts]
    try:
        batch.set_result(work(new) if new else [])
    except BaseException as fault:
        with memory.lock:
            for text in new:
                del places[text]
        batch.set_exception(fault)
        raise
    return [done.result()[place] for done, place in wanted]
