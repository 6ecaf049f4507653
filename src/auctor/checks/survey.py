"""The texts under examination, prepared and indexed once for every kind of finding."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document
from auctor.results.check import Finding
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation, Preparer
from auctor.wording import first_few


def places_by[Key: Hashable](keys: Iterable[Key]) -> dict[Key, list[int]]:
    """Where each key occurs."""
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return dict(places)


def some(names: Sequence[str]) -> str:
    return first_few(names, separator="; ")


@dataclass(frozen=True)
class Survey:
    """A text is known by its place: the known texts come first, then the questioned ones."""

    documents: tuple[Document, ...]
    known_count: int
    index: WordIndex
    preparer: Preparer
    changes: dict[str, int]

    @classmethod
    def of(cls, known: Corpus, questioned: Corpus | None, preparation: Preparation) -> Self:
        documents, preparer = (*known, *(questioned or ())), preparation.fit(known.texts)
        prepared = preparer.prepare(document.text for document in documents)
        return cls(documents, len(known), WordIndex.of(prepared.texts), preparer, prepared.changes)

    @property
    def texts(self) -> Sequence[str]:
        return self.index.texts

    @property
    def questioned(self) -> range:
        return range(self.known_count, len(self.documents))

    @cached_property
    def authors(self) -> list[str]:
        """Of each known text."""
        return [str(document.author) for document in self.documents[: self.known_count]]

    @cached_property
    def by_author(self) -> dict[str, list[int]]:
        return dict(sorted(places_by(self.authors).items()))

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.index.bounds)

    def work_count(self, places: Iterable[int]) -> int:
        return len({self.documents[place].work for place in places})

    def finding(self, kind: str, message: str, remedy: str, places: Iterable[int]) -> Finding:
        ordered = sorted(set(places))
        known = tuple(self.documents[place].id for place in ordered if place < self.known_count)
        return Finding(kind, message, remedy, known, tuple(self.documents[place].id for place in ordered[len(known) :]))
