"""Removes quotations and sentences that are not in the language of the corpus."""

import math
from functools import partial

import py3langid

from auctor.errors import AuctorError
from auctor.languages import LanguagePack
from auctor.text.paragraphs import Span, paragraph_spans, remove_spans
from auctor.text.quotations import quotation_spans
from auctor.text.sentences import sentence_spans
from auctor.text.steps import Step
from auctor.text.words import words

_FEWEST_WORDS = 4
_SURE_MARGIN = 2.5
_MOST_FUNCTION_WORDS = 0.3


def is_detectable(language: str) -> bool:
    return language in dict(py3langid.rank(""))


def foreign_step(pack: LanguagePack) -> Step:
    if not is_detectable(pack.code):
        raise AuctorError(f"drop_foreign needs a language that can be detected, such as ro or de, not {pack.code!r}")
    return Step("foreign quotations", partial(_remove_foreign, pack, frozenset(pack.function_words)))


def _remove_foreign(pack: LanguagePack, function_words: frozenset[str], text: str) -> str:
    def without_foreign(text: str, spans: list[Span]) -> str:
        return remove_spans(
            text, (span for span in spans if foreign_language(text[slice(*span)], pack.code, function_words))
        )

    quotations = [
        (offset + start, offset + stop)
        for offset, end in paragraph_spans(text)
        for start, stop in quotation_spans(text[offset:end], pack)
    ]
    text = without_foreign(text, quotations)
    return without_foreign(text, sentence_spans(text, pack))


def foreign_language(passage: str, language: str, function_words: frozenset[str]) -> str | None:
    """The passage's language, if it is surely not `language`.

    Both witnesses must agree, since either alone would take dialect, old spelling and lists of names for foreign.
    """
    found = [word for word in words(passage) if not (word[0].isupper() or word[0].isdigit())]
    if len(found) < _FEWEST_WORDS or sum(word in function_words for word in found) > _MOST_FUNCTION_WORDS * len(found):
        return None
    plain = " ".join(found)
    ranking = py3langid.rank(plain)
    likeliest, score = ranking[0]
    # The model's log-odds grow with the root of the length.
    return likeliest if score - dict(ranking)[language] > _SURE_MARGIN * math.sqrt(len(plain)) else None
