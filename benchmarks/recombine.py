"""Cuts a corpus into half-comments and joins them at random, by author and work, to make any amount for timing.

Usage: python benchmarks/recombine.py KNOWN.parquet COMMENTS OUT_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from auctor.text.passages import WordIndex

HALF_WORDS, FILE_ROWS = 22, 50_000


def recombine(source: Path, count: int, folder: Path, seed: int = 0) -> None:
    known, random = pd.read_parquet(source).sort_values(["author", "work"]), np.random.default_rng(seed)
    index = WordIndex.of(known.text.tolist())
    spans = index.cut(HALF_WORDS)
    halves, rows = np.array(index.read(spans), object), known.iloc[spans.owners]
    units = rows.groupby(["author", "work"]).ngroup().to_numpy()
    sizes = np.bincount(units)
    folder.mkdir(parents=True)
    for start in range(0, count, FILE_ROWS):
        first = random.integers(len(halves), size=min(FILE_ROWS, count - start))
        second = (sizes.cumsum() - sizes)[units[first]] + random.integers(sizes[units[first]])
        table = rows.iloc[first].assign(text=halves[first] + " " + halves[second], id=start + np.arange(len(first)))
        table.to_parquet(folder / f"part-{start // FILE_ROWS:05}.parquet", index=False)


if __name__ == "__main__":
    recombine(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
