"""Learns from shuffled pieces in one pass. A long run of pieces is split into chains, whose weights are averaged."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.algorithms.descent import RunningDescent
from auctor.algorithms.ridge import Solution
from auctor.algorithms.rows import Rows
from auctor.attribution.large.posts import Posts
from auctor.checks.guards import without_giveaways
from auctor.features.vocabulary import Vocabulary
from auctor.features.weighting import Weighting
from auctor.text.passages import WordIndex

_LONGEST_CHAIN = 100
# The weights swing from piece to piece. Their mean from this point of a chain on is close to the full solution.
_SETTLED = 0.85
EXAMPLES_EACH = 12


class Withheld(NamedTuple):
    """What one model must not learn from."""

    works: Array
    prints: Array
    authors: Array


@dataclass(frozen=True)
class Reader:
    """Turns a piece into rows."""

    vocabulary: Vocabulary
    weighting: Weighting
    passage_words: float
    numbers: Mapping[str | None, int]
    examples: Posts | None
    """Some texts by each author, among which a signature shows even if a piece has few. None keeps signatures."""
    withheld: list[Withheld]


class _Counted(NamedTuple):
    rows: Rows
    authors: Array
    words: Array
    is_learnt: Array
    """For each model and row."""


@dataclass(frozen=True)
class Settings:
    mean_rows: list[Array]
    """For each model, of the texts that it learns."""
    author_weights: Array
    """A passage's importance is this times the root of its length. The last is for reference texts."""
    penalty: float
    negative_weight: float
    seed: int


def learn_in_chains(pieces: list[Any], reader: Reader, settings: Settings) -> tuple[list[Solution], int]:
    """A solution for each of the reader's `withheld`, and the number of the candidates' words."""
    count = -(-len(pieces) // _LONGEST_CHAIN)
    if count == 1:  # run here, so that the pieces are counted side by side
        return _chain(pieces, reader, settings)
    chains = parallel.spread(_chain, [pieces[first::count] for first in range(count)], reader, settings)
    sums, words = next(done := progress.track(chains, "Learning", count))
    for solutions, more_words in done:
        words += more_words
        for total, solution in zip(sums, solutions, strict=True):
            total.add(solution)
    return [total.rescale(np.array(1 / count, np.float32)) for total in sums], words


def _chain(pieces: list[Any], reader: Reader, settings: Settings) -> tuple[list[Solution], int]:
    author_count, random, words = len(settings.author_weights) - 1, np.random.default_rng(settings.seed), 0
    models = [
        RunningDescent(mean_row, author_count, settings.penalty, settings.negative_weight)
        for mean_row in settings.mean_rows
    ]
    counted: Iterator[_Counted] = parallel.spread(_count, pieces, reader)
    for done, piece in enumerate(progress.track(counted, "Learning", len(pieces)), 1):
        targets, order = piece.authors[:, None] == np.arange(author_count), random.permutation(len(piece.words))
        importance = np.sqrt(np.maximum(piece.words, 1)) * settings.author_weights[piece.authors]
        for model, is_learnt in zip(models, piece.is_learnt, strict=True):
            model.visit(piece.rows, targets, importance, order[is_learnt[order]], count=done > _SETTLED * len(pieces))
        words += int(piece.words[piece.authors < author_count].sum())
    return [models.pop(0).solution() for _ in reader.withheld], words


def _count(piece: Posts, reader: Reader) -> _Counted:
    piece = piece.shuffled()
    index = WordIndex.of(piece.texts.tolist() if reader.examples is None else _unsigned(piece, reader.examples))
    spans = index.cut(reader.passage_words)
    rows = reader.weighting.apply_to_parts(reader.vocabulary.count(index.read(spans)), spans.lengths)
    authors = np.array([reader.numbers[author] for author in piece.authors.tolist()], np.int64)
    is_withheld = [
        np.isin(piece.works, one.works) | np.isin(piece.prints, one.prints) | np.isin(authors, one.authors)
        for one in reader.withheld
    ]
    return _Counted(rows, authors[spans.owners], spans.lengths, ~np.array(is_withheld)[:, spans.owners])


def _unsigned(piece: Posts, examples: Posts) -> list[str]:
    counts = Counter(piece.authors.tolist())
    is_needed = np.array([0 < counts[author] < EXAMPLES_EACH for author in examples.authors.tolist()], np.bool_)
    both = Posts.joined([piece, examples.select(is_needed)])
    return without_giveaways(both.texts.tolist(), [author or "" for author in both.authors.tolist()])[0][: len(piece)]
