"""The words, phrases and punctuation that two accounts share and few others use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.lookup import among
from auctor.linking.profiles import WORD_ORDER, numbered, spaced_starts, word_symbols
from auctor.results.linking import Habit
from auctor.text.words import decode, tokenize

_CANDIDATES, _SHOWN = 12, 5
_MOST_OTHERS = 0.1
_CONTEXT_TOKENS = 6


class Shared(NamedTuple):
    keys: Array
    posts: Array
    """A row for each of the two accounts."""
    others: Array


class Sighting(NamedTuple):
    text: str
    tokens: frozenset[int]
    example: str


def in_common(first: tuple[Array, Array], second: tuple[Array, Array]) -> tuple[Array, Array]:
    """From two accounts' habits and their numbers of posts, those that both have."""
    here = np.flatnonzero(among(second[0], first[0]))
    keys = first[0][here]
    return keys, np.array([first[1][here], second[1][second[0].searchsorted(keys)]])


def rarest(keys: Array, posts: Array, others: Array, accounts: int) -> Shared:
    """Those in many posts of both accounts and in few of the other `accounts`, best first."""
    weights = np.sqrt(posts.min(axis=0).astype(np.float64)) * np.log((accounts + 2) / (others + 1)) ** 2
    rare = np.flatnonzero(others <= _MOST_OTHERS * accounts)
    best = rare[np.argsort(-weights[rare], kind="stable")[:_CANDIDATES]]
    return Shared(keys[best], posts[:, best], others[best])


def sightings(posts: Sequence[str], wanted: Iterable[int]) -> dict[int, Sighting]:
    """The first use of each wanted habit."""
    tokens = tokenize(posts)
    symbols = word_symbols(tokens)
    _, nodes, keys = numbered(symbols, tokens.token_bounds, WORD_ORDER)
    places = np.zeros(len(keys), np.int64)
    places[nodes.ravel()[::-1]] = np.arange(nodes.size)[::-1]
    chosen = np.flatnonzero(among(np.sort(np.fromiter(wanted, np.uint64)), keys))
    extras, firsts = np.divmod(places[chosen], len(symbols))
    beyond = np.searchsorted(tokens.token_bounds, firsts, "right")
    lows = np.maximum(firsts - _CONTEXT_TOKENS, tokens.token_bounds[beyond - 1])
    highs = np.minimum(firsts + extras + _CONTEXT_TOKENS, tokens.token_bounds[beyond] - 1)
    spans = (spaced_starts(tokens)[firsts], tokens.ends[firsts + extras], tokens.starts[lows], tokens.ends[highs])
    text, columns = decode(tokens.codes), (column.tolist() for column in (keys[chosen], firsts, extras, *spans))
    return {
        key: Sighting(text[start:end], frozenset(symbols[first : first + extra + 1].tolist()), text[low:high])
        for key, first, extra, start, end, low, high in zip(*columns, strict=True)
    }


def described(shared: Shared, first: Mapping[int, Sighting], second: Mapping[int, Sighting]) -> tuple[Habit, ...]:
    """A habit that is mostly made of those above it is left out. `second` is empty for a watched account."""
    habits, used = [], set[int]()
    for key, posts, others in zip(shared.keys.tolist(), shared.posts.T.tolist(), shared.others.tolist(), strict=True):
        text, tokens, example = first[key]
        if 2 * len(tokens & used) < len(tokens):
            habits.append(Habit(text, (posts[0], posts[1]), others, (example, second[key].example if second else None)))
            used |= tokens
    return tuple(habits[:_SHOWN])
