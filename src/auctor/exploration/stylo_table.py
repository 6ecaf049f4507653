"""stylo's table_with_frequencies.txt: the texts' names, then a line for each feature with its frequency in each."""

import csv
import hashlib
import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document
from auctor.corpus.decoding import open_text, read_lines
from auctor.corpus.faults import FormatError, blaming
from auctor.corpus.files import file_at
from auctor.corpus.values import folded, name_of
from auctor.exploration.samples import require_few_enough
from auctor.exploration.tables import Table
from auctor.results.spreadsheet import as_text

FILE_NAME = "table_with_frequencies.txt"
_SEPARATORS = "\t; ,"
_LINES_SNIFFED = 4


def read_table(source: object, encoding: str | None, text_column: str | None) -> Table | None:
    """None unless the source is such a table, by its name or its first lines."""
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(path := os.path.expanduser(source)):  # noqa: PTH111, PTH113
        return None
    file = file_at(Path(path))
    if file.suffix not in ("", ".txt", ".csv", ".tsv") or not file.size:
        return None
    with blaming(file.label), file.open() as stream, open_text(stream, encoding) as text:
        top = list(islice(filter(str.strip, read_lines(text)), _LINES_SNIFFED))
        separator = next((mark for mark in _SEPARATORS if _fits(top, mark, text_column)), None)
        if separator is None and not file.stem.startswith(Path(FILE_NAME).stem):
            return None
        names, features, frequencies = _parse(_rows(read_lines(text), separator or " "), file.label)
    has_authors = all(name.partition("_")[0] and name.partition("_")[2] for name in names)
    # There are no texts. What stands for them makes the corpus's fingerprint that of the table.
    digest = hashlib.sha256(json.dumps(features).encode() + frequencies.tobytes()).hexdigest()
    documents = tuple(_document(name, digest, has_authors, file.label) for name in names)
    return Table(Corpus(documents, file.label), features, frequencies)


def _rows(lines: Iterator[str] | list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """R writes a quotation mark as \\" between spaces, and a spreadsheet as "" between other separators."""
    escape = "\\" if separator == " " else None
    trimmed = (line.rstrip().rstrip(separator) for line in lines)
    reader = csv.reader(trimmed, delimiter=separator, escapechar=escape, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if any(cells))


def _fits(top: list[str], separator: str, text_column: str | None) -> bool:
    try:
        header, *body = (cells for _, cells in _rows(top, separator))
    except csv.Error, ValueError:
        return False
    if folded(text_column or "text") in map(folded, header) and len(header) < 20:
        return False
    return any(len(row) > 2 and 0 <= len(row) - len(header) <= 1 and min(map(_number, row[1:])) >= 0 for row in body)


def _number(cell: str) -> float:
    """-1 for what is no frequency. A comma is a decimal one: no percentage has thousands."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return -1
    return value if 0 <= value < 1e15 else -1


def _parse(rows: Iterator[tuple[int, list[str]]], label: str) -> tuple[list[str], list[str], Array]:
    _, header = next(rows, (0, []))
    require_few_enough(label, len(header) - 1, "leave some columns out")
    features: list[str] = []
    values: list[Array] = []
    for line, (feature, *cells) in rows:
        if not features and len(header) == len(cells) + 1 and not header[0].count("_"):
            header = header[1:]
        if len(cells) != len(header):
            raise FormatError(
                f"line {line} has {len(cells):,} frequencies for {len(header):,} texts; expected one each"
            )
        values.append(np.array(list(map(_number, cells))))
        if cells and values[-1].min() < 0:
            raise FormatError(f"line {line} has {cells[values[-1].argmin()][:40]!r} where a frequency should be")
        features.append(_unguarded(feature))
    if len(values) > 2 and np.allclose(values[-1], np.sum(values[:-1], axis=0), rtol=1e-3) and values[-1].any():
        raise FormatError(f"its last line, {features[-1]!r}, is the total of the others; remove it")
    if len(header) < 2 or len(features) < 2:
        raise FormatError("expected a line of at least two texts' names, then a line for each of several features")
    names, frequencies = list(map(_unguarded, header)), np.array(values)
    # R's own tables have the texts in rows. Their names tell them from words.
    if all("_" in name for name in features) and not all("_" in name for name in names):
        names, features, frequencies = features, names, frequencies.T
        require_few_enough(label, len(names), "leave some rows out")
    names = [name_of(name) or "" for name in names]
    for name, uses in Counter(names).items():
        if uses > 1 or not name:
            raise FormatError(f"each text needs a name of its own, but {uses} of them are called {name!r}")
    return names, features, np.ascontiguousarray(frequencies.T)


def _unguarded(name: str) -> str:
    return name[1:] if name[:1] == "'" and as_text(name[1:]) == name else name


def _document(name: str, text: str, has_author: bool, source: str) -> Document:
    """Author_Title, or Author_Title_3 for a sample."""
    if not has_author:
        return Document(name, text, None, name, source)
    author, _, title = name.partition("_")
    return Document(name, text, author, f"{author}/{re.sub(r'(?<=.)_[0-9]+$', '', title)}", source)


def written(names: Sequence[str], features: Sequence[str], frequencies: Array) -> str:
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=" ", quoting=csv.QUOTE_NONNUMERIC, escapechar="\\", doublequote=False, lineterminator="\n"
    )
    writer.writerow(map(as_text, names))
    writer.writerows((as_text(name), *row.tolist()) for name, row in zip(features, frequencies.T, strict=True))
    return text.getvalue()
