"""From each account's neighbours to ranked pairs, links and groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.background import Background
from auctor.linking.chance import Chance
from auctor.linking.families import Families
from auctor.linking.gathering import Kept
from auctor.linking.merging import highest
from auctor.linking.neighbours import Neighbours
from auctor.linking.scores import FEWEST_ACCOUNTS, Standing, score
from auctor.linking.space import Traits

# Accounts that are asked about one at a time still add up. So a few are held to the standard of this many.
FEWEST_ASKED = 10


@dataclass(frozen=True)
class Ranking:
    """The pairs in which one account is among the other's neighbours or of its family, best first."""

    first: Array
    second: Array
    scores: Array
    chance: Chance | None
    """None if there are too few accounts. The scores are then plain cosines."""
    finds: Array
    """How much the pairs down to each have found: half the accounts in them, or against a list the asked ones. Counted
    in pairs, one large group would make room for many false links."""

    @classmethod
    def among(cls, found: Neighbours, traits: Traits, blocks: Sequence[Kept]) -> Self:
        first, second, values = found.pairs()
        chance = None
        if len(found.others) >= FEWEST_ACCOUNTS:
            families = Families.of(found, traits, blocks)
            alone = first, second, score(families.standing, families.standing, first, second, first, values)
            first, second, values = highest(*map(np.concatenate, zip(alone, families.pairs, strict=True)))
            chance = Chance.of(families.standing, len(found.others) / 2)
        order = np.argsort(-values, kind="stable")
        return cls(first[order], second[order], values[order], chance, _finds(first[order], second[order]))

    @classmethod
    def against(cls, found: Neighbours, traits: Traits, selves: Array, background: Background, watched: int) -> Self:
        """The background's first accounts are the `watched` ones."""
        first, second, values = found.listed()
        chance = None
        if (families := background.families) is not None:
            known = families.standing
            standing = Standing.of(found, traits, known.traits, known.usual_variance)
            alone = first, second, score(standing, known, first, second, selves[first], values)
            first, second, values = map(
                np.concatenate, zip(alone, *families.joined_by(found, traits, selves), strict=True)
            )
            first, second, values = highest(first, second + len(selves), values)
            second -= len(selves)
            chance = Chance.of(known, max(len(selves), FEWEST_ASKED) * watched / len(known.strangers))
        order = np.argsort(-values, kind="stable")
        order = order[second[order] < watched]
        return cls(first[order], second[order], values[order], chance, _finds(first[order]))

    def only(self, asked: int) -> Ranking:
        """Against a list, as if one of up to `FEWEST_ASKED` accounts had been asked about alone."""
        own = self.first == asked
        first = np.zeros_like(self.first[own])
        return Ranking(first, self.second[own], self.scores[own], self.chance, _finds(first))

    def false_link_rates(self) -> Array:
        return self.chance.false_link_rates(self.scores, self.finds) if self.chance else np.ones(len(self.scores))

    def threshold(self, rate: float, links: int) -> float | None:
        return self.chance.threshold(rate, self.finds[:links].max(initial=1)) if self.chance else None


def _finds(*sides: Array) -> Array:
    accounts = np.column_stack(sides)
    is_new = np.bincount(np.unique(accounts, return_index=True)[1] // len(sides), minlength=len(accounts))
    return is_new.cumsum() / len(sides)


def groups_of(links: Iterable[tuple[str, str]]) -> tuple[tuple[str, ...], ...]:
    group_of: dict[str, set[str]] = {}
    for pair in links:
        smaller, larger = sorted((group_of.setdefault(name, {name}) for name in pair), key=len)
        larger |= smaller
        group_of.update(dict.fromkeys(smaller, larger))
    groups = {id(group): group for group in group_of.values()}.values()
    return tuple(sorted((tuple(sorted(group)) for group in groups), key=lambda group: (-len(group), group)))
