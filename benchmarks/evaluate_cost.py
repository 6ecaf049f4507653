"""Times `auctor evaluate` against `auctor train`, as whole processes: evaluate_cost.py DATA [SET...]

DATA holds a folder for each set, with a known.parquet in it.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measuring import auctor

MOST_TRAININGS = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--repeats", type=int, default=3, help="The fastest run counts.")
    given = parser.parse_args()
    corpora = [given.data / name / "known.parquet" for name in given.sets] or sorted(given.data.glob("*/known.parquet"))
    print(f"{'set':14}{'train s':>9}{'evaluate s':>12}{'ratio':>7}{'processor ratio':>17}")
    worst = 0.0
    for corpus in corpora:
        with tempfile.TemporaryDirectory() as folder:
            commands = ("train", corpus, "--out", Path(folder, "model.auctor")), ("evaluate", corpus)
            runs = [[auctor(*command) for command in commands] for _ in range(given.repeats)]
        train, evaluate = map(min, zip(*runs, strict=True))
        ratio, processor_ratio = evaluate.seconds / train.seconds, evaluate.cpu_seconds / train.cpu_seconds
        figures = f"{train.seconds:9.1f}{evaluate.seconds:12.1f}{ratio:7.2f}{processor_ratio:17.2f}"
        print(f"{corpus.parent.name:14}{figures}", flush=True)
        worst = max(worst, ratio)
    return int(worst > MOST_TRAININGS)


if __name__ == "__main__":
    sys.exit(main())
