"""Finds sentences, in any script: ICU proposes the breaks, and the language's abbreviations overrule some."""

import re
from collections.abc import Iterator
from itertools import accumulate

from icu4py.breakers import SentenceBreaker

from auctor.languages import LanguagePack
from auctor.text.paragraphs import Span, paragraph_spans, paragraphs

__all__ = ["paragraph_spans", "paragraphs", "sentence_spans", "sentences"]

_REACH = 24
_DOTTED_ENDING = re.compile(r"(?<![\w'’.])(\w[\w.-]*+)(?<=\.)\s*\Z")
_CONTINUATION = re.compile(r"[^\w]*?[,;:]|\W*(\w+)(\.?)")
_SPACED_DASH = re.compile(" [-–—―]")
_THAI = re.compile("[\u0e01-\u0e44]")
_THAI_PAUSE = r"(?<=[\u0e01-\u0e45\u0e47-\u0e4e]) +(?=[\u0e01-\u0e44])"
_SHORTEST_THAI_SENTENCE = 20


def sentence_spans(text: str, pack: LanguagePack) -> list[Span]:
    """Start and end in `text` of each sentence. None crosses a paragraph break."""
    spans, proposed_ends = [], _ends_with_pauses if _THAI.search(text) else _proposed_ends
    for offset, end in paragraph_spans(text):
        paragraph = _readable_by_icu(text[offset:end])
        start = 0
        for stop in proposed_ends(paragraph, pack.code):
            if stop == len(paragraph) or _ends_sentence(paragraph, start, stop, pack):
                spans.append((offset + start, offset + start + len(paragraph[start:stop].rstrip())))
                start = stop
    return spans


def sentences(text: str, pack: LanguagePack) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, pack)]


def _readable_by_icu(paragraph: str) -> str:
    """ICU breaks at every line end, and never after an ellipsis or before a dialogue dash. Places stay the same."""
    if not paragraph.isprintable():
        paragraph = re.sub(r"[^\S ]", " ", paragraph).encode("utf-8", "replace").decode()
    return _SPACED_DASH.sub(" (", paragraph.replace("…", "."))


def _proposed_ends(paragraph: str, language: str) -> Iterator[int]:
    return accumulate(map(len, SentenceBreaker(paragraph, language)))  # ICU's own offsets count UTF-16 units


def _ends_with_pauses(paragraph: str, language: str) -> Iterator[int]:
    """Thai has no full stop: it leaves a space."""
    start = 0
    for stop in _proposed_ends(paragraph, language):
        for pause in re.compile(_THAI_PAUSE).finditer(paragraph, start, stop):
            if pause.start() - start >= _SHORTEST_THAI_SENTENCE:
                yield (start := pause.end())
        yield (start := stop)


def _ends_sentence(paragraph: str, start: int, stop: int, pack: LanguagePack) -> bool:
    before = paragraph[max(start, stop - _REACH) : stop]
    following = _CONTINUATION.match(paragraph, stop, stop + _REACH)
    if not following or not following[1] or _has_capital_form(following[1][0]):
        return False
    if not (ending := _DOTTED_ENDING.search(before)):
        return True
    word = ending[1][:-1]
    if word.isdigit():
        is_list_number = ending.start() == 0 and stop - start <= _REACH
        return not (is_list_number or following[1].isdigit())
    if word[-1].isupper() and not word[-2:-1].isalnum():
        # An initial, unless what follows is no name: "Plan B. The rest".
        return not following[2] and following[1].lower() in pack.function_words
    return word.lower() not in pack.abbreviations


def _has_capital_form(letter: str) -> bool:
    """Georgian letters count as lower case, but its sentences start with them."""
    return letter.title() != letter
