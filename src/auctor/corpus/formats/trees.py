"""Parses XML and HTML without touching another file or the network."""

import re
from html.entities import html5

from lxml import etree

from auctor.corpus.faults import FormatError
from auctor.corpus.formats.markup import Element

_SETTINGS = {"remove_comments": True, "remove_pis": True, "no_network": True, "huge_tree": True}


class _NothingExternal(etree.Resolver):  # type: ignore[misc]
    """Told to tolerate repeated ids, libxml2 loads the DTD whatever the other settings say."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string(" ", context)


def parse_xml(source: bytes | str) -> Element:
    """Bytes are taken as they declare themselves; a string has been decoded already."""
    encoding = None
    if isinstance(source, str):
        source, encoding = _spell_out_entities(source).lstrip().encode(), "utf-8"
    parser = etree.XMLParser(encoding=encoding, resolve_entities="internal", collect_ids=False, **_SETTINGS)
    parser.resolvers.add(_NothingExternal())
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        raise FormatError(f"it is not well-formed XML, or needs an external entity ({error.msg})") from error


def _spell_out_entities(xml: str) -> str:
    """Older files take &eacute; and its like from a DTD, which is never loaded."""
    declared = set(re.findall(r"<!ENTITY\s+(\w+)", xml))

    def spelt(entity: re.Match[str]) -> str:
        name = entity[1]
        characters = html5.get(f"{name};", "") if name and name not in declared else ""
        return "".join(f"&#{ord(character)};" for character in characters) or entity[0]

    return re.sub(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+);", spelt, xml, flags=re.DOTALL)


def parse_html(source: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", **_SETTINGS)
    # The parser would drop whatever follows a misplaced end of the page.
    source = re.sub(r"</(?:body|html)\s*>", "", source, flags=re.IGNORECASE)
    root = etree.fromstring(source.encode() or b" ", parser)
    for error in parser.error_log.filter_from_fatals():
        raise FormatError(f"its HTML cannot be read past line {error.line} ({error.message})")
    return etree.Element("html") if root is None else root
