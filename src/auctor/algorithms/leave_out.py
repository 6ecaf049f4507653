"""What an exact ridge regression would have said without some of its rows."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from auctor.algorithms.compiled import Array
from auctor.algorithms.ridge import ExactRidge


class LeaveOutRidge(ExactRidge):
    def without(self, left_out: Array, tested: Array) -> tuple[Array, Array]:
        """The scores of the `tested` rows from a fit without `left_out`, and the length of each target's weights.

        `left_out` is in rising order. A tested row is one of them, or was never learnt. As in the full fit, the
        scores are of the centred targets.
        """
        count, inverse = len(self._targets), self._inverse[left_out]
        factor = cho_factor(inverse[:, left_out], overwrite_a=True, check_finite=False)
        residuals = cho_solve(factor, self._duals[left_out], check_finite=False)
        duals = self._duals - inverse.T @ residuals
        scores, is_extra = np.empty((len(tested), duals.shape[1]), np.float32), tested >= count
        scores[is_extra] = self._extra_kernel[tested[is_extra] - count] @ duals
        scores[~is_extra] = self._targets[tested[~is_extra]] - residuals[np.searchsorted(left_out, tested[~is_extra])]
        squares = (
            (self._targets * duals).sum(axis=0) - self._slacks @ duals**2 - self._constant * duals.sum(axis=0) ** 2
        )
        return scores, np.sqrt(np.maximum(squares, 0))

    def affinities(self, bounds: Array) -> Array:
        """The partial correlation of each two runs of rows: how alike they are in what no other row explains."""
        sums = np.add.reduceat(np.add.reduceat(self._inverse, bounds[:-1], axis=0), bounds[:-1], axis=1)
        lengths = np.sqrt(np.diag(sums).astype(np.float64))
        return -sums / lengths / lengths[:, None]
