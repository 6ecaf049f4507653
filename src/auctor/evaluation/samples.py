"""The texts, passages or rows of features that are to be divided into folds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document
from auctor.corpus.values import folded
from auctor.errors import AuctorError
from auctor.features.duplicates import Duplicates
from auctor.stats.splits import places_within
from auctor.text.preparation import Preparer

_LEARNT = ("train", "training", "known", "validation", "valid", "val", "dev")
_TESTED = ("test", "testing", "questioned")


@dataclass(frozen=True)
class Samples:
    """Every array has an entry for each sample."""

    data: Array
    """Prepared texts, or rows of numbers."""
    ids: Array
    authors: Array
    work_names: Array
    works: Array
    """Numbers that no split may part. Works that are largely copies of one another have the same."""
    families: Array
    """Equal for copies and near copies."""
    keys: Array
    """Hashes of the contents. Random draws start from these, so the order of files or rows makes no difference."""
    words: Array
    is_test: Array
    """As a given split has it."""

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def are_texts(self) -> bool:
        return self.data.ndim == 1

    def select(self, chosen: Array) -> Samples:
        return replace(self, **{field.name: getattr(self, field.name)[chosen] for field in fields(self)})


@dataclass(frozen=True)
class Material:
    """What all the experiments of a run draw on."""

    samples: Samples
    warnings: Sequence[str]
    columns: Sequence[str] = ()
    """The names of a table's features."""
    preparer: Preparer | None = None
    """The texts have been through it."""
    language: str | Path | None = None
    """Its language, or the folder of its pack."""
    reference: Corpus | None = None


def objects(values: Sequence[Any]) -> Array:
    return np.fromiter(values, object, len(values))


def numbered(labels: Array) -> Array:
    """From 0, in sorted order."""
    return np.unique(labels, return_inverse=True)[1]


def gather(
    documents: Sequence[Document],
    is_test: Array,
    owners: Array,
    data: Array,
    keys: Array,
    words: Array,
    copies: Duplicates,
) -> Samples:
    """`is_test` describes the documents. `owners` says which of them each sample comes from."""
    owned, is_test = [documents[owner] for owner in owners.tolist()], is_test[owners]
    places = places_within(owners, owners) + 1
    is_cut = np.bincount(owners)[owners] > 1
    ids = [f"{one.id}#{place}" if cut else one.id for one, place, cut in zip(owned, places, is_cut, strict=True)]
    authors, work_names = objects([one.author for one in owned]), objects([one.work for one in owned])
    # A row's or file's number that stands in for a work means nothing in another corpus.
    named = {document.work for document in documents if not _is_only_numbered(document)}
    is_apart = is_test & np.array([one.work not in named for one in owned])
    works = _with_copied_works_joined(numbered(2 * numbered(work_names) + is_apart), copies, np.maximum(words, 1))
    return Samples(data, objects(ids), authors, work_names, works, copies.families, keys, words, is_test)


def _is_only_numbered(document: Document) -> bool:
    author, _, title = document.work.rpartition("/")
    return document.work in (document.id, document.source) or (author == document.author and title.isdecimal())


def _with_copied_works_joined(works: Array, copies: Duplicates, words: Array) -> Array:
    """Two works are one if they share half of the shorter. Joining on less could chain a whole forum together."""
    count = int(works.max()) + 1
    ends = np.sort([works[copies.first], works[copies.second]], axis=0)
    codes, pairs = np.unique(ends[0] * count + ends[1], return_inverse=True)
    shared = np.bincount(pairs, copies.overlap * np.minimum(words[copies.first], words[copies.second]), len(codes))
    (first, second), sizes = np.divmod(codes, count), np.bincount(works, words)
    overlap = shared / np.minimum(sizes[first], sizes[second])
    is_copy = overlap >= 0.5
    return Duplicates(first[is_copy], second[is_copy], overlap[is_copy], count).families[works]


def given_sides(corpus: Corpus, column: str | None) -> Array:
    """Marks the documents that the column calls test texts."""
    if column is None:
        return np.zeros(len(corpus), np.bool_)
    sides, wanted = [], folded(column)
    names = {name for document in corpus for name in document.metadata}
    name = next((name for name in sorted(names) if folded(name) == wanted), None)
    if name is None:
        raise AuctorError(f"{corpus.name}: no column called {column!r}; split names a column that says train or test")
    for document in corpus:
        if (side := folded(document.metadata.get(name))) not in _LEARNT + _TESTED:
            raise AuctorError(f"{document.source}: {name} must be train, validation or test, not {side[:30]!r}")
        sides.append(side in _TESTED)
    if len(set(sides)) < 2:
        raise AuctorError(f"{corpus.name}: the column {name} must say train for some texts and test for others")
    return np.array(sides)
