"""Rewrites quotations of any national style in one style, for the steps that must tell opening from closing marks."""

import re
from dataclasses import replace
from functools import cache

from auctor.languages import LanguagePack
from auctor.text.paragraphs import paragraphs
from auctor.text.typography import DIGRAPHS, normalize_dashes_and_ellipses

_PAIRS = ('""', "“”", "””", "„“", "„”", '„"', "«»", "»«", "»»", "‹›", "›‹", "「」", "『』")
_SINGLE_OPENERS, _SINGLE_CLOSERS = "'‘‚`", "'’‘"
_NOT_CLOSING = r"(?!(?<=[\w.,;!?…].)\W|(?<=[»”›])\s)"
# Nested and unpaired marks get a shape that `quotation_spans` does not pair.
_UNPAIRED_MARKS = str.maketrans(dict.fromkeys('"“”', "‟"))


def get_unified_pack(pack: LanguagePack) -> LanguagePack:
    """Return `pack` with the quotation marks and dialogue dashes that `unify_quotations` writes."""
    return replace(pack, quotation_marks=("“”",), dialogue_dashes="—")


def unify_quotations(text: str, pack: LanguagePack) -> str:
    """Return `text` with each outermost quotation as `“a”`, normalised dashes and ellipses, and blank-line breaks."""
    pattern = _compile_pattern(pack.quotation_marks)
    return "\n\n".join(_unify_paragraph(paragraph, pattern) for paragraph in paragraphs(text))


def _unify_paragraph(paragraph: str, pattern: re.Pattern[str]) -> str:
    for digraph, mark in DIGRAPHS.items():
        paragraph = paragraph.replace(digraph, mark)
    pieces, offset = [], 0
    for match in pattern.finditer(paragraph):
        group = match.lastindex or 0
        closing_mark = "”" if match.end(group) < match.end() else ""
        pieces += [_normalize_piece(paragraph[offset : match.start()])]
        pieces += [f"“{_normalize_piece(match[group]).strip()}{closing_mark}"]
        offset = match.end()
    pieces.append(_normalize_piece(paragraph[offset:]))
    return " ".join(filter(None, pieces))


def _normalize_piece(piece: str) -> str:
    return normalize_dashes_and_ellipses(piece.translate(_UNPAIRED_MARKS)).strip(" ")


@cache
def _compile_pattern(pack_pairs: tuple[str, ...]) -> re.Pattern[str]:
    """Each alternative captures the text inside the marks. A quotation that opens the paragraph need not close."""
    closers: dict[str, str] = {}
    for opener, closer in map(tuple, dict.fromkeys((*_PAIRS, *pack_pairs))):
        if opener not in _SINGLE_OPENERS:
            closers[opener] = closers.get(opener, "") + re.escape(closer)
    alternatives = []
    for opener, marks in closers.items():
        start, content = re.escape(opener) + _NOT_CLOSING, f"([^{re.escape(opener)}{marks}]++)"
        alternatives += [f"{start}{content}[{marks}]", rf"\A{start}{content}\Z"]

    # Single marks are also apostrophes (the dogs' bowls), so a closing mark after punctuation takes precedence.
    start, end = rf"(?<![\w.,;!?])[{_SINGLE_OPENERS}]", rf"(?<![\w,]\s)[{_SINGLE_CLOSERS}](?!\w)"
    other = f"[^{_SINGLE_OPENERS}{_SINGLE_CLOSERS}]"
    with_any_apostrophes = rf"((?:{other}|(?<=\w)[{_SINGLE_CLOSERS}])++)"
    with_inner_apostrophes = rf"((?:{other}|(?<=\w)[{_SINGLE_CLOSERS}](?=\w))++)"
    alternatives += [
        start + with_any_apostrophes + end,
        start + with_inner_apostrophes + end,
        rf"\A{start}{with_inner_apostrophes}\Z",
    ]
    return re.compile("|".join(alternatives))
