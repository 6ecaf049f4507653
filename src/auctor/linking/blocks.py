"""Blocks of accounts on their way from posts to vectors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.copies import Changes, Writing
from auctor.linking.gathering import Posts
from auctor.linking.habits import Sighting, sightings
from auctor.linking.lookup import count_in
from auctor.linking.profiles import Profile, profiles_of
from auctor.linking.space import Space, Traits, Vectors
from auctor.results.linking import Account


@dataclass(frozen=True)
class Counted:
    posts: Posts
    """Empty for watched accounts."""
    profiles: list[Profile]
    too_little: list[Account]
    changes: Changes

    @classmethod
    def of(cls, writing: Writing, min_words: int, *copied: Array) -> Self:
        posts, changes = writing.without(*copied)
        profiles = list(profiles_of(posts))
        too_little = [one.account for one in profiles if one.account.words < min_words]
        return cls(posts, [one for one in profiles if one.account.words >= min_words], too_little, changes)


class Roll(NamedTuple):
    """The little that is needed in one place of every account."""

    accounts: list[Account]
    traits: Traits
    too_little: list[Account]
    changes: Changes

    @classmethod
    def joined(cls, rolls: Sequence[Roll]) -> Self:
        return cls(
            [account for roll in rolls for account in roll.accounts],
            Traits.joined(roll.traits for roll in rolls),
            [account for roll in rolls for account in roll.too_little],
            {name: made for roll in rolls for name, made in roll.changes.items()},
        )

    def only(self, name: str) -> Roll:
        own = [at for at, account in enumerate(self.accounts) if account.name == name]
        too_little = [account for account in self.too_little if account.name == name]
        return Roll([self.accounts[at] for at in own], self.traits.take(own), too_little, {name: self.changes[name]})


@dataclass(frozen=True)
class Block:
    roll: Roll
    vectors: Vectors
    posts: Posts
    habits: dict[str, tuple[Array, Array]]

    @classmethod
    def of(cls, counted: Counted, space: Space) -> Self:
        vectors, traits = space.place(counted.profiles)
        roll = Roll([one.account for one in counted.profiles], traits, counted.too_little, counted.changes)
        own = {one.account.name: (one.habits, one.habit_posts) for one in counted.profiles}
        return cls(roll, vectors, counted.posts, own)

    @cached_property
    def _all_habits(self) -> Array:
        return np.sort(np.concatenate([np.zeros(0, np.uint64), *(keys for keys, _ in self.habits.values())]))

    def holders(self, keys: Array) -> Array:
        """How many of the accounts have each habit."""
        return count_in(self._all_habits, keys)

    def habits_of(self, names: Iterable[str]) -> dict[str, tuple[Array, Array]]:
        return {name: self.habits[name] for name in names if name in self.habits}

    def sightings(self, wanted: Mapping[str, Iterable[int]]) -> dict[str, dict[int, Sighting]]:
        return {name: sightings(self.posts[name], keys) for name, keys in wanted.items() if name in self.posts}
