"""Lays a figure out by hand, in inches. With many labels, matplotlib's own layout would double the time."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SLACK = 1.03


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


@cache
def _advance(character: str) -> float:
    """In ems. A character that the font lacks is taken to be a square."""
    from matplotlib import font_manager, ft2font

    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    if is_wide(character) or not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character), ft2font.LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def widest(texts: Iterable[str], points: float) -> float:
    """Only while drawing."""
    return _SLACK * points / 72 * max((sum(map(_advance, text)) for text in texts), default=0)


def set_margins(axes: Axes, left: float, bottom: float, right: float, top: float) -> None:
    figure: Any = axes.figure
    width, height = figure.get_size_inches()
    figure.set_layout_engine(None)
    axes.set_position((left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height))
