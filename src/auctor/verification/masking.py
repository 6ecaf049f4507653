"""Reduces texts to their grammar without a tagger: function words and punctuation stay, other words are masked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.kneser_ney import FIRST_SYMBOL, Sentences
from auctor.languages import LanguagePack
from auctor.text.sentences import sentence_spans
from auctor.text.words import Tokens, tokenize
from auctor.verification.habits import WordList

_WORD, _NUMBER, _FIRST_LISTED = range(FIRST_SYMBOL, FIRST_SYMBOL + 3)


class Masked(NamedTuple):
    tokens: Tokens
    sentences: Sentences
    owners: Array
    """The text of each sentence."""


def mask(texts: Sequence[str], function_words: WordList, pack: LanguagePack) -> Masked:
    tokens = tokenize(texts, squeeze=False)
    symbols = _FIRST_LISTED + len(function_words.names) + tokens.codes[tokens.starts]
    places = function_words.find(tokens.word_hashes)
    symbols[tokens.is_word] = np.where(places >= 0, _FIRST_LISTED + places, _WORD)
    symbols[tokens.is_number] = _NUMBER
    offsets = zip(tokens.bounds.tolist(), texts, strict=False)
    starts = [offset + start for offset, text in offsets for start, _ in sentence_spans(text, pack)]
    bounds = np.union1d(np.searchsorted(tokens.starts, starts), tokens.token_bounds)
    owners = np.searchsorted(tokens.token_bounds, bounds[:-1], "right") - 1
    return Masked(tokens, Sentences(symbols, bounds), owners)
