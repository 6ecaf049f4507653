"""Cuts texts into passages without breaking a paragraph."""

from itertools import pairwise

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.languages import LanguagePack
from auctor.text.passages import WordIndex
from auctor.text.sentences import paragraph_spans, sentence_spans


def cut_passages(index: WordIndex, sizes: Array, pack: LanguagePack) -> list[list[str]]:
    """Each text as passages of about its entry in `sizes`. One with no paragraph breaks is cut between sentences."""
    offsets = np.split(index.offsets, index.bounds[1:-1])
    return [_cut(*text, pack) for text in zip(index.texts, offsets, sizes.tolist(), strict=True)]


def _cut(text: str, word_offsets: Array, size: float, pack: LanguagePack) -> list[str]:
    total = len(word_offsets)
    if total < 1.5 * size:
        return [text]
    spans = paragraph_spans(text)
    starts = [start for start, _ in (spans if len(spans) > 1 else sentence_spans(text, pack))]
    words_before = [*np.searchsorted(word_offsets, starts).tolist(), total]
    cuts, taken = [0], 0
    for start, (before, after) in zip(starts, pairwise(words_before), strict=True):
        is_nearest = (before + after) / 2 - taken >= size
        if is_nearest and min(before - taken, total - before) >= size / 2:
            cuts.append(start)
            taken = before
    return [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])]
