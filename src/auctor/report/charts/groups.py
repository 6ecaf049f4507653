"""Linked accounts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from auctor.report.blocks import Drawing
from auctor.report.charts.style import BLUE, INK, PALE, RED, label, legend
from auctor.results.linking import ScoreBin

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMNS, _GAP = 3, 0.8


def account_groups(groups: Sequence[Sequence[str]], links: Sequence[tuple[str, str]]) -> Drawing:
    """Each group is a list of names with arcs beside it. It goes in the column that is shortest so far."""
    places, heights = dict[str, tuple[int, float]](), [0.0] * _COLUMNS
    for group in groups:
        column = heights.index(min(heights))
        places |= {name: (column, heights[column] + row) for row, name in enumerate(group)}
        heights[column] += len(group) + _GAP

    def draw(axes: Axes) -> None:
        turn = np.linspace(0, np.pi, 16)
        for first, second in links:
            if first in places and second in places:
                (column, top), (_, bottom) = places[first], places[second]
                bulge = 0.05 * abs(bottom - top) ** 0.5
                axes.plot(
                    column - bulge * np.sin(turn),
                    top + (bottom - top) * (1 - np.cos(turn)) / 2,
                    color=BLUE,
                    linewidth=1.1,
                )
        axes.plot(*zip(*places.values(), strict=True), "o", color=INK, markersize=4)
        for name, (column, row) in places.items():
            axes.text(column + 0.04, row, label(name, 22), va="center_baseline", fontsize=8.5, in_layout=False)
        axes.set(xlim=(-0.18, _COLUMNS - 0.18), ylim=(max(heights) - _GAP - 0.3, -0.7))
        axes.set_axis_off()

    return Drawing(draw, 0.1 + 0.19 * max(heights))


def score_tail(bins: Sequence[ScoreBin], threshold: float) -> Drawing:
    lows, highs, pairs, expected = map(np.array, zip(*bins, strict=True))

    def draw(axes: Axes) -> None:
        observed = axes.stairs(pairs, [*lows, highs[-1]], fill=True, facecolor=PALE, edgecolor=BLUE, linewidth=1)
        (curve,) = axes.plot((lows + highs) / 2, expected, color=RED)
        line = axes.axvline(threshold, color=INK, linewidth=0.9, linestyle="--")
        axes.set(yscale="log", ylim=(0.3, 2 * max(*pairs, *expected, 5)), xlabel="score", ylabel="pairs")
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.minorticks_off()
        legend(axes, [observed, curve, line], ["found", "expected by chance", "threshold"])

    return Drawing(draw, 2.9)
