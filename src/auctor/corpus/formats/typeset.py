"""Lines as they stand on pages, back to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median_low
from typing import NamedTuple

BROKEN_WORD = "\ufffe"
"""PDFium's mark for a hyphen that ends a line."""

_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,4}[-–— ]*")
_SENTENCE_END = re.compile(r"[.!?…:。][\"'”“’»«)]*$")
_WORD = re.compile(f"\\w+(?:[-{BROKEN_WORD}]\\w+)*")
_FINAL_HYPHEN = re.compile(r"(?<=\w)-$")
_NOTE_START = re.compile(r"\d|[*†]")
_WIDE_GAP, _APART = 1.25, 1.5
_SMALL_PRINT = 0.93
_LINES_PER_HYPHEN = 20
"""Where lines end in a hyphen more rarely than this, words are not being divided."""
_SPARE_LETTERS = 2


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    font_size: float


def join_lines(pages: list[list[Line]]) -> str:
    pages = _without_running_heads([_without_page_number(lines) for lines in pages])
    body_size = median_low([line.font_size for lines in pages for line in lines] or [0.0])
    pages = [body for lines in pages if (body := _without_footnotes(lines, body_size))]
    drops = sorted(drop for lines in pages for a, b in pairwise(lines) if (drop := a.bottom - b.bottom) > a.height / 2)
    leading = drops[len(drops) // 4] if drops else 0.0
    text = "".join(
        piece for lines, next_page in pairwise([*pages, []]) for piece in _pieces(lines, next_page[:1], leading)
    )
    return _mend_words(re.sub(f"{BROKEN_WORD}\\s+", BROKEN_WORD, text), sum(map(len, pages))).strip()


def _without_page_number(lines: list[Line]) -> list[Line]:
    edges = (0, len(lines) - 1)
    return [line for place, line in enumerate(lines) if not (place in edges and _PAGE_NUMBER.fullmatch(line.text))]


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """They stand apart at a page's edge, and recur there but for their numbers. Facing pages may have one each."""

    def look(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom)

    counts = Counter(look(line) for lines in pages for line in _set_apart(lines))
    heads = {head for head, count in counts.items() if count > max(1, len(pages) // 3)}
    return [[line for line in lines if look(line) not in heads] for lines in pages]


def _set_apart(lines: list[Line]) -> Iterator[Line]:
    downwards = sorted(lines, key=lambda line: -line.bottom)
    for edge, neighbour in (downwards[:2], downwards[:-3:-1]) if len(lines) > 1 else ():
        if abs(edge.bottom - neighbour.bottom) > _APART * max(edge.height, neighbour.height):
            yield edge


def _without_footnotes(lines: list[Line], body_size: float) -> list[Line]:
    """Footnotes are small print below a page's body, with a line that starts with a note's mark."""
    small = list(takewhile(lambda line: line.font_size < _SMALL_PRINT * body_size, reversed(lines)))
    are_notes = len(small) < len(lines) and any(_NOTE_START.match(line.text) for line in small)
    return lines[: -len(small)] if are_notes else lines


def _pieces(lines: list[Line], overleaf: list[Line], leading: float) -> Iterator[str]:
    """A paragraph ends at a wide gap, before an indent, or with a sentence that leaves room for the next word."""
    left, right = median_low(line.left for line in lines), max(line.right for line in lines)
    for line, following in pairwise(lines + (overleaf or lines[-1:])):
        room_needed = (len(following.text.split()[0]) + _SPARE_LETTERS) * (line.right - line.left) / len(line.text)
        ends_sentence = _SENTENCE_END.search(line.text[-8:]) is not None
        ends = ends_sentence and right - line.right > room_needed
        if line is not lines[-1]:
            ends |= line.bottom - following.bottom > _WIDE_GAP * max(leading, line.height)
            ends |= ends_sentence and following.left - left > following.height / 2
        # PDFium does not mark the hyphen that ends a page.
        yield (_FINAL_HYPHEN.sub(BROKEN_WORD, line.text) if line is lines[-1] else line.text) + (
            "\n\n" if ends else " "
        )


def _mend_words(text: str, line_count: int) -> str:
    """A hyphen at a line's end stays or goes as the word is spelt elsewhere; failing that, as most such words are."""
    if BROKEN_WORD not in text:
        return text
    words = set(_WORD.findall(text.lower()))

    def evidence(word: str) -> int:
        return (word.replace(BROKEN_WORD, "-") in words) - (word.replace(BROKEN_WORD, "") in words)

    hyphens_are_rare = _LINES_PER_HYPHEN * text.count(BROKEN_WORD) < line_count
    usual = sum(evidence(word) for word in words if BROKEN_WORD in word) or hyphens_are_rare

    def mended(word: re.Match[str]) -> str:
        if BROKEN_WORD not in word[0]:
            return word[0]
        return word[0].replace(BROKEN_WORD, "-" if (evidence(word[0].lower()) or usual) > 0 else "")

    return _WORD.sub(mended, text).replace(BROKEN_WORD, "-")
