"""Tells the main language of some texts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from auctor.languages.loading import built_in_codes, load_pack
from auctor.languages.pack import UNDETERMINED, LanguagePack

_SAMPLED_TEXTS = 200
_SAMPLED_CHARACTERS = 40_000
_FEWEST_DECISIVE_WORDS = 300
_VOTING_CHARACTERS = 2_000
_COMMONEST_WORDS = 20
_DECISIVE_FUNCTION_WORD_SHARE = 0.85
_DECISIVE_ALPHABET_SHARE = 0.93


def sample_texts(texts: Sequence[str]) -> list[str]:
    """About 40,000 characters, from the middles of evenly spaced texts: title pages and licences lie at the ends."""
    chosen = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    reach = _SAMPLED_CHARACTERS // (2 * len(chosen) or 1)
    return [text[max(0, len(text) // 2 - reach) : len(text) // 2 + reach] for text in chosen]


def detect_language(texts: Sequence[str]) -> str:
    """The code of the language that most of `texts` are in, or "und" if they have no letters.

    A language with a pack is taken when the commonest words are its function words and the letters are its alphabet.
    Only otherwise is py3langid asked, whose model is slow to load.
    """
    sample = _plain(" ".join(sample_texts(texts)))
    if not any(map(str.isalpha, sample)):
        return UNDETERMINED
    counts = Counter(_letter_runs(sample))
    if counts.total() >= _FEWEST_DECISIVE_WORDS:
        for code in built_in_codes():
            if _is_decisive(load_pack(code), counts):
                return code
    import py3langid

    # Pieces vote: asked about a mixture of two languages, the model may name a third.
    votes: Counter[str] = Counter()
    for start in range(0, len(sample), _VOTING_CHARACTERS):
        piece = sample[start : start + _VOTING_CHARACTERS]
        votes[py3langid.classify(piece)[0]] += sum(map(str.isalpha, piece))
    return votes.most_common(1)[0][0]


def _plain(text: str) -> str:
    """Lower case, with one kind of space, of apostrophe and of mark below a letter."""
    text = unicodedata.normalize("NFKD", text.lower()).replace("\N{COMBINING COMMA BELOW}", "\N{COMBINING CEDILLA}")
    text = re.sub("[’ʼ]", "'", re.sub("[\xad\u200b\u2060\ufeff]", "", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _letter_runs(text: str) -> list[str]:
    """Without accents, which many writers leave out."""
    return re.findall(r"[^\W\d_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def _is_decisive(pack: LanguagePack, counts: Counter[str]) -> bool:
    function_words = set(_letter_runs(" ".join(pack.function_words)))
    commonest = dict(counts.most_common(_COMMONEST_WORDS))
    listed = sum(count for word, count in commonest.items() if word in function_words)
    if len(commonest) < _COMMONEST_WORDS or listed < _DECISIVE_FUNCTION_WORD_SHARE * sum(commonest.values()):
        return False
    alphabet = set("".join(_letter_runs(pack.alphabet)))
    spelt = sum(count for word, count in counts.items() if alphabet.issuperset(word))
    return spelt >= _DECISIVE_ALPHABET_SHARE * counts.total()
