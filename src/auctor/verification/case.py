"""Prepares the author's texts and the reference writers', and lays them out for learning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.attribution.familiarity import Familiarity
from auctor.attribution.known import Known
from auctor.attribution.lesson import Lesson, plan_lesson
from auctor.checks.guards import without_giveaways
from auctor.corpus import Corpus, Document
from auctor.errors import AuctorError
from auctor.features.duplicates import find_duplicates
from auctor.results.verification import UNNAMED, Basis
from auctor.stats.splits import deal_works, numbered_by_content, places_within
from auctor.text.passages import Spans, WordIndex
from auctor.text.preparation import Preparation, Prepared, Preparer

AUTHOR = 0
"""The author's number among the writers."""

_PASSAGE_WORDS = (30, 600)
_MOST_PASSAGES, _MOST_WORDS = 3000, 750_000
_MOST_PASSAGES_OF_A_WRITER = 300
_AUTHOR_SHARES = 3
_MOST_RIVALS = 100


@dataclass(frozen=True)
class Case:
    """The author's texts followed by the reference texts. Writers with most works and words come first."""

    documents: Sequence[Document]
    index: WordIndex
    writers: Array
    works: Array
    names: list[str]
    preparer: Preparer
    changes: dict[str, int]
    warnings: tuple[str, ...]

    @property
    def own(self) -> slice:
        return slice(int(np.count_nonzero(self.writers == AUTHOR)))

    @property
    def others(self) -> slice:
        return slice(self.own.stop, None)

    def require_reference(self, method: str) -> None:
        if len(self.names) < 2:
            raise AuctorError(f"the method {method} needs texts by other writers: give them with --reference")

    @property
    def basis(self) -> Basis:
        own, lengths = self.own, self.index.lengths
        return Basis(
            texts=own.stop,
            works=len(np.unique(self.works[own])),
            words=int(lengths[own].sum()),
            reference_writers=len(self.names) - 1,
            reference_words=int(lengths[self.others].sum()),
            language=self.preparer.language,
            changes=self.changes,
        )


def gather_case(known: Corpus, reference: Corpus | None, preparation: Preparation) -> Case:
    if len(authors := sorted({author for author in known.authors if author})) > 1:
        raise AuctorError(f"a verifier learns one author, but the known texts have {len(authors):,}")
    progress.report("Preparing texts")
    documents = [*known, *(one for one in reference or () if one.author is None or one.author not in authors)]
    preparer = preparation.fit(known.texts)
    prepared = preparer.prepare(document.text for document in documents)
    if preparation.strip_markup:
        labels = [one.author or ("" if at < len(known) else one.work) for at, one in enumerate(documents)]
        texts, removed = without_giveaways(prepared.texts, labels)
        prepared = Prepared(texts, prepared.changes | removed)
    index, is_own = WordIndex.of(prepared.texts), np.arange(len(documents)) < len(known)
    if not index.lengths[is_own].any():
        raise AuctorError("the author's known texts hold no words once markup and quoted replies are removed")

    families = find_duplicates(index).families
    is_copy = ~is_own & np.isin(families, families[is_own])
    warnings = []
    if dropped := len(known) + len(reference or ()) - len(documents) + int(is_copy.sum()):
        warnings.append(f"reference texts by the author, or copies of the author's, were left out ({dropped:,})")
    is_foreign = ~is_own & Familiarity.learn(WordIndex.of(prepared.texts[: len(known)])).is_strange(index)
    if is_foreign.any():  # beside them, any text in the author's language would pass for the author's
        warnings.append(f"reference texts in another language, or not in prose, were left out ({is_foreign.sum():,})")
    # A text given twice is no more evidence than it was once.
    signers = np.unique([one.author or "" for one in documents], return_inverse=True)[1].astype(np.uint64)
    is_first = np.isin(np.arange(len(documents)), np.unique(index.fingerprints + signers, return_index=True)[1])
    kept = np.flatnonzero(is_first & ~is_copy & ~is_foreign & (index.lengths > 0))
    if len(kept) < len(documents):
        documents, is_own = [documents[at] for at in kept], is_own[kept]
        index = WordIndex.of([prepared.texts[at] for at in kept])

    own_count = int(is_own.sum())
    if unnamed := sum(document.author is None for document in documents[own_count:]):
        warnings.append(
            f"reference texts without an author ({unnamed:,}) each count as another writer's; "
            "if a few people wrote them all, the ratios claim too much"
        )
    labels = [document.author or document.work for document in documents[own_count:]]
    works = np.unique([document.work for document in documents], return_inverse=True)[1]
    names = _by_material(labels, works[own_count:].tolist(), index.lengths[own_count:].tolist())
    numbers = {name: number for number, name in enumerate(names, 1)}
    writers = np.array([AUTHOR] * own_count + [numbers[label] for label in labels])
    # A copy joins the work of its first relative, so that it cannot pass for a second work.
    _, first, family = np.unique(families[kept], return_index=True, return_inverse=True)
    names.insert(AUTHOR, authors[0] if authors else UNNAMED)
    return Case(documents, index, writers, works[first[family]], names, preparer, prepared.changes, tuple(warnings))


def _by_material(labels: list[str], works: list[int], lengths: list[int]) -> list[str]:
    work_counts, words = Counter(label for label, _ in set(zip(labels, works, strict=True))), Counter[str]()
    for label, length in zip(labels, lengths, strict=True):
        words[label] += length
    return sorted(words, key=lambda label: (work_counts[label] < 2, -words[label], label))


def lots_of(index: WordIndex, spans: Spans) -> Array:
    """Numbers to draw spans by. Their words decide them, so the order of files or rows does not."""
    sums = np.append(np.uint64(0), index.hashes.cumsum())
    return sums[spans.ends] - sums[spans.starts]


def deal_by_content(index: WordIndex, works: Array, fold_count: int, seed: int) -> Array:
    """Each text's fold, whole works together, whatever the order and names of the texts."""
    return deal_works(np.zeros(len(works)), numbered_by_content(works, index.fingerprints), fold_count, seed)


def lay_out(case: Case, seed: int) -> Lesson:
    """A sample of passages, even across writers and no longer than all that the author wrote."""
    lengths = case.index.lengths
    spans = case.index.cut(np.clip(min(np.quantile(lengths, 0.9), lengths[case.own].sum()), *_PASSAGE_WORDS))
    writers = case.writers[spans.owners]
    lots = lots_of(case.index, spans)
    turns = places_within(writers, lots) / np.where(writers == AUTHOR, _AUTHOR_SHARES, 1)
    drawn = np.lexsort((writers, turns))[:_MOST_PASSAGES]
    drawn = drawn[turns[drawn] < _MOST_PASSAGES_OF_A_WRITER]
    spans = spans.select(np.sort(drawn[spans.lengths[drawn].cumsum() <= _MOST_WORDS]))

    index, classes = WordIndex.of(case.index.read(spans)), np.array(case.names[: _MOST_RIVALS + 1])
    writers, works = case.writers[spans.owners], case.works[spans.owners]
    known = Known(index, writers, works, classes, find_duplicates(index), case.preparer, case.changes, 0)
    return plan_lesson(known, seed)
