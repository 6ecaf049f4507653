"""XML: TEI and XHTML by their own rules, any other vocabulary by its shape."""

from auctor.corpus.decoding import decode
from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.html import html_text
from auctor.corpus.formats.markup import Element, Role, local_name, text_of
from auctor.corpus.formats.tei import is_tei, read_tei
from auctor.corpus.formats.trees import parse_xml

_TAGS = {
    Role.SKIP: "teiheader header meta metadata info description front back author note footnote binary script style",
    Role.PARAGRAPH: "p para paragraph",
    Role.LINE: "l line v",
    Role.BREAK: "br lb",
    Role.INLINE: "a b i u em emph emphasis strong span hi sub sup",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}


def read(data: bytes, encoding: str | None) -> Content:
    root = parse_xml(decode(data, encoding))
    if is_tei(root):
        return read_tei(root)
    if local_name(root) == "html":
        return Content(html_text(root))
    bodies = _outermost(root, "body") or _outermost(root, "text") or [root]
    if len(bodies) > 1 and len({"".join(author.itertext()) for author in root.iterfind("*/{*}author")}) > 1:
        raise FormatError("it holds texts by several authors; save them as a table, or each as a file of its own")
    in_prose = {child for element in root.iter() if _has_own_words(element) for child in element}

    def role(element: Element) -> Role:
        return _ROLES.get(local_name(element).lower(), Role.INLINE if element in in_prose else Role.PARAGRAPH)

    return Content("\n\n".join(text_of(body, role) for body in bodies if body.get("name") != "notes"))


def _outermost(root: Element, name: str) -> list[Element]:
    tag = f"{{*}}{name}"
    return [element for element in root.iter(tag) if next(element.iterancestors(tag), None) is None]


def _has_own_words(element: Element) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))
