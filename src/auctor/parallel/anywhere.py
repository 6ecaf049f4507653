"""Work that goes to a cluster if there is one, and to threads otherwise."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any

from auctor import progress
from auctor.errors import AuctorError, needing_extra, require_whole
from auctor.parallel.local import stream

if TYPE_CHECKING:
    from auctor.parallel.remote import Workers

_workers: ContextVar[Workers | None] = ContextVar("workers", default=None)


@contextmanager
def cluster(scheduler: str | None, workers: int | None) -> Iterator[None]:
    """Inside the block, use the cluster at an address, or so many new local processes. With neither, change nothing."""
    if scheduler is None and workers is None:
        yield
        return
    if scheduler is not None and workers is not None:
        raise AuctorError("give either scheduler, for a cluster that is running, or workers, to start one here")
    if workers is not None:
        require_whole("workers", workers, 1, 512)
    with needing_extra("cluster", "running on a cluster"):
        from auctor.parallel.remote import connected
    with _using(connected(scheduler, workers)):
        yield


@contextmanager
def _using(workers: AbstractContextManager[Workers]) -> Iterator[None]:
    with workers as found:
        token = _workers.set(found)
        try:
            yield
        finally:
            _workers.reset(token)


def is_on_cluster() -> bool:
    return _workers.get() is not None


def spread[Result](function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Iterator[Result]:
    """Yield `function(item, *shared)` in the order of the items, working only a few items ahead of the caller.

    On a cluster all of these are pickled, `shared` only once, and an item may be run again if its worker dies.
    """
    if workers := _workers.get():
        return workers.spread(function, items, shared)
    return stream(lambda item: function(item, *shared), items)


def lead[Result](job: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Result:
    """`job(list(items), *shared)`. On a cluster a worker runs it, and it can use the other workers in its turn."""
    if (workers := _workers.get()) is None:
        return job(list(items), *shared)
    progress.report("Working on the cluster")
    return next(workers.spread(partial(_lead, job), [keep(_itself, items)], shared))


def _lead[Result](job: Callable[..., Result], items: list[Any], *shared: Any) -> Result:
    from auctor.parallel.remote import colleagues

    with _using(colleagues()):
        return job(items, *shared)


def _itself[Result](item: Result) -> Result:
    return item


def fetch(kept: Iterable[Any]) -> Iterator[Any]:
    """What `keep` kept."""
    return spread(_itself, kept) if is_on_cluster() else iter(kept)


def keep(function: Callable[..., Any], items: Iterable[Any], *shared: Any) -> list[Any]:
    """Like `spread`, but on a cluster the results stay with the workers, and only tokens for them come back.

    Give a token to a later call, alone or in a plain list or tuple, and the function gets the result in its place.
    """
    if workers := _workers.get():
        return workers.keep(function, items, shared)
    return list(spread(function, items, *shared))
