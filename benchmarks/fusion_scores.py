"""`cnn-fusion`, its ablation and the default method in the same ten folds, with the CPU time of each.

    python benchmarks/fusion_scores.py DATA/en-news --authors 4 --texts 100
    python benchmarks/fusion_scores.py DATA/en-news --authors 30 --texts 30

The folder holds known.parquet (author, text), questioned.parquet (id, text) and truth.csv (id, author). The two tables
are pooled. The authors are the first by name, and their texts a seeded sample.
"""

import argparse
import time
from pathlib import Path

import pandas as pd

import auctor
from auctor.features.memo import remembering
from auctor.methods import DEFAULT_ATTRIBUTOR
from auctor.stats.significance import compare_methods


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--authors", type=int, default=4)
    parser.add_argument("--texts", type=int, default=100, help="of each author")
    arguments = parser.parse_args()

    folder = arguments.folder
    questioned = pd.read_parquet(folder / "questioned.parquet").merge(pd.read_csv(folder / "truth.csv", dtype=str))
    texts = pd.concat([pd.read_parquet(folder / "known.parquet"), questioned])[["author", "text"]].dropna()
    chosen = texts[texts.author.isin(sorted(set(texts.author))[: arguments.authors])]
    rows = chosen.groupby("author").sample(arguments.texts, random_state=0).to_dict("records")

    outcomes = {}
    with remembering():  # so the ablation's time is only that of its own last layer
        for method in (DEFAULT_ATTRIBUTOR, "cnn-fusion", "cnn-fusion:fusion=concatenation"):
            start = time.process_time()
            result = auctor.evaluate(rows, method=method, folds=10, threads=1)
            (score,) = result.experiments[0].methods
            low, high = score.intervals["accuracy"]
            print(
                f"{method}: accuracy {score.accuracy:.3f} ({low:.3f} to {high:.3f}), macro-F1 {score.macro_f1:.3f}, "
                f"calibration error {score.reliability.calibration_error:.3f}, "
                f"wrong when sure {score.reliability.wrong_when_sure}, {time.process_time() - start:.0f} s",
                *result.warnings,
                sep="\n  ",
                flush=True,
            )
            answers = pd.DataFrame(score.predictions)
            outcomes[method] = (answers.predicted == answers.author).to_numpy()
    for pair in compare_methods(outcomes, pd.factorize(answers.work)[0], 0).pairs:
        counts = f"alone right {pair.only_first_right} and {pair.only_second_right} times"
        print(f"{pair.first} against {pair.second}: {counts}, McNemar's p {pair.mcnemar_p:.2g}")


if __name__ == "__main__":
    main()
