"""A text with marks on it, cut down to what is worth reading."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from auctor.results.exhibits import Excerpt, Piece
from auctor.results.verification import MarkedText
from auctor.text.paragraphs import Span

_WHOLE_CHARACTERS, _CONTEXT = 3000, 400
_LONGEST_WORD = 30
_MARKED_WEIGHT, _STRONG_WEIGHT = 0.3, 1.0


def worth_reading(text: str, passages: Sequence[Span]) -> list[Span]:
    """All of a short text. Of a long one, the passages with some context, or else its opening."""
    if len(text) <= _WHOLE_CHARACTERS:
        return [(0, len(text))]
    wanted = [(start - _CONTEXT, end + _CONTEXT) for start, end in sorted(passages)] or [(0, _WHOLE_CHARACTERS // 2)]
    stretches: list[Span] = []
    for start, end in wanted:
        start = stretches.pop()[0] if stretches and start <= stretches[-1][1] else _between_words(text, start)
        stretches.append((start, _between_words(text, end)))
    return stretches


def _between_words(text: str, place: int) -> int:
    if not 0 < place < len(text):
        return min(max(place, 0), len(text))
    space = text.find(" ", place, place + _LONGEST_WORD)
    return place if space < 0 else space


def marked(text: str, stretches: Iterable[Span], marks: Mapping[str, Sequence[Span]]) -> Excerpt:
    """A line end parts paragraphs, and an ellipsis stands where text is left out."""
    return tuple(paragraph for stretch in stretches for paragraph in _paragraphs(text, stretch, marks))


def _paragraphs(text: str, stretch: Span, marks: Mapping[str, Sequence[Span]]) -> Iterator[tuple[Piece, ...]]:
    first, last = stretch
    covered = {
        name: {place for start, end in spans for place in range(max(start, first), min(end, last))}
        for name, spans in marks.items()
    }
    characters = [(text[at], tuple(name for name in marks if at in covered[name])) for at in range(first, last)]
    characters = [("… ", ())] * (first > 0) + characters + [(" …", ())] * (last < len(text))
    for is_break, paragraph in groupby(characters, lambda one: one[0] == "\n"):
        if not is_break:
            runs = groupby(paragraph, lambda one: one[1])
            yield tuple(Piece("".join(character for character, _ in run), names) for names, run in runs)


def weighted_tokens(evidence: MarkedText) -> Excerpt:
    """The opening of a text in which every token has a weight, a log10 ratio."""
    tokens = list(zip(evidence.starts, evidence.ends, evidence.weights, strict=True))
    marks = {
        "for": [(start, end) for start, end, weight in tokens if weight >= _MARKED_WEIGHT],
        "against": [(start, end) for start, end, weight in tokens if weight <= -_MARKED_WEIGHT],
        "strong": [(start, end) for start, end, weight in tokens if abs(weight) >= _STRONG_WEIGHT],
    }
    # Places must stay as they are, so the line ends within a paragraph become spaces one for one.
    text = re.sub(r"(?<!\n)\n(?!\s*\n)", " ", evidence.text) if re.search(r"\n\s*\n", evidence.text) else evidence.text
    return marked(text, worth_reading(text, ()), marks)
