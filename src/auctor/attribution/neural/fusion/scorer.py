"""The trained system's scores, and its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.neural.fusion.inputs import Measured, Measurer
from auctor.attribution.neural.fusion.layers import BRANCHES
from auctor.attribution.neural.fusion.system import System
from auctor.attribution.scorer import Comparisons, Reasons
from auctor.results.attention import Attention
from auctor.results.attribution import Feature
from auctor.results.features import Measurement

_FEATURES = 8


@dataclass(frozen=True)
class FusionScorer:
    measurer: Measurer
    system: System
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def measure(self, passages: Sequence[str], words: Array) -> Measured:
        return self.measurer.measure(passages)

    def score(self, measured: Measured) -> Array:
        return self.system.scores(measured)

    def explain(self, measured: Measured, comparisons: Comparisons) -> list[Reasons]:
        """The attention on each branch, and then the statistics and keywords that do most for the first author."""
        starts, sizes = comparisons.text_bounds[:-1], np.diff(comparisons.text_bounds)
        layout, names = self.system.layout, self.measurer.outliner.statistic_names
        contrasts = np.zeros((len(starts), len(self.system.fusion.bias)))
        np.put_along_axis(contrasts, comparisons.authors, comparisons.factors * (1, -1), axis=1)
        attention, parts, (statistics, keywords, _) = self.system.credit(measured, np.repeat(contrasts, sizes, axis=0))

        shares, values = (np.add.reduceat(one, starts) / sizes[:, None] for one in (attention, measured.statistics))
        uses = np.add.reduceat(layout.keywords.counts(measured.stems), starts)
        parts, credit = (np.add.reduceat(one, starts).round(4) for one in (parts, np.hstack((statistics, keywords))))

        def branch(text: int, place: int) -> Feature:
            share, part = float(shares[text, place].round(3)), float(parts[text, place])
            return Attention._make(("attention", BRANCHES[place], share, False, part))

        def feature(text: int, column: int) -> Feature:
            weight = float(credit[text, column])
            if (place := column - len(names)) >= 0:
                return Feature("keyword", layout.keywords.stems[place], int(uses[text, place]), False, weight)
            value, is_low = float(values[text, column].round(3)), values[text, column] < layout.statistics.usual[column]
            return Measurement._make(("measurement", names[column], value, bool(is_low), weight))

        reasons: list[Reasons] = []
        for text, best in enumerate(np.argsort(-credit, axis=1, kind="stable")[:, :_FEATURES]):
            branches = [branch(text, place) for place in range(len(BRANCHES)) if self.system.fusion.attends]
            reasons.append(((*branches, *(feature(text, column) for column in best if credit[text, column] > 0)), ()))
        return reasons

    def to_state(self) -> dict[str, Any]:
        return {"measurer": self.measurer.to_state(), "system": self.system.to_state()}
