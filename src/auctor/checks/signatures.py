"""Finds the words with which many of an author's texts begin or end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auctor.checks.survey import places_by
from auctor.text.paragraphs import Span

# People greet in a fixed way of their own, which is style: only a longer opening is a header.
_SHORTEST_HEADER, _SHORTEST_SIGNATURE, _LONGEST = 8, 4, 500
_FEWEST_TEXTS, _LEAST_SHARE = 3, 1 / 3
_CHARACTERS_A_WORD = 15


class Signature(NamedTuple):
    author: str
    is_ending: bool
    spans: dict[int, Span]
    """By the place of the text."""


def signatures(texts: Sequence[str], authors: Sequence[str]) -> Iterator[Signature]:
    """White space makes no difference, so neither does wrapping. No text is all signature."""
    for author, places in places_by(authors).items():
        least = max(_FEWEST_TEXTS, _LEAST_SHARE * len(places))
        for is_ending, shortest in ((False, _SHORTEST_HEADER), (True, _SHORTEST_SIGNATURE)):
            for group in places_by(_edge(texts[place], shortest, is_ending) for place in places).values():
                if len(group) < least:
                    continue
                edges = {places[at]: _edge(texts[places[at]], _LONGEST, is_ending) for at in group}
                depths = _shared_depths(set(edges.values()), shortest, least)
                spans = {at: _span(texts[at], depths[edge], is_ending) for at, edge in edges.items() if edge in depths}
                if spans:
                    yield Signature(author, is_ending, spans)


def _edge(text: str, count: int, is_ending: bool) -> tuple[str, ...]:
    """The first or last words, from the outside in."""
    reach = count * _CHARACTERS_A_WORD
    while True:
        words = text[-reach:].rsplit(None, count)[::-1] if is_ending else text[:reach].split(None, count)
        if len(words) > count or reach >= len(text):
            return tuple(words[:count])
        reach *= 8


def _shared_depths(edges: set[tuple[str, ...]], shortest: int, least: float) -> dict[tuple[str, ...], int]:
    """How many words each edge shares with at least `least` different ones. Copies of a text count once."""
    depths = {}
    pending = [(list(edges), shortest)]
    while pending:
        group, depth = pending.pop()
        group = [edge for edge in group if len(edge) > depth]
        if len(group) >= least:
            depths.update(dict.fromkeys(group, depth))
            branches = places_by(edge[depth] for edge in group).values()
            pending += [([group[at] for at in branch], depth + 1) for branch in branches]
    return depths


def _span(text: str, count: int, is_ending: bool) -> Span:
    if is_ending:
        return len(text.rsplit(None, count)[0]), len(text)
    return 0, len(text) - len(text.split(None, count)[-1])
