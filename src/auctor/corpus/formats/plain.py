"""Plain text."""

from auctor.corpus.decoding import decode
from auctor.corpus.formats.content import Content


def read(data: bytes, encoding: str | None) -> Content:
    return Content(decode(data, encoding))
