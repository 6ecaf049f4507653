"""Training and answering at the size of a large forum, on one machine and on a local cluster.

Usage: python benchmarks/scale.py KNOWN.parquet [COMMENTS]. The comments are recombined from KNOWN, for timing only.
"""

import sys
import tempfile
from pathlib import Path

import psutil
from distributed import Client
from measuring import auctor
from recombine import recombine

from auctor.corpus.reading import PARTITION_TEXTS
from auctor.parallel.remote import start_here


def peak_mebibytes() -> float:
    """getrusage would start from the parent's peak."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def main(known: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        model, folders = (
            Path(scratch, "model.auctor"),
            {size: Path(scratch, str(size)) for size in (count // 10, count)},
        )
        for size, folder in folders.items():
            recombine(known, size, folder)
            print(f"train, {size:,} comments: {auctor('train', folder, '--out', model)}", flush=True)
        for size, output in ((count // 10, "json"), (count // 10, "csv"), (count, "json")):
            cost = auctor("attribute", model, folders[size], "--format", output)
            print(f"attribute as {output}, {size:,} comments: {cost}, {size / cost.seconds:,.0f} a second", flush=True)

        jobs = {"train": (folders[count], "--out", model), "attribute": (model, folders[count], "--format", "json")}
        for verb, arguments in jobs.items():
            with start_here(2) as cluster, Client(cluster) as client:
                cost = auctor(verb, *arguments, "--scheduler", cluster.scheduler_address)
                busy = sum(client.run(lambda: sum(psutil.Process().cpu_times()[:2])).values())
                peaks = ", ".join(f"{peak:,.0f}" for peak in client.run(peak_mebibytes).values())
            each = busy * PARTITION_TEXTS / count
            print(
                f"{verb} on 2 workers: client {cost}; workers {each:.2f} s of CPU a partition, {peaks} MiB", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 715_000)
