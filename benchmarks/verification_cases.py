"""Measures `verify` on novels: python benchmarks/verification_cases.py DATA_FOLDER [small | speed | methods [NAME...]]

Each author in turn is verified against questioned passages from other novels. `small` takes known text away.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import auctor
from auctor.methods import VERIFIERS


def thinned(known, author, random, *, writers=None, words=None, one_work=False):
    own, others = known[known.author == author], known[known.author != author].groupby("work").head(12)
    if one_work or words:
        own = own[own.work == random.choice(own.work.unique())]
    if words:
        own = own[:1].assign(text=" ".join(" ".join(own.text).split()[:words]))
    if one_work:
        others = others[others.work.isin(others.groupby("author").work.first())]
    if writers is not None:
        others = others[others.author.isin(random.choice(others.author.unique(), writers, replace=False))]
    return pd.concat([own, others])


def measure(folder, name, *, method="calibrated", authors=10, every=3, thin=None):
    known, questioned = (pd.read_parquet(folder / f"{part}.parquet") for part in ("known", "questioned"))
    truth = pd.read_csv(folder / "truth.csv", dtype=str, keep_default_na=False, index_col=0).iloc[:, 0]
    questioned, names, random = questioned[::every], sorted(set(known.author)), np.random.default_rng(0)
    tables = []
    for author in names[:: len(names) // authors][:authors]:
        given = known if thin is None else thinned(known, author, random, **thin)
        table = auctor.verify(given, questioned, author=author, method=method).to_frame()
        tables.append(table.assign(same=truth[questioned.id].to_numpy() == author))
    table = pd.concat(tables)
    same, logs = table.same.to_numpy(), table.log10_lr.astype(float).fillna(0).to_numpy() * np.log(10)
    cllr = (np.logaddexp(0, -logs[same]).mean() + np.logaddexp(0, logs[~same]).mean()) / (2 * np.log(2))
    shares = [(table.verdict[side] == verdict).mean() for side in (same, ~same) for verdict in ("same", "different")]
    figures = "  ".join(f"{value:6.3f}" for value in (roc_auc_score(same, logs), cllr, *shares))
    print(f"{folder.name:10} {name:24} {figures}", flush=True)


def speed(folder):
    known = auctor.read_corpus(folder / "known.parquet")
    questioned = auctor.read_corpus(folder / "questioned.parquet", need_authors=False).select(range(1000))
    seconds = []
    for verb, options in ((auctor.attribute, {}), (auctor.verify, {"author": known.authors[0]})):
        verb(known.select(range(0, len(known), 20)), questioned.select([0]), **options)  # loads the kernels
        start = time.process_time()
        verb(known, questioned, threads=1, **options)
        seconds.append(time.process_time() - start)
    print(f"{folder.name:12} attribute {seconds[0]:.1f} s, verify {seconds[1]:.1f} s of processor time", flush=True)


SMALL = {
    "2 other writers": {"writers": 2},
    "3 other writers": {"writers": 3},
    "5 other writers": {"writers": 5},
    "300 known words": {"words": 300},
    "one work each": {"one_work": True},
    "alone": {"writers": 0},
    "alone, 300 known words": {"writers": 0, "words": 300},
}


def main(data, job="methods", *methods):
    if job == "speed":
        for name in ("ro-novels", "en-news", "sl-speeches"):
            speed(data / name)
        return
    print("AUC, Cllr; the author's texts called same, different; other writers' called same, different")
    if job == "small":
        for name, thin in SMALL.items():
            measure(data / "sl-novels", name, thin=thin)
    else:
        for method in methods or VERIFIERS:
            measure(data / "uk-novels", method, method=method, authors=5, every=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
