"""What a calibrator says of questioned texts, before the decision."""

from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.calibration.null_distribution import NullDistribution
from auctor.text.passages import WordIndex

_MIN_UNKNOWN_PRIOR = 0.2
_STOCK_PHRASE_WORDS = 4


class Assessment(NamedTuple):
    """One row per text."""

    shares: Array
    """Shape (text_count, author_count): the probabilities if the text is informative and by a candidate."""
    slopes: Array
    """The inverse temperature that gave `shares` from the compressed scores."""
    outsider_probability: Array
    """If the text is informative."""
    prior_weight: Array
    """The probability that the scores say nothing of the author, which leaves the prior in force."""
    statistic: Array
    """Higher values speak for naming the top candidate."""
    words: Array
    """The length that counts as evidence."""
    total_words: Array
    is_shifted: Array
    """The text is unlike the known texts in kind."""
    has_little_known_text: Array
    """More of the top candidate's text would make a decision much easier."""

    def mark_shifted(self, mask: Array) -> Self:
        return self._replace(is_shifted=self.is_shifted | mask)

    def compute_probabilities(self, unknown_prior: float) -> tuple[Array, Array]:
        """Return the probability of each candidate, and that of "none of these"."""
        model_weight, author_count = 1 - self.prior_weight, self.shares.shape[1]
        candidates = (model_weight * (1 - self.outsider_probability))[:, None] * self.shares
        candidates += (self.prior_weight * (1 - unknown_prior) / author_count)[:, None]
        return candidates, model_weight * self.outsider_probability + self.prior_weight * unknown_prior


class Calibrator(Protocol):
    """Turns an attribution method's scores into open-set probabilities and a test statistic."""

    @property
    def scales(self) -> Array:
        """Shape (author_count,). Scores times these rank the candidates."""

    @property
    def null_distribution(self) -> NullDistribution:
        """Of `Assessment.statistic`."""

    def assess(self, index: WordIndex, scores: Array, words: Array, *, closed: bool) -> Assessment:
        """`words` are the texts' lengths that count as evidence."""

    def to_state(self) -> dict[str, Any]:
        """Return JSON values and arrays."""


def get_unknown_prior(author_count: int, *, closed: bool = False) -> float:
    """Return the prior probability of "none of these"."""
    return 0.0 if closed else max(_MIN_UNKNOWN_PRIOR, 1 / (author_count + 1))


def compute_posterior(prior: float, log_ratio: Array) -> Array:
    """Return the probability of a hypothesis from its prior and its log likelihood ratio."""
    return prior / (prior + (1 - prior) * np.exp(np.clip(-log_ratio, -50, 50)))


def compute_stock_phrase_probability(words: Array) -> Array:
    """Return the probability that a text is a stock phrase or a quotation, however well it fits a candidate."""
    return _STOCK_PHRASE_WORDS**2 / (_STOCK_PHRASE_WORDS**2 + words**2)
