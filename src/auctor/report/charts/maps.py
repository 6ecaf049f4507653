"""Texts, or words, as points on two axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.report.blocks import Drawing
from auctor.report.charts.geometry import set_margins, widest
from auctor.report.charts.style import BLUE, PALE, Groups, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLOT = np.array([5.6, 4.1])
_LEFT, _BELOW, _EDGE, _FONT = 0.72, 0.5, 0.08, 7.5
_WIDTH, _HEIGHT = _PLOT + np.array([_LEFT, _BELOW]) + _EDGE
_MOST_NAMED = 60


def text_map(names: Sequence[str], groups: Groups, places: Array, axis_names: Sequence[str]) -> Drawing:
    def draw(axes: Axes) -> None:
        groups.scatter(axes, places[:, 0], places[:, 1], 6 if len(names) <= 100 else 4.5 if len(names) < 1000 else 2.5)
        _frame(axes, places, axis_names, groups.legend_height)
        if len(names) <= _MOST_NAMED:
            _name_points(axes, [label(name, 28) for name in names], places)

    return Drawing(draw, _HEIGHT + groups.legend_height, _WIDTH)


def loadings_map(words: Sequence[str], places: Array, axis_names: Sequence[str]) -> Drawing:
    """The words furthest out are named first."""
    order = np.argsort(-np.hypot(*places.T), kind="stable")

    def draw(axes: Axes) -> None:
        axes.plot(*places[order[:2000]].T, "o", color=PALE, markersize=2.5)
        _frame(axes, places, axis_names)
        outer = order[:150]
        named = outer[_name_points(axes, [label(words[at].replace(" ", "␣"), 20) for at in outer], places[outer])]
        axes.plot(*places[named].T, "o", color=BLUE, markersize=2.5)

    return Drawing(draw, _HEIGHT, _WIDTH)


def _frame(axes: Axes, places: Array, axis_names: Sequence[str], legend_height: float = 0) -> None:
    """Both axes have one scale, so that distances can be read."""
    low, high = places.min(axis=0), places.max(axis=0)
    set_margins(axes, _LEFT, _BELOW + legend_height, _EDGE, _EDGE)
    half = _PLOT * (((high - low) / _PLOT).max() or 1) * 0.57
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    axes.set(xlim=(left, right), ylim=(bottom, top), xlabel=axis_names[0], ylabel=axis_names[1])
    for line in (axes.axhline, axes.axvline):
        line(0, color=PALE, linewidth=0.6, zorder=0)


def _name_points(axes: Axes, names: Sequence[str], places: Array) -> list[int]:
    """Each name goes on a side of its point that is free of points and other names, or is left out."""
    corner, far = np.array([axes.get_xlim(), axes.get_ylim()]).T
    size = _PLOT * 72
    points = (places - corner) / (far - corner) * size
    taken, named = np.hstack((points - 3, points + 3)), []
    for at, name in enumerate(names):
        box = np.array([72 * widest([name], _FONT), 1.1 * _FONT])
        for side in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            offset = np.array(side) * (box / 2 + 4.5)
            low, high = points[at] + offset - box / 2, points[at] + offset + box / 2
            is_inside = (low >= 0).all() and (high <= size).all()
            if is_inside and not ((low < taken[:, 2:]) & (high > taken[:, :2])).all(axis=1).any():
                x, y = (points[at] + offset) / size
                axes.text(x, y, name, ha="center", va="center", size=_FONT, transform=axes.transAxes)
                taken = np.vstack((taken, [*low, *high]))
                named.append(at)
                break
    return named
