"""Finds what stands between quotation marks."""

import re
from functools import cache

from auctor.languages import LanguagePack
from auctor.text.paragraphs import Span

_COMMON_MARKS = ("“”", "„“", "„”", "«»", "»«", "「」", "『』")


def quotation_spans(paragraph: str, pack: LanguagePack) -> list[Span]:
    """The outermost quotations, with their marks. One that opens the paragraph and is never closed runs to its end."""
    return [found.span() for found in re.finditer(_pattern(pack.quotation_marks or _COMMON_MARKS), paragraph)]


@cache
def _pattern(pairs: tuple[str, ...]) -> str:
    closers: dict[str, str] = {}
    for opener, closer in map(tuple, (*pairs, '""')):
        closers[opener] = closers.get(opener, "") + closer
    return "|".join(_between(re.escape(opener), re.escape(marks)) for opener, marks in closers.items())


def _between(opener: str, closers: str) -> str:
    if opener in "'‘":
        # The same marks are apostrophes (don't, the dogs' bowls), so only one after punctuation closes.
        inside = rf"(?:[^{opener}{closers}]|(?<=\w)[{closers}])++"
        return rf"(?<!\w){opener}{inside}[{closers}](?!\w)"
    inside = f"[^{opener}{closers}]++"
    return rf"{opener}{inside}[{closers}]|\A{opener}{inside}\Z"
