"""Parquet, a batch at a time. Nothing here may make pyarrow import pandas, which takes longer than most reads."""

from bisect import bisect_left, bisect_right
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Any

import pyarrow as pa
from pyarrow.parquet import FileMetaData, ParquetFile

from auctor.corpus.faults import blaming
from auctor.corpus.files import File
from auctor.corpus.limits import MEGABYTE
from auctor.corpus.tables.columns import Columns, Rows

_BATCH_ROWS, _BATCH_BYTES = 2048, 16 * MEGABYTE
_TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_EPOCH = datetime(1970, 1, 1)


def read(file: File, columns: Columns) -> Rows:
    with file.open() as stream, ParquetFile(stream, buffer_size=MEGABYTE, pre_buffer=False) as table:
        names, sizes = table.schema_arrow.names, table.metadata
        columns.require(names)
        wanted = file.rows or range(sizes.num_rows)
        bounds = [0, *accumulate(sizes.row_group(group).num_rows for group in range(sizes.num_row_groups))]
        groups = range(bisect_right(bounds, wanted.start) - 1, bisect_left(bounds, wanted.stop))
        batch_rows, place = (
            min(_BATCH_ROWS, 1 + _BATCH_BYTES * sizes.num_rows // (_bytes(sizes) + 1)),
            bounds[groups.start],
        )
        for batch in table.iter_batches(batch_rows, groups, use_threads=False):
            first, part = max(place, wanted.start), batch[max(wanted.start - place, 0) : wanted.stop - place]
            for number, cells in enumerate(zip(*map(_values, part.columns), strict=True), first + 1):
                yield number, dict(zip(names, cells, strict=True))
            if (place := place + len(batch)) >= wanted.stop:
                return


def size_of(file: File) -> tuple[int, int]:
    """Its rows, and its bytes once unpacked."""
    with blaming(file.label), file.open() as stream, ParquetFile(stream) as table:
        return table.metadata.num_rows, _bytes(table.metadata)


def _bytes(sizes: FileMetaData) -> int:
    return sum(sizes.row_group(group).total_byte_size for group in range(sizes.num_row_groups))


def _values(column: pa.Array) -> list[Any]:
    if not pa.types.is_timestamp(column.type):
        return list(column.to_pylist())
    ticks_per_second = _TICKS_PER_SECOND[column.type.unit]
    return [
        None if ticks is None else _EPOCH + timedelta(microseconds=ticks * 10**6 // ticks_per_second)
        for ticks in column.view(pa.int64()).to_pylist()
    ]
