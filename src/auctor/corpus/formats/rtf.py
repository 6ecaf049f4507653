"""Rich Text Format: the body with tracked changes accepted, without text boxes or hidden text."""

import re

from striprtf.striprtf import rtf_to_text

from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content

_LINE_BREAK = "\u2028"
# A group that starts with the mark of deleted or hidden text, and does not switch it off again.
_UNSEEN = (
    rb"(?<!\\)\{(?:\\[a-z]++-?\d*+\s*+)*?\\(?:deleted|v)\b"
    rb"(?:[^{}\\]|\\(?!deleted0|v0|plain)[\s\S])*+\}"
)
_REWRITES = [
    (_UNSEEN, lambda _: b"{}"),
    (rb"(?<!\\)\\(?:shptxt|dptxbxtext)\b", lambda _: rb"\footnote"),  # striprtf reads text boxes, but skips notes
    (rb"[\x80-\xff]", lambda byte: b"\\'%02x" % byte[0][0]),  # raw bytes are in the file's code page too
    (rb"(?<!\\)\\line\b ?", lambda _: b"{\\uc0\\u%d}" % ord(_LINE_BREAK)),
    (rb"(?<!\\)\\(?:nest)?cell\b", lambda _: rb"\par"),
    (rb"(\\fldinst[^}]{0,200}?)HYPERLINK", lambda field: field[1]),  # striprtf would print the address
]


def read(data: bytes, encoding: str | None) -> Content:
    start = data.find(b"{\\rtf", 0, 1024)
    if start < 0:
        raise FormatError("it is not RTF, though its name says so")
    data = data[start:]
    for pattern, rewrite in _REWRITES:
        data = re.sub(pattern, rewrite, data)
    text = rtf_to_text(data.decode("ascii"), encoding or "cp1252")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF writes an emoji as two halves
    paragraphs = (line.strip().replace(_LINE_BREAK, "\n") for line in text.split("\n"))
    return Content("\n\n".join(filter(None, paragraphs)))
