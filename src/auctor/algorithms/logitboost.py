"""LogitBoost with straight lines on single columns, and the linear models that it adds up to.

A model has a row of class weights for each column of the table, and a last row of intercepts.
"""

from collections.abc import Iterator

import numpy as np

from auctor.algorithms.compiled import Array, kernel

_LARGEST_RESPONSE = 3.0
# Smaller powers would become denormal numbers, which are very slow.
_LEAST_LOG = -200.0
# A weighted variance below this share of the mean square is rounding error.
_NOISE = 1e-11


@kernel
def linear_scores(table: Array, model: Array) -> Array:
    """Unlike BLAS, it gives a row the same last digits in any batch."""
    scores = np.zeros((len(table), model.shape[1]))
    for row in range(len(table)):
        for column in range(len(model)):
            value = table[row, column] if column < table.shape[1] else 1.0
            if value:
                for output in range(model.shape[1]):
                    scores[row, output] += value * model[column, output]
    return scores


def boost(table: Array, labels: Array, model: Array) -> Iterator[None]:
    """Each step adds one round to `model`, in place."""
    class_count, varying = model.shape[1], np.flatnonzero(np.ptp(table, axis=0))
    means = table[:, varying].mean(axis=0)
    centred = np.ones((len(varying) + 1, len(table)))
    centred[:-1] = (table[:, varying] - means).T
    squared, logs = centred**2, np.empty((class_count, len(table)))
    scores, working = np.ascontiguousarray(linear_scores(table, model).T), np.empty((2 * class_count, len(table)))
    while True:
        _less_the_best(scores, logs)
        _weigh(np.exp(logs, out=logs), labels, working)
        _add_lines(working @ centred.T, working[:class_count] @ squared.T, centred, varying, means, scores, model)
        yield


@kernel
def _less_the_best(scores: Array, logs: Array) -> None:
    best = np.full(scores.shape[1], -np.inf)
    for label in range(len(scores)):
        for row in range(len(best)):
            best[row] = max(best[row], scores[label, row])
    for label in range(len(scores)):
        for row in range(len(best)):
            logs[label, row] = max(scores[label, row] - best[row], _LEAST_LOG)


@kernel
def _weigh(powers: Array, labels: Array, working: Array) -> None:
    """Fill `working` with each class's weights, and then with each class's weights times its clipped responses."""
    class_count, totals = len(powers), np.zeros(len(labels))
    for label in range(class_count):
        for row in range(len(labels)):
            totals[row] += powers[label, row]
    for label in range(class_count):
        for row in range(len(labels)):
            residual = (labels[row] == label) - powers[label, row] / totals[row]
            working[label, row] = abs(residual) * max(1 - abs(residual), 1 / _LARGEST_RESPONSE)
            working[class_count + label, row] = residual


@kernel
def _add_lines(
    sums: Array, squares: Array, centred: Array, varying: Array, means: Array, scores: Array, model: Array
) -> None:
    """For each class, the weighted least-squares line on the column that fits best."""
    class_count, gains = len(scores), np.zeros(len(varying))
    step = (class_count - 1) / class_count
    for label in range(class_count):
        weighted, moments = sums[label], sums[class_count + label]
        if not weighted[-1] > 0:
            continue
        inverse = 1 / weighted[-1]
        response = moments[-1] * inverse
        for column in range(len(varying)):
            variance = squares[label, column] - weighted[column] ** 2 * inverse
            covariance = moments[column] - weighted[column] * response
            gains[column] = covariance**2 / variance if variance > _NOISE * squares[label, column] else 0.0
        best, best_gain = -1, 0.0
        for column in range(len(varying)):
            if gains[column] > best_gain:
                best, best_gain = column, gains[column]
        slope = 0.0
        if best >= 0:
            slope = step * best_gain / (moments[best] - weighted[best] * response)
            model[varying[best], label] += slope
            model[-1, label] -= slope * means[best]
        intercept = step * response - slope * weighted[best] * inverse
        model[-1, label] += intercept
        line = centred[best]
        for row in range(len(line)):
            scores[label, row] += intercept + slope * line[row]
