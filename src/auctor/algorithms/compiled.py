"""The one way a function becomes a kernel."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import event
from numpy.typing import NDArray

from auctor import progress

Array = NDArray[Any]


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and let other threads run meanwhile."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    try:
        compiled.enable_caching()
    except RuntimeError:  # neither the install nor the user's cache folder can be written to
        _CompilationNotice.stage = "Compiling (on every run, until NUMBA_CACHE_DIR names a writable folder)"
    return cast(Function, compiled)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A step of a kernel's inner loop. The disk cache of a kernel in another file will not notice changes to it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


class _CompilationNotice(event.Listener):
    stage = "Compiling for this machine (first run only)"

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("auctor."):
            progress.report(self.stage)

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _CompilationNotice())
