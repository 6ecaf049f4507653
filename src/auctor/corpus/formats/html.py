"""HTML: what a reader sees, without menus, footers and footnotes."""

import re

from auctor.corpus.decoding import decode
from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.markup import Element, Role, keep_line_ends, local_name, text_of
from auctor.corpus.formats.trees import parse_html
from auctor.results.marks import is_report

_TAGS = {
    Role.SKIP: "head title script style noscript template nav footer aside button select textarea iframe svg rt rp del",
    Role.PARAGRAPH: "p div h1 h2 h3 h4 h5 h6 blockquote pre hr section article main header center address figure "
    "figcaption ul ol dl table caption form fieldset details summary",
    Role.LINE: "li dt dd tr",
    Role.SPACED: "td th",
    Role.BREAK: "br",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_APPARATUS = re.compile(
    r"\b(navigation|toc|cover|titlepage|copyright-page|noteref|(foot|end)notes?|pagebreak|pagenum)\b"
)
# The names that LibreOffice and Word give to notes and their marks.
_OFFICE_NOTE = re.compile(r"sd(foot|end)note\d+(anc)?|_(ftn|edn)ref\d+|(ftn|edn)\d+")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def read(data: bytes, encoding: str | None) -> Content:
    if is_report(data):
        raise FormatError("it is a report that auctor wrote, not a text")
    return Content(html_text(parse_html(decode(data, encoding))))


def html_text(root: Element) -> str:
    main = root.findall(".//{*}main")
    return text_of(main[0] if len(main) == 1 else root, _role, _own_text)


def _role(element: Element) -> Role:
    if element.attrib:
        purpose = f"{element.get('role')} {element.get('epub:type')}"
        is_hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
        if is_hidden or _APPARATUS.search(purpose) or element.get("class") == "pagenum":
            return Role.SKIP
        if _OFFICE_NOTE.fullmatch(element.get("id") or element.get("name", "")):
            return Role.SKIP
        if element.tag == "div" and element.get("title") in ("header", "footer"):
            return Role.SKIP
    return _ROLES.get(local_name(element), Role.INLINE)


def _own_text(element: Element, text: str) -> str:
    if "\n" in text and (local_name(element) == "pre" or next(element.iterancestors("{*}pre"), None) is not None):
        return keep_line_ends(text)
    return text
