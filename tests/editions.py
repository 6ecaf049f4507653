"""Typesets one text in several typographic conventions."""

from typing import NamedTuple


class Edition(NamedTuple):
    opening: str
    closing: str
    apostrophe: str
    dash: str
    ellipsis: str

    def typeset(self, text):
        """Replace the marks of `text`, which follows `EDITIONS["american"]`."""
        return text.translate(dict(zip(map(ord, EDITIONS["american"]), self, strict=True)))


EDITIONS = {
    "american": Edition("“", "”", "’", "—", "…"),
    "british": Edition("‘", "’", "’", " – ", " . . . "),
    "french": Edition("«\u202f", "\u202f»", "’", " — ", "…"),
    "german": Edition("„", "“", "’", " – ", " …"),
    "slovenian": Edition("»", "«", "'", " ― ", "..."),
    "swedish": Edition("”", "”", "´", "–", "..."),
    "typewriter": Edition('"', '"', "'", "--", "..."),
    "typewriter-single": Edition("'", "'", "'", " - ", ". . ."),
    "typewriter-angle": Edition("<<", ">>", "`", " -- ", "..."),
    "tex": Edition("``", "''", "'", "---", "..."),
}
