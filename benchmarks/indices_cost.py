"""How much the complexity indices add to spaCy's own time, in CPU seconds on one thread.

    python benchmarks/indices_cost.py DATA [--set en-news] [--texts 300] [--pipeline auto] [--wordnet auto]

DATA holds a folder for each set, with a known.parquet that has a text column. spaCy alone and the indices take turns
on the same texts, each with its own copy of the pipeline. Loading is not timed.
"""

import argparse
import time
from pathlib import Path

import pandas as pd
import spacy

from auctor import parallel
from auctor.features.indices import ComplexityIndices
from auctor.text.paragraphs import paragraphs

TURN = 50
# Paragraphs at a time. spaCy is slower at its default of 256, which would flatter the indices.
SPACY_BATCH = 48


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="en-news")
    parser.add_argument("--texts", type=int, default=300)
    parser.add_argument("--pipeline", default="auto")
    parser.add_argument("--wordnet", default="auto")
    arguments = parser.parse_args()

    known = pd.read_parquet(arguments.data / arguments.set / "known.parquet").text
    texts = known.sample(min(arguments.texts, len(known)), random_state=0).tolist()
    indices = ComplexityIndices(pipeline=arguments.pipeline, wordnet=arguments.wordnet).fit(texts)
    if indices.toolkit_.pipeline is None:
        raise SystemExit("\n".join(indices.notes_))
    nlp = spacy.load(indices.toolkit_.pipeline)
    indices.transform(["Load."])

    spacy_alone = with_indices = 0.0
    for start in range(0, len(texts), TURN):
        some = texts[start : start + TURN]
        pieces = [paragraph for text in some for paragraph in paragraphs(text)]
        before = time.process_time()
        list(nlp.pipe(pieces, batch_size=SPACY_BATCH))
        between = time.process_time()
        with parallel.threads(1):
            indices.transform(some)
        spacy_alone += between - before
        with_indices += time.process_time() - between

    print(f"{len(texts):,} texts, {sum(len(text.split()) for text in texts):,} words, {len(indices.names_)} indices")
    print(indices.toolkit_)
    print(
        f"spaCy alone {spacy_alone:.2f} s, with the indices {with_indices:.2f} s: {with_indices / spacy_alone - 1:+.1%}"
    )


if __name__ == "__main__":
    main()
