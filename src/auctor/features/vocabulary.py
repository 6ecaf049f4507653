"""The n-grams of characters, words and masked words that a corpus uses, as numbered columns."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import trie
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, relabelled, side_by_side
from auctor.algorithms.trie import FIRST, Trie
from auctor.errors import AuctorError, require_whole
from auctor.features.lexicon import Lexicon
from auctor.text.words import Tokens, decode, text_batches, tokenize

CHARACTERS, WORDS, MASKED = KINDS = ("characters", "words", "masked")
MAX_ORDER = 12


@dataclass(frozen=True)
class NgramSettings:
    characters: int
    """The longest n-grams of this kind; all shorter ones are counted too. 0 leaves the kind out."""
    words: int
    masked: int
    common_words: int
    """How many of the commonest words escape masking."""
    min_texts: int
    """An n-gram gets a column if it is in this many texts."""
    max_features: int | None
    """Of each kind, keep only this many: those in most texts."""

    def __post_init__(self) -> None:
        for kind in KINDS:
            require_whole(kind, getattr(self, kind), 0, MAX_ORDER)
        require_whole("common_words", self.common_words, 0)
        require_whole("min_texts", self.min_texts, 1)
        if self.max_features is not None:
            require_whole("max_features", self.max_features, 1)
        if not self.orders:
            raise AuctorError(f"at least one of {', '.join(KINDS)} must be above 0")

    @property
    def orders(self) -> dict[str, int]:
        return {kind: int(getattr(self, kind)) for kind in KINDS if getattr(self, kind)}


@dataclass(frozen=True)
class Occurrences:
    """Where the n-grams of one kind stand in a batch of texts."""

    kind: str
    nodes: Array
    """nodes[n - 1, i] is the n-gram that starts at character or token i."""
    bounds: Array
    columns: Array
    """The column of each node, or -1."""


@dataclass(frozen=True)
class Counted:
    tokens: Tokens
    occurrences: list[Occurrences]
    counts: Rows


def _sequences(lexicon: Lexicon, tokens: Tokens) -> dict[str, tuple[Array, Array]]:
    words, masked = lexicon.symbols(tokens)
    return {
        CHARACTERS: (tokens.codes, tokens.bounds),
        WORDS: (words, tokens.token_bounds),
        MASKED: (masked, tokens.token_bounds),
    }


def _count_alone(
    lexicon: Lexicon, orders: Mapping[str, int], texts: Sequence[str]
) -> tuple[Rows, dict[str, tuple[Array, Array]]]:
    """A batch's counts over its own n-grams, and for each kind their links and how many texts hold each."""
    sequences, parts, labels, found, width = _sequences(lexicon, tokenize(texts)), [], [], {}, 0
    for kind, order in orders.items():
        symbols, bounds = sequences[kind]
        own = Trie(spare=min(len(symbols), 100_000))
        parts.append(own.count(own.number(symbols, bounds, order, grow=True), bounds))
        labels.append(np.arange(width, width := width + len(own), dtype=np.int32))
        found[kind] = own.links(), np.bincount(parts[-1].columns, minlength=len(own)).astype(np.int32)
    return side_by_side(parts, labels, mapped=True), found


class Vocabulary:
    """Columns run kind by kind, and within a kind from the n-gram in most texts to the one in fewest."""

    def __init__(self, lexicon: Lexicon, orders: Mapping[str, int], links: Mapping[str, Array]) -> None:
        self.orders = dict(orders)
        self.lexicon, self._links = lexicon, {kind: links[kind] for kind in orders}
        self._tries = {kind: Trie(links[kind]) for kind in orders}
        self.kind_bounds = np.cumsum([0, *(len(links[kind]) - FIRST for kind in orders)])
        self._columns = {
            kind: np.concatenate(([-1] * FIRST, np.arange(start, stop))).astype(np.int32)
            for kind, start, stop in zip(orders, self.kind_bounds, self.kind_bounds[1:], strict=False)
        }

    def __len__(self) -> int:
        return int(self.kind_bounds[-1])

    @classmethod
    def learn(cls, texts: Sequence[str], settings: NgramSettings) -> tuple[Self, list[Rows]]:
        """The vocabulary of the texts, and their counts batch by batch."""
        orders, lexicon = settings.orders, Lexicon.learn(texts, settings.common_words, settings.min_texts)

        merged, parts, sightings, batches = {kind: Trie() for kind in orders}, [], [], text_batches(texts)
        counted = parallel.stream(partial(_count_alone, lexicon, orders), batches)
        for rows, found in progress.track(counted, "Counting n-grams", len(batches)):
            parts.append(rows)
            sightings.append({kind: (merged[kind].graft(links), holders) for kind, (links, holders) in found.items()})

        kept, renumbered = {}, {}
        for kind in orders:
            holders = np.zeros(len(merged[kind]), np.int32)
            for nodes, held_by in (seen[kind] for seen in sightings):
                holders[nodes] += held_by
            frequent = np.flatnonzero(holders >= settings.min_texts)
            wanted = frequent[np.argsort(-holders[frequent], kind="stable")[: settings.max_features]]
            kept[kind], renumbered[kind] = trie.prune(merged.pop(kind).links(), wanted)
        vocabulary = cls(lexicon, orders, kept)
        columns = {kind: vocabulary._columns[kind][renumbered[kind]] for kind in orders}

        def relabel(place: int) -> Rows:
            labels = [columns[kind].take(nodes) for kind, (nodes, _) in sightings[place].items()]
            return relabelled(parts[place], np.concatenate(labels))

        return vocabulary, parallel.each(relabel, range(len(parts)))

    def find(self, texts: Sequence[str]) -> Counted:
        """Count one batch of texts."""
        tokens = tokenize(texts)
        sequences, occurrences = _sequences(self.lexicon, tokens), []
        for kind, order in self.orders.items():
            symbols, bounds = sequences[kind]
            nodes = self._tries[kind].number(symbols, bounds, order)
            occurrences.append(Occurrences(kind, nodes, bounds, self._columns[kind]))
        parts = [self._tries[found.kind].count(found.nodes, found.bounds) for found in occurrences]
        return Counted(tokens, occurrences, side_by_side(parts, [found.columns for found in occurrences]))

    def count(self, texts: Sequence[str]) -> list[Rows]:
        """The counts of any number of texts, batch by batch."""
        return parallel.each(lambda batch: self.find(batch).counts, text_batches(texts))

    def describe(self, column: int) -> tuple[str, str]:
        """A column's kind and its n-gram."""
        for kind in self.orders:
            if column < (size := len(self._links[kind]) - FIRST):
                break
            column -= size
        symbols = trie.spell(self._links[kind], column + FIRST)
        if kind == CHARACTERS:
            return kind, decode(symbols)
        return kind, " ".join(map(self.lexicon.word if kind == WORDS else self.lexicon.masked_word, symbols))

    def to_state(self) -> dict[str, Any]:
        return {"lexicon": self.lexicon.to_state(), "orders": self.orders, "links": self._links}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        lexicon = Lexicon.from_state(state["lexicon"])
        limits = {CHARACTERS: sys.maxunicode + 1, WORDS: lexicon.size, MASKED: 2 * lexicon.size}
        for kind, order in state["orders"].items():
            if order not in range(1, MAX_ORDER + 1) or not trie.well_formed(state["links"][kind], limits[kind]):
                raise ValueError(f"the n-grams of {kind} are malformed")
        return cls(lexicon, state["orders"], state["links"])
