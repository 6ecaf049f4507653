"""Turns Latin letters that stand for Cyrillic ones, as scanners and makeshift keyboards leave them, into Cyrillic."""

import re

CYRILLIC = "\u0400-\u052f"

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
# An accented Latin vowel in a Cyrillic word is a stressed vowel.
_TWINS = dict(zip("aceiïjopxyABCEHIÏJKMOPTXáéíóýÁÉÍÓ", "асеіїјорхуАВСЕНІЇЈКМОРТХаеіоуАЕІО", strict=True))
_TABLE = str.maketrans(_TWINS)
_TWIN = "".join(_TWINS)
_INSIDE = "\u0300\u0301'’ʼ"
_WORD_PART = f"[{CYRILLIC}{_LATIN}{_INSIDE}]"
_MIXED_WORD = (
    f"(?<!{_WORD_PART})(?=[{CYRILLIC}{_INSIDE}]*+[{_TWIN}])(?=[{_TWIN}{_INSIDE}]*+[{CYRILLIC}])"
    f"[{CYRILLIC}{_TWIN}{_INSIDE}]++(?![{_LATIN}])"
)
# These two start with the rare letter, which makes the search several times as fast.
_TWIN_BESIDE_CYRILLIC = f"[{_TWIN}](?:(?<=[{CYRILLIC}{_INSIDE}].)|(?=[{CYRILLIC}{_INSIDE}]))"
_SHORT_WORD_END = r"(?:(?<=[ïÏ])ï)?(?![\w\u0300\u0301])"
_SHORT_WORD = rf"[aioyAIOïÏ](?<![\w{_INSIDE}].){_SHORT_WORD_END}"
_SHORT_WORD_AFTER_ANY_MARK = rf"[aioyAIOïÏ](?<![\w\u0300\u0301].)(?<!\w[{_INSIDE}].){_SHORT_WORD_END}"
_NEIGHBOURHOOD = 40


def fold_look_alikes(text: str, *, ignore_shapes: bool = False) -> str:
    """With `ignore_shapes`, a one-letter word is folded after a single quotation mark as after a double one."""
    substituted: set[str] = set()

    def fold_mixed(word: re.Match[str]) -> str:
        # A stray Cyrillic letter in a Latin word among Latin words is left alone.
        if 2 * len(re.findall(f"[{_TWIN}]", word[0])) >= len(word[0]) and _neighbours(word) == {"Latin"}:
            return word[0]
        substituted.update(word[0])
        return word[0].translate(_TABLE)

    def fold_short(word: re.Match[str]) -> str:
        is_cyrillic = (word[0] in substituted and word[0].islower()) or _neighbours(word) == {"Cyrillic"}
        return word[0].translate(_TABLE) if is_cyrillic else word[0]

    if re.search(_TWIN_BESIDE_CYRILLIC, text):
        text = re.sub(_MIXED_WORD, fold_mixed, text)
    return re.sub(_SHORT_WORD_AFTER_ANY_MARK if ignore_shapes else _SHORT_WORD, fold_short, text)


def _neighbours(word: re.Match[str]) -> set[str]:
    """The scripts of the nearest letter on each side that belongs to one script only."""
    before = word.string[max(0, word.start() - _NEIGHBOURHOOD) : word.start()][::-1]
    after = word.string[word.end() : word.end() + _NEIGHBOURHOOD]
    nearest = (re.search(f"([{CYRILLIC}])|[{_LATIN}](?<![{_TWIN}])", side) for side in (before, after))
    return {"Cyrillic" if letter[1] else "Latin" for letter in nearest if letter}
