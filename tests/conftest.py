from importlib import resources
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import auctor

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def sample():
    return Path(str(resources.files("auctor") / "sample"))


@pytest.fixture(scope="session")
def sample_model(sample):
    return auctor.train(sample / "known")


@pytest.fixture(scope="session")
def real_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real corpora are not at hand")
    return folder


@pytest.fixture(scope="session")
def dask_cluster():
    """A real scheduler and two worker processes on loopback."""
    from auctor.parallel.remote import start_here

    with start_here(2) as cluster:
        yield cluster


@pytest.fixture
def scheduler(dask_cluster):
    return dask_cluster.scheduler_address


class Writers:
    """Generated writers: each has their own taste in common words, and each work has words of its own."""

    def __init__(self, seed=0, difference=0.5):
        self.random, self.difference, self.tastes = np.random.default_rng(seed), difference, {}
        self.common = self.coin(300)

    def coin(self, count):
        letters = list("abcdeilmnoprstuz")
        return np.array(["".join(self.random.choice(letters, self.random.integers(2, 8))) for _ in range(count)])

    def text(self, author, words=150, subject=None):
        if author not in self.tastes:
            taste = np.exp(self.difference * self.random.normal(size=300)) / np.arange(3, 303)
            self.tastes[author] = taste / taste.sum()
        chosen = self.random.choice(self.common, words, p=self.tastes[author]).astype(object)
        if subject is not None:
            is_topical = self.random.random(words) < 0.2
            chosen[is_topical] = self.random.choice(subject, is_topical.sum())
        return " ".join(chosen) + "."

    def rows(self, authors, works=4, texts=3, words=150):
        rows = []
        for author in authors:
            for work in range(works):
                subject = self.coin(15)
                own = {"author": author, "work": f"{author}{work}"}
                rows += [own | {"text": self.text(author, words, subject)} for _ in range(texts)]
        return rows


@pytest.fixture
def writers():
    return Writers()


@pytest.fixture(scope="session")
def make_writers():
    return Writers
