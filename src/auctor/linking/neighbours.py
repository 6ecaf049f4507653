"""Compares accounts block by block, and remembers only each one's nearest."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import nearest
from auctor.algorithms.compiled import Array
from auctor.linking.gathering import Kept
from auctor.linking.merging import highest
from auctor.linking.space import Vectors

DEPTH = 32
"""How many neighbours of each account are remembered, unless more pairs are asked for."""

_FEW_ROWS = 8


class Neighbours(NamedTuple):
    cosines: Array
    """For each account, falling."""
    others: Array
    sums: Array
    """Of all its cosines: their number, their sum and the sum of their squares."""

    @classmethod
    def empty(cls, count: int, depth: int) -> Self:
        return cls(np.full((count, depth), -np.inf), np.full((count, depth), -1, np.int32), np.zeros((count, 3)))

    def part(self, start: int, stop: int | None = None) -> Neighbours:
        return Neighbours(*(array[start:stop] for array in self))

    def first(self, depth: int) -> Neighbours:
        return Neighbours(self.cosines[:, :depth], self.others[:, :depth], self.sums)

    def listed(self) -> tuple[Array, Array, Array]:
        """Each account, neighbour and cosine."""
        rows, ranks = np.nonzero(self.others >= 0)
        return rows, self.others[rows, ranks].astype(np.int64), self.cosines[rows, ranks]

    def pairs(self) -> tuple[Array, Array, Array]:
        """The same, with each pair once."""
        return highest(*self.listed())

    def among(self, members: Array) -> Array:
        """The cosine of each two of these accounts; nought if neither is the other's neighbour."""
        seen = np.where(self.others[members, None] == members[:, None], self.cosines[members, None], 0).sum(axis=2)
        return np.where(seen == 0, seen.T, seen)


def among(blocks: Sequence[Kept], sizes: Sequence[int], depth: int) -> Neighbours:
    """Each account's neighbours among all the others. Accounts are numbered through the blocks."""
    starts = np.cumsum([0, *sizes]).tolist()
    found = Neighbours.empty(starts[-1], depth)
    strips = parallel.spread(_strip, [(starts[at], list(blocks[at:])) for at in range(len(blocks))], depth)
    for start, strip in zip(starts, progress.track(strips, "Comparing accounts", len(blocks)), strict=False):
        cosines, others, sums = found.part(start)
        nearest.merge(strip.cosines, strip.others, cosines, others)
        sums += strip.sums
    return found


def _strip(strip: tuple[int, list[Vectors]], depth: int) -> Neighbours:
    """What the first block's comparison with itself and the later ones says of each of their accounts."""
    start, blocks = strip
    own, at = blocks[0], 0
    found = Neighbours.empty(sum(len(block.lengths) for block in blocks), depth)
    selves = start + np.arange(len(found.sums))
    floats, here = own._replace(values=own.values.astype(np.float32)), found.part(0, len(own.lengths))
    for block in blocks:
        cosines, size = _cosines(floats, block if at else floats), len(block.lengths)
        nearest.offer(cosines, start + at, selves[: len(cosines)], *here)
        if at:
            nearest.offer(np.ascontiguousarray(cosines.T), start, selves[at : at + size], *found.part(at, at + size))
        at += size
    return found


def against(asked: Vectors, selves: Array, blocks: Sequence[Vectors], depth: int) -> Neighbours:
    """The neighbours of the `asked` accounts in the blocks. `selves` has the number there of each, if it has one."""
    found, at = Neighbours.empty(len(selves), depth), 0
    if len(selves) > _FEW_ROWS:
        asked = asked._replace(values=asked.values.astype(np.float32))
    for block in blocks:
        nearest.offer(_cosines(asked, block), at, selves, *found)
        at += len(block.lengths)
    return found


def _cosines(rows: Vectors, columns: Vectors) -> Array:
    if rows.values.dtype == np.int8:
        products = nearest.small_products(rows.values, columns.values)
    else:
        products = rows.values @ columns.values.astype(np.float32, copy=False).T
    return products / np.outer(rows.lengths, columns.lengths)
