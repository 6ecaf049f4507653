"""Lines through points."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.report.blocks import Drawing
from auctor.report.charts.geometry import set_margins
from auctor.report.charts.style import GREY, INK, PALE, legend, legend_height, point, stroke

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHARES = (-0.02, 1.02)
MOST_CURVES, _MOST_MARKERS = 7, 20


class Line(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]
    counts: Sequence[int] = ()
    """How much stands behind each point, shown by its size."""


def curves(lines: Sequence[Line], *, diagonal: str = "", ticks: Sequence[int] = (), **axis: Any) -> Drawing:
    """`axis` has settings such as xlabel and ylim. `diagonal` names the line y = x, and makes the plot square."""
    names = [line.name for line in lines] + [diagonal] * bool(diagonal)
    width, keyed = 5.2 if diagonal else 6.4, len(names) > 1

    def draw(axes: Axes) -> None:
        handles = []
        for group, (_, x, y, counts) in enumerate(lines):
            marks: dict[str, Any] = (
                point(group) | {"markersize": 2.5 if counts else 5} if len(x) <= _MOST_MARKERS else {}
            )
            handles += axes.plot(x, y, linewidth=1 if counts else 1.6, **marks | stroke(group))
            if counts:
                axes.scatter(
                    x, y, [6 + 150 * count / sum(counts) for count in counts], clip_on=False, zorder=3, **point(group)
                )
        if diagonal:
            handles += axes.plot((0, 1), (0, 1), color=GREY, linewidth=0.7, zorder=1)
            axes.set(xlim=SHARES, ylim=SHARES)
            set_margins(axes, 1.1, 0.5 + legend_height(names, width), 1.1, 0.1)
        axes.set(**axis)
        if ticks:
            axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
            axes.minorticks_off()
        axes.grid()
        if keyed:
            legend(axes, handles, names, markerscale=2 if lines[0].counts else 1)

    return Drawing(draw, (3.6 if diagonal else 2.7) + keyed * legend_height(names, width), width)


def tippett(same: Sequence[float], different: Sequence[float], marks: Mapping[str, float]) -> Drawing:
    """The two sides are quantiles of log10 ratios. `marks` are the questioned texts' ratios, by a short label."""
    names = ["same author: this ratio or lower", "another author: this ratio or higher"]

    def draw(axes: Axes) -> None:
        reach = 0.3 + max(1.2, *map(abs, (*same, *different, *marks.values())))
        axes.axvspan(-1, 1, color=PALE, alpha=0.35, linewidth=0)
        handles = []
        for group, ratios in enumerate((same, different)):
            shares = [count / len(ratios) for count in (*range(len(ratios) + 1), len(ratios))]
            heights = [1 - share for share in shares] if group else shares
            handles += axes.step([-reach, *ratios, reach], heights, where="post", **stroke(group))
        for place, (name, ratio) in enumerate(sorted(marks.items(), key=lambda mark: mark[1])):
            axes.axvline(ratio, color=INK, linewidth=0.9)
            lift = (0, 3 + 10 * (place % 2))
            axes.annotate(name, (ratio, 1), lift, ("data", "axes fraction"), "offset points", ha="center")
        axes.set(xlim=(-reach, reach), ylim=SHARES, xlabel="log₁₀ likelihood ratio", ylabel="share of held-out texts")
        axes.grid(axis="y")
        legend(axes, handles, names)

    return Drawing(draw, 3 + legend_height(names))
