"""Reads a table of ready-made features: a row for each text, an author column and columns of numbers."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document, Source, read_corpus
from auctor.corpus.values import folded
from auctor.errors import AuctorError
from auctor.evaluation.samples import Material, gather
from auctor.features.duplicates import Duplicates

_MISSING = ("", "na", "n/a", "nan", "null", "?")
_LARGEST = 1e30
_LIKE_A_NUMBER = re.compile(r"-?\d[\d.,\s]*%?")
# Not 1,200, whose comma may mark thousands.
_DECIMAL_COMMA = re.compile(r"-?(?![1-9]\d{0,2},\d{3}$)\d+,\d+([eE][-+]?\d+)?")
_SWAPPED_MARKS = str.maketrans(",.", ".,")
# Rows with fewer distinct values than this may well be equal without being copies.
_TELLING_VALUES = 5


def read_feature_table(source: Source, reading: dict[str, Any]) -> Corpus:
    """The features are the documents' metadata. They stand as their text too, so that the corpus's hash covers them."""
    reading = reading | {"text_column": reading["author_column"] or "author"}
    try:
        corpus = read_corpus(source, **reading)
    except AuctorError as fault:
        raise AuctorError(_about_authors(str(fault))) from fault
    warnings = tuple(map(_about_authors, corpus.warnings))
    return Corpus(tuple(replace(row, text=str(row.metadata)) for row in corpus), corpus.name, warnings)


def _about_authors(message: str) -> str:
    """The reader was told that the author column holds the texts."""
    return message.replace("--text-column", "--author-column").replace("it has no text", "it has no author")


def from_feature_table(rows: Sequence[Document], is_test: Array, split: str | None) -> Material:
    sides = [
        dict.fromkeys(name for row in compress(rows, side) for name in row.metadata) for side in (~is_test, is_test)
    ]
    names = [name for name in sides[0] if folded(name) != folded(split)]
    cells = (cell for row in rows for cell in row.metadata.values() if isinstance(cell, str) and "," in cell)
    has_commas = any(map(_DECIMAL_COMMA.fullmatch, cells))
    columns = {name: values for name in names if (values := _numbers(rows, name, has_commas)) is not None}
    if not columns:
        raise AuctorError(f"{rows[0].source}: a feature table needs columns of numbers beside author, work and id")
    if is_test.any() and (lacking := sorted(columns.keys() - sides[1])):
        raise AuctorError(f"the test rows lack the column {lacking[0]!r}; both sides need the same features")
    table = np.column_stack(list(columns.values()))
    digests = b"".join(hashlib.blake2b(row.tobytes(), digest_size=8).digest() for row in table)
    keys, order = np.frombuffer(digests, "<u8"), np.arange(len(rows))
    samples = gather(rows, is_test, order, table, keys, np.zeros_like(order), _equal_rows(table, keys))
    ignored = [name for name in names if name not in columns]
    warning = f"columns without numbers were left out: {', '.join(ignored[:5])}{', ...' * (len(ignored) > 5)}"
    return Material(samples, [warning] * bool(ignored), list(columns))


def _numbers(rows: Sequence[Document], name: str, has_commas: bool) -> Array | None:
    """None for a column that holds nothing like a number."""
    values, faulty = np.full(len(rows), np.nan), []
    for place, row in enumerate(rows):
        cell: Any = row.metadata.get(name)
        try:
            values[place] = float(cell.translate(_SWAPPED_MARKS) if has_commas and isinstance(cell, str) else cell)
        except TypeError, ValueError, OverflowError:
            faulty += [row] * (folded(cell) not in _MISSING)
    if np.isnan(values).all() and not any(_LIKE_A_NUMBER.fullmatch(str(row.metadata[name])) for row in faulty):
        return None
    for row in (*faulty, *compress(rows, np.abs(values) > _LARGEST)):
        found, example = str(row.metadata[name])[:30], "0,25" if has_commas else "0.25"
        raise AuctorError(f"{row.source}: {name} must be empty or a number like {example}, below 1e30, not {found!r}")
    return values


def _equal_rows(table: Array, keys: Array) -> Duplicates:
    _, originals, kinds = np.unique(keys, return_index=True, return_inverse=True)
    is_telling = (np.diff(np.sort(table), axis=1) > 0).sum(axis=1) + 1 >= _TELLING_VALUES
    copies = np.flatnonzero(is_telling & (originals[kinds] != np.arange(len(keys))))
    return Duplicates(originals[kinds[copies]], copies, np.ones(len(copies)), len(keys))
