"""Checks, prepares and numbers the texts that a method is to learn from."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.checks.guards import without_giveaways
from auctor.corpus import Corpus
from auctor.errors import AuctorError
from auctor.features.duplicates import Duplicates, find_duplicates
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation, Preparer

MOST_AUTHORS = 5000

Labels = Collection[Any]


@dataclass(frozen=True)
class Known:
    """The candidates' texts followed by the reference texts."""

    index: WordIndex
    writers: Array
    """Candidates are numbered as in `classes`; reference writers come after them."""
    works: Array
    classes: Array
    duplicates: Duplicates
    preparer: Preparer
    changes: dict[str, int]
    dropped_reference: int
    """Reference texts left out because a candidate wrote them."""

    @property
    def is_candidate(self) -> Array:
        return self.writers < len(self.classes)


def gather_known(
    texts: list[str],
    authors: Labels,
    groups: Labels | None,
    reference: Corpus | None,
    preparation: Preparation | Preparer,
) -> Known:
    """A `Preparer` is one that `texts`, but not the reference texts, have been through."""
    if not texts:
        raise AuctorError("there are no known texts to learn from")
    classes, writers = _numbered("authors", authors, len(texts))
    works = np.arange(len(texts)) if groups is None else _numbered("groups", groups, len(texts))[1]
    if len(classes) < 2:
        raise AuctorError(f"all known texts are by one author ({classes[0]}); attribution needs at least two")
    if len(classes) > MOST_AUTHORS:
        raise AuctorError(f"the known texts have {len(classes):,} authors; the limit is {MOST_AUTHORS:,}")

    progress.report("Preparing texts")
    preparer, ready = (preparation, texts) if isinstance(preparation, Preparer) else (preparation.fit(texts), [])
    names = set(map(str, classes))
    outsiders = [document for document in reference or () if document.author not in names]
    if outsiders:
        their_writers = [document.author or document.work for document in outsiders]
        writers = np.append(writers, len(classes) + _numbered("authors", their_writers, len(outsiders))[1])
        works = np.append(works, len(texts) + _numbered("works", [one.work for one in outsiders], len(outsiders))[1])
    prepared = preparer.prepare([*texts[len(ready) :], *(document.text for document in outsiders)])
    everything = ready + prepared.texts
    own, removed = everything[: len(texts)], dict[str, int]()
    if preparer.settings.strip_markup:
        own, removed = without_giveaways(own, classes.astype(str)[writers[: len(texts)]].tolist())
    index = WordIndex.of(own + everything[len(texts) :])
    if len(wordless := classes[np.bincount(writers, index.lengths)[: len(classes)] == 0]):
        raise AuctorError(f"the texts by {wordless[0]} hold no words once markup and quoted replies are removed")
    dropped = len(reference or ()) - len(outsiders)
    return Known(index, writers, works, classes, find_duplicates(index), preparer, prepared.changes | removed, dropped)


def _numbered(name: str, labels: Labels, count: int) -> tuple[Array, Array]:
    values = np.asarray(labels, dtype=object)
    if values.shape != (count,):
        raise AuctorError(f"{name} must have one entry for each of the {count} texts, not the shape {values.shape}")
    listed = values.tolist()
    for place, label in enumerate(listed):
        if not isinstance(label, str | int | float | np.generic) or label != label:
            raise AuctorError(f"{name} must be names or numbers, but entry {place} is {label!r}")
    distinct = sorted(set(listed), key=lambda label: (isinstance(label, str), label))
    numbers = {label: number for number, label in enumerate(distinct)}
    return np.array(distinct), np.array([numbers[label] for label in listed])
