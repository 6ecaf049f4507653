"""Times every verb and method through Python, the command line and HTTP, on an input and on one ten times its size.

CORPUS has long works, at least three by each author, and a million words. The tables come as Markdown. Linux only.
"""

import argparse
import compileall
import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from measuring import ONE_THREAD, Cost

os.environ |= ONE_THREAD  # before NumPy loads
sys.path.append(str(Path(__file__).parents[1]))

from everything_inputs import Inputs
from everything_ways import Http, Request, command_line, python

import auctor
from auctor.methods import ATTRIBUTORS, VERIFIERS
from tests.tiny import tiny

GROWTH = 10
WAYS = {"python": "Python", "cli": "command line", "http": "HTTP"}
MEASURES = {"cpu_seconds": "CPU seconds", "seconds": "Seconds by the clock"}
_NEURAL = ("cnn-fusion", "transformer", "hybrid")
_TOO_SLOW_TO_REPEAT = ("ensemble", "unmasking")
_PASSAGES = 100
_OTHER_PASSAGES = {
    **dict.fromkeys(("check", "linear", "calibrated"), 200),
    **dict.fromkeys(("ensemble", "lambdag", "unmasking", *_NEURAL), 30),
}


@dataclass(frozen=True)
class Job:
    name: str
    """Begins with the verb."""
    size: int
    unit: str
    paths: tuple[Callable[[Inputs, int], Path], ...]
    options: dict[str, Any] = field(default_factory=dict)
    """A function among them is called as the paths are."""

    def request(self, inputs: Inputs, size: int) -> Request:
        options = {name: one(inputs, size) if callable(one) else one for name, one in self.options.items()}
        return Request(self.name.split()[0].strip(","), [path(inputs, size) for path in self.paths], options)


def new(name: str) -> Callable[[Inputs, int], Path]:
    return lambda inputs, _: Path(tempfile.mkdtemp(dir=inputs.folder), name)


def jobs(encoder: str | None) -> Iterator[Job]:
    known, both = (Inputs.known,), (Inputs.known, Inputs.questioned)

    def on_passages(name: str, paths: tuple[Callable[[Inputs, int], Path], ...], **options: Any) -> Job:
        return Job(name, _OTHER_PASSAGES.get(name.split()[-1], _PASSAGES), "passages", paths, options)

    yield Job("sample", 0, "", (new("sample"),))
    yield on_passages("check", both)
    yield Job("check, legacy encoding", 100, "files", (Inputs.legacy_files,))
    yield Job("train", 1000, "comments", (Inputs.forum,), {"out": new("model.auctor")})
    yield Job("attribute, saved model", 100, "comments", (Inputs.model, Inputs.comments))
    rolled = (lambda inputs, _: inputs.known(_PASSAGES), Inputs.long_text)
    yield Job("attribute, rolling", 10_000, "words", rolled, {"rolling": True})
    yield on_passages("attribute, with a report", both, report=new("report.html"))
    yield from (on_passages(f"attribute {name}", both, method=name) for name in ATTRIBUTORS if name not in _NEURAL)
    yield from (on_passages(f"verify {name}", both, method=name, author="writer3") for name in VERIFIERS)
    yield Job("link", 50, "accounts", (Inputs.accounts,))
    yield Job("link, watch list", 10, "accounts", (Inputs.newcomers,), {"against": Inputs.watch_list})
    yield Job("watch", 50, "accounts", (new("banned.watch"),), {"add": Inputs.accounts})
    yield on_passages("explore", known)
    yield on_passages("evaluate", known)
    yield from (on_passages(f"features {name}", known, set=name) for name in ("statistics", "indices", "ngrams"))
    yield Job("pan, verification", 50, "pairs", (Inputs.pan_pairs,), {"out": new("answers")})
    yield Job("pan, attribution", 1, "problem", (Inputs.pan_problems,), {"out": new("answers")})
    for name in _NEURAL:  # last, because PyTorch would count in the memory of whatever came after
        yield on_passages(f"attribute {name}", both, method=lambda *_, name=name: tiny(name, encoder))


def measure(job: Job, way: Callable[[Request], Cost | None], inputs: Inputs, *, warm_up: bool) -> list[Cost]:
    """The small input's cost and the large one's, or nothing if the way does not offer the job."""
    if (small := way(job.request(inputs, job.size))) is None:
        return []
    if warm_up and not job.name.endswith(_TOO_SLOW_TO_REPEAT):  # the first call also loaded modules and kernels
        small = way(job.request(inputs, job.size))
    return [small, way(job.request(inputs, GROWTH * job.size))] if job.size else [small]


def table(measure: str, listed: list[Job], figures: dict[str, dict[str, list[Cost]]]) -> Iterator[str]:
    """Only the command line's memory is one job's alone: the other two processes keep what earlier jobs loaded."""

    def times(costs: list[Cost]) -> str:
        values = [getattr(Cost(*cost), measure) for cost in costs]
        growth = f" (×{values[1] / values[0]:.1f})" if len(values) > 1 else ""
        return " → ".join(f"{value:.2f}" for value in values) + growth

    yield from (f"## {MEASURES[measure]}", "", f"| job | small input | {' | '.join(WAYS.values())} | peak MiB |")
    yield "|---" * (len(WAYS) + 3) + "|"
    for job in listed:
        if found := figures.get(job.name):
            size = f"{job.size:,} {job.unit}" * bool(job.size)
            peaks = " → ".join(f"{Cost(*cost).mebibytes:,.0f}" for cost in found.get("cli", []))
            yield f"| {' | '.join((job.name, size, *(times(found.get(way, [])) for way in WAYS), peaks))} |"
    yield ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", default="", metavar="PATTERN", help="The jobs whose names match, as in 'link|watch'.")
    parser.add_argument("--through", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--encoder", help="For transformer and hybrid. Default: a tiny one with random weights.")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Holds inputs and figures, for rerunning a part.")
    given = parser.parse_args()
    compileall.compile_dir(Path(auctor.__file__).parent, quiet=2)  # as installing does
    listed, failures = list(jobs(given.encoder)), 0
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(given.corpus, given.keep or Path(scratch))
        inputs.folder.mkdir(parents=True, exist_ok=True)
        kept = inputs.folder / "figures.json"
        figures = json.loads(kept.read_text()) if kept.exists() else {}
        with Http(inputs, given.threads) as http:
            ways = {"python": python, "cli": command_line}
            ways = {name: partial(way, threads=given.threads) for name, way in ways.items()} | {"http": http}
            for job in (job for job in listed if re.search(given.only, job.name)):
                for name in given.through:
                    try:
                        costs = measure(job, ways[name], inputs, warm_up=name != "cli")
                    except (RuntimeError, ValueError) as fault:
                        costs, failures = [], failures + 1
                        print(fault, file=sys.stderr)
                    figures.setdefault(job.name, {})[name] = costs
                    kept.write_text(json.dumps(figures))
                    if costs:
                        print(f"{job.name:26}{name:8}{' → '.join(map(str, costs))}", file=sys.stderr)
    print("\n".join(line for name in MEASURES for line in table(name, listed, figures)))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
