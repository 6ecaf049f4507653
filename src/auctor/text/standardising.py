"""Evens out spacing and punctuation, and replaces entities by placeholders, as Zhang's CNN ensemble asks."""

import re
from collections.abc import Iterable

from auctor.languages import LanguagePack
from auctor.text.paragraphs import paragraphs
from auctor.text.placeholders import KEYWORDS, LINKS, placeholder_steps

_REPEATED_MARK = r"([^\w\s]|_)\1+"


def standardise(texts: Iterable[str], pack: LanguagePack) -> list[str]:
    """Paragraphs are left one blank line apart, words one space apart, and a run of one mark becomes that mark."""
    steps = [LINKS, *placeholder_steps(tuple(KEYWORDS), pack)]

    def tidy(paragraph: str) -> str:
        for step in steps:
            paragraph = step.apply(paragraph)
        return re.sub(_REPEATED_MARK, r"\1", " ".join(paragraph.split()))

    # spaCy and gensim refuse stray surrogates.
    return ["\n\n".join(map(tidy, paragraphs(text.encode("utf-8", "replace").decode()))) for text in texts]
