"""The support vector member: a machine for each pair of classes."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.logitboost import linear_scores
from auctor.archive import checked
from auctor.attribution.voting.links import LINKS, output_count
from auctor.attribution.voting.networks import Network, layer_of
from auctor.attribution.voting.problem import Problem


@dataclass(frozen=True)
class KernelMachines:
    FORM: ClassVar[str] = "KernelMachines"

    vectors: Array
    """A layer with a column for each support vector, class by class."""
    bounds: Array
    duals: Array
    """Each support vector's weight in the machine against each other class."""
    biases: Array
    gamma: float
    degree: int
    """Of the polynomial kernel; 0 is the radial one."""

    def probabilities(self, table: Array, class_count: int) -> Array:
        products = linear_scores(table, self.vectors)
        if self.degree:
            kernel = (self.gamma * products) ** self.degree
        else:
            distances = (table**2).sum(axis=1)[:, None] - 2 * products + (self.vectors**2).sum(axis=0)
            kernel = np.exp(-self.gamma * distances)
        blocks = [slice(*ends) for ends in pairwise(self.bounds.tolist())]
        no_bias = np.zeros(class_count - 1)
        parts = [linear_scores(kernel[:, own].copy(), layer_of(self.duals[own], no_bias)) for own in blocks]
        sums, (first, second) = np.stack(parts, axis=1), np.triu_indices(class_count, 1)
        return LINKS["pairs"](sums[:, first, second - 1] + sums[:, second, first] + self.biases)

    def to_state(self) -> dict[str, Any]:
        return {
            "form": self.FORM,
            "vectors": self.vectors,
            "bounds": self.bounds,
            "duals": self.duals,
            "biases": self.biases,
            "gamma": self.gamma,
            "degree": self.degree,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], width: int, class_count: int) -> Self:
        count = len(state["duals"])
        if state["degree"] not in range(4) or not 0 < state["gamma"] < 1e30:
            raise ValueError("the kernel is malformed")
        return cls(
            vectors=checked(state["vectors"], np.float64, (width + 1, count), low=-100, high=100),
            bounds=checked(state["bounds"], np.int64, (class_count + 1,), low=0, high=count),
            duals=checked(state["duals"], np.float64, (count, class_count - 1)),
            biases=checked(state["biases"], np.float64, (output_count("pairs", class_count),)),
            gamma=float(state["gamma"]),
            degree=int(state["degree"]),
        )


def from_machines(machines: Any) -> Network | KernelMachines:
    """A positive margin favours the first of a pair, but scikit-learn turns a lone pair round."""
    sign = -1 if len(machines.classes_) == 2 else 1
    if machines.kernel == "linear":
        return Network([sign * layer_of(machines.coef_.T, machines.intercept_)], "pairs")
    return KernelMachines(
        layer_of(machines.support_vectors_.T, np.zeros(len(machines.support_))),
        np.cumsum([0, *machines.n_support_], dtype=np.int64),
        np.ascontiguousarray(sign * machines.dual_coef_.T),
        sign * machines.intercept_,
        machines.gamma,
        machines.degree if machines.kernel == "poly" else 0,
    )


def learn_svm(problem: Problem, **settings: Any) -> Network | KernelMachines:
    """On z-scores, scikit-learn's two rules for gamma both come to 1 / columns."""
    from sklearn.svm import SVC

    return from_machines(problem.fit(SVC(gamma=1 / problem.table.shape[1], **settings)))
