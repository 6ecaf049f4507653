"""Replaces links, e-mail addresses, money, times and numbers by a keyword that is one word."""

import re
from collections.abc import Sequence
from functools import partial

from auctor.languages import LanguagePack
from auctor.text.steps import Step
from auctor.text.typography import STEP_NAME

LINK = "URL"
KEYWORDS = {"emails": "EmailKey", "money": "CurrencyKey", "times": "TimeKey", "numbers": "NumberKey"}

# Not \w: in scripts written without spaces, a number or a link touches the words beside it.
_SPACED = r"0-9A-Za-zÀ-ÖØ-öø-\u052f"
_START, _END = f"(?<![{_SPACED}])", f"(?![{_SPACED}])"
_ADDRESS_PART = r"[^\s<>\"\[\]()«»\u0e00-\U0010ffff]"
_ADDRESS_START = r"(?:(?:[Hh]ttps?|HTTPS?|ftp)://(?=\w)|www\.(?<!\wwww\.)(?=[\w-]{1,63}+\.\w))"
ADDRESS = rf"{_ADDRESS_START}(?:{_ADDRESS_PART}|\({_ADDRESS_PART}{{0,200}}+\))++"
_EMAIL = r"(?a)(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++"
_NUMBER = rf"{_START}(?<!\d[.,])(?:\d{{1,3}}(?:\s\d{{3}}(?!\d)){{1,4}}+|\d++)(?:[.,]\d++)*+"
_HALF_DAY = r"\s?(?i:[ap]m\b|[ap]\.m\.)"
_CLOCK = r"(?:[01]?\d|2[0-4])(?::[0-5]\d){1,2}"
_TIME = rf"{_START}(?<!\d[.,:])(?:{_CLOCK}(?:{_HALF_DAY})?|\d\d?(?:\.[0-5]\d)?{_HALF_DAY}){_END}"
_CURRENCY_SIGN = r"[$£¥\u20a0-\u20c0]"
_CURRENCY_CODES = ("USD", "EUR", "GBP", "CHF", "JPY", "CNY", "RON", "UAH", "SIT")


def _replace_link(address: re.Match[str]) -> str:
    """The punctuation after a link belongs to the sentence."""
    glue = " " if re.match(f"[{_SPACED}]", address.string[max(0, address.start() - 1) : address.start()]) else ""
    return glue + LINK + address[0][len(address[0].rstrip(".,;:!?'*_")) :]


def _replace_links(text: str) -> str:
    has_link = ("/" in text and "://" in text) or ("w" in text and "www." in text)
    return re.sub(ADDRESS, _replace_link, text) if has_link else text


LINKS = Step("links", _replace_links)
EMAIL_DELIMITERS = Step(STEP_NAME, lambda text: text.replace("--", "—").replace("...", "…"), "@")
"""Keeps an ASCII dash or ellipsis from being matched as part of an adjacent e-mail address."""


def placeholder_steps(kinds: Sequence[str], pack: LanguagePack) -> list[Step]:
    codes = "|".join(_CURRENCY_CODES)
    names = "|".join([codes, *(f"(?i:{re.escape(name)})" for name in pack.currencies)])
    unit_first = rf"{_START}(?:[A-Z]{{0,2}}{_CURRENCY_SIGN}\s?|(?:{codes})\s){_NUMBER}(?:[kmKM]|bn)?"
    money = rf"(?:{unit_first}|{_NUMBER}\s?(?:{_CURRENCY_SIGN}|{names})){_END}"
    patterns = {"emails": _EMAIL, "money": money, "times": _TIME, "numbers": _NUMBER + _END}
    return [Step(kind, partial(re.sub, patterns[kind], KEYWORDS[kind])) for kind in kinds]
