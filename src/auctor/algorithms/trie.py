"""The n-gram engine: sequences of integers, numbered by (number of the prefix, last symbol) in one hash table.

It is exact, its vocabulary can be read back, and it does not care whether a symbol is a character or a word.
"""

import numpy as np

from auctor.algorithms.compiled import Array, inlined, kernel
from auctor.algorithms.rows import Rows

ROOT = 0
"""The empty sequence."""
ABSENT = 1
"""Stands for every sequence that is not in the trie. It has no children, so a miss stays a miss."""
FIRST = 2
"""The number of the first real sequence."""
UNKNOWN_SYMBOL = -1
"""No n-gram that holds it is ever added."""

_PREFIX, _SYMBOL, _NODE = range(3)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _slot_of(table: Array, prefix: int, symbol: int) -> np.uint64:
    """Where the pair is, or the empty slot where it belongs."""
    mask = np.uint64(len(table) - 1)
    slot = ((((np.uint64(prefix) << np.uint64(27)) + np.uint64(symbol)) * _MULTIPLIER) >> np.uint64(34)) & mask
    while ((table[slot, _PREFIX] ^ prefix) | (table[slot, _SYMBOL] ^ symbol)) and table[slot, _NODE] != ABSENT:
        slot = (slot + np.uint64(1)) & mask
    return slot


@inlined
def _fill(table: Array, slot: np.uint64, prefix: int, symbol: int, node: int) -> None:
    table[slot, _PREFIX] = prefix
    table[slot, _SYMBOL] = symbol
    table[slot, _NODE] = node


@kernel
def _graft(table: Array, size: int, links: Array, grow: bool) -> tuple[Array, int]:
    """Find (or add) the sequences of another trie, whose prefixes come before what extends them."""
    nodes = np.arange(len(links)).astype(np.int32)
    for other in range(FIRST, len(links)):
        prefix, symbol = nodes[links[other, _PREFIX]], links[other, _SYMBOL]
        slot = _slot_of(table, prefix, symbol)
        if grow and table[slot, _NODE] == ABSENT:
            _fill(table, slot, prefix, symbol, size)
            size += 1
        nodes[other] = table[slot, _NODE]
    return nodes, size


@kernel
def _links(table: Array, size: int) -> Array:
    links = np.zeros((size, 2), np.int32)
    for slot in range(len(table)):
        links[table[slot, _NODE], _PREFIX] = table[slot, _PREFIX]
        links[table[slot, _NODE], _SYMBOL] = table[slot, _SYMBOL]
    return links


@kernel
def _walk(
    table: Array, size: int, symbols: Array, starts: Array, ends: Array, nodes: Array, span: int, grow: bool
) -> tuple[int, int]:
    """Number each span from `span` on, until the table may get more than half full."""
    while span < len(starts) and not (grow and 2 * (size + ends[span] - starts[span]) > len(table)):
        node = ROOT
        for at in range(starts[span], ends[span]):
            symbol = symbols[np.uint64(at)]
            slot = _slot_of(table, node, symbol)
            if grow and table[slot, _NODE] == ABSENT:
                _fill(table, slot, node, symbol, size)
                size += 1
            node = table[slot, _NODE]
        nodes[span] = node
        span += 1
    return span, size


@kernel
def _extend(
    table: Array, size: int, prefixes: Array, symbols: Array, nodes: Array, start: int, grow: bool
) -> tuple[int, int]:
    """Lengthen the n-gram at each position from `start` on by one symbol, until the table is half full."""
    for at in range(np.uint64(start), np.uint64(len(symbols))):
        prefix, symbol = prefixes[at], symbols[at]
        slot = _slot_of(table, prefix, symbol)
        if grow and table[slot, _NODE] == ABSENT and prefix != ABSENT and symbol != UNKNOWN_SYMBOL:
            if 2 * (size + 1) > len(table):
                return np.int64(at), size  # type: ignore[return-value]
            _fill(table, slot, prefix, symbol, size)
            size += 1
        nodes[at] = table[slot, _NODE]
    return len(symbols), size


@kernel
def _tally(nodes: Array, bounds: Array, size: int) -> Rows:
    indptr = np.zeros(len(bounds), np.int64)
    columns = np.empty(nodes.size + 1, np.int32)
    counts = np.empty(nodes.size + 1, np.float32)
    tally = np.zeros(size, np.int32)
    filled = np.uint64(0)
    for text in range(len(bounds) - 1):
        tally[ABSENT] = 1  # so that it is never listed
        for length in range(len(nodes)):
            for at in range(np.uint64(bounds[text]), np.uint64(bounds[text + 1])):
                node = np.uint32(nodes[length, at])
                columns[filled] = node
                filled += np.uint64(tally[node] == 0)
                tally[node] += 1
        for entry in range(np.uint64(indptr[text]), filled):
            node = np.uint32(columns[entry])
            counts[entry] = tally[node]
            tally[node] = 0
        indptr[text + 1] = filled
    return Rows(indptr, columns[:filled], counts[:filled])


class Trie:
    """A numbered set of integer sequences that holds every prefix of each. Reading it is safe from many threads."""

    def __init__(self, links: Array | None = None, *, spare: int = 0) -> None:
        self._rebuild(np.zeros((FIRST, 2), np.int32) if links is None else links, spare)

    def __len__(self) -> int:
        return self._size

    def _rebuild(self, links: Array, spare: int) -> None:
        self._table = np.zeros((1 << (2 * (len(links) + spare)).bit_length(), 3), np.int32)
        self._table[:, _NODE] = ABSENT
        self._size = _graft(self._table, FIRST, links, True)[1]

    def _reserve(self, spare: int) -> None:
        if 2 * (self._size + spare) > len(self._table):
            self._rebuild(self.links(), spare + self._size // 4)

    def links(self) -> Array:
        """Each sequence's prefix and last symbol: all that `Trie(links)` needs."""
        return _links(self._table, self._size)

    def graft(self, links: Array, *, grow: bool = True) -> Array:
        """This trie's numbers for the sequences of another. Tries built on parts of a corpus merge this way."""
        self._reserve(len(links) * grow)
        nodes, self._size = _graft(self._table, self._size, links, grow)
        return nodes

    def walk(self, symbols: Array, starts: Array, ends: Array, *, grow: bool = False) -> Array:
        """The number of each span of symbols."""
        nodes, span = np.empty(len(starts), np.int32), 0
        while span < len(starts):
            self._reserve(int(ends[span] - starts[span]) * grow)
            span, self._size = _walk(self._table, self._size, symbols, starts, ends, nodes, span, grow)
        return nodes

    def number(self, symbols: Array, bounds: Array, order: int, *, grow: bool = False) -> Array:
        """Row n - 1 holds the number of the n-gram that starts at each position. None spans two texts."""
        nodes = np.full((order, len(symbols)), ABSENT, np.int32)
        prefixes = np.full(len(symbols), ROOT, np.int32)
        for length in range(min(order, len(symbols))):
            at = 0
            while at < len(symbols) - length:
                self._reserve(grow)
                at, self._size = _extend(self._table, self._size, prefixes, symbols[length:], nodes[length], at, grow)
            prefixes[:] = nodes[length]
            prefixes[bounds[bounds > length] - length - 1] = ABSENT
        return nodes

    def count(self, nodes: Array, bounds: Array) -> Rows:
        """How often each n-gram that `number` found occurs in each text."""
        return _tally(nodes, bounds, self._size)


def prune(links: Array, wanted: Array) -> tuple[Array, Array]:
    """The links of a trie of only the `wanted` sequences, in that order, and the new number of each old one.

    A sequence's prefix must come before it in `wanted`.
    """
    renumbered = np.full(len(links), ABSENT, np.int32)
    kept = np.concatenate(([ROOT, ABSENT], wanted)).astype(np.int64)
    renumbered[kept] = np.arange(len(kept))
    return np.column_stack((renumbered[links[kept, _PREFIX]], links[kept, _SYMBOL])), renumbered


def with_prefixes(links: Array, chosen: Array) -> Array:
    """The numbers of the chosen sequences and of all their prefixes, in rising order."""
    needed = np.zeros(len(links), np.bool_)
    while len(chosen := chosen[~needed[chosen]]):
        needed[chosen] = True
        chosen = links[chosen, _PREFIX]
    return np.flatnonzero(needed[FIRST:]) + FIRST


def spell(links: Array, node: int) -> list[int]:
    """The symbols of a numbered sequence."""
    symbols = []
    while node >= FIRST:
        symbols.append(links.item(node, _SYMBOL))
        node = links.item(node, _PREFIX)
    return symbols[::-1]


def well_formed(links: Array, symbol_limit: int) -> bool:
    """Whether links from outside are safe to give to the kernels."""
    if links.dtype != np.int32 or links.ndim != 2 or links.shape[1] != 2 or len(links) < FIRST:
        return False
    prefixes, symbols = links[FIRST:].T
    in_order = (prefixes >= ROOT) & (prefixes != ABSENT) & (prefixes < np.arange(FIRST, len(links)))
    return bool(np.all(in_order & (symbols >= 0) & (symbols < symbol_limit)))
