"""An interpolated Kneser-Ney language model of sentences, on the n-gram engine."""

from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array, kernel
from auctor.algorithms.trie import ROOT, Trie

START, END = 0, 1
FIRST_SYMBOL = 2

# An n-gram's weight is its count at the highest order, and below that the number of symbols seen before it.
_WEIGHT, _WEIGHT_AFTER, _KINDS_AFTER = range(3)


class Sentences(NamedTuple):
    """Sentence i is symbols[bounds[i]:bounds[i + 1]]."""

    symbols: Array
    bounds: Array

    @property
    def size(self) -> int:
        return len(self.bounds) - 1

    def select(self, chosen: Array) -> Sentences:
        lengths = self.bounds[chosen + 1] - self.bounds[chosen]
        bounds = np.append(0, lengths.cumsum())
        places = np.arange(bounds[-1]) + np.repeat(self.bounds[chosen] - bounds[:-1], lengths)
        return Sentences(self.symbols[places], bounds)

    def padded(self, order: int) -> Sentences:
        """With order - 1 times START before each sentence, and END after it."""
        bounds = self.bounds + order * np.arange(len(self.bounds))
        symbols = np.full(bounds[-1], START, np.int32)
        shifts = np.repeat(order * np.arange(self.size) + order - 1, np.diff(self.bounds))
        symbols[np.arange(len(self.symbols)) + shifts] = self.symbols
        symbols[bounds[1:] - 1] = END
        return Sentences(symbols, bounds)


@kernel
def _tally(nodes: Array, symbols: Array, size: int) -> Array:
    order, tallies = len(nodes), np.zeros((size, 3), np.int32)
    for at in range(len(symbols)):
        if symbols[at] == START:
            continue
        for length in range(order, 0, -1):
            start = at - length + 1
            ngram, context = nodes[length - 1, start], nodes[length - 2, start] if length > 1 else ROOT
            tallies[ngram, _WEIGHT] += 1
            tallies[context, _WEIGHT_AFTER] += 1
            if tallies[ngram, _WEIGHT] > 1:  # only a new n-gram adds to the weight of the next shorter one
                break
            tallies[context, _KINDS_AFTER] += 1
    return tallies


@kernel
def _predict(nodes: Array, symbols: Array, tallies: Array, discount: float) -> Array:
    chances, filled = np.empty(len(symbols)), 0
    for at in range(len(symbols)):
        if symbols[at] == START:
            continue
        chance = 1 / (tallies[ROOT, _KINDS_AFTER] + 1)
        for length in range(1, len(nodes) + 1):
            start = at - length + 1
            ngram, context = nodes[length - 1, start], nodes[length - 2, start] if length > 1 else ROOT
            if not tallies[context, _WEIGHT_AFTER]:
                break
            kept = max(tallies[ngram, _WEIGHT] - discount, 0)
            chance = (kept + discount * tallies[context, _KINDS_AFTER] * chance) / tallies[context, _WEIGHT_AFTER]
        chances[filled] = chance
        filled += 1
    return chances[:filled]


def log10_chances(learnt: Sentences, tested: Sentences, order: int, discount: float) -> Array:
    """For each tested symbol but START, under a model of the `learnt` sentences. Both are padded for this order."""
    ngrams = Trie(spare=len(learnt.symbols) * order // 4)
    nodes = ngrams.number(learnt.symbols, learnt.bounds, order, grow=True)
    tallies = _tally(nodes, learnt.symbols, len(ngrams))
    return np.log10(_predict(ngrams.number(tested.symbols, tested.bounds, order), tested.symbols, tallies, discount))
