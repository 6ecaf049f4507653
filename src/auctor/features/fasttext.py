"""Reads word vectors from a fastText file: text (.vec), which may be gzipped, or binary (.bin)."""

import gzip
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.corpus.decoding import open_text, read_lines
from auctor.corpus.faults import FormatError
from auctor.errors import AuctorError, needing_gensim
from auctor.features.word_vectors import LARGEST_SIZE, WordVectors

_BINARY_MARK, _GZIP_MARK = struct.pack("<i", 793712314), b"\x1f\x8b"
_HEADER = struct.Struct("<8xi28xi24xi")
_LARGEST_VALUE = 1e9
_FAULTS = (OSError, EOFError, UnicodeError, zlib.error, FormatError)

Entries = Iterator[tuple[str, Array]]


def read_fasttext(path: Path, most_words: int) -> WordVectors:
    """The file's first words, which are its commonest. Of words that differ only in case, the first is kept."""
    if not path.is_file():
        raise AuctorError(f"vectors: there is no file {path}; give a fastText .vec or .bin file, or leave vectors out")
    progress.report("Reading word vectors")
    found: dict[str, Array] = {}
    try:
        with path.open("rb") as file:
            is_packed = _begins_with(file, _GZIP_MARK)
            stream = cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_packed else file
            entries = _binary(path, stream, is_packed) if _begins_with(stream, _BINARY_MARK) else _text(stream)
            for word, vector in islice(entries, most_words):
                if not np.abs(vector).max() <= _LARGEST_VALUE:
                    raise FormatError(f"the vector of {word[:40]!r} holds values that are huge or not numbers")
                found.setdefault(word.lower(), vector)
        if not found:
            raise FormatError("it holds no vectors")
    except _FAULTS as fault:
        cause = getattr(fault, "strerror", None) or fault
        raise AuctorError(
            f"{path}: {cause}; vectors must be a whole .vec or .bin file as fastText writes it"
        ) from fault
    return WordVectors(list(found), np.array(list(found.values()), np.float32))


def _begins_with(stream: IO[bytes], mark: bytes) -> bool:
    head = stream.read(len(mark))
    stream.seek(0)
    return head == mark


def _text(stream: IO[bytes]) -> Entries:
    """A word and its values on each line, after an optional line with the numbers of words and of values."""
    promised = size = count = 0
    for number, line in enumerate(read_lines(open_text(stream, "utf-8")), 1):
        # Not at any white space: a word may hold a no-break space.
        word, *rest = re.split("[ \t]", line.strip(" \t\n"), maxsplit=1)
        values = "".join(rest).split()
        if not (word.strip() or values):
            continue
        if not size and len(values) == 1 and re.fullmatch(r"\d{1,12} \d{1,12}", f"{word} {values[0]}"):
            promised, size = int(word), int(values[0])
            continue
        size = size or len(values)
        if not 2 <= size <= LARGEST_SIZE or len(values) != size:
            wanted = size if 2 <= size <= LARGEST_SIZE else f"2 to {LARGEST_SIZE:,}"
            raise FormatError(f"line {number:,} should be a word and {wanted} numbers, with spaces between them")
        try:
            vector = np.array(values, np.float64)
        except ValueError as fault:
            raise FormatError(
                f"line {number:,} has something other than a number such as -0.25 after its word"
            ) from fault
        count += 1
        yield word, vector
    if count < promised:
        raise FormatError(f"it ends after {count:,} of its {promised:,} words")


def _binary(path: Path, stream: IO[bytes], is_packed: bool) -> Entries:
    if is_packed:
        raise FormatError("a binary file must be unpacked first, with gunzip")
    with needing_gensim("a binary fastText file"):
        from gensim.models.fasttext import load_facebook_vectors
    try:
        size, buckets, words = _HEADER.unpack(stream.read(_HEADER.size))
        stream.seek(4 * size * (buckets + words))
        if not stream.read(1):  # gensim never returns from a file that ends inside its list of words
            raise FormatError("it is cut short or quantised")
        model = load_facebook_vectors(str(path.resolve()))
    except MemoryError as fault:
        raise FormatError("memory ran out in reading it, which its .vec form would avoid") from fault
    except (struct.error, AssertionError, ValueError, LookupError, OverflowError, NotImplementedError) as fault:
        raise FormatError("it is damaged") from fault
    if model.vector_size > LARGEST_SIZE:
        raise FormatError(f"its vectors have more than {LARGEST_SIZE:,} values")
    return zip(model.index_to_key, model.vectors, strict=True)
