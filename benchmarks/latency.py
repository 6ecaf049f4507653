"""How fast a loaded model answers comments, one at a time and in bulk.

Usage: python benchmarks/latency.py KNOWN QUESTIONED. Comments are the first 260 characters of the questioned texts.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import auctor


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main(known: str, questioned: str) -> None:
    comments = [text[:260] for text in auctor.read_corpus(questioned, need_authors=False).texts]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "model.auctor")
        auctor.train(known, path)
        print(
            f"model: {path.stat().st_size / 2**20:.0f} MiB, loads in {seconds(lambda: auctor.load_model(path)):.2f} s"
        )
        model = auctor.load_model(path)
    auctor.attribute(model, comments[:1])
    times = [seconds(partial(auctor.attribute, model, [comment])) * 1000 for comment in comments[:500]]
    print(f"one comment: median {statistics.median(times):.1f} ms, 99% {statistics.quantiles(times, n=100)[-1]:.1f} ms")
    print(f"in bulk: {len(comments) / seconds(lambda: auctor.attribute(model, comments)):,.0f} comments a second")


if __name__ == "__main__":
    main(*sys.argv[1:])
