"""Ways of turning a member's raw outputs into probabilities."""

from math import isqrt

import numpy as np
from scipy.special import log_expit, softmax

from auctor.algorithms.compiled import Array

# The log odds of a pair's winner on the edge of the margin. It is fixed because the whole vote is calibrated.
_MARGIN_LOG_ODDS = 2.0


def _coupled(margins: Array) -> Array:
    """From a margin for each pair of classes, by the rule of Price et al.: p(i) ∝ 1 / (1 + Σ odds of j against i)."""
    count = (1 + isqrt(1 + 8 * margins.shape[1])) // 2
    first, second = np.triu_indices(count, 1)
    odds = np.ones((len(margins), count, count))
    odds[:, second, first] = np.exp(np.clip(_MARGIN_LOG_ODDS * margins, -50, 50))
    odds[:, first, second] = 1 / odds[:, second, first]
    return softmax(-np.log(odds.sum(axis=2)), axis=1)


LINKS = {
    "shares": lambda amounts: amounts / amounts.sum(axis=1, keepdims=True),
    "softmax": lambda scores: softmax(scores, axis=1),
    "one-against-rest": lambda scores: softmax(log_expit(scores), axis=1),
    "pairs": _coupled,
}


def output_count(link: str, class_count: int) -> int:
    if link not in LINKS:
        raise ValueError(f"there is no link {link!r}")
    return class_count * (class_count - 1) // 2 if link == "pairs" else class_count
