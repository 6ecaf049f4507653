"""A named row for each value."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from auctor.report.blocks import Drawing
from auctor.report.charts.geometry import set_margins, widest
from auctor.report.charts.style import BLUE, GREY, INK, PALE, RED, ROW, SOFT, label, name_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def bars(
    rows: Sequence[tuple[str, float, str]],
    measure: str,
    *,
    most: float = 0,
    muted: Collection[int] = (),
    is_wide: bool = False,
) -> Drawing:
    """A row is a name, a value, and that value in words; with no words it is a heading.

    `muted` rows are hatched, and negative ones go left in red. `is_wide` makes room for long names.
    """
    names, values, written = zip(*rows, strict=True)
    labels, width = [label(name, 52 if is_wide else 32) for name in names], 7 if is_wide else 5.2

    def draw(axes: Axes) -> None:
        drawn = axes.barh(range(len(rows)), values, 0.68, color=[BLUE if value >= 0 else RED for value in values])
        for place in muted:
            drawn[place].set(facecolor=PALE, edgecolor=GREY, linewidth=0, hatch="////")
        low, high = min(*values, 0), max(*values, most, 0)
        room = widest(written, 8.5) + 0.08
        margin = widest(labels, 9 if all(written) else 10) + 0.12
        left = margin + room * (low < 0)
        set_margins(axes, left, 0.24, room, 0.04)
        axes.set(xlim=(low, high if high > low else 1), ylim=(len(rows) - 0.5, -0.5))
        inch = ((high - low) or 1) / (width - left - room)
        for row, (name, value, words) in enumerate(zip(labels, values, written, strict=True)):
            weight, side = "normal" if words else "bold", -1 if value < 0 else 1
            axes.text(low - (left - margin + 0.07) * inch, row, name, ha="right", va="center_baseline", weight=weight)
            axes.text(
                value + side * 0.05 * inch,
                row,
                words,
                ha="left" if side > 0 else "right",
                va="center_baseline",
                size=8.5,
            )
        start, align = (low / 2 + high / 2, "center") if low < 0 else (0, "left")
        axes.text(start, len(rows) - 0.25, measure, ha=align, va="top", color=SOFT, size=8.5)
        axes.axvline(0, color=GREY, linewidth=0.8, clip_on=False)
        axes.set_axis_off()

    return Drawing(draw, 0.28 + ROW * len(rows), width)


def intervals(
    rows: Sequence[tuple[str, float, float, float]],
    measure: str,
    span: tuple[float, float],
    *,
    neutral: tuple[float, float] | None = None,
) -> Drawing:
    """A row is a name, a value, and the ends of its interval. The `neutral` range is shaded."""
    names, values, lows, highs = zip(*rows, strict=True)

    def draw(axes: Axes) -> None:
        if neutral:
            axes.axvspan(*neutral, color=PALE, alpha=0.45, linewidth=0)
        axes.hlines(range(len(rows)), lows, highs, color=INK, linewidth=1)
        axes.plot(values, range(len(rows)), "o", color=BLUE, clip_on=False)
        axes.set(xlim=span, xlabel=measure)
        axes.grid(axis="x")
        name_rows(axes, names)

    return Drawing(draw, 0.65 + ROW * len(rows))
