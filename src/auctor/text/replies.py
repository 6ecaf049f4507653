"""Removes what a post quotes from other people, with the line that says who wrote it."""

import re
from collections.abc import Iterator
from functools import partial

from auctor.languages import LanguagePack, load_pack
from auctor.text.paragraphs import Span, remove_spans
from auctor.text.steps import Step
from auctor.text.typography import DASHES, QUOTATION_MARK_PATTERN

_QUOTE_TAG = r"(?i)\[(/?)quote(?:[= ][^\[\]\n]{0,300}+)?\]|<(/?)(?:blockquote|aside)(?:\s[^<>]{0,300}+)?>"
_QUOTED_LINES = r"(?m)^ {0,3}>++(?:[ \t].*|\r?$)(?:\n {0,3}>.*)*+"
_HEADER_DETAIL = r"\d:\d\d|\w@\w"
_LONGEST_ATTRIBUTION = 200
# A `>` that is a scanning artefact or an ornament: alone on its line, or before a quotation mark or dash.
_ARTEFACT = re.compile(r"[> ]++(?:[„«»—–]|\s*\Z)")
_ARTEFACT_BEFORE_ANY_MARK = re.compile(rf"[> ]++\s*\Z|(?<=\S\n)[> ]++(?:{QUOTATION_MARK_PATTERN}|[-{DASHES}])")


def reply_steps(pack: LanguagePack, *, ignore_shapes: bool) -> list[Step]:
    """With `ignore_shapes`, whether a line is a reply does not depend on the shape of its first mark."""
    artefact = _ARTEFACT_BEFORE_ANY_MARK if ignore_shapes else _ARTEFACT
    # Mail programs and forums often speak English whatever their users write in.
    verbs = "|".join(map(re.escape, pack.reply_verbs + load_pack("en").reply_verbs))
    attribution = rf"(?i)\b(?:{verbs})\b\W*\Z|\b(?:{verbs})\b.*\d|{_HEADER_DETAIL}"
    return [
        Step("quoted replies", partial(_remove_quote_blocks, attribution), r"\[<"),
        Step("quoted replies", partial(_remove_quoted_lines, attribution, artefact), ">"),
    ]


def _remove_quote_blocks(attribution: str, text: str) -> str:
    opened: list[int] = []
    blocks: list[Span] = []
    for tag in re.finditer(_QUOTE_TAG, text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            while blocks and blocks[-1][0] > start:
                blocks.pop()
            blocks.append((start, tag.end()))
    return remove_spans(text, _with_attributions(text, blocks, attribution))


def _remove_quoted_lines(attribution: str, artefact: re.Pattern[str], text: str) -> str:
    runs = [run.span() for run in re.finditer(_QUOTED_LINES, text)]
    has_angle_quotes = "<<" in text
    replies = [
        extended
        for run, extended in zip(runs, _with_attributions(text, runs, attribution), strict=True)
        if extended != run or not _is_prose(text, run, has_angle_quotes, artefact)
    ]
    return remove_spans(text, replies)


def _is_prose(text: str, run: Span, has_angle_quotes: bool, artefact: re.Pattern[str]) -> bool:
    start, end = run
    lines = text[start:end].strip()
    if lines.startswith(">>") and has_angle_quotes:
        return True
    if "\n" in lines:
        return False
    if artefact.match(text, start, end):
        return True
    # "a > b", wrapped before the sign.
    return bool(re.fullmatch(r"[^\n]{28}[\w)]\n", text[max(0, start - 30) : start]) and lines[2:3] != ">")


def _with_attributions(text: str, quotes: list[Span], attribution: str) -> Iterator[Span]:
    previous_end = 0
    for start, end in quotes:
        floor = max(previous_end, start - _LONGEST_ATTRIBUTION)
        *above, line = text[floor:start].rstrip().split("\n")
        is_whole_line = bool(above) or floor == previous_end
        if (
            is_whole_line
            and line.endswith(":")
            and re.search(attribution, line)
            and not re.search(r"\w{3}[!?.] \D", line)
        ):
            if above and len(line.split()) <= 2 and re.search(_HEADER_DETAIL, above[-1]):
                above.pop()  # a long header, wrapped
            start = floor + sum(len(kept) + 1 for kept in above)
        yield start, end
        previous_end = end
