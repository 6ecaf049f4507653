"""CPU time and size of reports: python benchmarks/report_cost.py DATA_FOLDER

The first report also pays for importing matplotlib and Jinja2, so it is made twice.
"""

import sys
import time
from pathlib import Path

import auctor
from auctor.report import render_report


def main(data: Path) -> None:
    federalist, novels = (
        [data / name / f"{part}.parquet" for part in ("known", "questioned")] for name in ("federalist", "uk-novels")
    )
    first = auctor.attribute(federalist[0], auctor.read_corpus(federalist[1], need_authors=False).select([0]))
    author = auctor.read_corpus(novels[0]).authors[0]
    results = {
        "attribute, 1 text, with imports": first,
        "attribute, 1 text": first,
        "attribute, 500 texts": auctor.attribute(*novels),
        "verify, 500 texts": auctor.verify(*novels, author=author),
        "evaluate, 32 authors": auctor.evaluate(data / "uk-essays/known.parquet", folds=3),
        "link, 219 accounts": auctor.link(data / "sl-accounts/posts.parquet"),
        "explore, 30 texts": auctor.explore(data / "uk-whole-novels.parquet"),
        "explore, 319 texts": auctor.explore(data / "uk-essays/known.parquet"),
    }
    for name, result in results.items():
        start = time.process_time()
        size = len(render_report(result).encode())
        print(f"{name:34}{time.process_time() - start:5.2f} s {size / 1000:6.0f} kB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
