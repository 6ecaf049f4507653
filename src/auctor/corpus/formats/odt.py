"""OpenDocument text: the body with tracked changes accepted, without notes, drawings or hidden text."""

from auctor.corpus.formats.content import Content
from auctor.corpus.formats.markup import Element, Role, local_name, text_of
from auctor.corpus.formats.trees import parse_xml
from auctor.corpus.packages import open_package

_DRAW, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("drawing", "style", "text")
)
_ROLES = {
    **dict.fromkeys(("note", "annotation", "tracked-changes", "table-of-content", "ruby-text"), Role.SKIP),
    "p": Role.PARAGRAPH,
    "h": Role.PARAGRAPH,
    "line-break": Role.BREAK,
    "s": Role.SPACED,
    "tab": Role.SPACED,
}


def read(data: bytes, encoding: str | None) -> Content:
    with open_package(data) as package:
        root = parse_xml(package.read("content.xml"))
    [body] = root.findall("{*}body")
    hidden = {
        style.get(f"{_STYLE}name") for style in root.iterfind(f"{{*}}automatic-styles/*/*[@{_TEXT}display='none']/..")
    }

    def role(element: Element) -> Role:
        if element.tag.startswith(_DRAW) or element.get(f"{_TEXT}style-name", "") in hidden:
            return Role.SKIP
        return _ROLES.get(local_name(element), Role.INLINE)

    return Content(text_of(body, role))
