"""Undoes line breaks after a hyphen, be it a compound's own (s-a, well-known) or one that the wrapping added."""

import math
import re

from auctor.text.ocr import join_broken_words
from auctor.text.paragraphs import paragraph_spans
from auctor.text.steps import LETTER, Step

_BROKEN = rf"-(?<={LETTER}-)[ \t]*+\n[ \t]*+(?={LETTER})"
_INLINE = rf"-(?<={LETTER}-)(?={LETTER})"
_FEWEST_BREAKS = 3
_SPACED = rf"-(?<={LETTER}-) (?={LETTER})"


def _rejoin(text: str) -> str:
    if "\n" not in text or not (broken := re.findall(_BROKEN, text)):
        return text
    # A text that has "pre- and post-war" inside its lines will have a few of those at line ends too.
    if len(broken) <= len(re.findall(_SPACED, text)):
        return text
    if _is_hyphenated(text, len(broken)):
        return join_broken_words(text)
    paragraph_ends = {end for _, end in paragraph_spans(text)}
    return re.sub(_BROKEN, lambda hyphen: hyphen[0] if hyphen.start() + 1 in paragraph_ends else "-", text)


def _is_hyphenated(text: str, breaks: int) -> bool:
    """Far more lines end in a hyphen than its compounds explain, and the text spells some broken words whole."""
    by_chance = len(re.findall(_INLINE, text)) * text.count("\n") / len(text.split())
    if breaks < 2 * by_chance + 2 * math.sqrt(by_chance) + _FEWEST_BREAKS:
        return False
    lower = text.lower()
    mended = {first + second for first, second in re.findall(rf"(?<!\w)(\w++){_BROKEN}(\w++)", lower)}
    return not mended.isdisjoint(re.findall(r"\w+", lower))


WRAPPED_HYPHENS = Step("line breaks after hyphens", _rejoin, "-")
