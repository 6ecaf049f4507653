"""The soft vote, as a classifier of tables."""

import warnings
from importlib.util import find_spec
from typing import Any, ClassVar, cast

import numpy as np
from numpy.typing import ArrayLike

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.attribution.classifiers.base import TableClassifier
from auctor.attribution.voting.members import FORMS, MEMBERS, PRESETS, Learnt, Settings
from auctor.attribution.voting.networks import Network
from auctor.attribution.voting.problem import Problem, Scaling
from auctor.attribution.voting.search import search_settings
from auctor.errors import AuctorError, require_whole
from auctor.features.indices.pipelines import INSTALL_EXTRA

_ROWS_AT_ONCE = 256
# A member's probability of 0 must not outweigh all the other passages of a text.
_PROBABILITY_FLOOR = 0.01
_COLUMNS_TRIED = 12
_GUIDE = "logistic-regression"


class SoftVote(TableClassifier):
    """The mean of seven classifiers' probabilities, on the `k` columns with the largest Kruskal-Wallis H.

    `settings` is "paragraphs" or "full-texts", the paper's two sets; without `k` they keep 500 and 100 columns.
    `search` is how many other points of its grid each member tries, or "all".
    `member_settings` changes single members' settings. After fitting, `member_settings_` has those that were used.
    """

    most_classes: ClassVar[int] = 200

    def __init__(
        self,
        *,
        k: int | None = None,
        settings: str = "paragraphs",
        search: int | str = 0,
        member_settings: dict[str, Settings] | None = None,
        seed: int = 0,
    ) -> None:
        self.k = k
        self.settings = settings
        self.search = search
        self.member_settings = member_settings
        self.seed = seed

    def check_parameters(self) -> None:
        if self.settings not in tuple(PRESETS):
            raise AuctorError(f"settings must be {' or '.join(PRESETS)}, not {self.settings!r}")
        if self.k is not None:
            require_whole("k", self.k, 1)
        if self.search != "all" and (isinstance(self.search, bool) or self.search not in range(1000)):
            raise AuctorError(f"search must be all, or how many settings each member is to try, not {self.search!r}")

    @property
    def notes_(self) -> tuple[str, ...]:
        note = f"the ensemble was trained without its XGBoost member, for want of xgboost ({INSTALL_EXTRA})"
        return () if "xgboost" in self.members_ else (note,)

    def member_probabilities(self, table: ArrayLike) -> dict[str, Array]:
        return dict(zip(self.members_, self._votes(self._filled(table)), strict=True))

    def member_predictions(self, table: ArrayLike) -> dict[str, Array]:
        return {name: self.classes_[found.argmax(axis=1)] for name, found in self.member_probabilities(table).items()}

    def _learn(self, table: Array, labels: Array) -> None:
        self.check_parameters()
        k, seed, changes = self.k or PRESETS[self.settings], self.seed % 2**31, self.member_settings or {}
        available = [name for name in MEMBERS if name != "xgboost" or find_spec("xgboost")]
        settings = {name: MEMBERS[name].settings(self.settings) | changes.get(name, {}) for name in available}
        # The paper's limits on iterations are often reached, and tiny classes are ordinary here.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            if self.search:
                tries = None if self.search == "all" else int(self.search)
                settings = search_settings(table, labels, settings, k=k, tries=tries, seed=seed)
            self.scaling_, self.member_settings_ = Scaling.learn(table, labels, k), settings
            problem = Problem(self.scaling_.apply(table), labels, seed)
            learnt = parallel.each(lambda name: MEMBERS[name].learn(problem, **settings[name]), list(settings))
        self.members_: dict[str, Learnt] = dict(zip(settings, learnt, strict=True))

    def _votes(self, table: Array) -> Array:
        """Probabilities by member, row and class."""
        votes = np.empty((len(self.members_), len(table), len(self.classes_)))
        for start in range(0, len(table), _ROWS_AT_ONCE):
            rows = self.scaling_.apply(table[(run := slice(start, start + _ROWS_AT_ONCE))])
            votes[:, run] = [member.probabilities(rows, len(self.classes_)) for member in self.members_.values()]
        return votes

    def _probabilities(self, table: Array) -> Array:
        return self._votes(table).mean(axis=0)

    def _scores(self, table: Array) -> Array:
        return np.log(self._probabilities(table) + _PROBABILITY_FLOOR / len(self.classes_))

    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        """What the vote's lead loses when a cell is made usual. The logistic member says which cells to try."""
        rows, credit = np.arange(len(table)), np.zeros(table.shape)
        first, second = cast(Network, self.members_[_GUIDE]).layers[0][:-1].T[rivals.T]
        promise = (self.scaling_.apply(table) - self.scaling_.apply(usual[None])) * (first - second)
        scores = self._scores(table)
        for columns in self.scaling_.columns[np.argsort(-promise, axis=1, kind="stable")].T[:_COLUMNS_TRIED]:
            trial = table.copy()
            trial[rows, columns] = usual[columns]
            credit[rows, columns] = np.subtract(*(scores - self._scores(trial))[rows, rivals.T])
        return credit

    def _state(self) -> dict[str, Any]:
        members = {name: member.to_state() for name, member in self.members_.items()}
        return {"scaling": self.scaling_.to_state(), "members": members, "member_settings": self.member_settings_}

    def _restore(self, state: dict[str, Any]) -> None:
        self.scaling_ = Scaling.from_state(state["scaling"], self.n_features_in_)
        sizes = len(self.scaling_.columns), len(self.classes_)
        self.members_ = {name: FORMS[one["form"]].from_state(one, *sizes) for name, one in state["members"].items()}
        self.member_settings_ = dict(state["member_settings"])
        guide = cast(Network, self.members_[_GUIDE])
        if not self.members_.keys() <= MEMBERS.keys() or guide.layers[0][:-1].shape != sizes:
            raise ValueError("the ensemble's members are malformed")
