"""Sparse rows as three plain arrays, which kernels take as they are."""

from collections.abc import Sequence
from mmap import ACCESS_COPY, mmap
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array, kernel

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows(NamedTuple):
    """Row i has values[indptr[i]:indptr[i + 1]] in the matching columns, which are in no special order."""

    indptr: Array
    columns: Array
    values: Array

    @property
    def height(self) -> int:
        return len(self.indptr) - 1

    def part(self, run: slice) -> Rows:
        """Consecutive rows, without a copy of their entries."""
        start, stop, _ = run.indices(self.height)
        entries = slice(self.indptr[start], self.indptr[stop])
        return Rows(self.indptr[start : stop + 1] - entries.start, self.columns[entries], self.values[entries])

    def to_scipy(self, width: int) -> csr_array:
        from scipy.sparse import csr_array

        indptr = self.indptr.astype(np.int32) if len(self.columns) < 2**31 else self.indptr
        return csr_array((self.values, self.columns, indptr), shape=(self.height, width))

    def transposed(self, width: int) -> Rows:
        """The columns as rows, each in rising order."""
        by_column = self.to_scipy(width).tocsc()
        return Rows(by_column.indptr.astype(np.int64), by_column.indices.astype(np.int32, copy=False), by_column.data)


def empty_rows(sizes: Sequence[Array]) -> Rows:
    """Room for rows of these sizes, which come part by part."""
    indptr = np.concatenate([[0], *sizes]).cumsum()
    return Rows(indptr, np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.float32))


def stack(parts: list[Rows]) -> Rows:
    """The parts one below another. The list is emptied on the way, so that no entry is held twice."""
    whole = empty_rows([np.diff(part.indptr) for part in parts])
    end = len(whole.columns)
    while parts:
        _, columns, values = parts.pop()
        whole.columns[end - len(columns) : end] = columns
        whole.values[end - len(columns) : end] = values
        end -= len(columns)
    return whole


@kernel
def _join(parts: tuple[Rows, ...], labels: tuple[Array, ...], joined: Rows) -> None:
    filled = np.uint64(0)
    for row in range(len(joined.indptr) - 1):
        for part in range(len(parts)):
            (indptr, columns, values), label_of = parts[part], labels[part]
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                label = label_of[np.uint32(columns[entry])]
                joined.columns[filled], joined.values[filled] = label, values[entry]
                filled += np.uint64(label >= 0)
        joined.indptr[row + 1] = filled


def side_by_side(parts: Sequence[Rows], labels: Sequence[Array], *, mapped: bool = False) -> Rows:
    """Join the parts' rows. Column c of a part becomes that part's labels[c], or is dropped if that is negative.

    `mapped` memory goes back to the system when it is freed. The allocator would keep hundreds of such parts.
    """
    size = sum(len(part.columns) for part in parts) + 1
    room = np.frombuffer(mmap(-1, 8 * size, access=ACCESS_COPY), np.int32) if mapped else np.empty(2 * size, np.int32)
    joined = Rows(np.zeros_like(parts[0].indptr), room[:size], room[size:].view(np.float32))
    _join(tuple(parts), tuple(labels), joined)
    return joined.part(slice(None))


def relabelled(rows: Rows, labels: Array) -> Rows:
    """As `side_by_side` for one part, which is overwritten."""
    changed = rows._replace(indptr=np.zeros_like(rows.indptr))
    _join((rows,), (labels,), changed)
    return changed.part(slice(None))
