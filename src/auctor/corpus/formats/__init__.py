"""A file to its text. A format's module, and so its library, is imported when the format is met."""

import re
from importlib import import_module

from auctor.corpus.faults import FormatError, blaming
from auctor.corpus.files import File
from auctor.corpus.formats.content import Content

READERS = {
    "": "plain",
    ".txt": "plain",
    ".text": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".xml": "xml",
    ".tei": "xml",
    ".fb2": "xml",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".docx": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    ".pdf": "pdf",
    ".epub": "epub",
}

# Renaming a file to .txt does not take its markup away.
_SIGNATURE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*"
    rb"(?:(?P<rtf>\{\\rtf)|(?P<pdf>%PDF-\d)|(?P<html><!doctype html|<html)|(?P<xml><\?xml |<TEI\b))",
    re.IGNORECASE,
)


def read_content(file: File, encoding: str | None) -> Content:
    with blaming(file.label):
        if file.suffix not in READERS:
            raise FormatError(f"{file.suffix} files are not read; if it is a text, save it as .txt or .docx")
        if not file.size:
            raise FormatError("it is empty")
        data, reader = file.read(), READERS[file.suffix]
        if reader == "plain" and (signature := _SIGNATURE.match(data)):
            reader = str(signature.lastgroup)
        content: Content = import_module(f"{__name__}.{reader}").read(data, encoding)
        if not content.text.strip():
            raise FormatError("it has no text")
        return content
