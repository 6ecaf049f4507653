"""Times `check` on a corpus and on larger ones made from it: python benchmarks/check_growth.py DATA_FOLDER

Each further copy has its own authors and works, and its words in a new order, so that it adds no duplicates.
"""

import random
import resource
import sys
import time
from pathlib import Path

import auctor


def enlarged(corpus, times):
    shuffler = random.Random(0)
    for copy in range(times):
        for document in corpus:
            words = document.text.split()
            if copy:
                shuffler.shuffle(words)
            yield {"text": " ".join(words), "author": f"{document.author}-{copy}", "work": f"{document.work}-{copy}"}


def main(folder):
    known = auctor.read_corpus(folder / "sl-speeches" / "known.parquet")
    auctor.check(known.select(range(200)))  # loads the kernels and the language model
    print("times     texts       words  processor s  s per million words  peak MB")
    for times in (1, 3, 10):
        corpus = auctor.read_corpus(list(enlarged(known, times)))
        start = time.process_time()
        words = sum(holding.words for holding in auctor.check(corpus, threads=1).authors)
        spent, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{times:5} {len(corpus):9,} {words:11,} {spent:12.1f} {spent / words * 1e6:20.2f} {peak:8,}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
