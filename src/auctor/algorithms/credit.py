"""Shares out a linear model's preference for one author over another among n-grams and places in the text."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms import lanes
from auctor.algorithms.compiled import Array, kernel
from auctor.algorithms.rows import Rows

CREDIT, USES, EXCESS = range(3)


class Contrast(NamedTuple):
    weights: Array
    ngram_of_column: Array
    usual_rates: Array
    usual_scores: Array
    """For each author, what each n-gram that has a rate adds to the score of an average passage."""
    authors: Array
    """For each text, the two to compare."""
    factors: Array
    """For each text, what each of the two authors' weights is multiplied by."""


@kernel
def _enter(contrast: Contrast, text: int, columns: Array, values: Array, ngram_count: int, ledger: Array) -> None:
    (first, second), (favour, oppose) = contrast.authors[text], contrast.factors[text]
    weights, ngram_of_column = contrast.weights, contrast.ngram_of_column
    for entry in range(len(columns)):
        coming = np.int64(columns[min(entry + lanes.LOOK_AHEAD, len(columns) - 1)]) * weights.shape[1]
        lanes.prefetch(weights, coming + first)
        lanes.prefetch(weights, coming + second)
        column = np.uint32(columns[entry])
        ngram = np.uint32(ngram_of_column[column])
        ledger[ngram, CREDIT] += values[entry] * (favour * weights[column, first] - oppose * weights[column, second])
        ledger[ngram, EXCESS] += values[entry] * (column >= ngram_count)


@kernel
def _subtract_usual(contrast: Contrast, text: int, rated: Array, passage_count: int, ledger: Array) -> None:
    (first, second), (favour, oppose) = contrast.authors[text], contrast.factors[text]
    of_first, of_second, usual_rates = contrast.usual_scores[first], contrast.usual_scores[second], contrast.usual_rates
    times = np.float32(passage_count)
    for place in range(np.uint64(len(rated))):
        ngram = np.uint32(rated[place])
        ledger[ngram, CREDIT] -= times * (favour * of_first[place] - oppose * of_second[place])
        ledger[ngram, EXCESS] -= times * usual_rates[place]


@kernel
def _rank(ngram: np.uint32, ledger: Array, best: Array, entries: Array) -> None:
    place = len(best) - 1
    while place and ledger[ngram, CREDIT] > entries[place - 1, CREDIT]:
        best[place] = best[place - 1]
        for field in range(3):
            entries[place, field] = entries[place - 1, field]
        place -= 1
    best[place] = ngram
    for field in range(3):
        entries[place, field] = ledger[ngram, field]


@kernel
def _keep_best(ngrams: Array, kind_bounds: Array, ledger: Array, best: Array, entries: Array) -> None:
    """Rank the n-grams into `best` and `entries`, kind by kind, and wipe them from the ledger."""
    kind, start, stop, least = 0, 0, 0, np.float32(0)
    for at in range(np.uint64(len(ngrams))):
        ngram = np.uint32(ngrams[at])
        if not start <= ngram < stop:
            kind = 0
            while ngram >= kind_bounds[kind + 1]:
                kind += 1
            start, stop, least = kind_bounds[kind], kind_bounds[kind + 1], entries[kind, -1, CREDIT]
        if ledger[ngram, CREDIT] > least:
            _rank(ngram, ledger, best[kind], entries[kind])
            least = entries[kind, -1, CREDIT]
        ledger[ngram, CREDIT] = ledger[ngram, USES] = ledger[ngram, EXCESS] = 0


@kernel
def _mark(nodes: Array, columns: Array, start: int, stop: int, ledger: Array, marks: Array) -> None:
    for length in range(len(nodes)):
        for at in range(np.uint64(start), np.uint64(stop)):
            ngram = columns[np.uint32(nodes[length, at])]
            if ngram >= 0:
                marks[at] += ledger[np.uint32(ngram), CREDIT] / ledger[np.uint32(ngram), USES]


@kernel
def share_out(
    contrast: Contrast,
    counts: Rows,
    values: Rows,
    text_bounds: Array,
    kind_bounds: Array,
    places: tuple[tuple[Array, Array, Array, Array], ...],
    keep: int,
) -> tuple[Array, Array]:
    """Each text's `keep` most telling n-grams of each kind, and their ledger entries. A text is a run of rows.

    `places` has for each kind its nodes, bounds and columns, and the marks to add each position's credit to. Common
    n-grams count from their mean, so that seldom using a word is evidence too.
    """
    ngram_count, text_count = kind_bounds[-1], len(text_bounds) - 1
    ledger = np.zeros((ngram_count, 3), np.float32)
    best = np.zeros((text_count, len(places), keep), np.int32)
    entries = np.zeros((text_count, len(places), keep, 3), np.float32)
    rated = contrast.ngram_of_column[ngram_count:]
    for text in range(text_count):
        first, stop = text_bounds[text], text_bounds[text + 1]
        own, counted = (
            slice(values.indptr[first], values.indptr[stop]),
            slice(counts.indptr[first], counts.indptr[stop]),
        )
        _enter(contrast, text, values.columns[own], values.values[own], ngram_count, ledger)
        _subtract_usual(contrast, text, rated, stop - first, ledger)
        for entry in range(counts.indptr[first], counts.indptr[stop]):
            ledger[np.uint32(counts.columns[entry]), USES] += counts.values[entry]
        for nodes, bounds, columns, marks in places:
            _mark(nodes, columns, bounds[first], bounds[stop], ledger, marks)
        for ngrams in (counts.columns[counted], rated):
            _keep_best(ngrams, kind_bounds, ledger, best[text], entries[text])
    return best, entries


@kernel
def best_windows(marks: Array, token_bounds: Array, text_bounds: Array, size: int, keep: int) -> tuple[Array, Array]:
    """For each text, up to `keep` separate windows of tokens with the highest sums of marks, and those sums."""
    windows = np.zeros((len(text_bounds) - 1, keep, 2), np.int64)
    sums = np.zeros((len(text_bounds) - 1, keep))
    for text in range(len(windows)):
        for rank in range(keep):
            for row in range(text_bounds[text], text_bounds[text + 1]):
                start, total = token_bounds[row], 0.0
                width = min(size, token_bounds[row + 1] - start)
                for end in range(start + 1, token_bounds[row + 1] + 1):
                    total += marks[end - 1] - (marks[end - 1 - width] if end - width > start else 0.0)
                    is_free = end - width >= start
                    for earlier in range(rank):
                        is_free &= end <= windows[text, earlier, 0] or end - width >= windows[text, earlier, 1]
                    if is_free and total > sums[text, rank]:
                        sums[text, rank], windows[text, rank, 0], windows[text, rank, 1] = total, end - width, end
    return windows, sums
