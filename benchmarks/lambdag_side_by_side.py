"""Times LambdaG beside the PyPI package `lambdag`: python benchmarks/lambdag_side_by_side.py DATA_FOLDER

Both get the same masked sentences and the same 30 samples of reference sentences, and run on one thread.
"""

import sys
import time
from pathlib import Path

import numpy as np
from lambdag import LambdaGMethod

import auctor
from auctor import parallel
from auctor.languages import load_pack
from auctor.verification.habits import WordList
from auctor.verification.lambdag import token_ratios
from auctor.verification.masking import mask

ORDER, DISCOUNT, REFERENCES = 10, 0.75, 30


def as_tuples(sentences):
    return [tuple(map(str, part)) for part in np.split(sentences.symbols, sentences.bounds[1:-1])]


def compare(known, questioned, others):
    peer = LambdaGMethod("tokens", ORDER, "kneser_ney", False, False, REFERENCES, random_seed=0)
    arguments = as_tuples(known), as_tuples(questioned), as_tuples(others)
    start = time.process_time()
    theirs = peer._lambdag_score(*arguments)  # its public method would split the sentences again
    middle = time.process_time()
    random = np.random.default_rng(0)
    samples = [others.select(random.choice(others.size, known.size, replace=False)) for _ in range(REFERENCES)]
    ours = token_ratios(known, samples, questioned, ORDER, DISCOUNT).sum()
    return theirs, ours, middle - start, time.process_time() - middle


def main(folder):
    corpus, pack = auctor.read_corpus(folder / "ro-novels" / "known.parquet"), load_pack("ro")
    own = [document.text for document in corpus if document.author == corpus.authors[0]]
    rest = [document.text for document in corpus if document.author != corpus.authors[0]]

    def masked(texts):
        return mask(texts, WordList(pack.function_words), pack).sentences

    others = masked(rest)
    token_ratios(masked(own[:1]), [others], masked(own[:1]), 2, DISCOUNT)  # loads the kernels
    print("known tokens  questioned  lambdag score  auctor score  lambdag s  auctor s  times as fast")
    for known_count, questioned_count in ((2, 1), (10, 5), (60, 20)):
        known, questioned = masked(own[:known_count]), masked(own[-questioned_count:])
        theirs, ours, their_time, our_time = compare(known, questioned, others)
        print(
            f"{len(known.symbols):12,} {len(questioned.symbols):11,} {theirs:14.8f} {ours:13.8f} "
            f"{their_time:10.2f} {our_time:9.3f} {their_time / our_time:14.0f}",
            flush=True,
        )


if __name__ == "__main__":
    with parallel.threads(1):
        main(Path(sys.argv[1]))
