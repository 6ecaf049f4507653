"""Saves a small model of each method that has none in the current format, with the answers it must always give."""

import contextlib
import json
import sys
from pathlib import Path

import auctor
from auctor.methods import ATTRIBUTORS
from auctor.storage import MODEL_FILE

ROOT = Path(__file__).resolve().parents[1]
SAMPLE, MODELS = ROOT / "src/auctor/sample", ROOT / "tests/interfaces/models"
# These keep a file small, and its answers independent of what is installed.
SETTINGS = {"linear": "characters=2", "ensemble": "k=10,families=surface,pipeline=none,wordnet=none"}


def main() -> None:
    sys.path.insert(0, str(ROOT))
    from tests.tiny import tiny, tiny_encoder

    known = auctor.read_corpus(SAMPLE / "known")
    texts = [{"author": one.author, "text": one.text[:700]} for one in known if one.author != "columnist"]
    for method in ATTRIBUTORS:
        path = MODELS / f"{method}-format-{MODEL_FILE.version}.auctor"
        if not path.exists():
            settings = f"{method}:{SETTINGS[method]}" if method in SETTINGS else tiny(method, tiny_encoder().name)
            with contextlib.chdir(tiny_encoder().parent):  # so that the file records no path
                model = auctor.train(texts, path, method=settings)
            answers = {answer.id: dict(answer.ranking) for answer in auctor.attribute(model, SAMPLE / "questioned")}
            path.with_suffix(".json").write_text(json.dumps(answers, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
