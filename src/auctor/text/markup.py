"""Removes the markup of forum posts. It runs on prose too, so it takes only what cannot be anything else."""

import html
import re
from html.entities import html5

from auctor.text.placeholders import ADDRESS, LINK
from auctor.text.steps import Step
from auctor.text.typography import QUOTATION_MARK_PATTERN

_BBCODE_NAMES = (
    "b|i|u|s|strike|sub|sup|color|size|font|center|left|right|indent|list|li|ul|ol|code|pre|spoiler|table|tr|td|th"
    "|url|img|email|youtube|video|media|user"
)
_INLINE_NAMES = "a|b|i|u|s|em|strong|strike|del|ins|sub|sup|span|font|small|big|mark|code|tt|cite|abbr|q"
_BLOCK_NAMES = "p|div|pre|center|ul|ol|li|table|tbody|thead|tr|td|th|h[1-6]|hr|html|body"
_BBCODE = rf"(?i)\[(/?)({_BBCODE_NAMES}|quote(?=[=\]]))(=[^\[\]\n]{{0,500}}+| \w++=[^\[\]\n]{{0,500}}+)?\]"
_HTML = rf"(?i)<(/?)({_INLINE_NAMES}|{_BLOCK_NAMES}|blockquote|br|img)(\s++[\w-]++=[^<>]{{0,2000}}+)?\s*+(/?)>"
_PHPBB_CLOSING = r"\[/(?:\w{1,8}+|\*)(?::[mou])?:([0-9a-z]{5,8}+)\]"
_DISCORD_MENTION = r"<[@#][!&]?(\d{15,20}+)>"
_DISCOURSE_UPLOAD = r"!?\[[^\[\]]{0,500}+\]\(upload://[\w.]{1,100}+\)"
_ENTITY = r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,31};)"
_MARKDOWN_LINK = rf"!?\[([^\[\]]{{0,500}}+)\]\({ADDRESS}(?: \"[^\"\n]{{0,200}}+\")?\)"
_OPENS = r"(?<![\w*~\\].)"  # tested after the mark, which the search can then skip to


def _as_typed(text: str) -> str:
    """Undo how forums store a post: phpBB's [b:1a2b3c4d] is [b], and Reddit's &gt;so is a quoted line."""
    if closing := re.search(_PHPBB_CLOSING, text):
        text = re.sub(rf"(?::[mou])?:{closing[1]}\]", "]", text).replace("[/*]", "")
    text = re.sub(r"&gt;(?<![^\n]&gt;)(?=[^\s&])", "> ", text)
    text = re.sub(_DISCORD_MENTION, r"@\1", text)
    return re.sub(_DISCOURSE_UPLOAD, LINK, text) if "upload://" in text else text


def _strip_bbcode(text: str) -> str:
    """An opening tag with no value must be closed somewhere: "walk[s]" and "[I]t" are an editor's brackets."""
    closed = {name.lower() for slash, name, _ in re.findall(_BBCODE, text) if slash}

    def replace(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name == "url" and tag[3]:
            return f"{LINK} "
        if name not in closed and name != "quote" and not tag[3]:
            return tag[0]
        return " " if name in ("li", "td", "th", "img", "quote") else ""

    stripped = re.sub(_BBCODE, replace, text)
    return stripped.replace("[*]", " ") if "list" in closed else stripped


def _strip_html(text: str) -> str:
    closed = {name.lower() for slash, name, *_ in re.findall(_HTML, text) if slash}

    def replace(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name == "br":
            return "\n"
        if name not in closed and name not in ("p", "hr", "li") and not (tag[3] or tag[4]):
            return tag[0]
        if name == "a" and "href" in (tag[3] or "").lower():
            return f"{LINK} "
        return "\n\n" if re.fullmatch(_BLOCK_NAMES, name) else " " if name in ("img", "blockquote") else ""

    return re.sub(_HTML, replace, text)


def _decode_entity(entity: re.Match[str]) -> str:
    """Only whole entities: `html.unescape` alone would also change "this&notes"."""
    name = entity[1]
    if name.startswith("#") or name in html5:
        return html.unescape(f"&{name}")
    return f"&{name}"


FORUM_CODES = Step("forum codes", _as_typed, r"\[<&")


def build_markup_steps(*, ignore_shapes: bool) -> list[Step]:
    """With `ignore_shapes`, emphasised text may start with a quotation mark of any shape."""
    opening_mark = f"{QUOTATION_MARK_PATTERN} ?" if ignore_shapes else '["“„«»]'
    emphasis = (
        rf"(\*{_OPENS}\*{{0,2}}+|_{_OPENS}_{{0,2}}+|~{_OPENS}~)(?=(?:{opening_mark})?[^\W_])"
        r"((?:[^*_~\n]|\n(?![ \t]*+\n)){1,500}+)(?<=\S)\1(?![\w*~])"
    )
    return [
        Step("HTML entities", lambda text: re.sub(_ENTITY, _decode_entity, text), "&"),
        Step("BBCode", _strip_bbcode, r"\["),
        Step("HTML tags", _strip_html, "<"),
        Step("Markdown", lambda text: re.sub(_MARKDOWN_LINK, rf"{LINK} \1", text), r"\["),
        Step("Markdown", lambda text: re.sub(emphasis, r"\2", text), "*_~"),
    ]
