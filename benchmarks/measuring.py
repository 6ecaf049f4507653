"""Measures a whole process, or what a running one spends meanwhile. Linux only."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    """With the processes that it started and waited for."""
    mebibytes: float
    """The peak of the largest single process."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s of CPU), {self.mebibytes:,.0f} MiB"


def run(*command: object, environment: dict[str, str] | None = None, output: Path | str = os.devnull) -> Cost:
    """A process's peak memory starts from that of its parent, so a small one goes between."""
    words = list(map(str, command))
    between = [sys.executable, __file__, output, *words]
    done = subprocess.run(between, capture_output=True, text=True, env=os.environ | (environment or {}), check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{done.stderr[-2000:]}")
    return Cost(*json.loads(done.stdout))


def auctor(*arguments: object, output: Path | str = os.devnull) -> Cost:
    return run(sys.executable, "-m", "auctor", *arguments, output=output)


def cpu_seconds(process: int) -> float:
    """Of all its threads so far, from the clock that `clock_getcpuclockid` would name."""
    return time.clock_gettime(~process << 3 | 2)


def during(work: Callable[[], object], process: int) -> Cost:
    Path(f"/proc/{process}/clear_refs").write_text("5")  # forgets the peak so far
    started, used = time.perf_counter(), cpu_seconds(process)
    work()
    seconds, used = time.perf_counter() - started, cpu_seconds(process) - used
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]
    return Cost(seconds, used, int(peak) / 1024)


@contextmanager
def serving(*arguments: object) -> Iterator[tuple[int, int]]:
    """The process and the port of a new `auctor serve`."""
    command = [sys.executable, "-m", "auctor", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.pid, int(re.findall(r":(\d+)/", server.stdout.readline())[0])
        finally:
            server.terminate()


def _go_between(output: str, *command: str) -> int:
    started = time.perf_counter()
    with Path(output).open("wb") as file:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    print(json.dumps([time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024]))
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(_go_between(*sys.argv[1:]))
