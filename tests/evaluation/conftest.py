"""Made-up corpora, and a method that records what it is shown."""

import numpy as np
import pytest

from auctor.attribution import Attributor
from auctor.attribution.attributor import OpenSetPrediction
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE

FUNCTION_WORDS = "the of and to in a that it was he she for on with as but not they at by from or which this"


def _write(random, habits, words):
    """Function words at the author's rates, between content words that are the same for all."""
    common = random.choice(FUNCTION_WORDS.split(), words // 2, p=habits)
    rare = ("".join(random.choice(["ba", "ko", "mi", "ret", "sul", "da", "fen", "po"], 3)) for _ in common)
    pairs = [f"{first} {second}" for first, second in zip(common, rare, strict=True)]
    return "\n\n".join(" ".join(pairs[at : at + 7]).capitalize() + "." for at in range(0, len(pairs), 7))


@pytest.fixture(scope="session")
def make_rows():
    def make(works_of_authors, texts=2, words=80, seed=0):
        random, rows = np.random.default_rng(seed), []
        for author, works in enumerate(works_of_authors):
            habits = random.dirichlet([0.5] * len(FUNCTION_WORDS.split()))
            for work, text in np.ndindex(works, texts):
                names = {"id": f"a{author}-{work}-{text}", "author": f"a{author}", "work": f"a{author}-{work}"}
                rows.append(names | {"text": _write(random, habits, words)})
        return rows

    return make


@pytest.fixture(scope="session")
def spy():
    """Makes a method that guesses, and the list in which it notes the texts of each fold: (learnt, tested)."""

    def make():
        folds = []

        class Spy(Attributor):
            def __init__(self, *, preparation=None, seed=0):
                self.preparation, self.seed = preparation, seed

            def fit(self, texts, authors, groups=None, reference=None):
                self.classes_ = np.unique(authors)
                self.scorer_ = self.scorer = self
                self.learnt = [*texts, *(reference.texts if reference else ())]
                return self

            def predict_proba(self, texts, extra=0):
                folds.append((self.learnt, list(texts)))
                return np.random.default_rng(0).dirichlet([1] * (len(self.classes_) + extra), len(texts))

            def predict_open(self, texts, false_attribution_rate):
                probabilities = self.predict_proba(texts, 1)
                decisions = np.where(probabilities[:, -1] < 0.3, ATTRIBUTED, INCONCLUSIVE)
                return OpenSetPrediction(probabilities, probabilities[:, :-1].argmax(axis=1), decisions)

            def predict(self, texts):
                return self.classes_[: len(texts)]

            _learn = _restore_scorer = None

        return Spy(), folds

    return make
