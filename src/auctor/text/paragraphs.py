"""Finds paragraphs: a blank line is the break where a text has blank lines, and a line end where it has none."""

import re
from collections.abc import Iterable
from itertools import pairwise

from auctor.text.typography import normalize_typography

Span = tuple[int, int]

_LINE = r"\S(?:[^\r\n]*\S)?"
_WRAP_WIDTHS = range(30, 133)
_PADDED_MARK = re.compile(r' ?(["—…]) ?')
_PADDED_WORD = re.compile(r'(?:["—…] )*\S+(?: ["—…])*')


def paragraph_spans(text: str) -> list[Span]:
    """Start and end in `text` of each paragraph, without the white space round it."""
    lines = [line.span() for line in re.finditer(_LINE, text)]
    breaks = [_line_ends(text[end:start]) > 1 for (_, end), (start, _) in pairwise(lines)]
    if not any(breaks):
        breaks = _chosen_line_ends([text[start:end] for start, end in lines])
    spans = lines[:1]
    for is_break, (start, end) in zip(breaks, lines[1:], strict=True):
        spans.append((start if is_break else spans.pop()[0], end))
    return spans


def paragraphs(text: str) -> list[str]:
    return [text[start:end] for start, end in paragraph_spans(text)]


def _line_ends(gap: str) -> int:
    return gap.count("\n") or gap.count("\r")


def _chosen_line_ends(lines: list[str]) -> list[bool]:
    """All of them, unless the text is plainly hard-wrapped: most lines stop in mid-sentence for want of room."""
    width, word_lengths = _measure_lines(lines)
    pairs = list(pairwise(lines))
    is_full = [len(line) + 1 + length > width for line, length in zip(lines, word_lengths[1:], strict=False)]
    run_on = sum(full and following[0].islower() for full, (_, following) in zip(is_full, pairs, strict=True))
    is_wrapped = width in _WRAP_WIDTHS and 2 * run_on >= len(pairs)
    return [not (is_wrapped and full) for full in is_full]


def _measure_lines(lines: list[str]) -> tuple[int, list[int]]:
    """Return the wrap width and the length of each line's first word.

    `normalize_typography` adds spaces to lines that are already wrapped. They must not count towards the width.
    """
    width = max(map(len, lines), default=0)
    if width < 2 * _WRAP_WIDTHS.stop and _is_normalized(text := "\n".join(lines)):
        first_words = [match[0] for line in lines if (match := _PADDED_WORD.match(line))]
        return max(map(len, _PADDED_MARK.sub(r"\1", text).split("\n"))), list(map(len, first_words))
    return width, [len(line.split(maxsplit=1)[0]) for line in lines]


def _is_normalized(text: str) -> bool:
    """Spaced dashes alone do not show it, because unprepared texts have them too."""
    return ('"' in text or "…" in text) and normalize_typography(text) == text


def remove_spans(text: str, spans: Iterable[Span]) -> str:
    """Cut out ordered spans. Of the white space on both sides of a cut the stronger stays, so paragraphs are kept."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    if len(edges) == 2:
        return text
    kept: list[str] = []
    gap = ""
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        piece = text[start:end]
        if visible := piece.strip():
            gap = max(gap, piece[: len(piece) - len(piece.lstrip())], " ", key=_strength)
            kept += [gap, visible] if kept else [visible]
            gap = piece[len(piece.rstrip()) :]
    return "".join(kept)


def _strength(gap: str) -> tuple[int, bool]:
    return _line_ends(gap), bool(gap)
