"""Grids of shaded cells. One hue, light to dark, reads the same to every eye and in grey."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.report.blocks import Drawing
from auctor.report.charts.style import INK, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_NAMED = 60
_MOST_WRITTEN = 25


def confusion(names: Sequence[str], counts: Array) -> Drawing:
    """True authors down the side. The shade is the share of the row."""
    size, labels = len(names), [label(name, 24) for name in names]
    font = 8.5 if size <= _MOST_WRITTEN else max(5.5, min(8, 290 / size))
    margin = (0.0085 * font * max(map(len, labels)) if size <= MOST_NAMED else 0) + 0.45
    side = min(max(0.42 * size, 1.8), 5)

    def draw(axes: Axes) -> None:
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        image = axes.imshow(np.ma.masked_equal(shares, 0), "Blues", vmin=-0.12, vmax=1, interpolation="none")
        scale = axes.figure.colorbar(image, ax=axes, shrink=0.6, aspect=25, label="share of the author's texts")
        scale.ax.set_ylim(0, 1)
        axes.set(xticks=[], yticks=[], xlabel="answer", ylabel="true author")
        axes.spines[:].set_visible(True)
        if size <= MOST_NAMED:
            axes.set_xticks(range(size), labels, rotation=90, fontsize=font)
            axes.set_yticks(range(size), labels, fontsize=font)
            axes.tick_params(length=0)
        for row, column in np.argwhere(counts).tolist() if size <= _MOST_WRITTEN else ():
            colour, small = "white" if shares[row, column] > 0.55 else INK, min(8.5, 36 * side / size)
            written = str(counts[row, column])
            options = {"ha": "center", "va": "center_baseline", "color": colour, "in_layout": False}
            axes.text(column, row, written, fontsize=small * min(1, 2.6 / len(written)), **options)  # type: ignore[arg-type]

    return Drawing(draw, side + margin, max(side + margin + 0.8, 5.2))
