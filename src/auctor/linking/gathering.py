"""Sorts the posts of any partitions into blocks of whole accounts. On a cluster the posts stay with the workers."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from auctor import parallel, progress
from auctor.checks.survey import places_by
from auctor.corpus import Corpus
from auctor.corpus.partitions import Partition
from auctor.corpus.reading import nothing_found

Posts = dict[str, list[str]]
"""By account."""
Fingerprint = Callable[[Corpus], dict[str, Any]]
Kept = Any
"""What `parallel.keep` gives: a value, or a token for it."""

_BLOCKS, _SMALLEST_BLOCK, _LARGEST_BLOCK = 64, 2_000_000, 24_000_000
_COST_OF_AN_ACCOUNT = 16_000


class _Part(NamedTuple):
    posts: dict[str, list[tuple[str, str]]]
    """By account, each post's thread and text."""
    fingerprint: dict[str, Any]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Gathered:
    blocks: list[Kept]
    """Each is `Posts`. They depend on the accounts alone, not on the partitions."""
    sizes: list[int]
    """How many accounts each has."""
    skipped: list[str]
    fingerprints: list[dict[str, Any]]
    warnings: tuple[str, ...]


def shuffled(names: Iterable[str]) -> list[str]:
    """In an order that depends on nothing else, so that the first few are a fair sample."""
    return sorted(names, key=lambda name: hashlib.sha256(name.encode("utf-8", "surrogatepass")).digest())


def gather(partitions: Iterable[Partition], fingerprint: Fingerprint, skip: Collection[str] = ()) -> Gathered:
    parts = parallel.keep(_read, partitions, fingerprint)
    surveys = list(progress.track(parallel.spread(_survey, parts), "Reading posts", len(parts)))
    sizes: Counter[str] = Counter()
    for own_sizes, *_ in surveys:
        sizes.update(own_sizes)
    fingerprints, warnings = [one[1] for one in surveys], tuple(line for one in surveys for line in one[2])
    if not sizes:
        raise nothing_found(fingerprints[0]["name"], warnings)

    names = shuffled(name for name in sizes if name not in skip)
    costs = [sizes[name] + _COST_OF_AN_ACCOUNT for name in names]
    limit = min(max(sum(costs) // _BLOCKS, _SMALLEST_BLOCK), _LARGEST_BLOCK)
    members = [names[run] for run in parallel.batches(costs, limit)]
    blocks = []
    for block in members:
        wanted = set(block)
        holders = [part for part, one in zip(parts, surveys, strict=True) if not wanted.isdisjoint(one[0].keys())]
        blocks.append((block, parallel.keep(_select, holders, block)))
    skipped = sorted(name for name in sizes if name in skip)
    return Gathered(parallel.keep(_join, blocks), list(map(len, members)), skipped, fingerprints, warnings)


def _read(partition: Partition, fingerprint: Fingerprint) -> _Part:
    corpus = partition.read()
    posts: dict[str, list[tuple[str, str]]] = {}
    for post in corpus:
        posts.setdefault(str(post.author), []).append((post.work, post.text))
    return _Part(posts, fingerprint(corpus), corpus.warnings)


def _survey(part: _Part) -> tuple[dict[str, int], dict[str, Any], tuple[str, ...]]:
    sizes = {name: sum(len(text) for _, text in posts) for name, posts in part.posts.items()}
    return sizes, part.fingerprint, part.warnings


def _select(part: _Part, names: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    return {name: part.posts[name] for name in names if name in part.posts}


def _join(block: tuple[Sequence[str], Sequence[Mapping[str, list[tuple[str, str]]]]]) -> Posts:
    """The posts of a thread come together, so that an account's two halves are from different threads."""
    names, pieces = block
    joined = {}
    for name in names:
        posts = [post for piece in pieces for post in piece.get(name, ())]
        threads = places_by(thread for thread, _ in posts).values()
        joined[name] = [posts[place][1] for places in threads for place in places]
    return joined
