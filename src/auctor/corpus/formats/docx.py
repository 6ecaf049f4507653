"""Word documents: the body with tracked changes accepted, without headers, notes, text boxes or hidden text."""

from auctor.corpus.formats.content import Content
from auctor.corpus.formats.markup import Element, Role, local_name, text_of
from auctor.corpus.formats.trees import parse_xml
from auctor.corpus.packages import open_package

_ROLES = {
    **dict.fromkeys(("pPr", "rPr", "del", "moveFrom", "drawing", "pict", "object", "Fallback", "rt"), Role.SKIP),
    "p": Role.PARAGRAPH,
    "br": Role.BREAK,
    "cr": Role.BREAK,
    "tab": Role.SPACED,
    "noBreakHyphen": Role.HYPHEN,
}


def read(data: bytes, encoding: str | None) -> Content:
    with open_package(data) as package:
        relations = parse_xml(package.read("_rels/.rels"))
        [main] = (link.get("Target") for link in relations if link.get("Type").endswith("/officeDocument"))
        root = parse_xml(package.read(main.lstrip("/")))
    return Content(text_of(root, _role, _own_text))


def _role(element: Element) -> Role:
    name = local_name(element)
    if name == "r" and _setting(element, "{*}rPr/{*}vanish") in ("1", "true", "on"):
        return Role.SKIP
    if name == "sdt" and _setting(element, "{*}sdtPr/*/{*}docPartGallery") == "Table of Contents":
        return Role.SKIP
    return _ROLES.get(name, Role.INLINE)


def _setting(element: Element, path: str) -> str | None:
    """A setting that is present without a value is switched on."""
    found = element.find(path)
    return None if found is None else next(iter(found.values()), "on")


def _own_text(element: Element, text: str) -> str:
    return text if local_name(element) == "t" else ""
