"""An account's counts. Each n-gram is known by a hash of itself, so a profile needs no vocabulary and owes nothing to
any other account: it can be saved, added and erased alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, side_by_side
from auctor.algorithms.tokens import hash_spans
from auctor.algorithms.trie import UNKNOWN_SYMBOL, Trie
from auctor.algorithms.trie_keys import keys_of
from auctor.linking.gathering import Posts
from auctor.parallel import batches
from auctor.results.linking import Account
from auctor.text.words import Tokens, tokenize

KINDS = 3
"""Characters, words, and skeletons: words of which only the short ones are spelt out."""
SLOTS = 1 << 20
"""Columns for each kind. The few thousand n-grams that are compared seldom share one."""
WORD_ORDER = 3

_CHARACTER_ORDER, _SHORT_WORD = 4, 3
_LONG_WORD, _NAME, _NUMBER = range(3)
_PIECE_TOKENS = 128
_BATCH_CHARACTERS = 200_000


class Profile(NamedTuple):
    account: Account
    columns: Array
    counts: Array
    """In how many pieces of text each column's n-gram is. Pieces are of one length, whatever the length of posts."""
    split: int
    """The entries before this are of the first half of the account's text, and the others of the second."""
    habits: Array
    """The sorted keys of the word n-grams that are in more than one post."""
    habit_posts: Array


def profiles_of(posts: Posts) -> Iterator[Profile]:
    accounts = list(posts.items())
    for run in batches((sum(map(len, texts)) for _, texts in accounts), _BATCH_CHARACTERS):
        yield from _count(accounts[run])


def spaced_starts(tokens: Tokens) -> Array:
    """A mark takes in the space before it, and so differs from one that clings to its word."""
    return tokens.starts - (~tokens.is_word & (tokens.codes.take(tokens.starts - 1) == ord(" ")))


def word_symbols(tokens: Tokens) -> Array:
    """A number for each token, in lower case."""
    symbols = (hash_spans(tokens.lower_case, spaced_starts(tokens), tokens.ends) >> np.uint64(33)).astype(np.int32)
    symbols[_names(tokens)] = UNKNOWN_SYMBOL
    return symbols


def _names(tokens: Tokens) -> Array:
    """Longer words with one capital, inside a sentence: whom and what a post is about. Only skeletons count them."""
    is_inside = np.roll(tokens.is_word | (tokens.codes.take(tokens.starts) == ord(",")), 1)
    is_inside[tokens.token_bounds[tokens.token_bounds < len(is_inside)]] = False
    found = np.flatnonzero(is_inside & tokens.is_capitalised & (tokens.ends - tokens.starts > _SHORT_WORD))
    return found[tokens.codes[tokens.starts[found] + 1] == tokens.lower_case[tokens.starts[found] + 1]]


def _characters(tokens: Tokens, names: Array) -> Array:
    edges = np.zeros(len(tokens.codes) + 1, np.int8)
    edges[tokens.starts[names]], edges[tokens.ends[names]] = 1, -1
    return np.where(edges.cumsum(dtype=np.int8)[:-1], np.int32(UNKNOWN_SYMBOL), tokens.codes)


def numbered(symbols: Array, bounds: Array, order: int) -> tuple[Trie, Array, Array]:
    """A trie of the n-grams, the node of each by its length and place, and the key of each node."""
    trie = Trie(spare=min(2 * len(symbols), int(100 * len(symbols) ** 0.5)))  # a roomier table only misses the cache
    nodes = trie.number(symbols, bounds, order, grow=True)
    return trie, nodes, keys_of(trie.links())


def _count(accounts: Sequence[tuple[str, list[str]]]) -> Iterator[Profile]:
    tokens = tokenize([text for _, texts in accounts for text in texts])
    post_bounds = np.cumsum([0, *(len(texts) for _, texts in accounts)])
    pieces, halves = _pieces(tokens.token_bounds[post_bounds])
    words = word_symbols(tokens)
    is_long = tokens.is_word & (tokens.ends - tokens.starts > _SHORT_WORD)
    stand_ins = np.where(tokens.is_capitalised, _NAME, _LONG_WORD)
    skeletons = np.where(tokens.is_number, _NUMBER, np.where(is_long, stand_ins, words)).astype(np.int32)
    characters = _characters(tokens, words == UNKNOWN_SYMBOL)
    kinds = (
        (numbered(characters, tokens.bounds, _CHARACTER_ORDER), np.append(tokens.starts, len(tokens.codes))[pieces]),
        (by_words := numbered(words, tokens.token_bounds, WORD_ORDER), pieces),
        (numbered(skeletons, tokens.token_bounds, WORD_ORDER), pieces),
    )
    counts = side_by_side(
        [_holders(trie, nodes, bounds, halves) for (trie, nodes, _), bounds in kinds],
        [(keys % SLOTS + kind * SLOTS).astype(np.int32) for kind, ((*_, keys), _) in enumerate(kinds)],
    )
    trie, nodes, keys = by_words
    by_post, lengths = _holders(trie, nodes, tokens.token_bounds, post_bounds), np.diff(tokens.word_bounds[post_bounds])
    for place, (name, texts) in enumerate(accounts):
        (_, split, _), columns, values = counts.part(slice(2 * place, 2 * place + 2))
        _, used, posts = by_post.part(slice(place, place + 1))
        habitual = np.flatnonzero(posts >= min(2, len(texts)))
        habitual = habitual[keys[used[habitual]].argsort()]
        account = Account(name, len(texts), int(lengths[place]))
        habits = keys[used[habitual]], _narrow(posts[habitual])
        yield Profile(account, columns.copy(), _narrow(values), int(split), *habits)


def _narrow(counts: Array) -> Array:
    return np.minimum(counts, np.iinfo(np.uint16).max).astype(np.uint16)


def _pieces(bounds: Array) -> tuple[Array, Array]:
    """From the accounts' bounds in tokens: the pieces' bounds in tokens, and the halves' bounds in pieces."""
    sizes = np.diff(bounds)
    per_half = np.maximum(1, np.round(sizes / (2 * _PIECE_TOKENS))).astype(np.int64)
    starts = [at + size * np.arange(2 * n) // (2 * n) for at, size, n in zip(bounds, sizes, per_half, strict=False)]
    return np.concatenate([*starts, bounds[-1:]]), np.append(0, per_half.repeat(2).cumsum())


def _holders(trie: Trie, nodes: Array, bounds: Array, groups: Array) -> Rows:
    """For each group of consecutive stretches, how many of them hold each n-gram."""
    stretches = trie.count(nodes, bounds)
    return trie.count(stretches.columns[None], stretches.indptr[groups])
