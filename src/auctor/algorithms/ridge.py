"""Weighted ridge regression of many targets on sparse rows, solved exactly in the dual."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import lapack

from auctor.algorithms import products
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows


@dataclass(frozen=True)
class Problem:
    """Minimise the sum of importance * (target - score)^2, plus penalty * |weights|^2.

    Only the first len(targets) rows are learnt from, and of those only the ones whose importance is above 0.
    The intercept is free, and targets are centred: a score of 0 is that of the mean row.
    """

    rows: Rows
    width: int
    targets: Array
    importance: Array
    penalty: float

    @property
    def shares(self) -> Array:
        return self.importance / self.importance.sum()

    @property
    def centred_targets(self) -> Array:
        return self.targets - self.shares.astype(np.float32) @ self.targets

    @property
    def learnt_rows(self) -> Rows:
        return self.rows.part(slice(len(self.targets)))


@dataclass(frozen=True)
class Solution:
    weights: Array
    intercepts: Array
    mean_row: Array

    def scores(self, rows: Rows, chosen: Array | None = None) -> Array:
        return products.multiply(rows, self.weights, chosen) + self.intercepts

    def add(self, other: Solution) -> None:
        self.weights[:] += other.weights
        self.intercepts[:] += other.intercepts

    def rescale(self, scales: Array) -> Self:
        """Multiply each target's scores by its scale, in place."""
        self.weights[:] *= scales
        self.intercepts[:] *= scales
        return self

    @property
    def norms(self) -> Array:
        return np.sqrt(np.einsum("ij,ij->j", self.weights, self.weights, dtype=np.float64))


class ExactRidge:
    """One factorisation gives the solution, and what it would have been without any block of rows."""

    def __init__(self, problem: Problem) -> None:
        count, shares = len(problem.targets), problem.shares.astype(np.float32)
        columns = problem.learnt_rows.transposed(problem.width)
        kernel = products.gram(problem.rows, columns, count)
        overlaps = kernel @ shares
        kernel -= overlaps[:, None]
        kernel -= overlaps[:count] - shares @ overlaps[:count]
        self._constant = max(1, 1000 / count)  # a feature this large lets the intercept follow when rows are left out
        kernel += self._constant
        system, self._extra_kernel = kernel[:count], kernel[count:]
        self._slacks = (problem.penalty / problem.importance).astype(np.float32)
        system[np.diag_indices(count)] += self._slacks
        factor, failed = lapack.spotrf(system.T, overwrite_a=True, clean=False)
        if failed:
            raise np.linalg.LinAlgError("the penalty is too small for these rows")
        self._inverse = lapack.spotri(factor, overwrite_c=True)[0].T
        products.mirror(self._inverse)

        self._targets = problem.centred_targets
        self._duals = self._inverse @ self._targets
        weights = products.multiply(columns, self._duals)
        mean = products.mean_row(problem.learnt_rows, problem.shares, problem.width)
        self.solution = Solution(weights, -overlaps[:count] @ self._duals, mean)

    def held_out(self, blocks: Array) -> tuple[Array, Array]:
        """Every row's scores from a fit without the learnt rows of its block, and the lengths of that fit's weights.

        `blocks` has a number for each row.
        """
        count, duals, slacks = len(self._targets), self._duals, self._slacks
        scores = np.concatenate((self._targets, self._extra_kernel @ duals))
        # |weights|^2 = duals . targets - slacks . duals^2, and leaving a block out changes the duals by a known step.
        squares = np.tile((duals * (self._targets - slacks[:, None] * duals)).sum(axis=0), (len(blocks), 1))
        first_order = 2 * self._inverse @ (slacks[:, None] * duals) - duals
        total_importance = (1 / slacks).sum()
        order = np.argsort(blocks, kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1):
            learnt, extra = members[members < count], members[members >= count]
            inverse = self._inverse[learnt]
            residuals = np.linalg.solve(inverse[:, learnt], duals[learnt])
            step = inverse.T @ residuals
            scores[learnt] -= residuals
            scores[extra] -= self._extra_kernel[extra - count] @ step
            # As in the solution, a score of 0 is that of the mean row, which leaving out an author's rows has moved.
            if (importance := 1 / slacks[learnt]).size < count:
                moved = step.sum(axis=0) - importance @ self._targets[learnt]
                scores[members] -= moved / (total_importance - importance.sum())
            squares[members] += (
                (residuals * first_order[learnt]).sum(axis=0)
                - slacks @ step**2
                - self._constant * step.sum(axis=0) ** 2
            )
        return scores, np.sqrt(np.maximum(squares, 0))
