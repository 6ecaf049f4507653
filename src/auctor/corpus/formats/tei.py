"""TEI: the author's words, without the header, front and back matter, or the editor's notes."""

import re

from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.markup import Element, Role, local_name, text_of

_TAGS = {
    Role.SKIP: "teiHeader facsimile standOff sourceDoc front back titlePage docAuthor byline note noteGrp fw figure "
    "gap del desc rdg rdgGrp witDetail index",
    Role.PARAGRAPH: "p ab div div1 div2 div3 div4 head lg sp u list table body epigraph argument opener closer trailer",
    Role.LINE: "l item row speaker dateline salute signed",
    Role.SPACED: "cell space stage label",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_SECOND_CHOICES = {"sic", "reg", "expan"}
_LIFE_DATES = re.compile(r"\s*\([^()]*\d{3}[^()]*\)\s*$")


def is_tei(root: Element) -> bool:
    return local_name(root).lower() in ("tei", "tei.2", "teicorpus")


def read_tei(root: Element) -> Content:
    texts = list(root.iter("{*}TEI", "{*}TEI.2")) or [root]
    authors = {_author(text) for text in texts}
    if len(authors) > 1:
        raise FormatError("it holds texts by several authors; save each TEI element as a file of its own")
    titles = root.findall("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}title")
    return Content(text_of(root, _role, _own_text), authors.pop(), _name(titles[0]) if titles else None)


def _author(text: Element) -> str | None:
    names = (_name(author) for author in text.iterfind("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author"))
    return " & ".join(_LIFE_DATES.sub("", name) for name in names if name) or None


def _name(element: Element) -> str:
    def role(part: Element) -> Role:
        return Role.SKIP if local_name(part) in ("idno", "note", "birth", "death", "affiliation") else Role.SPACED

    return text_of(element, role).replace(" ,", ",")


def _role(element: Element) -> Role:
    name = local_name(element)
    if name in ("lb", "pb", "cb"):
        return Role.GLUED_LEFT if element.get("break") == "no" else Role.BREAK if name == "lb" else Role.INLINE
    if name in _SECOND_CHOICES and local_name(element.getparent()) == "choice":
        return Role.SKIP
    if name.startswith("div") and element.get("type", "").lower() in ("titlepage", "notes", "contents"):
        return Role.SKIP
    if name in ("w", "pc") and (side := element.get("join")) in ("left", "right"):
        return Role.GLUED_LEFT if side == "left" else Role.GLUED_RIGHT
    if name in ("w", "s") and _touches_its_like(element):
        return Role.SPACED_LEFT
    if name == "seg" and local_name(element.getparent()) == "u":  # the paragraphs of a speech
        return Role.PARAGRAPH
    return _ROLES.get(name, Role.INLINE)


def _own_text(element: Element, text: str) -> str:
    """Between alternative readings lies only indentation, which would split a word."""
    return "" if local_name(element) in ("choice", "app", "subst") else text


def _touches_its_like(element: Element) -> bool:
    """Tagged words and sentences are often written with no space between them."""
    before = element.getprevious()
    return before is not None and before.tag == element.tag and not before.tail
