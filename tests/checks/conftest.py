"""Faults are planted in the model-written sample corpus."""

from importlib.resources import files

import pytest

import auctor


@pytest.fixture(scope="session")
def sample():
    return files("auctor") / "sample"


@pytest.fixture
def rows(sample):
    corpus = auctor.read_corpus(str(sample / "known"))
    return [{"id": one.id, "author": one.author, "text": one.text} for one in corpus]


@pytest.fixture
def own(rows):
    """The rows of one author."""
    return [row for row in rows if row["author"] == "engineer"]


@pytest.fixture
def only():
    def finding(*corpora, **options):
        (found,) = auctor.check(*corpora, **options).findings
        return found

    return finding
