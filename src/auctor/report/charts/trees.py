"""Dendrograms and consensus trees, with the root on the left and a named leaf on each line."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from auctor.report.blocks import Drawing
from auctor.report.charts.geometry import set_margins, widest
from auctor.report.charts.style import GREY, Groups, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_LEAVES = 400
"""With more, the leaves have no names."""
MOST_LETTERS = 54


def tree(
    names: Sequence[str],
    groups: Groups,
    children: Sequence[Sequence[int]],
    heights: Sequence[float],
    *,
    measure: str = "",
    notes: Mapping[int, str] | None = None,
) -> Drawing:
    """Nodes are numbered as in a linkage matrix: the leaves, then the branches, each after its `children`."""
    count, is_named = len(names), len(names) <= MOST_LEAVES
    x, y = np.array([0.0] * count + list(heights)), np.zeros(count + len(children))
    y[_leaves_in_order(count, children)] = range(count)
    lines: list[tuple[float, float]] = []
    for node, own in enumerate(children, count):
        ends = y[list(own)]
        y[node] = (ends.min() + ends.max()) / 2
        lines += [(x[node], ends.min()), (x[node], ends.max()), (np.nan, np.nan)]
        lines += [place for child in own for place in ((x[node], y[child]), (x[child], y[child]), (np.nan, np.nan))]
    line_height, font = (0.2, 8.5) if count <= 40 else (0.135, 7)
    labels, reach, width = [label(name, MOST_LETTERS) for name in names] * is_named, x.max() or 1, 7
    bottom = 0.08 + 0.42 * bool(measure) + groups.legend_height

    def draw(axes: Axes) -> None:
        margin = min(widest(labels, font), 4.6) + 0.2
        set_margins(axes, 0.25, bottom, margin, 0.05)
        axes.plot(*zip(*lines, strict=True), color=GREY, linewidth=0.9 if is_named else 0.4, clip_on=False)
        groups.scatter(axes, x[:count], y[:count], font * 0.6 if is_named else 2)
        inch = reach / (width - 0.25 - margin)
        for at, text in enumerate(labels):
            axes.text(-0.1 * inch, y[at], text, va="center_baseline", size=font)
        for node, note in (notes or {}).items() if is_named else ():
            axes.text(x[node] + 0.02 * inch, y[node], note, ha="right", va="bottom", size=font - 1.5)
        axes.set(xlim=(reach, 0), ylim=(count - 0.4, -0.8), yticks=[], xlabel=measure)
        axes.spines["left"].set_visible(False)
        if not measure:
            axes.set_axis_off()

    return Drawing(draw, (line_height * (count + 0.4) if is_named else 7) + bottom + 0.05, width)


def _leaves_in_order(count: int, children: Sequence[Sequence[int]]) -> list[int]:
    leaves, waiting = [], [count + len(children) - 1]
    while waiting:
        if (node := waiting.pop()) < count:
            leaves.append(node)
        else:
            waiting += reversed(children[node - count])
    return leaves
