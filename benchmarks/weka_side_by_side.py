"""How often the four classic classifiers give Weka's answer, and how much faster they learn.

    python benchmarks/weka_side_by_side.py DATA [--classifier j48]... [--table uk-essays:all]...

DATA holds oracles/rost-features.csv.xz, and a folder for each corpus with known.parquet and questioned.parquet. A table
is rost, one of scikit-learn's bundled sets, or CORPUS:FEATURES. Times are CPU seconds to learn and predict. Weka's
is that of its process, less that of a run that only reads the same files.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import run
from sklearn import datasets
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from auctor import parallel
from auctor.attribution.classifiers import C45Tree, LogisticModelTree, NaiveBayes, PairwiseSvm
from auctor.features.text_statistics import TextStatistics

WEKA = Path("/usr/share/java/weka.jar")
CLASSIFIERS = {
    "naive-bayes": (NaiveBayes, "bayes.NaiveBayesMultinomial"),
    "smo": (PairwiseSvm, "functions.SMO"),
    "j48": (C45Tree, "trees.J48"),
    "lmt": (LogisticModelTree, "trees.LMT"),
}
NOISE_SECONDS = 0.3
BUNDLED = ("iris", "wine", "breast_cancer", "digits")
TABLES = (*BUNDLED, "rost", "uk-essays:1+5", "uk-essays:all", "uk-novels:1-3", "ro-novels:1+5")


def load_table(name, data=None):
    """Rows to learn from, their classes as numbers, and rows to predict."""
    if name in BUNDLED:
        table, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        learnt, asked, labels, _ = train_test_split(table, labels, test_size=0.4, random_state=0)
    elif name == "rost":
        frame = pd.read_csv(data / "oracles/rost-features.csv.xz")
        is_learnt, table = frame.pop("split") == "training", frame.drop(columns="author").to_numpy()
        learnt, asked, labels = table[is_learnt], table[~is_learnt], frame.author[is_learnt]
    else:
        corpus, features = name.split(":")
        known, questioned = (pd.read_parquet(data / corpus / f"{part}.parquet") for part in ("known", "questioned"))
        extractor = TextStatistics(features=features)
        learnt, asked, labels = extractor.fit_transform(known.text), extractor.transform(questioned.text), known.author
    return learnt, np.unique(labels, return_inverse=True)[1], asked


def run_weka(classifier, learnt, labels, asked):
    """Weka's predictions, and the CPU seconds of its whole process."""
    header = ["@relation table", *(f"@attribute c{column} numeric" for column in range(learnt.shape[1]))]
    header += [f"@attribute class {{{','.join(map(str, np.unique(labels)))}}}", "@data"]
    with tempfile.TemporaryDirectory() as folder:
        for name, table, classes in (("learnt", learnt, labels), ("asked", asked, [0] * len(asked))):
            rows = (",".join(map(str, [*row, label])) for row, label in zip(table.tolist(), classes, strict=True))
            Path(folder, f"{name}.arff").write_text("\n".join([*header, *rows]).replace("nan", "?") + "\n")
        command = ["java", "-XX:+UseSerialGC", "-cp", WEKA, f"weka.classifiers.{classifier}"]
        command += ["-t", Path(folder, "learnt.arff"), "-T", Path(folder, "asked.arff"), "-p", "0"]
        cost = run(*command, output=Path(folder, "output"))
        output = Path(folder, "output").read_text()
    predictions = np.array(re.findall(r"(?m)^\s*\d+\s+\d+:\d+\s+\d+:(\d+)", output), int)
    return predictions, cost.cpu_seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--classifier", action="append", choices=CLASSIFIERS)
    parser.add_argument("--table", action="append")
    arguments = parser.parse_args()
    print("| table | rows × columns × classes | classifier | same answer | Weka s | auctor s | times faster |")
    for table in arguments.table or TABLES:
        learnt, labels, asked = load_table(table, arguments.data)
        reading = run_weka("rules.ZeroR", learnt, labels, asked)[1]
        for name in arguments.classifier or CLASSIFIERS:
            ours, theirs = CLASSIFIERS[name]
            expected, their_seconds = run_weka(theirs, learnt, labels, asked)
            ours().fit(*(small := load_table("wine"))[:2]).predict(small[2])  # loads the compiled code
            with threadpool_limits(1), parallel.threads(1):
                start = time.process_time()
                found = ours().fit(learnt, labels).predict(asked)
                seconds, their_seconds = time.process_time() - start, their_seconds - reading
            size = f"{len(learnt):,} × {learnt.shape[1]} × {labels.max() + 1}"
            cells = table, size, name, f"{np.sum(found == expected):,} of {len(asked):,}"
            gain = f"{their_seconds / seconds:.0f}" if their_seconds > NOISE_SECONDS else "-"
            times = f"{max(their_seconds, 0):.2f}", f"{seconds:.3f}", gain
            print("|", " | ".join(cells + times), "|", flush=True)


if __name__ == "__main__":
    main()
