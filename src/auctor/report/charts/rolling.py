"""Who leads along a text."""

import textwrap
from typing import TYPE_CHECKING, Any

from auctor.report.blocks import Drawing
from auctor.report.charts.style import GREY, INK, label, stroke
from auctor.results.decision import INCONCLUSIVE, NONE_OF_THESE
from auctor.results.decision_wording import DECISION_LABELS
from auctor.results.rolling import Rolling

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LANES, _WORTH_A_LANE = 8, 0.3
_INCONCLUSIVE_STYLE: dict[str, Any] = {
    "facecolor": (1, 1, 1, 0.55),
    "edgecolor": "#afb8c1",
    "hatch": "///",
    "linewidth": 0,
    "zorder": 2,
}


def lanes(rolling: Rolling) -> Drawing:
    """A lane for each writer who matters: their probability along the text, underlined where the stretch is theirs.

    The key None is the lane of "none of these". Inconclusive segments belong to no lane, and are hatched across all.
    """
    conclusive = [segment for segment in rolling.segments if segment.decision != INCONCLUSIVE]
    hands = [segment.author for segment in conclusive]
    series: dict[str | None, list[float]] = {None: [window.unknown_probability for window in rolling.windows]}
    series |= {
        name: [window.probabilities[at] for window in rolling.windows] for at, name in enumerate(rolling.authors)
    }
    strong = [name for name in (*rolling.authors, None) if max(series[name], default=0) >= _WORTH_A_LANE]
    shown = list(dict.fromkeys([*hands, *strong, *rolling.authors[:2]]))[:_MOST_LANES]
    names = [textwrap.fill(label(name or DECISION_LABELS[NONE_OF_THESE], 44), 22) for name in shown]
    places = [0, *(window.centre for window in rolling.windows), rolling.words]

    def draw(axes: Axes) -> None:
        for lane, name in enumerate(shown):
            floor, colour = -1.25 * lane, GREY if name is None else stroke(lane)["color"]
            values = series[name] or [0]
            heights = [floor + value for value in (values[0], *series[name], values[-1])]
            axes.fill_between((0, rolling.words), floor, floor + 1, color="#f6f8fa", linewidth=0)
            axes.fill_between(places, floor, heights, color=colour, alpha=0.3, linewidth=0)
            axes.plot(places, heights, color=colour, linewidth=1)
            spans = [(segment.start, segment.end - segment.start) for segment in conclusive if segment.author == name]
            axes.broken_barh(spans, (floor - 0.13, 0.1), color=INK, linewidth=0)
        for segment in rolling.inconclusive_segments:
            axes.axvspan(segment.start, segment.end, **_INCONCLUSIVE_STYLE)
        for change in rolling.changes:
            axes.axvline(change.word, color=INK, linewidth=0.7, linestyle="--" if change.is_conclusive else ":")
        axes.set_yticks([0.5 - 1.25 * lane for lane in range(len(shown))], names)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.set(xlim=(0, max(rolling.words, 1)), ylim=(1 - 1.25 * len(shown), 1.05), xlabel="words into the text")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.locator_params(axis="x", nbins=6, integer=True)

    return Drawing(draw, 0.6 + 0.62 * len(shown))
