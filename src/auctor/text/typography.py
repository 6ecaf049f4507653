"""Normalises the shape and spacing of quotation marks, apostrophes, dashes and ellipses."""

import re

from auctor.text.steps import replacing

STEP_NAME = "quotation marks, dashes and ellipses"
APOSTROPHES = "'`´ʼ‘’‛′＇"
"""Inside a word they are apostrophes; anywhere else they are quotation marks."""
QUOTATION_MARKS = '"ˮ‚“”„‟″‹›«»「」『』〝〞〟＂'
DASHES = "‒–—―−⸺⸻"
ELLIPSES = "…⋯"
DIGRAPHS = {",,": "„", "<<": "«", ">>": "»", "``": "“", "''": "”"}
QUOTATION_MARK_PATTERN = f"(?:{'|'.join(DIGRAPHS)}|[{APOSTROPHES}{QUOTATION_MARKS}])"

TYPOGRAPHY_VERSION = 2
VERSION_1_STEP = replacing(
    STEP_NAME,
    dict.fromkeys("“”„‟«»ˮ″", '"') | dict.fromkeys("‘’‚‛‹›", "'") | dict.fromkeys("‒–—―−", "-") | {"…": "..."},
)
"""What `typography=True` means in a model or watch list of format 1. Do not change it."""

_SPACES = " \t\xa0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_COMBINING_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
_UNSPACED_SCRIPTS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff"
_LETTER = rf"(?:[^\W\d_]|[{_COMBINING_MARKS}])"
_WORD_CHARACTER = rf"(?:[^\W_{_UNSPACED_SCRIPTS}]|[{_COMBINING_MARKS}])"

# Each pattern starts with a literal, which `re` finds several times faster than a character class.
_OUTER_APOSTROPHE = re.compile(rf"'(?!(?<={_WORD_CHARACTER}'){_WORD_CHARACTER})")
_QUOTATION_RUN = re.compile(f'"(?:[{_SPACES}]*+")*+')
_DASH_RUN = re.compile(f"-(?!(?<={_LETTER}-){_LETTER})(?:[{_SPACES}]*+-)*+")
_ELLIPSIS_RUN = re.compile(rf"\.(?:[{_SPACES}]*+\.)++")

_QUOTATION_TO_ASCII = dict.fromkeys(APOSTROPHES[1:], "'") | dict.fromkeys(QUOTATION_MARKS[1:], '"')
_PAUSE_TO_ASCII = dict.fromkeys(DASHES, "--") | dict.fromkeys(ELLIPSES, "...") | dict.fromkeys("\u2010\u2011", "-")


def normalize_typography(text: str) -> str:
    """Return `text` with each run of quotation marks as `"`, of dashes as `—` and of ellipses as `…`.

    Each symbol has one space on either side, except at the start or end of a line. An apostrophe inside a word becomes
    `'`, and a hyphen between letters stays. Idempotent, and linear in the length of `text`.
    """
    for digraph in (",,", "<<", ">>"):
        if digraph[0] in text:
            text = text.replace(digraph, '"')
    text = _convert_to_ascii(text.replace("`", "'"), _QUOTATION_TO_ASCII)
    if "'" in text:
        text = _OUTER_APOSTROPHE.sub('"', text)
    if '"' in text:
        text = _replace_runs(text, _QUOTATION_RUN, '"')
    return normalize_dashes_and_ellipses(text)


def normalize_dashes_and_ellipses(text: str) -> str:
    """The part of `normalize_typography` that leaves quotation marks and apostrophes unchanged."""
    text = _convert_to_ascii(text, _PAUSE_TO_ASCII)
    if "-" in text:
        text = _replace_runs(text, _DASH_RUN, "—")
    return _replace_runs(text, _ELLIPSIS_RUN, "…")


def _convert_to_ascii(text: str, table: dict[str, str]) -> str:
    """Equivalent to `str.translate`, which is far slower on non-ASCII text."""
    if not text.isascii():
        for mark, replacement in table.items():
            if mark in text:
                text = text.replace(mark, replacement)
    return text


def _replace_runs(text: str, pattern: re.Pattern[str], symbol: str) -> str:
    """Replace each match of `pattern`, with the spaces around it, by `symbol` between single spaces."""
    pieces = pattern.split(text)
    if len(pieces) == 1:
        return text
    text = f" {symbol} ".join([piece.strip(_SPACES) for piece in pieces])
    for line_end in "\n\r\f":
        if line_end in text:
            text = text.replace(f"{line_end} {symbol}", line_end + symbol)
            text = text.replace(f"{symbol} {line_end}", symbol + line_end)
    return text.strip(" ")
