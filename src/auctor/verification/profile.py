"""An author profile and a threshold, as in Boriceanu and Dinu's study of Eminescu's journalism."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.lesson import Lesson
from auctor.errors import AuctorError, require_whole
from auctor.results.verification import Configuration, Finding, ProfileFit, Reasons, Spread
from auctor.text.preparation import Preparation
from auctor.verification.case import Case
from auctor.verification.habits import DISTANCES, TIES, CharacterNgrams, Distance, Habits, distance_named, usage_of
from auctor.verification.profile_checks import period_splits
from auctor.verification.profile_designs import Genuine, designs
from auctor.verification.profile_panel import Panel, Rule
from auctor.verification.study import Study
from auctor.verification.verifier import Verifier
from auctor.verification.word_lists import word_list

FEATURES = ("characters", "words")
# With fewer works than this behind it, a threshold says more about those works than about the author.
_WORKS_FOR_A_THRESHOLD = 5


class ProfileVerifier(Verifier):
    """Ranks the `size` commonest character n-grams of length `order`, and the `function_words`, by frequency.

    Every kind of feature and distance is tabulated; `features` and `distance` name the pair that decides. A text is
    accepted within `k` deviations of the mean distance of genuine texts: a `subset` written column:value, and a
    `held_out` share. With `by_length` those are cut to the text's length. `period` names a column to split by.
    """

    def __init__(
        self,
        *,
        features: str = "characters",
        distance: str = "rank",
        order: int = 3,
        size: int = 300,
        function_words: str | None = None,
        ties: str = "average",
        k: float = 2.0,
        by_length: bool = True,
        subset: str | None = None,
        held_out: float = 0.2,
        period: str | None = None,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.features = features
        self.distance = distance
        self.order = order
        self.size = size
        self.function_words = function_words
        self.ties = ties
        self.k = k
        self.by_length = by_length
        self.subset = subset
        self.held_out = held_out
        self.period = period
        self.preparation = preparation
        self.seed = seed

    def _check_settings(self) -> None:
        require_whole("order", self.order, 1, 8)
        require_whole("size", self.size, 2, 5000)
        choices = {"features": FEATURES, "distance": DISTANCES, "ties": TIES, "by_length": (True, False)}
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise AuctorError(f"{name} must be one of {', '.join(map(str, allowed))}, not {getattr(self, name)!r}")
        for name, low, high in (("k", 0, 10), ("held_out", 0.01, 0.9)):
            if not isinstance(value := getattr(self, name), Real) or not low <= float(value) <= high:
                raise AuctorError(f"{name} must be a number from {low} to {high}, not {value!r}")
        for name in ("function_words", "subset", "period"):
            if not isinstance(getattr(self, name), str | None):
                raise AuctorError(f"{name} must be a name, not {getattr(self, name)!r}")

    def _study(self, case: Case, lesson: Lesson) -> Study:
        self._check_settings()
        genuine, listed = Genuine.of(case), word_list(self.function_words, case)
        plans = designs(case, genuine, self.subset, self.held_out, self.seed)
        splits = [] if self.period is None else list(period_splits(genuine.column(case, "period", self.period)))
        learners: dict[str, Callable[[Sequence[str]], Habits]] = {
            "characters": partial(CharacterNgrams, order=self.order, size=self.size),
            "words": lambda texts: listed,
        }
        habits = {name: learn(genuine.index.texts) for name, learn in learners.items()}
        rule = Rule(float(self.k), self.by_length, self.ties)
        self.panel_ = Panel(genuine, case.index.texts[case.others], habits, plans, splits, rule, self.seed)
        self.threshold_works_ = min(len(np.unique(genuine.works[plan.is_held_out])) for plan in plans)
        return _ProfileStudy(lesson, learners[self.features], distance_named(self.distance, self.ties), self.panel_)

    def tabulate(self, findings: Sequence[Finding]) -> tuple[Configuration, ...]:
        return self.panel_.table(findings)

    def spreads(self) -> tuple[Spread, ...]:
        return tuple(self.panel_.spreads)

    def _is_outside(self, texts: Sequence[str], reasons: Sequence[Reasons]) -> Array:
        measure = f"{self.features} {self.distance}"
        is_rejected = np.array([isinstance(fit, ProfileFit) and measure in fit.always_rejected_by for fit in reasons])
        if self.threshold_works_ < _WORKS_FOR_A_THRESHOLD:
            is_rejected &= super()._is_outside(texts, reasons)
        return is_rejected

    def _warnings(self, lesson: Lesson) -> Iterator[str]:
        yield from super()._warnings(lesson)
        if self.threshold_works_ < _WORKS_FOR_A_THRESHOLD:
            yield (
                f"a threshold comes from fewer than {_WORKS_FOR_A_THRESHOLD} works and may reject many genuine texts, "
                "so a rejection alone does not decide the verdict"
            )


class _ProfileStudy(Study):
    def __init__(
        self, lesson: Lesson, habits_of: Callable[[Sequence[str]], Habits], distance: Distance, panel: Panel
    ) -> None:
        super().__init__(lesson)
        self._habits_of, self._distance, self._panel = habits_of, distance, panel

    def learn(self, known: Array, reference: Array) -> _ProfileScorer:
        habits = self._habits_of(texts := self.texts(known))
        return _ProfileScorer(habits, usage_of(habits, texts).profile, self._distance, self._panel)


@dataclass(frozen=True)
class _ProfileScorer:
    habits: Habits
    profile: Array
    distance: Distance
    panel: Panel

    def scores(self, texts: Sequence[str]) -> Array:
        return -self.distance(self.profile, usage_of(self.habits, texts))

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[ProfileFit]]:
        return self.scores(texts), self.panel.fits(texts)
