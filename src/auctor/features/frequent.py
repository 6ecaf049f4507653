"""The most frequent words, or n-grams of one length: what Delta and Zeta count.

All is in lower case. Words leave out punctuation and numbers; characters keep both.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import batched, islice
from typing import Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import trie
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, stack
from auctor.algorithms.trie import ABSENT, FIRST, UNKNOWN_SYMBOL, Trie
from auctor.errors import require_choice, require_number, require_whole
from auctor.results.exploration import UNITS
from auctor.text.words import text_batches, tokenize

MOST_FEATURES = 5000
_LONGEST = {"words": 4, "characters": 8}
_TIES_SORTED = 20_000
_BATCHES_PER_MERGE = 3


@dataclass(frozen=True)
class Kind:
    unit: str = "words"
    ngram: int = 1

    def __post_init__(self) -> None:
        require_choice("unit", self.unit, UNITS)
        require_whole("ngram", self.ngram, 1, _LONGEST[self.unit])

    def __str__(self) -> str:
        return self.unit if self.ngram == 1 else f"{self.unit[:-1]} {self.ngram}-grams"


def require_selection(words: int, culling: float) -> None:
    require_whole("words", words, 2, MOST_FEATURES)
    require_number("culling", culling, 0, 100)


def survives_culling(holders: Array, texts: int, culling: float) -> Array:
    """Whether a feature that so many of the texts hold is in at least `culling` per cent of them, and in any."""
    return (holders > 0) & (100 * holders >= culling * texts)


def percentages(counts: Array, sizes: Array) -> Array:
    return 100 * counts / np.maximum(sizes, 1)[:, None]


class _Numbering:
    """Gives n-grams their numbers. The symbols of a word n-gram are the numbers of the words' spellings."""

    def __init__(self, kind: Kind, spare: int = 0) -> None:
        self.kind, self.spellings, self.ngrams = kind, Trie(spare=spare), Trie(spare=spare)

    def count(self, texts: Sequence[str], *, grow: bool) -> tuple[Rows, Array]:
        """The uses of each numbered n-gram, and the number of all n-grams in each text."""
        tokens = tokenize(texts)
        symbols, bounds = tokens.lower_case, tokens.bounds
        if self.kind.unit == "words":
            places = np.flatnonzero(tokens.is_word & ~tokens.is_number)
            symbols = self.spellings.walk(symbols, tokens.starts.take(places), tokens.ends.take(places), grow=grow)
            symbols[symbols == ABSENT] = UNKNOWN_SYMBOL
            bounds = np.searchsorted(places, tokens.token_bounds)
        nodes = self.ngrams.number(symbols, bounds, self.kind.ngram, grow=grow)[-1:]
        return self.ngrams.count(nodes, bounds), np.maximum(np.diff(bounds) - self.kind.ngram + 1, 0)

    def absorb(self, other: Self) -> Array:
        """The numbers here of the other's n-grams."""
        links = other.ngrams.links()
        if self.kind.unit == "words":
            links[FIRST:, 1] = self.spellings.graft(other.spellings.links())[links[FIRST:, 1]]
        return self.ngrams.graft(links)

    def add(self, names: Sequence[str]) -> Array:
        if self.kind.unit == "words":
            parts = [name.split(" ") for name in names]
            spelt = [list(map(ord, word)) for words in parts for word in words]
            numbers = iter(_add_sequences(self.spellings, spelt).tolist())
            return _add_sequences(self.ngrams, [list(islice(numbers, len(words))) for words in parts])
        return _add_sequences(self.ngrams, [list(map(ord, name)) for name in names])

    def namer(self) -> Callable[[int], str]:
        ngrams, spellings = self.ngrams.links(), self.spellings.links()
        if self.kind.unit == "words":
            return lambda node: " ".join(_spelt(spellings, word) for word in trie.spell(ngrams, node))
        return partial(_spelt, ngrams)


def _spelt(links: Array, node: int) -> str:
    return "".join(map(chr, trie.spell(links, node)))


def _add_sequences(target: Trie, sequences: list[list[int]]) -> Array:
    symbols = np.array([symbol for sequence in sequences for symbol in sequence], np.int32)
    bounds = np.cumsum([0, *map(len, sequences)], dtype=np.int32)
    return target.walk(symbols, bounds[:-1], bounds[1:], grow=True)


def _dense(rows: Rows, nodes: Array, node_count: int) -> Array:
    column_of = np.full(node_count, -1, np.int32)
    column_of[nodes] = np.arange(len(nodes))
    columns = column_of.take(rows.columns)
    entries = np.flatnonzero(columns >= 0)
    table = np.zeros((rows.height, len(nodes)))
    table[np.searchsorted(rows.indptr, entries, "right") - 1, columns[entries]] = rows.values[entries]
    return table


@dataclass(frozen=True)
class Census:
    """Every n-gram of some texts, with its uses in each."""

    rows: Rows
    sizes: Array
    """The number of n-grams in each text."""
    width: int
    name: Callable[[int], str]

    @classmethod
    def of(cls, texts: Sequence[str], kind: Kind) -> Self:
        def count_alone(run: Sequence[Sequence[str]]) -> tuple[_Numbering, list[tuple[Rows, Array]]]:
            own = _Numbering(kind, spare=1 << 14)
            return own, [own.count(batch, grow=True) for batch in run]

        merged, parts, sizes = _Numbering(kind), [], []
        runs = list(batched(text_batches(texts), _BATCHES_PER_MERGE, strict=False))
        for own, counted in progress.track(parallel.stream(count_alone, runs), "Counting", len(runs)):
            numbers = merged.absorb(own)
            for rows, size in counted:
                parts.append(Rows(rows.indptr, numbers.take(rows.columns), rows.values.copy()))
                sizes.append(size)
        return cls(stack(parts), np.concatenate(sizes), len(merged.ngrams), merged.namer())

    @cached_property
    def totals(self) -> Array:
        return np.bincount(self.rows.columns, self.rows.values, self.width)

    def holders(self, texts: slice = slice(None)) -> Array:
        """How many of the texts have each n-gram."""
        rows = self.rows.part(texts)
        return np.bincount(rows.columns[rows.values > 0], minlength=self.width)

    def commonest(
        self, count: int, culling: float = 0, is_wanted: Callable[[str], bool] = bool
    ) -> tuple[list[str], Array]:
        """Their names, equally common ones in alphabetical order, and their uses in each text."""
        nodes = np.flatnonzero(survives_culling(self.holders(), int(np.count_nonzero(self.sizes)), culling))
        ranked = self._named(nodes[np.argsort(-self.totals[nodes], kind="stable")], is_wanted)
        chosen = list(islice(ranked, count))
        for tied in islice(ranked, _TIES_SORTED):
            if tied[0] != chosen[-1][0]:
                break
            chosen.append(tied)
        chosen = sorted(chosen)[:count]
        nodes = np.array([node for *_, node in chosen], np.int64)
        return [name for _, name, _ in chosen], _dense(self.rows, nodes, self.width)

    def _named(self, nodes: Array, is_wanted: Callable[[str], bool]) -> Iterator[tuple[float, str, int]]:
        return ((-self.totals[node], name, node) for node in map(int, nodes) if is_wanted(name := self.name(node)))


class WordList:
    """Counts a fixed list of n-grams."""

    def __init__(self, names: Sequence[str], kind: Kind) -> None:
        self.names, self.kind, self._numbering = list(names), kind, _Numbering(kind)
        self._nodes = self._numbering.add(names)

    def count(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """Their uses in one batch of texts, and the number of all n-grams in each text."""
        rows, sizes = self._numbering.count(texts, grow=False)
        return _dense(rows, self._nodes, len(self._numbering.ngrams)), sizes
