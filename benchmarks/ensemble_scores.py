"""Macro-F1 of `ensemble`, of each of its members and of the default method, with the CPU time of each.

    python benchmarks/ensemble_scores.py DATA SET [--method ensemble:k=300]

DATA/SET holds known.parquet (author, work, text), questioned.parquet (id, text) and truth.csv (id, author).
Only the questioned texts whose writer is a candidate are scored.
"""

import argparse
import tempfile
import time
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

import auctor
from auctor import parallel
from auctor.features.memo import remembering
from auctor.methods import DEFAULT_ATTRIBUTOR


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("set")
    parser.add_argument("--method", default="ensemble")
    arguments = parser.parse_args()

    folder = arguments.data / arguments.set
    questioned = (
        pd.read_parquet(folder / "questioned.parquet").merge(pd.read_csv(folder / "truth.csv", dtype=str)).dropna()
    )
    for method in (DEFAULT_ATTRIBUTOR, arguments.method):
        with parallel.threads(1), remembering(), tempfile.TemporaryDirectory() as scratch:
            start = time.process_time()
            model = auctor.train(folder / "known.parquet", saved := Path(scratch, "model.auctor"), method=method)
            trained = time.process_time()
            chances = model.attributor.predict_proba(questioned.text)
            cost = f"{trained - start:.1f} s to train, {time.process_time() - trained:.1f} s to answer"
            print(f"{method}: {cost}, {saved.stat().st_size / 1e6:.0f} MB", *model.warnings, sep="\n  ")
            answers = {"whole": model.attributor.classes_[chances.argmax(axis=1)]}
            if method != DEFAULT_ATTRIBUTOR:
                answers |= model.attributor.member_predictions(questioned.text)
        is_right = answers["whole"] == questioned.author
        print(f"  right {is_right.mean():.3f}, at a mean stated probability of {chances.max(axis=1).mean():.3f}")
        for name, said in answers.items():
            print(f"  {name:20} {f1_score(questioned.author, said, average='macro'):.3f}", flush=True)


if __name__ == "__main__":
    main()
