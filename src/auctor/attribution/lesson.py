"""Lays known texts out for learning: passages that keep their work, and short snippets to be tested on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.known import Known
from auctor.stats.splits import contiguous_parts, works_per_author
from auctor.text.passages import Spans
from auctor.text.preparation import Preparer

_PASSAGE_WORDS = (30, 600)
_PARTS_OF_A_LONE_WORK = 4
_FEW_WORKS_EACH = 10


@dataclass(frozen=True)
class Lesson:
    """Passages to learn from, work by work, followed by snippets of them. The arrays cover both."""

    texts: list[str]
    words: Array
    writers: Array
    """Candidates are numbered from 0; reference writers come after them."""
    works: Array
    sources: Array
    """The known text that each is cut from."""
    passage_count: int
    author_count: int
    passage_words: float
    """The size that questioned texts are cut to."""
    from_parts: bool
    """Nobody has two works, so `works` are parts of works."""
    preparer: Preparer
    """The texts have been through it. It knows their language."""

    @property
    def passages(self) -> slice:
        return slice(self.passage_count)

    @property
    def snippets(self) -> slice:
        return slice(self.passage_count, None)

    @cached_property
    def work_scarcity(self) -> float:
        """1 if authors have few works, falling towards 0 with many. With few, a book's quirks swing the scores."""
        works = works_per_author(self.writers[self.passages], self.works[self.passages])[: self.author_count]
        return min(1.0, _FEW_WORKS_EACH / float(np.median(works)))


def plan_lesson(known: Known, seed: int) -> Lesson:
    """Only the texts' contents decide the order, so the order of files or rows does not change the model."""
    index, writers, works, author_count = known.index, known.writers, _with_copies_together(known), len(known.classes)
    from_parts = bool(works_per_author(writers, works)[:author_count].max() < 2)
    size = float(np.clip(np.quantile(index.lengths, 0.9), *_PASSAGE_WORDS))
    if from_parts:
        part_words = np.bincount(writers, index.lengths)[writers] / _PARTS_OF_A_LONE_WORK
        spans = index.cut(np.clip(part_words, 1, size))
        size = float(np.clip(np.quantile(spans.lengths, 0.9), *_PASSAGE_WORDS))
        parts = contiguous_parts(writers[spans.owners], _PARTS_OF_A_LONE_WORK)
        span_works = np.where(writers[spans.owners] < author_count, parts, -1 - works[spans.owners])
    else:
        spans = index.cut(size)
        span_works = works[spans.owners]

    by_content = np.lexsort((index.fingerprints[spans.owners], writers[spans.owners]))
    _, first_seen, work_numbers = np.unique(span_works[by_content], return_index=True, return_inverse=True)
    span_works = np.argsort(np.argsort(first_seen))[work_numbers]
    spans, span_works = spans.select(by_content[np.argsort(span_works, kind="stable")]), np.sort(span_works)

    sources, snippets = _snippets(spans, writers[spans.owners], np.random.default_rng(seed))
    return Lesson(
        texts=index.read(spans) + index.read(snippets),
        words=np.concatenate((spans.lengths, snippets.lengths)),
        writers=writers[np.concatenate((spans.owners, snippets.owners))],
        works=np.concatenate((span_works, span_works[sources])),
        sources=np.concatenate((spans.owners, snippets.owners)),
        passage_count=len(span_works),
        author_count=author_count,
        passage_words=size,
        from_parts=from_parts,
        preparer=known.preparer,
    )


def _with_copies_together(known: Known) -> Array:
    """Move each copy into the work of its longest relative, so that no split can part them."""
    families, index = known.duplicates.families, known.index
    order = np.lexsort((index.fingerprints, index.lengths, families))
    longest = order[np.bincount(families).cumsum() - 1]
    return known.works[longest[families]]


def _snippets(passages: Spans, writers: Array, random: np.random.Generator) -> tuple[Array, Spans]:
    """Pieces of every length from two words to half a passage, evenly by writer, and the passage of each."""
    chances = (passages.lengths >= 4) / np.bincount(writers)[writers]
    if not chances.any():
        return np.zeros(0, np.int64), passages.select(np.zeros(0, np.int64))
    count = min(25 * len(writers), 1000 + len(writers) // 10, 10_000)
    sources = np.sort(random.choice(len(writers), count, p=chances / chances.sum()))
    chosen = passages.select(sources)
    lengths = np.round(2 * (chosen.lengths / 4) ** random.random(count)).astype(np.int64)
    starts = chosen.starts + random.integers(chosen.lengths - lengths + 1)
    return sources, Spans(chosen.owners, starts, starts + lengths)
