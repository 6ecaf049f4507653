"""The members that are layers of weights: the perceptron and logistic regression."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.logitboost import linear_scores
from auctor.archive import checked
from auctor.attribution.voting.links import LINKS, output_count
from auctor.attribution.voting.problem import Problem

_ACTIVATIONS: dict[str, Any] = {"relu": lambda values: np.maximum(values, 0), "tanh": np.tanh}


@dataclass(frozen=True)
class Network:
    FORM: ClassVar[str] = "Network"

    layers: list[Array]
    """Each has its biases as a last row."""
    link: str
    activation: str = "relu"

    def probabilities(self, table: Array, class_count: int) -> Array:
        for layer in self.layers[:-1]:
            table = _ACTIVATIONS[self.activation](linear_scores(table, layer))
        return LINKS[self.link](linear_scores(table, self.layers[-1]))

    def to_state(self) -> dict[str, Any]:
        return {"form": self.FORM, "layers": self.layers, "link": self.link, "activation": self.activation}

    @classmethod
    def from_state(cls, state: dict[str, Any], width: int, class_count: int) -> Self:
        sizes = [width, *(layer.shape[1] for layer in state["layers"][:-1]), output_count(state["link"], class_count)]
        shapes = zip(state["layers"], sizes[:-1], sizes[1:], strict=True)
        layers = [checked(layer, np.float64, (inputs + 1, outputs)) for layer, inputs, outputs in shapes]
        if state["activation"] not in _ACTIVATIONS or state["link"] == "shares":
            raise ValueError("the network is malformed")
        return cls(layers=layers, link=state["link"], activation=state["activation"])


def layer_of(weights: Array, biases: Array) -> Array:
    return np.ascontiguousarray(np.vstack((weights, biases)), np.float64)


def from_perceptron(perceptron: Any) -> Network:
    layers = list(map(layer_of, perceptron.coefs_, perceptron.intercepts_, strict=True))
    if layers[-1].shape[1] == 1:  # two classes: the log odds of the second
        layers[-1] = np.hstack((np.zeros_like(layers[-1]), layers[-1]))
    return Network(layers, "softmax", perceptron.activation)


def learn_perceptron(problem: Problem, **settings: Any) -> Network:
    from sklearn.neural_network import MLPClassifier

    return from_perceptron(problem.fit(MLPClassifier(**settings)))


def learn_logistic(problem: Problem, *, C: float, l1_ratio: float) -> Network:
    """Each class against the rest, as the paper's liblinear does it."""
    from sklearn.linear_model import LogisticRegression

    models = [
        problem.fit(LogisticRegression(alpha=1 / C, l1_ratio=l1_ratio, tol=1e-3), label, problem.labels == label)
        for label in range(problem.class_count)
    ]
    layer = np.hstack([layer_of(model.coef_.T, model.intercept_) for model in models])
    return Network([layer], "one-against-rest")
