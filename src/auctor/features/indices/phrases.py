"""Counts the entries of word lists, including those of several tokens."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.parse import Level, Parse, owners_of

Lists = tuple[tuple[str, ...], ...]


def count_entries(parse: Parse, lists: Lists, level: Level) -> Array:
    """Matches of each list in each unit. Within a list the longest entry wins and matches do not overlap."""
    if lists not in parse.matches:
        parse.matches[lists] = _matches(parse, lists)
    tokens, kinds = parse.matches[lists]
    return parse.count(kinds, len(lists), level, tokens)


def _plain(token: str) -> str:
    """Some tokenisers leave a clitic its hyphen (mi-, -l)."""
    return (token.strip("-") or token).lower().replace("’", "'")


@lru_cache(maxsize=8)
def _by_first_token(
    lists: Lists, split: Callable[[str], Sequence[str]]
) -> dict[str, list[tuple[list[str], list[int]]]]:
    """For each token, the entries that begin with it, longest first, each with the lists that hold it."""
    holders: dict[tuple[str, ...], list[int]] = {}
    for kind, entries in enumerate(lists):
        for entry in entries:
            holders.setdefault(tuple(map(_plain, split(entry))), []).append(kind)
    table: dict[str, list[tuple[list[str], list[int]]]] = {}
    for tokens in sorted(filter(None, holders), key=len, reverse=True):
        table.setdefault(tokens[0], []).append((list(tokens), holders[tokens]))
    return table


def _matches(parse: Parse, lists: Lists) -> Array:
    """Two rows: each match's first token, and its list."""
    table, plain, bounds = _by_first_token(lists, parse.split), parse.forms.rewritten(_plain), parse.bounds("Sent")
    tokens = plain.listed()
    starts = np.flatnonzero(plain.map(table.__contains__))
    free_from, found = [0] * len(lists), list[int]()
    for start, sentence_end in zip(starts.tolist(), bounds[owners_of(bounds)[starts] + 1].tolist(), strict=True):
        for entry, kinds in table[tokens[start]]:
            if (end := start + len(entry)) <= sentence_end and tokens[start:end] == entry:
                for kind in kinds:
                    if free_from[kind] <= start:
                        free_from[kind] = end
                        found += (start, kind)
    return np.array(found, np.int64).reshape(-1, 2).T
