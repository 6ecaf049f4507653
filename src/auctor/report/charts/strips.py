"""Every value as a mark along one axis."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from auctor.report.blocks import Drawing
from auctor.report.charts.style import BLUE, GREY, INK, RED, label, legend, name_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GOLDEN = 0.618034  # spreads any number of marks evenly, with no random choice
_SIDES = {
    "the author's own": {"color": BLUE, "marker": "o", "markersize": 3, "alpha": 0.55, "markeredgewidth": 0},
    "questioned": {"color": INK, "marker": "D", "markersize": 4.5, "markerfacecolor": "white"},
    "other writers'": {"color": RED, "marker": "x", "markersize": 3, "alpha": 0.6},
}


def distances(rows: Mapping[str, tuple[Sequence[float], Sequence[float], Sequence[float]]]) -> Drawing:
    """For each measure, the author's own, the questioned and other writers' distances, against a threshold of 1."""

    def draw(axes: Axes) -> None:
        handles = {}
        for row, sides in enumerate(rows.values()):
            for lane, (name, values) in enumerate(zip(_SIDES, sides, strict=True), -1):
                heights = [row + 0.24 * lane + 0.16 * ((0.5 + at * _GOLDEN) % 1 - 0.5) for at in range(len(values))]
                if values:
                    (handles[name],) = axes.plot(values, heights, linestyle="", **_SIDES[name])  # type: ignore[arg-type]
            if row:
                axes.axhline(row - 0.5, color=GREY, linewidth=0.3)
        handles["threshold"] = axes.axvline(1, color=INK, linewidth=0.9, linestyle="--")
        axes.set_xlabel("distance from the author, as a share of the threshold")
        name_rows(axes, list(rows))
        axes.set_yticklabels([label(name, 50).replace(" (", "\n(") for name in rows])
        legend(axes, list(handles.values()), list(handles))

    return Drawing(draw, 1 + 0.75 * len(rows))


def histogram(values: Sequence[float], measure: str, noun: str, span: tuple[float, float]) -> Drawing:
    def draw(axes: Axes) -> None:
        axes.hist(values, 41, range=span, color=BLUE, rwidth=0.9)
        axes.set(xlabel=measure, ylabel=noun)
        axes.locator_params(axis="y", integer=True)
        axes.grid(axis="y")

    return Drawing(draw, 2.3)
