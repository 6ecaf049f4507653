"""Scores methods on a subset that a CPU can fine-tune on: python benchmarks/encoder_scores.py DATA CASE METHOD...

DATA holds sl-speeches and ro-novels, each with known.parquet, questioned.parquet and truth.csv.
"""

import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import auctor


class Case(NamedTuple):
    corpus: str
    authors: int
    known_each: int
    questioned_each: int
    words: int
    reference: int = 0


CASES = {
    "speeches": Case("sl-speeches", 5, 100, 60, 50),
    "speeches-reference": Case("sl-speeches", 5, 100, 60, 50, reference=100),
    "novels": Case("ro-novels", 4, 70, 40, 60),
}


def subset(data: Path, case: Case) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Known, reference and questioned texts. A fifth of the last are by strangers to both of the others."""
    folder = data / case.corpus
    known, questioned = (pd.read_parquet(folder / f"{name}.parquet") for name in ("known", "questioned"))
    questioned = questioned.merge(pd.read_csv(folder / "truth.csv"), on="id")
    most_active = known.groupby("author").size().sort_values(ascending=False, kind="stable").index[: case.authors]

    def some(texts: pd.DataFrame, each: int) -> pd.DataFrame:
        return texts[texts.author.isin(most_active)].sample(frac=1, random_state=0).groupby("author").head(each)

    insiders = some(questioned, case.questioned_each)
    strangers = questioned[questioned.author.isna()].sample(len(insiders) // 4, random_state=0).fillna("")
    reference = known[~known.author.isin(most_active)].sample(case.reference, random_state=0)
    parts = some(known, case.known_each), reference, pd.concat([insiders, strangers])
    return tuple(part.assign(text=[" ".join(text.split()[: case.words]) for text in part.text]) for part in parts)


def figures(truth: np.ndarray, names: np.ndarray, probabilities: np.ndarray) -> dict[str, float]:
    """The last column of `probabilities` is "none of these", and a stranger's `truth` is empty."""
    best, stated, is_insider = names[probabilities[:, :-1].argmax(1)], probabilities[:, :-1].max(1), truth != ""
    bins = np.minimum(stated * 10, 9).astype(int)
    return {
        "closed F1": f1_score(truth[is_insider], best[is_insider], average="macro"),
        "open F1": f1_score(truth, np.append(names, "")[probabilities.argmax(1)], average="macro"),
        "calibration error": np.abs(np.bincount(bins, stated - (best == truth))).sum() / len(truth),
        "none, insiders": probabilities[is_insider, -1].mean(),
        "none, strangers": probabilities[~is_insider, -1].mean(),
    }


def main(data: str, case: str, *methods: str) -> None:
    known, reference, questioned = subset(Path(data), CASES[case])
    print(f"{len(known)} known, {len(reference)} reference and {len(questioned)} questioned texts")
    for method in methods:
        started = time.process_time()
        model = auctor.train(known, method=method, reference=reference if len(reference) else None, threads=1)
        seconds, attributor = time.process_time() - started, model.attributor
        found = figures(
            questioned.author.to_numpy(), attributor.classes_, attributor.predict_open_proba(questioned.text)
        )
        print(method, *model.training.notes, f"{seconds:.0f} s of CPU to train", sep="\n  ")
        print("  " + "; ".join(f"{name} {value:.3f}" for name, value in found.items()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
