"""Finds an author's name in their own texts, without taking an ordinary word for it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from auctor.checks.labels import name_parts
from auctor.checks.survey import places_by
from auctor.text.paragraphs import Span

_EDGE_WORDS, _EDGE_CHARACTERS = 20, 250
_SHORTEST_NAME = 3
# An author signs at least this many times as often as the others happen to use the name.
_CONTRAST = 4


class Byline(NamedTuple):
    author: str
    name: str
    """As it first stands in a text."""
    spans: dict[int, list[Span]]
    """By the place of the text."""


def _spellings(part: str) -> list[str]:
    return list(dict.fromkeys((part[0].upper() + part[1:], part.upper())))


def _pattern(spellings: list[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, spellings))})"


def _as_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'’]){pattern}(?![\w'’])")


def _byline(author: str, texts: Sequence[str], spans: dict[int, list[Span]]) -> Byline:
    place, (first, *_) = next(iter(spans.items()))
    return Byline(author, " ".join(texts[place][slice(*first)].split()), spans)


def full_names(texts: Sequence[str], authors: Sequence[str]) -> Iterator[Byline]:
    """Two or more different parts of the name in a row, capitalised, anywhere in a text."""
    for author, places in places_by(authors).items():
        parts = list(dict.fromkeys(part for part in name_parts(author) if len(part) > 1))
        if len(parts) < 2:
            continue
        # A run of two holds at least one part beside the shortest.
        signs = [spelling for part in sorted(parts, key=len)[1:] for spelling in _spellings(part)]
        if not (suspects := [place for place in places if any(sign in texts[place] for sign in signs)]):
            continue
        part = _pattern([spelling for part in parts for spelling in _spellings(part)])
        name = _as_word(rf"({part})(?:(?:,?\s+(?:\w\.\s*)?|-)(?!\1){part})+")
        spans = {place: found for place in suspects if (found := [one.span() for one in name.finditer(texts[place])])}
        if spans:
            yield _byline(author, texts, spans)


def signed_names(texts: Sequence[str], authors: Sequence[str]) -> Iterator[Byline]:
    """One part of the name, among the first or last words of at least half of the author's texts and few others."""
    edges = [f"{text[:_EDGE_CHARACTERS]} {text[-_EDGE_CHARACTERS:]}" for text in texts]
    users: Counter[str] = Counter()
    for author, places in places_by(authors).items():
        least, own_edges = max(2, len(places) / 2), " ".join([edges[place] for place in places])
        names = [_spellings(part) for part in name_parts(author) if len(part) >= _SHORTEST_NAME]
        if names and re.fullmatch(r"\w*\d\w*", author):  # a handle such as marko77
            names.append([author])
        for spellings in names:
            if sum(map(own_edges.count, spellings)) < least:
                continue
            spans = _signed({place: texts[place] for place in places}, spellings)
            if len(spans) < least:
                continue
            users = users or Counter(word for text in texts for word in _edge_words(text))
            others = sum(users[spelling] for spelling in spellings) - len(spans)
            if _CONTRAST * others * len(places) <= len(spans) * (len(texts) - len(places)):
                yield _byline(author, texts, spans)


def _signed(texts: Mapping[int, str], spellings: list[str]) -> dict[int, list[Span]]:
    """A name that the author also writes in lower case, such as Will, counts only as a text's last word."""
    lower = spellings[0].lower()
    word = _as_word(re.escape(lower))
    lower_uses = sum(bool(word.search(text)) for text in texts.values() if lower in text and lower not in spellings)
    is_ordinary = 2 * _CONTRAST * lower_uses >= len(texts)
    name = _as_word(_pattern(spellings) + r"(?=\W*\Z)" * is_ordinary)
    spans = {}
    for place, text in texts.items():
        head, tail = _edges(text)
        if found := [one.span() for one in name.finditer(text) if one.start() < head or one.start() >= tail]:
            spans[place] = found
    return spans


def _edges(text: str) -> Span:
    """Where the first words end and the last begin. Line ends do not change a count of words."""
    if len(pieces := text.split(None, _EDGE_WORDS)) <= _EDGE_WORDS:
        return len(text), len(text)
    return len(text) - len(pieces[-1]), len(text.rsplit(None, _EDGE_WORDS)[0])


def _edge_words(text: str) -> set[str]:
    head, tail = _edges(text)
    return set(re.findall(r"[\w'’]+", f"{text[:head]} {text[tail:]}"))
