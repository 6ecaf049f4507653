"""A linear support vector machine for each target, by dual coordinate descent: time and memory grow with the rows.

Targets are solved in blocks of `LANES`, each held in the processor's vector registers while a row goes by.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import lanes, products
from auctor.algorithms.compiled import Array, kernel
from auctor.algorithms.lanes import CACHE_LINE, LANES
from auctor.algorithms.products import dot
from auctor.algorithms.ridge import Problem, Solution
from auctor.algorithms.rows import Rows

_ENTRIES_PER_STEP = 1 << 24


class _Centred(NamedTuple):
    """What lets sparse rows stand for themselves less their mean m."""

    rows: Rows
    overlaps: Array
    """Each row . m"""
    mean_square: float
    norms: Array
    """Each |row - m|^2"""
    slacks: Array
    """For each row, how far it may miss as a negative example and as a positive one."""


class _Block(NamedTuple):
    """The true weights are `weights` - m * `dual_sum`."""

    targets: Array
    weights: Array
    duals: Array
    dual_sum: Array
    mean_score: Array
    """m . `weights`"""


@kernel
def _visit(centred: _Centred, order: Array, block: _Block) -> None:
    rows, overlaps, mean_square, norms, slacks = centred
    (indptr, columns, values), (targets, weights, duals, dual_sum, mean_score) = rows, block
    step = np.empty(LANES, np.float32)
    for row in order:
        dot(rows, row, weights, 0, step)
        for k in range(LANES):
            score = step[k] - mean_score[k] - dual_sum[k] * (overlaps[row] - mean_square)
            target, slack = targets[row, k], slacks[row, targets[row, k]]
            dual = duals[row, k] + (target - score - slack * duals[row, k]) / (norms[row] + slack)
            step[k] = (max(dual, 0) if target else min(dual, 0)) - duals[row, k]
            duals[row, k] += step[k]
            dual_sum[k] += step[k]
            mean_score[k] += step[k] * overlaps[row]
        if step.any():
            change = lanes.load(step, 0)
            for entry in range(indptr[row + 1] - 1, indptr[row] - 1, -1):  # the last read are still in the cache
                place = np.uint32(columns[np.uint64(entry)]) * np.uint64(LANES)
                lanes.store(
                    weights, place, lanes.add_scaled(lanes.load(weights, place), values[np.uint64(entry)], change)
                )


@kernel
def _uncentre(block: _Block, mean: Array, weights: Array, first: int) -> None:
    centred, dual_sum = block.weights, block.dual_sum
    for column in range(len(mean)):
        for k in range(min(LANES, weights.shape[1] - first)):
            weights[column, first + k] = centred[column, k] - mean[column] * dual_sum[k]


def _runs(target_count: int) -> list[slice]:
    return [slice(start, start + LANES) for start in range(0, target_count, LANES)]


def _for_rows(block: _Block, targets: Array) -> _Block:
    padded = np.zeros((len(targets), LANES), np.uint8)
    padded[:, : targets.shape[1]] = targets
    return block._replace(targets=padded, duals=np.zeros(padded.shape, np.float32))


def _new_block(width: int) -> _Block:
    room = np.zeros(width * LANES + CACHE_LINE, np.float32)
    weights = room[-room.ctypes.data % CACHE_LINE // 4 :][: width * LANES].reshape(width, LANES)
    return _Block(np.zeros((0, LANES), np.uint8), weights, weights[:0], np.zeros(LANES), np.zeros(LANES))


def _centred(rows: Rows, mean: Array, importance: Array, penalty: float, negative_weight: float) -> _Centred:
    (overlaps, squares), mean_square = products.products_and_squares(rows, mean), float(mean @ mean)
    slacks = penalty / np.outer(np.maximum(importance, 1e-9), (negative_weight, 1))
    return _Centred(rows, overlaps, mean_square, np.maximum(squares - 2 * overlaps + mean_square, 0), slacks)


def _solution(blocks: list[_Block], mean: Array, target_count: int) -> Solution:
    weights = np.empty((len(mean), target_count), np.float32)
    jobs = zip(blocks, _runs(target_count), strict=True)
    parallel.each(lambda job: _uncentre(job[0], mean, weights, job[1].start), jobs)
    intercepts = np.concatenate([block.dual_sum * float(mean @ mean) - block.mean_score for block in blocks])
    return Solution(weights, intercepts[:target_count].astype(np.float32), mean)


class Descent:
    """Like ridge regression on targets of 0 and 1, but a score above 1 for a 1, or below 0 for a 0, costs nothing.

    `negative_weight` is how much a row counts for the targets where it is a 0.
    """

    def __init__(self, problem: Problem, seed: int, negative_weight: float = 1.0) -> None:
        self._problem, self._random, self._negative_weight = problem, np.random.default_rng(seed), negative_weight
        self._blocks: list[_Block] = []
        self._is_learnt = np.zeros(len(problem.targets), np.bool_)

    def solve(self, importance: Array, passes: int, stage: str) -> Solution:
        """Solve with this importance of the rows. If that only adds rows, go on from the last solution."""
        problem, rows, count = self._problem, self._problem.learnt_rows, self._problem.targets.shape[1]
        if not self._blocks or (importance[self._is_learnt] == 0).any():
            self._blocks.clear()
            self._blocks += [_for_rows(_new_block(problem.width), problem.targets[:, run]) for run in _runs(count)]
            self._is_learnt[:] = False
        mean = products.mean_row(rows, importance / importance.sum(), problem.width)
        centred = _centred(rows, mean, importance, problem.penalty, self._negative_weight)
        for block in self._blocks:
            block.mean_score[:] = centred.overlaps @ block.duals

        # Rows that are new get one visit before all get their passes.
        rounds = [(importance > 0) & ~self._is_learnt, *[importance > 0] * passes]
        order = np.concatenate([self._random.permutation(np.flatnonzero(chosen)) for chosen in rounds])
        self._is_learnt = importance > 0
        steps = parallel.batches(np.diff(rows.indptr)[order].tolist(), _ENTRIES_PER_STEP)
        for step in progress.track(steps, stage, len(steps)):
            parallel.each(partial(_visit, centred, order[step]), self._blocks)
        return _solution(self._blocks, mean, count)


class RunningDescent:
    """`Descent` for rows that come a piece at a time, in random order, and are seen once."""

    def __init__(self, mean: Array, target_count: int, penalty: float, negative_weight: float) -> None:
        self._mean, self._target_count, self._costs = mean, target_count, (penalty, negative_weight)
        self._blocks, self._sums = ([_new_block(len(mean)) for _ in _runs(target_count)] for _ in range(2))
        self._counted = 0

    def visit(self, rows: Rows, targets: Array, importance: Array, order: Array, *, count: bool) -> None:
        """Learn from the rows in `order`. The solution is the mean of the weights after the visits that `count`."""
        centred = _centred(rows, self._mean, importance, *self._costs)

        def visit(job: tuple[slice, _Block, _Block]) -> None:
            run, block, total = job
            _visit(centred, order, _for_rows(block, targets[:, run]))
            if count:
                total.weights[:] += block.weights
                total.dual_sum[:] += block.dual_sum
                total.mean_score[:] += block.mean_score

        parallel.each(visit, zip(_runs(self._target_count), self._blocks, self._sums, strict=True))
        self._counted += count

    def solution(self) -> Solution:
        return _solution(self._sums, self._mean, self._target_count).rescale(np.array(1 / self._counted, np.float32))
