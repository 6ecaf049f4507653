"""EPUB: the chapters in reading order, without the cover, title page and contents."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from auctor.corpus.decoding import decode
from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.html import html_text
from auctor.corpus.formats.markup import Element
from auctor.corpus.formats.trees import parse_html, parse_xml
from auctor.corpus.packages import open_package

_APPARATUS = ("cover", "title-page", "toc", "copyright-page", "colophon", "notes")
_NO_AUTHOR = ("Unknown Author", "Unknown")  # as LibreOffice and Calibre fill an empty field
_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, encoding: str | None) -> Content:
    with open_package(data) as package:
        index_path = parse_xml(package.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
        index = parse_xml(package.read(index_path))
        paths = [posixpath.normpath(posixpath.join(posixpath.dirname(index_path), link)) for link in _chapters(index)]
        if _encrypted(package).intersection(paths):
            raise FormatError("it is copy-protected (DRM)")
        chapters = [html_text(parse_html(decode(package.read(path), encoding))) for path in paths]
    author, title = index.findtext(".//{*}creator"), index.findtext(".//{*}title")
    return Content("\n\n".join(filter(None, chapters)), None if author in _NO_AUTHOR else author, title)


def _chapters(index: Element) -> list[str]:
    items = {item.get("id"): item for item in index.iterfind("{*}manifest/{*}item")}
    apparatus = {link.get("href") for link in index.iterfind("{*}guide/{*}reference") if link.get("type") in _APPARATUS}
    spine = (items[link.get("idref")] for link in index.iterfind("{*}spine/{*}itemref") if link.get("linear") != "no")
    return [
        unquote(item.get("href"))
        for item in spine
        if "html" in item.get("media-type", "html")
        and item.get("href") not in apparatus
        and "nav" not in item.get("properties", "").split()
    ]


def _encrypted(package: ZipFile) -> set[str]:
    """Fonts are often listed here in books that are otherwise open."""
    if _ENCRYPTION not in package.namelist():
        return set()
    return {unquote(link.get("URI")) for link in parse_xml(package.read(_ENCRYPTION)).iter("{*}CipherReference")}
