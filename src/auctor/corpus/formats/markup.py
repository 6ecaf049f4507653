"""A tree of elements to paragraphs, given what each element does to the text."""

import re
from collections.abc import Callable
from enum import Enum
from typing import Any

from lxml import etree

Element = Any

# Stand-ins for breaks until white space has been squeezed; XML cannot hold these characters.
_PARAGRAPH, _LINE, _BREAK, _GLUE = "\x01", "\x02", "\x03", "\x04"
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_GLUED = re.compile(f" ?{_GLUE}[ {_GLUE}]*")
_BREAKS = re.compile(f" ?[{_PARAGRAPH}{_LINE}{_BREAK}][ {_PARAGRAPH}{_LINE}{_BREAK}]*")


class Role(Enum):
    """What comes before and after the element's text."""

    SKIP = None
    INLINE = ("", "")
    PARAGRAPH = (_PARAGRAPH, _PARAGRAPH)
    LINE = (_LINE, _LINE)
    BREAK = (_BREAK, "")
    SPACED = (" ", " ")
    GLUED_LEFT = (_GLUE, "")
    GLUED_RIGHT = (" ", _GLUE)
    SPACED_LEFT = (" ", "")
    HYPHEN = ("-", "")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _own_text(element: Element, text: str) -> str:
    return text


def keep_line_ends(text: str) -> str:
    return text.replace("\n", _BREAK)


def text_of(
    root: Element, role_of: Callable[[Element], Role], own_text: Callable[[Element, str], str] = _own_text
) -> str:
    """Paragraphs with a blank line between them. `own_text` may change the text that lies directly in an element."""
    pieces: list[str] = []
    endings: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            pieces.append(endings.pop())
            if element.tail and element is not root:
                pieces.append(own_text(element.getparent(), element.tail))
        elif (edges := role_of(element).value) is None:
            walk.skip_subtree()
            endings.append("")
        else:
            pieces += edges[0], own_text(element, element.text or "")
            endings.append(edges[1])
    return _BREAKS.sub(_line_ends, _GLUED.sub("", _SPACES.sub(" ", "".join(pieces)))).strip()


def _line_ends(breaks: re.Match[str]) -> str:
    return "\n\n" if _PARAGRAPH in breaks[0] or breaks[0].count(_BREAK) > 1 else "\n"
