"""Authors side by side on several scales."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from auctor.algorithms.compiled import Array
from auctor.report.blocks import Drawing
from auctor.report.charts.style import BLUE, ROW, name_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def by_author(names: Sequence[str], columns: Sequence[str], values: Array) -> Drawing:
    """A panel of dots for each column."""

    def draw(first: Axes) -> None:
        figure = first.figure
        first.remove()
        for place, axes in enumerate(figure.subplots(1, len(columns), squeeze=False)[0]):
            axes.plot(values[:, place], range(len(names)), "o", color=BLUE, markersize=4)
            axes.hlines(
                range(len(names)), 0, 1, "#e6e9ed", linewidth=0.6, transform=axes.get_yaxis_transform(), zorder=0
            )
            name_rows(axes, names)
            if place:
                axes.set_yticks([])
            axes.set_title(textwrap.fill(columns[place], 10, break_long_words=False), fontsize=8)
            axes.margins(x=0.12)
            axes.locator_params(axis="x", nbins=3)
            axes.tick_params(axis="x", labelsize=7.5, labelrotation=90)

    return Drawing(draw, 1.2 + ROW * len(names), 7)
