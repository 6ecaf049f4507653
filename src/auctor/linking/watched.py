"""The accounts of a watch list, each on its own, and what is worked out from all of them."""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.errors import AuctorError
from auctor.linking.background import Background
from auctor.linking.copies import Writing
from auctor.linking.gathering import Posts, shuffled
from auctor.linking.profiles import KINDS, SLOTS, Profile, profiles_of
from auctor.results.linking import Account
from auctor.text.preparation import Preparer
from auctor.wording import counted


class Entry(NamedTuple):
    profile: Profile
    phrases: Array
    """By which a copy of one of its posts is known."""


def entries_of(posts: Posts, preparer: Preparer) -> list[Entry]:
    writing = Writing.of(posts, preparer)
    return list(map(Entry, profiles_of(writing.without()[0]), writing.phrases_by_account(), strict=True))


class Watched:
    """Only the preparer and the entries are saved. They never change, so many threads may read them."""

    def __init__(self, preparer: Preparer, entries: Iterable[Entry]) -> None:
        by_name = {entry.profile.account.name: entry for entry in entries}
        self.preparer, self.entries = preparer, {name: by_name[name] for name in shuffled(by_name)}
        self._lock, self._backgrounds = threading.Lock(), dict[int, Background]()

    def __reduce__(self) -> tuple[type[Self], tuple[Preparer, list[Entry]]]:
        return type(self), (self.preparer, list(self.entries.values()))

    @cached_property
    def phrases(self) -> Array:
        return np.sort(_joined((entry.phrases for entry in self.entries.values()), np.uint64))

    def enough(self, min_words: int) -> list[Profile]:
        if profiles := [profile for profile, _ in self.entries.values() if profile.account.words >= min_words]:
            return profiles
        raise AuctorError(
            f"no watched account has {counted(min_words, 'word')} of its own; add accounts, or lower min_words"
        )

    def background(self, min_words: int) -> Background:
        """The one that was last asked for is remembered."""
        with self._lock:
            if min_words not in self._backgrounds:
                self._backgrounds = {min_words: Background.of(self.enough(min_words))}
            return self._backgrounds[min_words]

    def to_state(self) -> dict[str, Any]:
        entries = self.entries.values()
        sizes = [(one.split, len(one.columns), len(one.habits), len(phrases)) for one, phrases in entries]
        return {
            "preparer": self.preparer.to_dict(),
            "accounts": [
                [profile.account.name, profile.account.posts, profile.account.words] for profile, _ in entries
            ],
            "sizes": np.array(sizes, np.int64).reshape(-1, 4),
            "columns": _joined((profile.columns for profile, _ in entries), np.int32),
            "counts": _joined((profile.counts for profile, _ in entries), np.uint16),
            "habits": _joined((profile.habits for profile, _ in entries), np.uint64),
            "habit_posts": _joined((profile.habit_posts for profile, _ in entries), np.uint16),
            "phrases": _joined((phrases for _, phrases in entries), np.uint64),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        accounts = [Account(name=name, posts=posts, words=words) for name, posts, words in state["accounts"]]
        splits, ngrams, habits, phrases = checked(state["sizes"], np.int64, (len(accounts), 4), low=0, high=2**31).T
        if any(tuple(map(type, row)) != (str, int, int) for row in state["accounts"]) or np.any(splits > ngrams):
            raise ValueError("an account is malformed")

        def parts(name: str, dtype: DTypeLike, sizes: Array, high: float = 1e30) -> Iterator[Array]:
            array = checked(state[name], dtype, (int(sizes.sum()),), low=0, high=high)
            return iter(np.split(array, sizes.cumsum())[:-1])

        profiles = map(
            Profile,
            accounts,
            parts("columns", np.int32, ngrams, KINDS * SLOTS - 1),
            parts("counts", np.uint16, ngrams),
            splits.tolist(),
            parts("habits", np.uint64, habits),
            parts("habit_posts", np.uint16, habits),
            strict=True,
        )
        return cls(
            Preparer.from_dict(state["preparer"]),
            map(Entry, profiles, parts("phrases", np.uint64, phrases), strict=True),
        )


def _joined(arrays: Iterable[Array], dtype: DTypeLike) -> Array:
    return np.concatenate([np.zeros(0, dtype), *arrays])
