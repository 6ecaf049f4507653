"""Finds the places of n-grams in prepared texts."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.tokens import hash_spans
from auctor.features.vocabulary import CHARACTERS, MASKED, WORDS
from auctor.results.attribution import Feature
from auctor.text.paragraphs import paragraphs
from auctor.text.words import tokenize

_ENDING_LENGTH = 2


def tidy(text: str) -> str:
    """Each run of white space as one character: a line end between paragraphs, and otherwise a space."""
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs(text))


class Searchable:
    """Texts laid end to end. Places count the characters of `text`."""

    def __init__(self, texts: Sequence[str], common_words: Collection[str] = (), *, as_delta: bool = False) -> None:
        """`common_words` are those that the model left unmasked.

        Delta counts characters in lower case, and runs of words across punctuation and numbers.
        """
        self._as_delta = as_delta
        tidied = [tidy(text) for text in texts]
        self.text, self._common_words = "".join(tidied), list(common_words)
        self._tokens = tokenize([text.replace("\n", " ") for text in tidied], squeeze=False)
        self.bounds, self.words = self._tokens.bounds, int(self._tokens.word_counts.sum())

    def can_find(self, feature: Feature) -> bool:
        return feature.kind in (CHARACTERS, WORDS) or (feature.kind == MASKED and bool(self._common_words))

    def find(self, feature: Feature) -> tuple[Array, Array]:
        """Where each use starts and ends. Uses may overlap, as they do when they are counted."""
        tokens = self._tokens
        if feature.kind == CHARACTERS:
            codes = tokens.lower_case if self._as_delta else tokens.codes
            starts = _runs([codes == ord(character) for character in feature.text], tokens.bounds)
            return starts, starts + len(feature.text)
        test = self._is_masked_as if feature.kind == MASKED else self._is_spelt
        parts = feature.text.split(" ")
        counted = (
            np.flatnonzero(tokens.is_word & ~tokens.is_number) if self._as_delta else np.arange(len(tokens.starts))
        )
        firsts = _runs([test(part)[counted] for part in parts], np.searchsorted(counted, tokens.token_bounds))
        return tokens.starts[counted[firsts]], tokens.ends[counted[firsts + len(parts) - 1]]

    def _is_spelt(self, token: str) -> Array:
        return self._spellings == self._hashes([token])[0]

    def _is_masked_as(self, symbol: str) -> Array:
        """See `Lexicon.symbols`."""
        tokens, is_hidden = self._tokens, self._is_hidden
        if symbol == "<number>":
            return is_hidden & tokens.is_number
        if symbol == "<Name>":
            return is_hidden & ~tokens.is_number & tokens.is_capitalised
        if symbol.startswith("…") and len(symbol) > 1:
            return (
                is_hidden & ~tokens.is_number & ~tokens.is_capitalised & (self._endings == self._hashes([symbol[1:]]))
            )
        return self._is_spelt(symbol)

    @cached_property
    def _spellings(self) -> Array:
        return hash_spans(self._tokens.lower_case, self._tokens.starts, self._tokens.ends)

    @cached_property
    def _endings(self) -> Array:
        tokens = self._tokens
        return hash_spans(tokens.lower_case, np.maximum(tokens.starts, tokens.ends - _ENDING_LENGTH), tokens.ends)

    @cached_property
    def _is_hidden(self) -> Array:
        return self._tokens.is_word & ~np.isin(self._spellings, self._hashes(self._common_words))

    def _hashes(self, spellings: Sequence[str]) -> Array:
        listed = tokenize(spellings, squeeze=False)
        bounds = listed.bounds.astype(self._tokens.starts.dtype)
        return hash_spans(listed.lower_case, bounds[:-1], bounds[1:])


def _runs(tests: Sequence[Array], bounds: Array) -> Array:
    """The places from which the tests are passed one after another, within one text."""
    starts = np.flatnonzero(tests[0])
    starts = starts[starts + len(tests) <= bounds[np.searchsorted(bounds, starts, "right")]]
    for offset, test in enumerate(tests[1:], 1):
        starts = starts[test[starts + offset]]
    return starts
