"""Cuts a run of passages where the likeliest outcome changes."""

from collections.abc import Callable

import numpy as np

from auctor.algorithms.compiled import Array


def steadiest_cuts(log_chances: Array, switch_cost: float) -> list[int]:
    """Where Viterbi's path through the outcomes (the columns) switches, with both ends."""
    totals, leaders = np.zeros(log_chances.shape[1]), np.zeros(len(log_chances), np.int64)
    switched = np.zeros(log_chances.shape, np.bool_)
    for row, chances in enumerate(log_chances):
        leaders[row], floor = totals.argmax(), totals.max() - switch_cost
        switched[row] = totals < floor
        totals = np.maximum(totals, floor) + chances
    cuts, outcome = [len(log_chances)], totals.argmax()
    for row in range(len(log_chances) - 1, 0, -1):
        if switched[row, outcome]:
            cuts.append(row)
            outcome = leaders[row]
    return [0, *reversed(cuts)]


def clear_cuts(cuts: list[int], log_chances: Callable[[Array, Array], Array], least_swings: Array) -> list[int]:
    """Undo cuts, the weakest first, until at each the log odds between its two sides' outcomes swing far enough.

    `log_chances(starts, ends)` judges each stretch as a whole. The lower of the two outcomes' `least_swings` applies.
    """
    cuts = list(cuts)
    while len(cuts) > 2:
        chances = log_chances(np.array(cuts[:-1]), np.array(cuts[1:]))
        best, places, rises = chances.argmax(axis=1), np.arange(len(cuts) - 2), np.diff(chances, axis=0)
        swings = rises[places, best[1:]] - rises[places, best[:-1]]
        spare = swings - np.minimum(least_swings[best[1:]], least_swings[best[:-1]])
        if spare.min() >= 0:
            break
        del cuts[np.where(best[1:] == best[:-1], -np.inf, spare).argmin() + 1]
    return cuts


def turning_point(leanings: Array) -> int:
    """How many of the values to put on the first side, which the positive ones favour."""
    return int(np.concatenate(([0], leanings.cumsum())).argmax())
