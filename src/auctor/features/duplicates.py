"""Finds texts that are copies, or largely copies, of one another."""

from dataclasses import dataclass

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.hashes import repeats
from auctor.text.passages import WordIndex

_PHRASE_WORDS = 5
_ONE_PHRASE_IN = np.uint64(8)
_LEAST_SHARED_PHRASES = 3
_LEAST_OVERLAP = 0.5
# A phrase in more texts than this is a formula, not a sign of copying. The limit also keeps the work linear.
_MOST_HOLDERS = 12
_BLOCK_WORDS = 1 << 15  # stays in the processor's cache


@dataclass(frozen=True)
class Duplicates:
    """Pairs of texts, and the estimated share of the shorter that is also in the other."""

    first: Array
    second: Array
    overlap: Array
    text_count: int

    @property
    def families(self) -> Array:
        """A number for each text, equal for texts that a chain of pairs connects."""
        if not len(self.first):  # as in most small jobs, which are then spared the import
            return np.arange(self.text_count, dtype=np.int32)
        from scipy.sparse import coo_array, csgraph

        graph = coo_array((self.overlap, (self.first, self.second)), shape=(self.text_count,) * 2)
        return np.asarray(csgraph.connected_components(graph, directed=False)[1])


def find_duplicates(index: WordIndex) -> Duplicates:
    """Letter case, punctuation and white space make no difference."""
    count, prints = len(index.texts), index.fingerprints
    phrases, owners, sampled = _shared_phrases(index)
    holders = np.unique(phrases, return_counts=True)[1]
    telling = np.repeat((holders > 1) & (holders <= _MOST_HOLDERS), holders)
    phrases, owners = phrases[telling], owners[telling]
    codes = [(owners[:-lag] * count + owners[lag:])[phrases[:-lag] == phrases[lag:]] for lag in range(1, _MOST_HOLDERS)]
    pairs, shared = np.unique(np.concatenate(codes), return_counts=True)
    first, second = np.divmod(pairs, count)
    overlap = shared / np.minimum(sampled[first], sampled[second])
    near = (shared >= _LEAST_SHARED_PHRASES) & (overlap >= _LEAST_OVERLAP) & (prints[first] != prints[second])

    _, originals, kinds = np.unique(prints, return_index=True, return_inverse=True)
    copies = np.flatnonzero((originals[kinds] != np.arange(count)) & (index.lengths > 0))
    return Duplicates(
        np.concatenate((originals[kinds[copies]], first[near])),
        np.concatenate((copies, second[near])),
        np.concatenate((np.ones(len(copies)), overlap[near])),
        count,
    )


def _shared_phrases(index: WordIndex) -> tuple[Array, Array, Array]:
    """Repeated phrases with their texts, sorted and each pair once; and each text's number of different phrases."""
    blocks = [_sampled_phrases(index, start) for start in range(0, len(index.hashes) or 1, _BLOCK_WORDS)]
    phrases, owners = map(np.concatenate, zip(*blocks, strict=True))
    sampled, order = np.bincount(owners, minlength=len(index.texts)), repeats(phrases)
    phrases, owners = phrases[order], owners[order]
    is_new = np.ones(len(order), np.bool_)
    is_new[1:] = (phrases[1:] != phrases[:-1]) | (owners[1:] != owners[:-1])
    return phrases[is_new], owners[is_new], sampled - np.bincount(owners[~is_new], minlength=len(sampled))


def _sampled_phrases(index: WordIndex, first: int) -> tuple[Array, Array]:
    """Hashes and texts of the phrases that start in one block of words. The sample is the same in every text."""
    words = index.hashes[first : first + _BLOCK_WORDS + _PHRASE_WORDS - 1]
    phrases = np.zeros(max(len(words) - _PHRASE_WORDS + 1, 0), np.uint64)
    for place in range(_PHRASE_WORDS):
        phrases *= np.uint64(0x100000001B3)
        phrases += words[place : place + len(phrases)]
    starts = np.flatnonzero(phrases < np.iinfo(np.uint64).max // _ONE_PHRASE_IN)
    starts, owners = index.whole_phrases(first + starts, _PHRASE_WORDS)
    return phrases[starts - first], owners
