"""Bytes to text."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO

from auctor.corpus import limits
from auctor.corpus.faults import FormatError
from auctor.languages import built_in_codes, load_pack

_HEAD_BYTES, _BLOCK_BYTES, _SAMPLE_BYTES = 1024, 128, 200_000
# Rare encodings that ordinary ASCII, or Ukrainian in Windows-1251, can pass for.
_NEVER = ("utf-7", "hz", "cp424", "cp500", "cp875", "cp1026", "cp1140", "cp273", "ptcp154", "kz1048", "koi8-t")
_ASCII = bytes(range(0x80))
# Signs of a binary file, of UTF-16 or of an escape encoding.
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x20)])
# These have only control characters at 0x80-0x9f. chardet itself takes parts 1 and 9 for their Windows supersets.
_ISO = tuple(f"iso8859-{part}" for part in (2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16))
# These agree on most letters, so a short file gives chardet's statistics little to go on.
_TWINS = ("cp1250", "iso8859-2", "iso8859-16")
_DECLARATION = re.compile(rb"(?i)<(?:\?xml|meta)\s[^<>]{0,200}(?:encoding|charset)\s*=")
# A question mark that starts or divides a word, but not in an address, or several that stand for a whole word.
_LOST_LETTER = re.compile(r"\?(?:[^\W\d_]++(?![\w=])|(?<!\S\?)\?++(?= \?))")
_FEWEST_LOST, _WORDS_PER_LOSS, _SEARCHED_CHARACTERS = 5, 50, 20_000


def detect_encoding(sample: bytes, legacy_encoding: str | None = None) -> str:
    """The caller's `legacy_encoding` holds for all but Unicode, so that one setting serves a mixed folder."""
    import chardet

    excluded = _NEVER + _ruled_out(sample)
    found = chardet.detect(
        sample, max_bytes=_SAMPLE_BYTES, prefer_superset=True, compat_names=False, exclude_encodings=excluded
    )["encoding"]
    if found is None:
        raise FormatError("it is a binary file, not text")
    return found if found.startswith("utf") else legacy_encoding or found


def _ruled_out(sample: bytes) -> tuple[str, ...]:
    """Encodings that would give control characters, or stray letters where a near twin gives a known alphabet."""
    high_bytes = frozenset(sample.translate(None, _ASCII))
    controls = _ISO if min(high_bytes, default=0xFF) < 0xA0 else ()
    if not high_bytes or _DECLARATION.search(sample):
        return controls
    fitting = {name for name in _TWINS if any(high_bytes <= usual for usual in _usual_bytes(name))}
    if "iso8859-2" in fitting:
        fitting.discard("iso8859-16")  # far rarer, and its č is the other's š
    return controls + tuple(name for name in (*_TWINS, "mac-latin2") if fitting and name not in fitting)


@cache
def _usual_bytes(encoding: str) -> list[frozenset[int]]:
    """For each language with a pack: its letters, common punctuation, and all that the twins read alike."""
    agreed = {byte for byte in range(256) if len({bytes([byte]).decode(name, "replace") for name in _TWINS}) == 1}
    alphabets = (pack.alphabet + "".join(pack.letter_variants) for pack in map(load_pack, built_in_codes()))
    return [frozenset(f"{own}{own.upper()}„“”‚‘’«»–—…".encode(encoding, "ignore")) | agreed for own in alphabets]


def _sample(stream: IO[bytes]) -> bytes:
    """The head, then the stretches that are not ASCII: the first accent may come long after chardet stops reading."""
    sample = bytearray(stream.read(_HEAD_BYTES))
    while len(sample) <= _SAMPLE_BYTES and (block := stream.read(_BLOCK_BYTES)):
        if not (block.isascii() and sample[-1:].isascii()):
            sample += block
    return bytes(sample)


def open_text(stream: IO[bytes], encoding: str | None) -> IO[str]:
    encoding = detect_encoding(_sample(stream), encoding)
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding)


def decode(data: bytes, encoding: str | None) -> str:
    """The text, with \\n for every kind of line end."""
    if len(data.translate(None, _CONTROLS)) == len(data):
        with suppress(UnicodeDecodeError):  # valid UTF-8 needs no detection, which costs more than the reading
            return io.TextIOWrapper(io.BytesIO(data), "utf-8").read().removeprefix("\ufeff")
    return open_text(io.BytesIO(data), encoding).read().removeprefix("\ufeff")


def has_lost_letters(text: str) -> bool:
    """Programs write a question mark for each letter that the chosen encoding lacks."""
    text = text[:_SEARCHED_CHARACTERS]
    if text.count("?") < _FEWEST_LOST:
        return False
    return len(_LOST_LETTER.findall(text)) >= max(_FEWEST_LOST, text.count(" ") / _WORDS_PER_LOSS)


def read_lines(text: IO[str]) -> Iterator[str]:
    """The lines from the start, without a byte-order mark, which files joined end to end may have on any line."""
    text.seek(0)
    while line := text.readline(limits.FILE_BYTES + 1):
        limits.check_size(len(line), limits.FILE_BYTES, "one of its lines is")
        yield line.removeprefix("\ufeff")
