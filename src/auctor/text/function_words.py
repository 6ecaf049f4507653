"""The function words of any language."""

from collections import Counter
from collections.abc import Iterable

from auctor.languages import LanguagePack
from auctor.text.words import words

_STRETCH = 100


def function_words(pack: LanguagePack, texts: Iterable[str], count: int = 150) -> tuple[str, ...]:
    """The pack's list or, if it has none, the `count` words that occur in the most 100-word stretches of `texts`.

    Counting stretches and not occurrences puts a word that is everywhere above one that a single subject repeats.
    """
    if pack.function_words:
        return pack.function_words
    stretches: Counter[str] = Counter()
    for text in texts:
        found = [word for word in words(text.lower()) if not word[0].isdigit()]
        for start in range(0, len(found), _STRETCH):
            stretches.update(set(found[start : start + _STRETCH]))
    return tuple(sorted(stretches, key=lambda word: (-stretches[word], word))[:count])
