"""Finds words and punctuation marks in a run of classified characters."""

import numpy as np

from auctor.algorithms.compiled import Array, kernel

SPACE, LETTER, DIGIT, ACCENT, APOSTROPHE, NUMBER_POINT, OTHER, UNSPACED = range(1, 9)


@kernel
def looked_up(table: Array, places: Array) -> Array:
    """`table[places]`, for which NumPy would first widen and check the places."""
    found = np.empty(len(places), table.dtype)
    for at in range(len(places)):
        found[at] = table[np.uint32(places[at])]
    return found


@kernel
def squeeze_spaces(codes: Array, bounds: Array, classes: Array) -> tuple[Array, Array]:
    """Make each run of white space one space, and drop it from both ends of each text."""
    kept = np.empty(len(codes), np.int32)
    kept_bounds = np.zeros(len(bounds), np.int64)
    size = 0
    for text in range(len(bounds) - 1):
        after_space = True
        for code in codes[bounds[text] : bounds[text + 1]]:
            is_space = classes[code] == SPACE
            kept[size] = 32 if is_space else code
            size += not (is_space and after_space)
            after_space = is_space
        if after_space and size > kept_bounds[text]:
            size -= 1
        kept_bounds[text + 1] = size
    return kept[:size], kept_bounds


@kernel
def find_tokens(kinds: Array, bounds: Array, breaks: Array) -> tuple[Array, Array, Array]:
    """Start and end of every token, and each text's range of tokens. `breaks` marks word starts in unspaced scripts."""
    starts = np.empty(len(kinds), np.int32)
    ends = np.empty(len(kinds), np.int32)
    token_bounds = np.zeros(len(bounds), np.int64)
    count = 0
    for text in range(len(bounds) - 1):
        at, stop = bounds[text], bounds[text + 1]
        while at < stop:
            first = kinds[at]
            starts[count] = at
            at += 1
            if first == SPACE:
                continue
            in_word = first in (LETTER, DIGIT)
            while at < stop:
                kind = kinds[at]
                if kind in (LETTER, DIGIT):
                    joins = in_word
                elif kind == APOSTROPHE:
                    joins = in_word and at + 1 < stop and kinds[at + 1] == LETTER and kinds[at - 1] != DIGIT
                elif kind == NUMBER_POINT:
                    joins = at + 1 < stop and kinds[at + 1] == DIGIT and kinds[at - 1] == DIGIT
                elif kind == UNSPACED:
                    joins = first == UNSPACED and not breaks[at]
                else:
                    joins = kind == ACCENT
                if not joins:
                    break
                at += 1
            ends[count] = at
            count += 1
        token_bounds[text + 1] = count
    return starts[:count].copy(), ends[:count].copy(), token_bounds


@kernel
def unclassified(codes: Array, classes: Array) -> Array:
    """The distinct code points that have no class yet."""
    found = np.zeros(len(classes), np.bool_)
    missing = np.empty(min(len(codes), len(classes)), np.int32)
    count = 0
    for code in codes:
        if classes[code] == 0 and not found[code]:
            found[code] = True
            missing[count] = code
            count += 1
    return missing[:count]


@kernel
def hash_spans(codes: Array, starts: Array, ends: Array) -> Array:
    hashes = np.empty(len(starts), np.uint64)
    for span in range(len(starts)):
        value = np.uint64(0)
        for at in range(np.uint64(starts[span]), np.uint64(ends[span])):
            value = (value + np.uint64(codes[at])) * np.uint64(0x9E3779B97F4A7C15)
            value ^= value >> np.uint64(29)
        hashes[span] = value
    return hashes


@kernel
def count_distinct(slots: Array, bounds: Array) -> Array:
    """How many different 16-bit values lie between each pair of neighbouring bounds."""
    last_seen_in, counts = np.full(1 << 16, -1, np.int32), np.zeros(len(bounds) - 1, np.int64)
    for span in range(len(counts)):
        for slot in slots[bounds[span] : bounds[span + 1]]:
            counts[span] += last_seen_in[slot] != span
            last_seen_in[slot] = span
    return counts
