"""Watched accounts, ready for others to be compared with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from threadpoolctl import threadpool_limits

from auctor import parallel
from auctor.linking import neighbours
from auctor.linking.blocks import Block, Counted, Roll
from auctor.linking.families import Families
from auctor.linking.profiles import Profile
from auctor.linking.scores import FEWEST_ACCOUNTS
from auctor.linking.space import SAMPLE, Space

_BLOCK_ACCOUNTS = 1000


@dataclass(frozen=True)
class Background:
    space: Space
    blocks: list[Block]
    roll: Roll
    families: Families | None
    """None if the accounts are too few."""

    @classmethod
    def of(cls, profiles: Sequence[Profile]) -> Self:
        with threadpool_limits(1, user_api="blas"):
            space = Space.learn(profiles[:SAMPLE])
        runs = [list(profiles[at : at + _BLOCK_ACCOUNTS]) for at in range(0, len(profiles), _BLOCK_ACCOUNTS)]
        blocks = parallel.each(lambda run: Block.of(Counted({}, run, [], {}), space), runs)
        roll = Roll.joined([block.roll for block in blocks])
        if len(profiles) < FEWEST_ACCOUNTS:
            return cls(space, blocks, roll, None)
        depth = min(neighbours.DEPTH, len(profiles) - 1)
        vectors = [block.vectors for block in blocks]
        found = neighbours.among(vectors, list(map(len, runs)), depth)
        return cls(space, blocks, roll, Families.of(found, roll.traits, vectors, smallest=2))
