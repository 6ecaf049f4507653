"""Runs independent pieces of work on threads. The compiled kernels release the interpreter's lock."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from itertools import chain, islice

from auctor.errors import require_whole

_limit: ContextVar[int | None] = ContextVar("threads", default=None)


def tune_interpreter() -> None:
    """For a process that is auctor's own."""
    gc.set_threshold(1_000_000)  # results are many small objects and no cycles: collecting often only costs time
    sys.setswitchinterval(5e-5)  # a thread that leaves a kernel waits this long for the interpreter's lock


def thread_count() -> int:
    return _limit.get() or os.process_cpu_count() or 1


@contextmanager
def threads(count: int | None) -> Iterator[None]:
    """Use at most `count` threads inside the block; None changes nothing."""
    if count is not None:
        require_whole("threads", count, 1)
    token = _limit.set(count or _limit.get())
    try:
        yield
    finally:
        _limit.reset(token)


def _run_alone[Item, Result](function: Callable[[Item], Result], item: Item) -> Result:
    with threads(1):
        return function(item)


def stream[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield `function(item)` in the order of the items, working only a few items ahead of the caller."""
    count = thread_count()
    items = iter(items)
    first_two = deque(islice(items, 2))
    is_one_piece = len(first_two) < 2
    items = chain((first_two.popleft() for _ in range(len(first_two))), items)
    if count == 1 or is_one_piece:
        yield from map(function, items)
        return
    pool, caller = ThreadPoolExecutor(count), copy_context()
    try:
        yield from pool.map(lambda item: caller.copy().run(_run_alone, function, item), items, buffersize=2 * count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def each[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    return list(stream(function, items))


def batches(sizes: Iterable[int], limit: int) -> list[slice]:
    """Consecutive runs of items whose sizes add up to about `limit`. They never depend on the number of threads."""
    runs, start, total, stop = [], 0, 0, 0
    for stop, size in enumerate(sizes, 1):
        total += size
        if total >= limit:
            runs.append(slice(start, stop))
            start, total = stop, 0
    return [*runs, slice(start, stop)] if start < stop else runs
