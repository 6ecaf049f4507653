"""Word stems in any language: Snowball's where it has a stemmer, and otherwise the first few letters."""

from collections.abc import Iterable

from auctor.errors import needing_extra
from auctor.features.memo import remembered

PREFIX_LETTERS = 5
SNOWBALL = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "eo": "esperanto",
    "es": "spanish",
    "et": "estonian",
    "eu": "basque",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "hi": "hindi",
    "hu": "hungarian",
    "hy": "armenian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "nb": "norwegian",
    "ne": "nepali",
    "nl": "dutch",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sr": "serbian",
    "st": "sesotho",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
    "uk": "ukrainian",
    "yi": "yiddish",
}
_LONGEST_WORD = 100


def stems(words: Iterable[str], language: str) -> dict[str, str]:
    """The stem of each distinct word. The words are in lower case."""

    def stem_new(new: list[str]) -> list[str]:
        if language not in SNOWBALL:
            return [word[:PREFIX_LETTERS] for word in new]
        with needing_extra("neural", "stemming"):
            import snowballstemmer
        return snowballstemmer.stemmer(SNOWBALL[language]).stemWords([word[:_LONGEST_WORD] for word in new])

    distinct = list(dict.fromkeys(words))
    return dict(zip(distinct, remembered((stems, language), distinct, stem_new), strict=True))
