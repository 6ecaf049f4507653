"""The rejector: a small neural network, fitted on simulated cases from many corpora by scripts/fit_rejector.py."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from auctor.algorithms import products
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows
from auctor.archive import checked
from auctor.calibration.features import FEATURE_COUNT, RejectorInputs
from auctor.calibration.null_distribution import NullDistribution
from auctor.calibration.scores import TESTED_WORKS_COLUMN, compute_softmax

PARAMETERS_PATH = Path(__file__).with_name("rejector.json")
MAX_STANDARD_SCORE = 5
# How much a text of another kind counts against an attribution, beside an outsider's text of the same kind.
_SHIFT_WEIGHT = 0.5
# With n works held out, the case's own log temperature is corrected by at most this over the root of n + 1.
_TEMPERATURE_LIMIT = 5


class RejectorOutputs(NamedTuple):
    """One row per text. The two ratios are natural logs, against a candidate's text of the known texts' kind."""

    shares: Array
    """Shape (text_count, author_count): the probabilities given such a text."""
    slopes: Array
    """The inverse temperature that gave `shares`."""
    outsider_log_ratio: Array
    shift_log_ratio: Array
    """Of a text in another genre or in disguise, by anybody."""

    @property
    def statistic(self) -> Array:
        """The test statistic for naming the top candidate."""
        alternatives = np.logaddexp(self.outsider_log_ratio, self.shift_log_ratio + np.log(_SHIFT_WEIGHT))
        return np.log(self.shares.max(axis=1)) - alternatives


@dataclass(frozen=True)
class Rejector:
    """A perceptron with one SiLU hidden layer, on standardised and clipped features."""

    means: Array
    deviations: Array
    hidden_weights: Array
    hidden_biases: Array
    output_weights: Array
    output_biases: Array

    def predict(self, inputs: RejectorInputs) -> RejectorOutputs:
        standardised = np.clip(
            (inputs.features - self.means) / self.deviations, -MAX_STANDARD_SCORE, MAX_STANDARD_SCORE
        )
        hidden = _multiply(standardised, self.hidden_weights) + self.hidden_biases
        activations = hidden * (1 + np.tanh(hidden / 2)) / 2
        outputs = (_multiply(activations, self.output_weights) + self.output_biases).astype(np.float64)
        limits = _TEMPERATURE_LIMIT / np.sqrt(np.exp(inputs.features[:, TESTED_WORKS_COLUMN]))
        slopes = np.exp(inputs.features[:, 0] + np.clip(outputs[:, 0], -limits, limits))
        return RejectorOutputs(compute_softmax(inputs.scores, slopes)[0], slopes, outputs[:, 1], outputs[:, 2])

    def to_state(self) -> dict[str, Any]:
        return {
            "means": self.means,
            "deviations": self.deviations,
            "hidden_weights": self.hidden_weights,
            "hidden_biases": self.hidden_biases,
            "output_weights": self.output_weights,
            "output_biases": self.output_biases,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        hidden_count = len(state["hidden_biases"])
        return cls(
            checked(state["means"], np.float32, (FEATURE_COUNT,)),
            checked(state["deviations"], np.float32, (FEATURE_COUNT,), low=1e-9),
            checked(state["hidden_weights"], np.float32, (FEATURE_COUNT, hidden_count)),
            checked(state["hidden_biases"], np.float32, (hidden_count,)),
            checked(state["output_weights"], np.float32, (hidden_count, 3)),
            checked(state["output_biases"], np.float32, (3,)),
        )


class RejectorParameters(NamedTuple):
    rejector: Rejector
    null_distribution: NullDistribution
    """Of the statistic, for outsiders in corpora that were left out of the fit."""
    leave_out_bias: float
    """How much higher a candidate's text scores with its author left out than an outsider's, per left-out fraction."""
    prior_exceedances: float
    """See `NullDistribution.update`."""


@cache
def load_parameters() -> RejectorParameters:
    """Read the parameters that ship with auctor."""
    state = json.loads(PARAMETERS_PATH.read_bytes())
    network = {name: np.array(values, np.float32) for name, values in state["rejector"].items()}
    null_distribution = NullDistribution(np.array(state["null_distribution"]))
    return RejectorParameters(
        Rejector.from_state(network), null_distribution, state["leave_out_bias"], state["prior_exceedances"]
    )


def _multiply(matrix: Array, weights: Array) -> Array:
    """Unlike with BLAS, a row's last digits do not depend on the other rows."""
    row_count, column_count = matrix.shape
    columns = np.tile(np.arange(column_count, dtype=np.int32), row_count)
    rows = Rows(np.arange(row_count + 1) * column_count, columns, matrix.astype(np.float32).ravel())
    return products.multiply(rows, weights)
