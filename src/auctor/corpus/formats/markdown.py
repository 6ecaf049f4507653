"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from auctor.corpus.decoding import decode
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.html import html_text
from auctor.corpus.formats.trees import parse_html

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ *[:=].*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# An indented paragraph is prose here, not code.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")


def read(data: bytes, encoding: str | None) -> Content:
    return Content(html_text(parse_html(_MARKDOWN.render(_FRONT_MATTER.sub("", decode(data, encoding))))))
