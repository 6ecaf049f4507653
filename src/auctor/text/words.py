"""The one idea of a word.

A word is a run of letters, accents and digits. An apostrophe between letters stays inside it (м'ясо, don't), as does a
point or comma between digits; a hyphen ends it (s-a is s, -, a). In scripts written without spaces, ICU's dictionaries
find the words. Every other visible character is a token of its own.
"""

import codecs
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from icu4py.breakers import WordBreaker

from auctor import parallel
from auctor.algorithms import tokens as kinds
from auctor.algorithms.compiled import Array

_UNSPACED_SCRIPTS = (
    "CJK",
    "IDEOGRAPHIC",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH KATAKANA",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
)
_BATCH_CHARACTERS = 500_000
_COST_OF_A_TEXT = 100
_JOINERS = "\u200c\u200d"

# Facts about code points, filled in as they are first met: all of Unicode would take a second to look up.
_CLASSES = np.zeros(sys.maxunicode + 1, np.uint8)
_LOWER_CASE = np.zeros(sys.maxunicode + 1, np.int32)


def _classify(character: str) -> int:
    category = unicodedata.category(character)[0]
    if character.isspace():
        return kinds.SPACE
    if character in "'’":
        return kinds.APOSTROPHE
    if character in ".,":
        return kinds.NUMBER_POINT
    if category == "M" or character in _JOINERS:
        return kinds.ACCENT
    if category == "L":
        return kinds.UNSPACED if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) else kinds.LETTER
    return kinds.DIGIT if category == "N" else kinds.OTHER


def decode(codes: Array | list[int]) -> str:
    """Half of a character, as a cut-off emoji leaves in JSON, becomes U+FFFD."""
    return codecs.utf_32_le_decode(np.array(codes, "<u4").data, "replace", True)[0]


@dataclass(frozen=True)
class Tokens:
    """Texts laid end to end as code points, with the place of every token."""

    codes: Array
    bounds: Array
    """Text i is codes[bounds[i]:bounds[i + 1]]."""
    starts: Array
    ends: Array
    token_bounds: Array
    """The tokens of text i are numbered from token_bounds[i] up to token_bounds[i + 1]."""

    @cached_property
    def lower_case(self) -> Array:
        return kinds.looked_up(_LOWER_CASE, self.codes)

    @cached_property
    def _first_class(self) -> Array:
        return kinds.looked_up(_CLASSES, kinds.looked_up(self.codes, self.starts))

    @cached_property
    def is_word(self) -> Array:
        return self.is_number | (self._first_class == kinds.LETTER) | (self._first_class == kinds.UNSPACED)

    @property
    def is_number(self) -> Array:
        return self._first_class == kinds.DIGIT

    @property
    def is_capitalised(self) -> Array:
        return self.codes.take(self.starts) != self.lower_case.take(self.starts)

    @cached_property
    def word_bounds(self) -> Array:
        """Like `token_bounds`, among the words alone."""
        return np.searchsorted(np.flatnonzero(self.is_word), self.token_bounds)

    @property
    def word_counts(self) -> Array:
        return np.diff(self.word_bounds)

    @cached_property
    def word_hashes(self) -> Array:
        """A 64-bit number for each word, the same in any letter case and in any batch."""
        return kinds.hash_spans(self.lower_case, self.starts[self.is_word], self.ends[self.is_word])


def batch_runs(texts: Sequence[str]) -> list[slice]:
    """Runs of texts small enough for the processor's cache."""
    return parallel.batches((len(text) + _COST_OF_A_TEXT for text in texts), _BATCH_CHARACTERS)


def text_batches(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[run] for run in batch_runs(texts)]


def tokenize(texts: Sequence[str], *, squeeze: bool = True) -> Tokens:
    """Find the tokens of many texts at once. With `squeeze`, any run of white space first becomes one space."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.int32)
    bounds = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    for code in kinds.unclassified(codes, _CLASSES[: codes.max(initial=0) + 1]).tolist():
        _LOWER_CASE[code] = ord(chr(code).lower()[0])
        _CLASSES[code] = _classify(chr(code))
    if squeeze:
        codes, bounds = kinds.squeeze_spaces(codes, bounds, _CLASSES)
    classes = kinds.looked_up(_CLASSES, codes)
    return Tokens(codes, bounds, *kinds.find_tokens(classes, bounds, _dictionary_breaks(codes, classes, bounds)))


def _dictionary_breaks(codes: Array, classes: Array, bounds: Array) -> Array:
    breaks = np.zeros(len(codes), np.bool_)
    if classes.max(initial=0) == kinds.UNSPACED:
        for text in np.unique(np.searchsorted(bounds, np.flatnonzero(classes == kinds.UNSPACED), "right") - 1):
            start, end = bounds[text : text + 2]
            readable = decode(codes[start:end])
            lengths = [len(piece) for piece in WordBreaker(readable, "")]  # ICU's own offsets count UTF-16 units
            breaks[start:end][np.cumsum(lengths)[:-1]] = True
    return breaks


def spans(text: str, *, punctuation: bool = False) -> list[tuple[int, int]]:
    """Start and end in `text` of each word, and of each punctuation mark if asked."""
    found = tokenize([text], squeeze=False)
    wanted = slice(None) if punctuation else found.is_word
    return list(zip(found.starts[wanted].tolist(), found.ends[wanted].tolist(), strict=True))


def words(text: str, *, punctuation: bool = False) -> list[str]:
    """The words of `text` as written, with its punctuation marks if asked."""
    return [text[start:end] for start, end in spans(text, punctuation=punctuation)]
