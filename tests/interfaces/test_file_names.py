"""A flat folder of `Author - Title` files gives what a folder per author does."""

import shutil

import pytest

import auctor
from auctor.web.uploads import _documents


@pytest.fixture(scope="module")
def flat(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("flat")
    for path in (sample / "known").glob("*/*.txt"):
        shutil.copy(path, folder / f"{path.parent.name} - {path.name}")
    return folder


def test_verify_finds_the_author(flat, sample):
    found, expected = (
        [(one.verdict, one.log10_lr) for one in auctor.verify(known, sample / "questioned", author="gardener")]
        for known in (flat, sample / "known")
    )
    assert found == expected


def test_explore_and_the_app_find_the_authors(flat, sample):
    expected = list(auctor.read_corpus(sample / "known").authors)
    assert auctor.explore(flat).labels == auctor.explore(sample / "known").labels
    assert [one.author for one in _documents(flat, {}, 10**9)[0]] == expected
