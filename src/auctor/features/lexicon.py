"""Gives words their numbers, as written and masked."""

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import trie
from auctor.algorithms.compiled import Array
from auctor.algorithms.trie import ABSENT, UNKNOWN_SYMBOL, Trie
from auctor.text.words import Tokens, decode, text_batches, tokenize

_ENDING_LENGTH = 2
# A masked symbol is one of these two, twice the number of a word, or twice the number of an ending plus one.
_NAME, _NUMBER = 0, 1


def _ending_starts(tokens: Tokens) -> Array:
    return np.maximum(tokens.starts, tokens.ends - _ENDING_LENGTH)


def _survey(texts: Sequence[str]) -> tuple[Array, Array]:
    """A trie of the batch's tokens and endings, and how often each sequence in it is a word, a token or an ending."""
    tokens, spellings = tokenize(texts), Trie(spare=1 << 14)
    whole = spellings.walk(tokens.lower_case, tokens.starts, tokens.ends, grow=True)
    endings = spellings.walk(tokens.lower_case, _ending_starts(tokens), tokens.ends, grow=True)
    uses = [np.bincount(nodes, minlength=len(spellings)) for nodes in (whole[tokens.is_word], whole, endings)]
    return spellings.links(), np.column_stack(uses)


class Lexicon:
    """The lower-cased tokens and word endings of a corpus, and which of its words are the commonest."""

    def __init__(self, links: Array, common: Array) -> None:
        self._links, self._common, self._spellings = links, common, Trie(links)
        self._is_common = np.zeros(len(links), np.bool_)
        self._is_common[common] = True

    @classmethod
    def learn(cls, texts: Sequence[str], common_count: int, min_uses: int) -> Self:
        spellings, surveys, batches = Trie(), [], text_batches(texts)
        for links, uses in progress.track(parallel.stream(_survey, batches), "Finding words", len(batches)):
            used = uses.any(axis=1)
            surveys.append((spellings.graft(links)[used], uses[used]))
        totals = np.zeros((len(spellings), 3), np.int64)
        for nodes, uses in surveys:
            totals[nodes] += uses
        links, as_word = spellings.links(), totals[:, 0]
        links, renumbered = trie.prune(links, trie.with_prefixes(links, np.flatnonzero(totals.max(axis=1) >= min_uses)))
        commonest = np.argsort(-as_word, kind="stable")[:common_count]
        return cls(links, renumbered[commonest[as_word[commonest] >= min_uses]])

    @property
    def size(self) -> int:
        return len(self._links)

    def symbols(self, tokens: Tokens) -> tuple[Array, Array]:
        """Each token's number, and its masked number.

        Masking keeps punctuation and the commonest words. Of any other word it keeps only the ending, which carries
        the grammar in inflected languages, or the fact that it is a number or is capitalised.
        """
        whole = self._spellings.walk(tokens.lower_case, tokens.starts, tokens.ends)
        hidden = np.flatnonzero(tokens.is_word & ~self._is_common.take(whole))
        endings = self._spellings.walk(tokens.lower_case, _ending_starts(tokens)[hidden], tokens.ends[hidden])
        stand_ins = np.where(tokens.is_capitalised[hidden], _NAME, 2 * endings + 1)
        masked = 2 * whole
        masked[hidden] = np.where(tokens.is_number[hidden], _NUMBER, stand_ins)
        masked[masked >> 1 == ABSENT] = UNKNOWN_SYMBOL
        whole[whole == ABSENT] = UNKNOWN_SYMBOL
        return whole, masked

    def word(self, symbol: int) -> str:
        return decode(trie.spell(self._links, symbol))

    @cached_property
    def common_words(self) -> frozenset[str]:
        return frozenset(map(self.word, self._common.tolist()))

    def masked_word(self, symbol: int) -> str:
        if symbol in (_NAME, _NUMBER):
            return "<Name>" if symbol == _NAME else "<number>"
        return "…" * (symbol % 2) + self.word(symbol // 2)

    def to_state(self) -> dict[str, Any]:
        return {"links": self._links, "common": self._common}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        if not trie.well_formed(state["links"], sys.maxunicode + 1):
            raise ValueError("the word list is malformed")
        return cls(state["links"], state["common"])
