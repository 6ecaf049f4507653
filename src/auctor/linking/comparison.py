"""Runs the steps of linking over blocks of accounts, here or on a cluster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError
from auctor.linking import habits, neighbours
from auctor.linking.background import Background
from auctor.linking.blocks import Block, Counted, Roll
from auctor.linking.copies import Writing
from auctor.linking.gathering import Gathered, Kept, Posts
from auctor.linking.lookup import distinct, in_several
from auctor.linking.pairs import Ranking
from auctor.linking.profiles import Profile
from auctor.linking.space import SAMPLE, Space, Vectors
from auctor.linking.watched import Watched
from auctor.results.linking import Account, Habit
from auctor.text.preparation import Preparer
from auctor.wording import counted

# A shorter watch list says too little of what is ordinary, so it borrows some of the accounts that are asked about.
_SELF_SUFFICIENT, _BORROWED = 50, 200


@dataclass(frozen=True)
class Comparison:
    blocks: list[Kept]
    roll: Roll
    background: Background | None
    """Whose accounts come second in the pairs. None if those are the asked ones too."""
    ranking: Ranking

    @classmethod
    def among(cls, posts: Gathered, preparer: Preparer, min_words: int, top: int) -> Self:
        counting = _Counting(posts, preparer, min_words)
        sample = counting.sample(SAMPLE)
        if len(sample) < 2:
            raise AuctorError(
                f"{posts.fingerprints[0]['name']}: linking needs two accounts with {counted(min_words, 'word')} of "
                f"their own, and there is {'one' if sample else 'none'}; give more posts, or lower min_words"
            )
        space = Space.learn(sample)
        del sample
        blocks, rolls = counting.finish(space)
        roll, vectors = Roll.joined(rolls), parallel.keep(attrgetter("vectors"), blocks)
        count = len(roll.accounts)
        depth = min(max(neighbours.DEPTH, 2 * top // count + 1), count - 1)
        found = neighbours.among(vectors, [len(one.accounts) for one in rolls], depth)
        return cls(blocks, roll, None, Ranking.among(found, roll.traits, vectors))

    @classmethod
    def against(cls, posts: Gathered, watched: Watched, min_words: int, top: int) -> Self:
        counting, enough = _Counting(posts, watched.preparer, min_words, watched.phrases), watched.enough(min_words)
        borrowed = counting.sample(_BORROWED) if len(enough) < _SELF_SUFFICIENT and sum(posts.sizes) > 1 else []
        background = Background.of([*enough, *borrowed]) if borrowed else watched.background(min_words)
        blocks, rolls = counting.finish(background.space)
        roll = Roll.joined(rolls)
        numbers = np.arange(len(roll.accounts))
        selves = np.where(numbers < len(borrowed), numbers + len(enough), -1)
        depth = max(neighbours.DEPTH + len(borrowed), top // max(len(numbers), 1) + 1)
        depth = min(depth, len(background.roll.accounts) - bool(borrowed))
        asked = list(zip(blocks, np.split(selves, np.cumsum([len(one.accounts) for one in rolls])), strict=False))
        parts = parallel.spread(_look_up, asked, [block.vectors for block in background.blocks], depth)
        parts = progress.track(parts, "Comparing accounts", len(asked))
        found = neighbours.Neighbours(*map(np.concatenate, zip(*parts, strict=True)))
        return cls(blocks, roll, background, Ranking.against(found, roll.traits, selves, background, len(enough)))

    @classmethod
    def each_against(cls, posts: Posts, watched: Watched, min_words: int, top: int) -> list[Self]:
        """What `against` gives for each of up to `FEWEST_ASKED` accounts alone, at less cost."""
        background = watched.background(min_words)
        block = _count_and_place(Writing.of(posts, watched.preparer), background.space, min_words, watched.phrases)
        roll, count = block.roll, len(background.roll.accounts)
        selves, depth = np.full(len(roll.accounts), -1), min(max(neighbours.DEPTH, top + 1), count)
        found = _look_up((block, selves), [one.vectors for one in background.blocks], depth)
        ranking = Ranking.against(found, roll.traits, selves, background, count)
        numbers = {account.name: number for number, account in enumerate(roll.accounts)}
        return [cls([block], roll.only(name), background, ranking.only(numbers.get(name, -1))) for name in posts]

    def best(self, count: int) -> list[tuple[Account, Account]]:
        numbers = zip(self.ranking.first[:count].tolist(), self.ranking.second[:count].tolist(), strict=True)
        if self.background is None:
            return [(min(pair), max(pair)) for pair in ([self.roll.accounts[at] for at in two] for two in numbers)]
        return [(self.roll.accounts[first], self.background.roll.accounts[second]) for first, second in numbers]

    def shared_habits(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[Habit, ...]]:
        """Rarity is judged in the background."""
        if not pairs:
            return []
        progress.report("Finding shared habits")
        names, known = {name for pair in pairs for name in pair}, self.background
        parts = [*parallel.spread(Block.habits_of, self.blocks, names)]
        parts += [block.habits_of(names) for block in known.blocks] if known else []
        own = {name: found for part in parts for name, found in part.items()}
        common = [habits.in_common(own[first], own[second]) for first, second in pairs]
        keys = distinct(np.sort(np.concatenate([one[0] for one in common])))
        if known:
            holders = sum(block.holders(keys) for block in known.blocks)
            selves = [1 + any(first in block.habits for block in known.blocks) for first, _ in pairs]
        else:
            holders, selves = sum(parallel.spread(Block.holders, self.blocks, keys)), [2] * len(pairs)
        accounts = len((known or self).roll.accounts)

        chosen, wanted = [], defaultdict[str, set[int]](set)
        for pair, (shared, posts), counted_too in zip(pairs, common, selves, strict=True):
            others = np.take(holders, keys.searchsorted(shared)) - counted_too
            chosen.append(habits.rarest(shared, posts, others, accounts - counted_too))
            for name in pair:
                wanted[name].update(chosen[-1].keys.tolist())
        seen = {
            name: one for part in parallel.spread(Block.sightings, self.blocks, wanted) for name, one in part.items()
        }
        return [
            habits.described(shared, seen[first], seen.get(second, {}))
            for shared, (first, second) in zip(chosen, pairs, strict=True)
        ]


class _Counting:
    """Counts take more room than texts, so only the sample's wait for the space. Others become vectors at once."""

    def __init__(self, posts: Gathered, preparer: Preparer, min_words: int, *watched_phrases: Array) -> None:
        cleaning = progress.track(posts.blocks, "Cleaning posts", len(posts.blocks))
        self._waiting, self._sizes = parallel.keep(Writing.of, cleaning, preparer), list(posts.sizes)
        copied = in_several(parallel.spread(_phrases, self._waiting))
        self._settings, self._counted = (min_words, copied, *watched_phrases), list[Kept]()

    def sample(self, count: int) -> list[Profile]:
        """The first accounts that have enough text."""
        found: list[Profile] = []
        while self._waiting and len(found) < count:
            progress.report("Learning what is ordinary")
            stop = int(np.searchsorted(np.cumsum(self._sizes), count - len(found))) + 1
            self._counted += (wave := parallel.keep(Counted.of, self._waiting[:stop], *self._settings))
            del self._waiting[:stop], self._sizes[:stop]
            found += [profile for part in parallel.spread(attrgetter("profiles"), wave) for profile in part]
        return found[:count]

    def finish(self, space: Space) -> tuple[list[Kept], list[Roll]]:
        blocks = parallel.keep(Block.of, self._counted, space)
        self._counted.clear()
        count = len(self._waiting)
        waiting = progress.track((self._waiting.pop(0) for _ in range(count)), "Counting n-grams", count)
        blocks += parallel.keep(_count_and_place, waiting, space, *self._settings)
        return blocks, list(parallel.spread(attrgetter("roll"), blocks))


def _phrases(writing: Writing) -> Array:
    return np.concatenate(writing.phrases_by_account())


def _count_and_place(writing: Writing, space: Space, min_words: int, *copied: Array) -> Block:
    return Block.of(Counted.of(writing, min_words, *copied), space)


def _look_up(asked: tuple[Block, Array], background: Sequence[Vectors], depth: int) -> neighbours.Neighbours:
    return neighbours.against(asked[0].vectors, asked[1], background, depth)
