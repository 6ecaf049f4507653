"""The workers of a Dask cluster."""

import logging
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import cloudpickle
import dask
from distributed import Client, Future, KilledWorker, LocalCluster, worker_client
from distributed.client import FutureCancelledError

from auctor import progress
from auctor.errors import AuctorError
from auctor.parallel.local import threads, tune_interpreter
from auctor.version import __version__

_CONNECT_SECONDS, _NO_WORKER_SECONDS = 5, 30
_ANY_LOOPBACK_PORT = "127.0.0.1:0"


class _Sealed:
    """Keeps Dask from searching a value, text by text, for tokens."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _has_tokens(value: Any) -> bool:
    return isinstance(value, Future) or (type(value) in (list, tuple) and any(map(_has_tokens, value)))


def _run(function: _Sealed, item: Any, *shared: Any) -> Any:
    with threads(1):  # a worker runs as many items at once as it has threads
        return function.value(item.value if isinstance(item, _Sealed) else item, *shared)


class Workers:
    def __init__(self, client: Client) -> None:
        self._client = client

    def spread[Result](
        self, function: Callable[..., Result], items: Iterable[Any], shared: tuple[Any, ...]
    ) -> Iterator[Result]:
        pending: deque[Future[Result]] = deque()
        ahead = 2 * max(sum(self._client.nthreads().values()), 1)
        for future in self._submitted(function, items, shared):
            pending.append(future)
            if len(pending) > ahead:
                yield self._result(pending.popleft())
        while pending:
            yield self._result(pending.popleft())

    def keep(self, function: Callable[..., Any], items: Iterable[Any], shared: tuple[Any, ...]) -> list[Future[Any]]:
        return list(self._submitted(function, items, shared))

    def _submitted(self, function: Callable[..., Any], items: Iterable[Any], shared: tuple[Any, ...]) -> Iterator[Any]:
        # As tasks, not as scattered data: the scheduler can make them again when the worker that held them dies.
        sent = [one if _has_tokens(one) else self._submit(cloudpickle.loads, cloudpickle.dumps(one)) for one in shared]
        for item in items:
            yield self._submit(_run, _Sealed(function), item if _has_tokens(item) else _Sealed(item), *sent)

    def _submit[Result](self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False)

    def _result[Result](self, future: Future[Result]) -> Result:
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < _NO_WORKER_SECONDS:
            try:
                with suppress(TimeoutError):
                    return future.result(timeout=1)
                if self._client.nthreads():
                    last_seen = time.monotonic()
            except KilledWorker as fault:
                raise AuctorError("workers died each time they ran one part; give them more memory") from fault
            except (FutureCancelledError, OSError) as fault:
                raise AuctorError(f"the work on the cluster was cut short: {fault}") from fault
        raise AuctorError(f"the cluster has had no worker for {_NO_WORKER_SECONDS} s; start one with `dask worker`")


@contextmanager
def connected(scheduler: str | None, workers: int | None) -> Iterator[Workers]:
    with ExitStack() as resources:
        progress.report("Starting workers" if scheduler is None else "Connecting to the cluster")
        place = scheduler if workers is None else resources.enter_context(start_here(workers))
        try:
            client = resources.enter_context(Client(place, timeout=_CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError, RuntimeError) as fault:
            raise AuctorError(
                f"no Dask scheduler answers at {scheduler!r}; check the address, such as tcp://10.0.0.5:8786, "
                "and that `dask scheduler` is running there"
            ) from fault
        _require_same_version(client)
        if workers is not None:
            client.run(tune_interpreter)
        yield Workers(client)


@contextmanager
def colleagues() -> Iterator[Workers]:
    """For a task that hands out work. It gives up its thread meanwhile, so that one worker is enough."""
    with worker_client() as client:
        yield Workers(client)


@contextmanager
def start_here(workers: int) -> Iterator[LocalCluster]:
    """Dask would otherwise listen on every interface, and spill texts to a folder that outlives the run."""
    with (
        tempfile.TemporaryDirectory(prefix="auctor-") as folder,
        dask.config.set({"temporary-directory": folder}),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=_ANY_LOOPBACK_PORT,
            worker_dashboard_address=_ANY_LOOPBACK_PORT,
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
        ) as started,
    ):
        yield started


def _require_same_version(client: Client) -> None:
    def installed() -> str:  # nested, so that it travels by value to a worker that lacks auctor
        from importlib import import_module, util

        return f"auctor {import_module('auctor').__version__}" if util.find_spec("auctor") else "no auctor"

    for worker, found in client.run(installed, on_error="ignore").items():
        if found != f"auctor {__version__}":
            raise AuctorError(f"the worker at {worker} has {found}; install auctor {__version__} on every worker")
