"""Cuts out runs of words that another account also has, or that an account repeats.

Nothing says which of two accounts wrote such a run, so both lose it. Only a sample of the phrases is looked at, the
same in every text; a cut reaches a few words beyond them.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.tokens import hash_spans
from auctor.linking.cleaning import own_writing
from auctor.linking.gathering import Posts
from auctor.linking.lookup import among, distinct
from auctor.text.paragraphs import Span, remove_spans
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparer

_PHRASE_WORDS, _ONE_PHRASE_IN, _REACH = 8, 4, 4

Changes = dict[str, Counter[str]]
"""By account, how many posts each kind of change touched."""


@dataclass(frozen=True)
class Writing:
    """A block's cleaned posts, and where its sampled phrases stand."""

    posts: Posts
    changes: Changes
    phrases: Array
    """Hashes, in the order of the posts."""
    accounts: Array
    places: Array
    """For each phrase: its post, numbered through the block, and the characters from and to which it would be cut."""
    is_repeat: Array
    """Whether an earlier post of its account has it."""

    @classmethod
    def of(cls, posts: Posts, preparer: Preparer) -> Self:
        cleaned, changes = {}, {}
        for name, texts in posts.items():
            cleaned[name], changes[name] = own_writing(name, texts, preparer)
        index = WordIndex.of([text for texts in cleaned.values() for text in texts])
        phrases, starts, owners = _sampled_phrases(index)
        first, beyond = np.maximum(starts - _REACH, index.bounds[owners]), starts + _PHRASE_WORDS + _REACH
        begins = np.where(first > index.bounds[owners], index.offsets[first], 0)
        lengths = np.array([len(text) for text in index.texts])
        ends = np.where(beyond < index.bounds[owners + 1], index.offsets.take(beyond, mode="clip"), lengths[owners])
        accounts = np.repeat(np.arange(len(cleaned)), [len(texts) for texts in cleaned.values()])[owners]
        _, earliest, same = np.unique(phrases + accounts.astype(np.uint64), return_index=True, return_inverse=True)
        places = np.column_stack((owners, begins, ends)).astype(np.int32)
        return cls(cleaned, changes, phrases, accounts.astype(np.int32), places, owners != owners[earliest][same])

    def phrases_by_account(self) -> list[Array]:
        bounds = np.searchsorted(self.accounts, np.arange(1, len(self.posts)))
        return [distinct(np.sort(own)) for own in np.split(self.phrases, bounds)]

    def without(self, *copied: Array) -> tuple[Posts, Changes]:
        """What is left of the posts without repeats and the phrases in the sorted arrays; and all the changes."""
        is_cut = np.logical_or.reduce([self.is_repeat, *(among(phrases, self.phrases) for phrases in copied)])
        cuts: dict[int, list[Span]] = defaultdict(list)
        for post, start, end in self.places[is_cut].tolist():
            cuts[post].append((start, end))
        posts, changes, numbers = {}, {}, count()
        for name, own in self.posts.items():
            spans = [cuts.get(next(numbers), ()) for _ in own]
            posts[name] = [text for text in map(remove_spans, own, spans, strict=True) if text.strip()]
            changes[name] = self.changes[name] + Counter({"copied or repeated passages": sum(map(bool, spans))})
        return posts, changes


def _sampled_phrases(index: WordIndex) -> tuple[Array, Array, Array]:
    """The hash, first word and post of each phrase. Its first two words put one in the sample."""
    starts = np.flatnonzero(3 * index.hashes[:-1] + index.hashes[1:] < np.iinfo(np.uint64).max // _ONE_PHRASE_IN)
    starts, owners = index.whole_phrases(starts, _PHRASE_WORDS)
    return hash_spans(index.hashes, starts, starts + _PHRASE_WORDS), starts, owners
