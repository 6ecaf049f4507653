"""How figures look. Colour is never the only cue: it comes with a shape, a dash, a hatch or a label."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.report.charts.geometry import is_wide
from auctor.report.phrases import shortened, visible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, SOFT, GREY, PALE = "#1f2328", "#57606a", "#6e7781", "#d0d7de"
# Okabe and Ito's colours for colour-blind readers, without their yellow, which is faint on white.
BLUE, RED, *_ = COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^DvPX<>*p"
_DASHES = (
    "-",
    (0, (5, 2)),
    (0, (1, 1.3)),
    (0, (5, 1.5, 1, 1.5)),
    (0, (9, 2)),
    (0, (2.5, 2.5)),
    (0, (5, 1, 1, 1, 1, 1)),
)
_LEGEND_LETTERS, _MOST_GROUPS = 38, 36
ROW = 0.22
"""Inches for a line of labels."""

STYLE: dict[Any, Any] = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "text.hinting": "none",
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "auctor",
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), INK),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), GREY),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon", "axes.formatter.useoffset"), False),
    "axes.axisbelow": True,
    "axes.linewidth": 0.6,
    "grid.color": "#e6e9ed",
    "grid.linewidth": 0.6,
    "hatch.linewidth": 0.6,
    "legend.fontsize": 8.5,
    "lines.linewidth": 1.6,
    "lines.markersize": 5,
}


def label(name: str, most: int = 32) -> str:
    """On one line, and no wider than about `most` Latin letters."""
    text = " ".join(visible(name).split())
    wide = sum(map(is_wide, text[:most]))
    return shortened(text, most - wide // 2)


def point(group: int) -> dict[str, Any]:
    """The first 77 groups all differ."""
    return {"color": COLOURS[group % len(COLOURS)], "marker": _MARKERS[group % len(_MARKERS)]}


def stroke(group: int) -> dict[str, Any]:
    return {"color": COLOURS[group % len(COLOURS)], "linestyle": _DASHES[group % len(_DASHES)]}


def legend_columns(names: Sequence[str], width: float) -> int:
    return max(
        min(
            int(width / (0.6 + 0.068 * max((len(label(name, _LEGEND_LETTERS)) for name in names), default=0))),
            len(names),
        ),
        1,
    )


def legend_height(names: Sequence[str], width: float = 6.4) -> float:
    return 0.1 + 0.18 * -(-len(names) // legend_columns(names, width))


def legend(axes: Axes, handles: Sequence[Any], names: Sequence[str], **style: float) -> None:
    """Under the plot, where it hides nothing."""
    figure: Any = axes.figure
    columns = legend_columns(names, figure.get_figwidth())
    shown = figure.legend(
        handles, ["x"] * len(names), loc="outside lower center", ncols=columns, columnspacing=1.2, **style
    )
    for text, name in zip(shown.get_texts(), names, strict=True):
        text.set_text(label(name, _LEGEND_LETTERS))  # given at once, a name that starts with _ would be dropped


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """From the top down."""
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


class Groups:
    """A colour and shape for each value of a column. Rare values beyond the legend's room share one grey."""

    def __init__(self, values: Sequence[str | None]) -> None:
        commonest = Counter(value for value in values if value is not None).most_common()
        self._names = sorted((value for value, _ in commonest[:_MOST_GROUPS]), key=_natural)
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(self._names)}
        self._numbers = np.array([numbers.get(value, -1) for value in values])
        self._rest = ["others" if len(commonest) > _MOST_GROUPS else "not given"] * bool((self._numbers < 0).any())
        self.has_all = len(commonest) <= _MOST_GROUPS
        self.legend_height = legend_height(self._names + self._rest) if self._names else 0

    def scatter(self, axes: Axes, x: Array, y: Array, size: float) -> None:
        handles = []
        for number in [*range(len(self._names)), *[-1] * len(self._rest)]:
            chosen, style = self._numbers == number, point(number) if number >= 0 else {"color": GREY, "marker": "."}
            handles += axes.plot(x[chosen], y[chosen], linestyle="", markersize=size, clip_on=False, **style)
        if self._names:
            legend(axes, handles, self._names + self._rest, markerscale=5.5 / size, handletextpad=0.2)


def _natural(name: str) -> tuple[int, str]:
    """So that 9 comes before 10."""
    return (len(name) if name.isdecimal() else 0), name
