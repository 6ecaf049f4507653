"""Counts the entries of a word list, some of which are several tokens long."""

from collections.abc import Sequence

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.tokens import hash_spans
from auctor.text.words import Tokens, tokenize

_MIX = np.uint64(0x9E3779B97F4A7C15)


def _hashes(tokens: Tokens) -> Array:
    return hash_spans(tokens.lower_case, tokens.starts, tokens.ends)


def _run_hashes(hashes: Array, starts: Array, length: int) -> Array:
    runs = hashes[starts]
    for offset in range(1, length):
        runs = runs * _MIX + hashes[starts + offset]
    return runs


def count_phrases(tokens: Tokens, entries: Sequence[str]) -> Array:
    """Uses of each entry in each text, in any letter case. The words of a longer entry do not count again alone."""
    listed, text_count = tokenize(entries), len(tokens.bounds) - 1
    hashes, listed_hashes, lengths = _hashes(tokens), _hashes(listed), np.diff(listed.token_bounds)
    owners = np.repeat(np.arange(text_count), np.diff(tokens.token_bounds))
    counts, is_free = np.zeros(text_count * len(entries)), np.ones(len(hashes), np.bool_)
    for length in np.unique(lengths[lengths > 0])[::-1].tolist():
        numbers = np.flatnonzero(lengths == length)
        keys, first = np.unique(_run_hashes(listed_hashes, listed.token_bounds[numbers], length), return_index=True)
        could_start = np.zeros(1 << 16, np.bool_)
        could_start[listed_hashes[listed.token_bounds[numbers]].astype(np.uint16)] = True
        starts = np.flatnonzero(could_start[hashes.astype(np.uint16)] & is_free)
        starts = starts[starts + length <= tokens.token_bounds[owners[starts] + 1]]
        runs = _run_hashes(hashes, starts, length)
        places = np.minimum(np.searchsorted(keys, runs), len(keys) - 1)
        is_found = keys[places] == runs
        starts, found = starts[is_found], numbers[first[places[is_found]]]
        counts += np.bincount(owners[starts] * len(entries) + found, minlength=len(counts))
        is_free[starts[:, None] + np.arange(length)] = False
    return counts.reshape(text_count, len(entries))
