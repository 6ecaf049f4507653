"""`auctor explore` beside bitig and faststylometry: Burrows's Delta on 500 words between all texts, whole process.

Usage: python benchmarks/explore_side_by_side.py PEER_PYTHON CORPUS [ROUNDS]. PEER_PYTHON has both packages installed,
and CORPUS is a folder of Author_Title.txt files in UTF-8. Everything runs on one thread.
"""

import statistics
import sys

from measuring import ONE_THREAD, run

# Each peer's shortest way to the distances, without its command line or any drawing.
BITIG = """
import sys
from bitig.features import MFWExtractor
from bitig.io import load_corpus
from scipy.spatial.distance import pdist
scores = MFWExtractor(n=500, scale="zscore", lowercase=True).fit_transform(load_corpus(sys.argv[1])).X
print(pdist(scores, "cityblock") / 500)
"""
FASTSTYLOMETRY = """
import pathlib, sys
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
corpus = Corpus()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    corpus.add_book(*path.stem.split("_", 1), path.read_text(encoding="utf-8"))
corpus.tokenise(tokenise_remove_pronouns_en)
print(calculate_burrows_delta(corpus, corpus, vocab_size=500, tok_match_pattern=None))
"""


def main(peer_python: str, corpus: str, rounds: str = "3") -> None:
    options = ["--words", "500", "--distance", "burrows", "--threads", "1"]
    commands = {
        "auctor": [sys.executable, "-m", "auctor", "explore", corpus, *options],
        "bitig": [peer_python, "-c", BITIG, corpus],
        "faststylometry": [peer_python, "-c", FASTSTYLOMETRY, corpus],
    }
    costs = [[run(*command, environment=ONE_THREAD) for command in commands.values()] for _ in range(int(rounds))]
    for name, runs in zip(commands, zip(*costs, strict=True), strict=True):
        wall, cpu, memory = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:15} {cpu:5.2f} s CPU  {wall:5.2f} s wall  {memory:4.0f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
