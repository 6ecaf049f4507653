"""What the default method answers when the questioned texts are cut, retyped or mixed with another writer's.

    python benchmarks/altered_texts.py DATA SET

DATA/SET holds known.parquet (author, work, text), questioned.parquet (id, text) and truth.csv (id, author; empty for a
writer who is not a candidate).
"""

import argparse
import random
import re
import unicodedata
from pathlib import Path

import pandas as pd

import auctor
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE

SURE = 0.9


def opening(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def mixed(text: str, other: str) -> str:
    half = len(text.split()) // 2
    return f"{opening(text, half)} {opening(other, half)}"


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("set")
    arguments = parser.parse_args()

    folder = arguments.data / arguments.set
    truth = pd.read_csv(folder / "truth.csv", dtype=str, keep_default_na=False)
    questioned = pd.read_parquet(folder / "questioned.parquet").merge(truth, on="id")
    own, outside = questioned[questioned.author != ""], questioned[questioned.author == ""]
    draw = random.Random(0)
    rivals = {author: list(own.text[own.author != author]) for author in set(own.author)}
    halves = [mixed(one.text, draw.choice(rivals[one.author])) for one in own.itertuples()]
    cases = {
        "as written": (own.text, own.author),
        "the first 50 words": ([opening(text, 50) for text in own.text], own.author),
        "without accents": (map(unaccented, own.text), own.author),
        "lower case, no punctuation": ([re.sub(r"[^\w\s]", " ", text.lower()) for text in own.text], own.author),
        "half by another candidate": (halves, own.author),
        "by an outsider": (outside.text, outside.author),
    }

    model = auctor.train(folder / "known.parquet")
    print("case, texts, its writer, inconclusive, none of these, another, another and sure")
    for name, (texts, writers) in cases.items():
        answers = auctor.attribute(model, list(texts))
        outcomes = pd.DataFrame(
            (
                answer.author == writer,
                answer.decision == INCONCLUSIVE,
                answer.decision == NONE_OF_THESE,
                is_wrong := answer.decision == ATTRIBUTED and answer.author != writer,
                is_wrong and answer.ranking[0].probability >= SURE,
            )
            for answer, writer in zip(answers, writers, strict=True)
        )
        print(name, len(outcomes), *(f"{share:.1%}" for share in outcomes.mean()), sep=", ")


if __name__ == "__main__":
    main()
