"""Tokens and sentences without spaCy."""

from collections.abc import Sequence, Sized
from itertools import chain

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.parse import Level, Parse, Strings
from auctor.languages import LanguagePack
from auctor.text.sentences import sentences
from auctor.text.words import tokenize, words


def _split(entry: str) -> list[str]:
    return words(entry, punctuation=True)


def parse_plainly(texts: Sequence[Sequence[str]], pack: LanguagePack) -> Parse:
    """Each text is given as its paragraphs."""
    paragraphs = [sentences(paragraph, pack) for paragraph in chain.from_iterable(texts)]
    tokens, joined = tokenize(found := list(chain.from_iterable(paragraphs)), squeeze=False), "".join(found)
    forms = Strings.of(
        joined[start:end] for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    )
    starts: dict[Level, Array] = {"Sent": tokens.token_bounds[:-1]}
    starts["Par"] = starts["Sent"][first_members(paragraphs)]
    starts["Doc"] = starts["Par"][first_members(texts)]
    return Parse(pack, _split, forms, starts)


def first_members(groups: Sequence[Sized]) -> Array:
    """Where each group begins when they are laid end to end."""
    return np.cumsum([0, *map(len, groups)])[:-1]
