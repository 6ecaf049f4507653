"""Runs independent pieces of work: on threads, or on the workers of a Dask cluster."""

from auctor.parallel.anywhere import cluster, fetch, is_on_cluster, keep, lead, spread
from auctor.parallel.local import batches, each, stream, thread_count, threads

__all__ = [
    "batches",
    "cluster",
    "each",
    "fetch",
    "is_on_cluster",
    "keep",
    "lead",
    "spread",
    "stream",
    "thread_count",
    "threads",
]
