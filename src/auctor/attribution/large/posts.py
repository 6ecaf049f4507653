"""Labelled texts in bulk, and how they are sampled and shuffled. Only their contents decide either."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import Any, Self

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.text.passages import WordIndex

_SIZE_OF_A_TEXT = 500
_LONG_CHARACTERS, _PART_WORDS = 20_000, 2400
_FAN = 8


def size_of(texts: Iterable[str]) -> Array:
    """Characters, and an allowance for each text. Its row of features takes about 16 bytes for each."""
    return np.fromiter(map(len, texts), np.int64) + _SIZE_OF_A_TEXT


def hashes(strings: Iterable[str]) -> Array:
    digests = (blake2b(string.encode("utf-8", "surrogatepass"), digest_size=8).digest() for string in strings)
    return np.frombuffer(b"".join(digests), "<u8")


@dataclass(frozen=True)
class Posts:
    texts: Array
    authors: Array
    """None for a reference text."""
    works: Array
    """Hashes of their names."""
    prints: Array
    """Hashes of the texts."""

    @classmethod
    def of(cls, texts: Sequence[str], authors: Sequence[str | None], works: Sequence[str]) -> Self:
        """Books are cut into parts, so that they too can be sampled and shuffled."""
        long = [place for place, text in enumerate(texts) if len(text) > _LONG_CHARACTERS]
        index = WordIndex.of([texts[place] for place in long])
        spans, short = index.cut(_PART_WORDS), np.delete(np.arange(len(texts)), long)
        owners = np.concatenate((short, np.array(long, np.int64)[spans.owners]))
        parts = [*(texts[place] for place in short.tolist()), *index.read(spans)]
        return cls(np.array(parts, object), np.array(authors, object)[owners], hashes(works)[owners], hashes(parts))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.texts)

    def select(self, chosen: Array | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def draws(self) -> Array:
        """For each text, a number from 0 to 1 that is as good as random."""
        return ((self.prints ^ self.works) >> np.uint64(11)) / 2.0**53

    def shuffled(self) -> Self:
        """In the same order, whatever order they had."""
        return self.select(np.lexsort((self.authors.astype(str), self.draws)))

    def sizes_by_author(self) -> Counter[str]:
        sizes: Counter[str] = Counter()
        for author, size in zip(self.authors.tolist(), size_of(self.texts).tolist(), strict=True):
            sizes[author] += size
        return sizes


def sampling_rates(sizes: Mapping[str, int], total: float) -> dict[str, float]:
    """The most prolific authors give equal amounts, and the others all that they have."""
    rates = {}
    for done, (author, size) in enumerate(sorted(sizes.items(), key=lambda entry: entry[::-1])):
        rates[author] = min(1.0, total / (len(sizes) - done) / size)
        total -= rates[author] * size
    return rates


def sample(posts: Posts, rates: Mapping[str, float]) -> Posts:
    return posts.select(posts.draws < np.array([rates[author] for author in posts.authors.tolist()]))


def deal(parts: list[Any], count: int, wanted: range | None = None) -> list[Any]:
    """Kept `Posts` as `count` kept pieces, each a random share of them all.

    A few parts are split a few ways at a time, because a task for every part and piece would swamp a scheduler.
    """
    wanted = wanted or range(count)
    step = -(-len(wanted) // _FAN)
    shares = [wanted[start : start + step] for start in range(0, len(wanted), step)]
    groups = [parts] if step == 1 else [parts[start : start + _FAN] for start in range(0, len(parts), _FAN)]
    dealt = [parallel.keep(_share, [(group, share, count) for group in groups]) for share in shares]
    if step == 1:
        return [piece for (piece,) in dealt]
    return [piece for kept, share in zip(dealt, shares, strict=True) for piece in deal(kept, count, share)]


def _share(job: tuple[list[Posts], range, int]) -> Posts:
    parts, share, count = job
    places = [(part.draws * count).astype(np.int64) for part in parts]
    return Posts.joined(
        [one.select((share.start <= at) & (at < share.stop)) for one, at in zip(parts, places, strict=True)]
    )
