"""Runs matplotlib, without pyplot and whatever the user's own settings are."""

import io
import threading
import warnings
from functools import cache

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from auctor.report.blocks import Chart
from auctor.report.charts.style import STYLE
from auctor.report.phrases import visible
from auctor.results.marks import FIGURE_MARK

# For the scripts that matplotlib's own font lacks: Linux, macOS, Windows.
_FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Source Han Sans", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("Noto Sans Devanagari", "Noto Sans Thai", "Hiragino Sans", "PingFang SC", "Arial Unicode MS"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
)
_NO_GLYPH = ("missing from font", "does not support")
_DOTS_PER_INCH, _MOST_DOTS = 300, 16_000
_LOCK = threading.Lock()  # matplotlib's settings are global, so figures are drawn one at a time


def picture(chart: Chart, format: str) -> bytes:
    """The same chart always gives the same bytes."""
    drawing, file, description = chart.drawing, io.BytesIO(), visible(chart.alternative)
    by_format: dict[str, dict[str, str | None]] = {
        "svg": {"Creator": FIGURE_MARK, "Description": description, "Date": None, "Format": None, "Type": None},
        "png": {"Software": FIGURE_MARK, "Description": description},
        "pdf": {"Creator": FIGURE_MARK, "Subject": description, "CreationDate": None},
    }
    metadata = by_format[format] | {"Title": visible(chart.caption)}
    with _LOCK, matplotlib.rc_context(), warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            STYLE | {"font.family": ["sans-serif", *(() if format == "svg" else _fallback_fonts())]}
        )
        figure = Figure((drawing.width, drawing.height), layout="constrained")
        drawing.draw(figure.add_subplot())
        figure.savefig(file, format=format, metadata=metadata, dpi=min(_DOTS_PER_INCH, _MOST_DOTS / drawing.height))
    others = [one for one in raised if not any(words in str(one.message) for words in _NO_GLYPH)]
    for one in others:
        warnings.warn(one.message, stacklevel=1)
    if format != "svg" and len(others) < len(raised):  # SVG holds its text as text, and the viewer finds the fonts
        warnings.warn(f"no font here has all the characters of the figure {chart.name}; save it as svg", stacklevel=3)
    return file.getvalue()


@cache
def _fallback_fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [name for name in _FALLBACK_FONTS if name in installed]
