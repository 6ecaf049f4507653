"""Removes the header and the licence that Project Gutenberg puts round a book."""

import re

from auctor.text.steps import Step

_NAME = r"PROJECT\s+GUTENBERG"
_START = rf"(?i)\*\*\*\s*START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?{_NAME}[^*]{{0,500}}+\*\*\*"
_END = rf"(?i)\*\*\*\s*END\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?{_NAME}|\*\*\*\s*START:\s+FULL\s+LICENSE"
# Books released before about 2003 have the licence first, and no stars on their last line.
_OLD_START = r"\*END\*?\s*THE\s+SMALL\s+PRINT!(?:(?s:.){0,200}?\*END\*)?"
_OLD_END = r"(?m)^End\s+of\s+(?:[Tt]h(?:e|is)\s+)?Project\s+Gutenberg(?:['’]s|\s+(?i:e-?book|e-?text))\b"
_CREDIT = r"\s*(?:Produced|E-?text\s+prepared|Transcribed)\s+(?:by|from)\s(?:[^\n]|\n(?![ \t]*\n)){0,400}+\n[ \t]*\n"
_HEADER_CHARACTERS, _LICENCE_CHARACTERS = 20_000, 30_000


def _strip(text: str) -> str:
    """Only what lies near a mark goes, so books that were joined into one file all stay."""
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text
    books, place = list[str](), 0
    for start in (*re.finditer(_START, text), *re.finditer(_OLD_START, text[:_HEADER_CHARACTERS])):
        if start.start() >= place:
            before = text[place : start.start()]
            is_header = not books and len(before) <= _HEADER_CHARACTERS
            books.append("" if is_header else _without_licence(before))
            credit = re.compile(_CREDIT).match(text, start.end())
            place = (credit or start).end()
    books.append(_without_licence(text[place:]))
    return text if books == [text] else "\n\n".join(book.strip() for book in books if book.strip())


def _without_licence(book: str) -> str:
    reach = max(0, len(book) - _LICENCE_CHARACTERS)
    ends = (re.compile(mark).search(book, reach) for mark in (_END, _OLD_END))
    return book[: min((end.start() for end in ends if end), default=len(book))]


GUTENBERG = Step("Project Gutenberg headers and licences", _strip)
