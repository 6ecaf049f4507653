"""Gathers the requests that wait into one call, which costs little more than a call for one."""

import asyncio
from collections.abc import Callable, Sequence

from starlette.concurrency import run_in_threadpool


class Batcher[Item, Result]:
    """Nothing waits for a batch to fill: a batch is whatever arrived while the last one was worked on."""

    def __init__(self, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def ask(self, item: Item) -> Result:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes = await run_in_threadpool(self._attempt, [item for item, _ in batch])
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if future.done():  # its request was cancelled
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)

    def _attempt(self, items: Sequence[Item]) -> Sequence[Result | Exception]:
        """An item that fails takes no other with it."""
        try:
            return self._work(items)
        except Exception as fault:
            return [fault] if len(items) == 1 else [self._attempt([item])[0] for item in items]
