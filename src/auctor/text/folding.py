"""Makes a text the same however it was saved."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial

from auctor.languages import LanguagePack
from auctor.text.look_alikes import CYRILLIC, fold_look_alikes
from auctor.text.steps import LETTER, Step, replacing

_LINE_ENDS = {"\r\r\n": "\n", "\r\n": "\n", "\u2029": "\n\n"} | dict.fromkeys("\r\v\x1c\x1d\x1e\x1f\x85\u2028", "\n")
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
# All but tab, line ends and the page break, which cleaning a scanned book needs.
_CONTROLS = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
_COLOUR_CODE = r"\x1b\[[0-9;]{0,40}m"
_SPACES = "\xa0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f"
_LIGATURES = {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"}
_APOSTROPHES = "’ʼ‘′"
_CYRILLIC_VOWELS = "аеєиіїоуюяыэАЕЄИІЇОУЮЯЫЭ"


def folding_steps(pack: LanguagePack, *, ignore_shapes: bool) -> list[Step]:
    steps = [
        replacing("byte-order marks", {"\ufeff": ""}),
        Step("control characters", partial(re.sub, f"{_COLOUR_CODE}|[{_CONTROLS}]", ""), _CONTROLS),
        replacing("line ends", _LINE_ENDS),
        Step("soft hyphens", partial(re.sub, r"\xad(?:\n(?=\w))?", ""), "\xad"),
        replacing("zero-width characters", dict.fromkeys(_INVISIBLE, "")),
        Step("zero-width characters", _drop_idle_joiners, "\u200c\u200d"),
        replacing("no-break and thin spaces", dict.fromkeys(_SPACES, " ")),
        replacing("no-break hyphens", dict.fromkeys("\u2010\u2011", "-")),
        replacing("ligatures", _LIGATURES),
        Step("decomposed accents", _compose, r"^\x00-\u02ff"),
        Step("Latin letters in Cyrillic words", partial(fold_look_alikes, ignore_shapes=ignore_shapes), CYRILLIC),
        Step(
            "stress marks",
            partial(re.sub, f"[\u0300\u0301](?<=[{_CYRILLIC_VOWELS}].)[\u0300\u0301]*", ""),
            "\u0300\u0301",
        ),
        Step("apostrophes", _fold_apostrophes, _APOSTROPHES),
    ]
    if pack.stressed_letters:
        bare = {letter: unicodedata.normalize("NFD", letter)[0] for letter in pack.stressed_letters}
        steps.append(replacing("stress marks", _in_both_cases(bare)))
    if pack.letter_variants:
        steps.append(
            replacing(f"variant letters ({' '.join(pack.letter_variants)})", _in_both_cases(pack.letter_variants))
        )
    if pack.typed_apostrophes and pack.letters_after_apostrophe:
        marks, following = re.escape(pack.typed_apostrophes), re.escape(pack.letters_after_apostrophe)
        steps.append(Step("apostrophes", partial(re.sub, f"[{marks}](?<={LETTER}.)(?=(?i:[{following}]))", "'"), marks))
    return steps


def _in_both_cases(table: Mapping[str, str]) -> dict[str, str]:
    return {old.upper(): new.upper() for old, new in table.items()} | dict(table)


def _compose(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    # Sorting a pile of accents takes quadratic time, so one far taller than any language's is taken in parts.
    return "".join(unicodedata.normalize("NFC", part) for part in re.split(r"([^\w\s]{64})", text))


def _drop_idle_joiners(text: str) -> str:
    """Joiners are spelling in Persian, in Indian scripts and in emoji, but not after Latin, Greek or Cyrillic."""
    return re.sub(r"(?<![^\x00-\u052f])[\u200c\u200d]+", "", text)


def _fold_apostrophes(text: str) -> str:
    text = re.sub(f"[{_APOSTROPHES}](?<={LETTER}.)(?={LETTER})", "'", text).replace("ʼ", "'")
    # At the edge of a word (dogs’, ’tis) the mark is an apostrophe too, unless it may close a quotation.
    return text if "‘" in text or "‚" in text else text.replace("’", "'")
