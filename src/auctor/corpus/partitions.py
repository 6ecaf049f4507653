"""A corpus as parts that can be read apart, by other machines too."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from auctor import parallel
from auctor.corpus.documents import Corpus
from auctor.corpus.faults import UnreadableError
from auctor.corpus.files import File, Listing, file_at
from auctor.corpus.folders import is_description, read_file, read_listed
from auctor.corpus.layout import Layout
from auctor.corpus.options import Options
from auctor.corpus.reading import PARTITION_CHARACTERS, PARTITION_TEXTS, Source, documents_of, joined
from auctor.corpus.sources import name_of_source


class Partition(Protocol):
    def read(self) -> Corpus:
        """It may hold no texts."""


def read_partition(partition: Partition) -> Corpus:
    return partition.read()


def read_whole(partitions: Iterable[Partition]) -> Corpus:
    return joined(parallel.spread(read_partition, partitions))


@dataclass(frozen=True)
class Held:
    """A partition that has been read already."""

    corpus: Corpus

    def read(self) -> Corpus:
        return self.corpus


@dataclass(frozen=True)
class _ParquetRows:
    name: str
    path: Path
    parts: tuple[str, ...]
    """Its place in the folder; empty if the file is the whole corpus."""
    rows: range
    options: Options

    def read(self) -> Corpus:
        file = replace(file_at(self.path, self.parts), rows=self.rows)
        drafts = (
            read_listed(file, Layout([], self.options), self.options) if self.parts else read_file(file, self.options)
        )
        items = list(documents_of(drafts, self.options.need_authors))
        warnings = tuple(item for item in items if isinstance(item, str))
        return Corpus(tuple(item for item in items if not isinstance(item, str)), self.name, warnings)


def parquet_partitions(source: Source, options: Options) -> list[Partition]:
    """Runs of rows of a Parquet file, or of a folder of them; none for any other source. Only footers are read."""
    if not isinstance(source, str | os.PathLike) or not os.path.exists(path := os.path.expanduser(source)):  # noqa: PTH110, PTH111
        return []
    root = Path(path).absolute()
    with ExitStack() as resources:
        (listing := Listing(resources)).add(root)
        files = [file for file in listing.files if not is_description(file) or file.stem.lower() == "metadata"]
        if listing.warnings or any(file.suffix != ".parquet" or file.path is None for file in files):
            return []
        is_alone = len(files) == 1 and len(files[0].parts) == 1
        try:
            return [
                _ParquetRows(name_of_source(source), file.path or root, () if is_alone else file.parts, rows, options)
                for file in files
                for rows in _runs(file)
            ]
        except UnreadableError:  # the usual reader will say what is wrong
            return []


def _runs(file: File) -> Iterator[range]:
    from auctor.corpus.tables.parquet import size_of

    rows, size = size_of(file)
    step = max(1, min(PARTITION_TEXTS, PARTITION_CHARACTERS * rows // (size + 1)))
    return (range(start, min(start + step, rows)) for start in range(0, rows, step))
