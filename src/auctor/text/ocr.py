"""Removes what scanning a printed page leaves in a text."""

import re
from collections import Counter

from auctor.text.steps import LETTER, Step

_PAGE_NUMBER = r"(?i)[-–—\[( ]*(?:page |pag\. ?|p\. ?)?\d{1,4}[-–—\]) ]*"
_LONGEST_HEAD = 80
_FEWEST_HEADS = 3
_BROKEN_WORD = rf"(?<!\w)({LETTER}++)[-¬][ \t]*+\n\s*+(?=({LETTER}++))"


def _remove_page_furniture(text: str) -> str:
    """A running head is a short line that recurs with a page number on it or beside it, or beside a page break."""
    parts = re.split(r"(?<!\s)([^\S\n\f]*+[\n\f]\s*+)", text)
    lines, gaps = [line.strip() for line in parts[::2]], ["", *parts[1::2], ""]
    is_number = [len(line) <= _LONGEST_HEAD and bool(re.fullmatch(_PAGE_NUMBER, line)) for line in lines]
    heads = {}
    for at, line in enumerate(lines):
        if len(line) <= _LONGEST_HEAD and (line.isupper() or line[-1:].isalnum()):
            title = line.strip("0123456789 \t|")
            is_at_page_edge = (
                title != line or any(is_number[max(0, at - 1) : at + 2]) or "\f" in gaps[at] + gaps[at + 1]
            )
            if is_at_page_edge and title[:1].isupper():
                heads[at] = title
    repeats = Counter(heads.values())
    kept = [at for at in range(len(lines)) if not is_number[at] and repeats[heads.get(at, "")] < _FEWEST_HEADS]
    if len(kept) == len(lines):
        return text
    pieces = []
    for previous, at in zip([kept[0] - 1, *kept] if kept else [], kept, strict=False):
        runs_over_page = at > previous + 1 and lines[at][:1].islower()
        pieces += ["\n" if runs_over_page else gaps[at], lines[at]]
    return "".join(pieces).strip()


def join_broken_words(text: str) -> str:
    """The hyphen stays where the text has the same compound elsewhere, and where no printer would break a word."""
    compounds = set(re.findall(rf"(?<!\w)({LETTER}++)-(?=({LETTER}++))", text.lower()))

    def join(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        if second[0].isupper() and not first.isupper():
            return broken[0]
        is_compound = min(len(first), len(second)) == 1 or (first.lower(), second.lower()) in compounds
        return f"{first}-" if is_compound else first

    return re.sub(_BROKEN_WORD, join, text)


OCR = [
    Step("page numbers and running heads", _remove_page_furniture, r"\n\f"),
    Step("words broken at line ends", join_broken_words, r"\n"),
]
