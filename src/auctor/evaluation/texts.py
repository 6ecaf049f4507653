"""Prepares a corpus once for every method and fold, and finds its copies."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document
from auctor.errors import AuctorError
from auctor.evaluation.design import Design
from auctor.evaluation.passages import cut_passages
from auctor.evaluation.samples import Material, Samples, gather, numbered, objects
from auctor.features.duplicates import find_duplicates
from auctor.stats.splits import works_per_author
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation, Preparer

_PART_WORDS = 500


def from_texts(
    documents: Sequence[Document], is_test: Array, reference: Corpus | None, preparation: Preparation, design: Design
) -> Material:
    progress.report("Preparing texts")
    preparer = preparation.fit([document.text for document in compress(documents, ~is_test)])
    index = WordIndex.of(preparer.prepare(document.text for document in documents).texts)
    if not index.lengths.any():
        raise AuctorError("the texts hold no words once markup and quoted replies are removed")
    warnings = [
        f"skipped {one.source}: it has no words once prepared" for one in compress(documents, index.lengths == 0)
    ]

    def samples_of(sizes: Array | None) -> Samples:
        found, owners = index, np.arange(len(documents))
        if sizes is not None:
            pieces = cut_passages(index, sizes, preparer.pack)
            found, owners = WordIndex.of(list(chain(*pieces))), np.repeat(owners, list(map(len, pieces)))
        texts, copies = objects(found.texts), find_duplicates(found)
        samples = gather(documents, is_test, owners, texts, found.fingerprints, found.lengths, copies)
        return samples.select(found.lengths > 0)

    samples = samples_of(np.full(len(documents), design.passages) if design.passages else None)
    if (
        not (design.passages or design.is_given)
        and works_per_author(numbered(samples.authors), samples.works).max() < 2
    ):
        authors = numbered(objects([document.author for document in documents]))
        samples = samples_of(np.clip(np.bincount(authors, index.lengths)[authors] / design.fold_count, 1, _PART_WORDS))
    outsiders = reference and _prepared_reference(reference, samples, preparer)
    if dropped := len(reference or ()) - len(outsiders or ()):
        warnings.append(f"reference texts by a writer of the corpus, or copied from it, were left out ({dropped:,})")
    return Material(samples, warnings, (), preparer, preparation.language or preparer.language, outsiders)


def _prepared_reference(reference: Corpus, samples: Samples, preparer: Preparer) -> Corpus:
    """Without what could give a tested text away: its writer's other texts, or a copy."""
    texts, authors = preparer.prepare(reference.texts).texts, set(samples.authors)
    families = find_duplicates(WordIndex.of([*texts, *samples.data])).families
    found = zip(reference, texts, np.isin(families[: len(texts)], families[len(texts) :]), strict=True)
    kept = (replace(one, text=text) for one, text, is_copy in found if not is_copy and one.author not in authors)
    return replace(reference, documents=tuple(kept))
