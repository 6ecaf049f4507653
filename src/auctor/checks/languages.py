"""Texts in another language, and long quotations in one."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from auctor.checks.survey import Survey
from auctor.features.hashes import places_among
from auctor.languages.detection import sample_texts
from auctor.results.check import Finding
from auctor.text.foreign import foreign_language, is_detectable
from auctor.text.function_words import function_words
from auctor.text.passages import WordIndex

_PASSAGE_WORDS, _FEWEST_WORDS = 40, 10
# Only a passage with few function words is worth the detector's time. Much of a corpus may be foreign, so few is
# measured against the passages that have many.
_SUSPECT_SHARE, _MANY = 0.55, 0.9
_LONG_QUOTATION, _QUOTED_SHARE = 300, 0.1
_REMEDIES = {
    "another language": "remove these texts, or give --language if theirs is the corpus's; styles do not compare "
    "across languages",
    "foreign quotations": "give --drop-foreign, or delete the quotations",
}


def find(survey: Survey) -> Iterator[Finding]:
    whole, partly = _REMEDIES
    places = defaultdict(list)
    for place, languages in _foreign_words(survey).items():
        share, language = languages.total() / survey.lengths[place], languages.most_common(1)[0][0]
        if share >= 0.5:
            places[whole, language].append(place)
        elif share >= _QUOTED_SHARE or languages.total() >= _LONG_QUOTATION:
            places[partly, language].append(place)
    for (kind, language), found in sorted(places.items()):
        message = (
            f"{'mostly' if kind == whole else 'partly'} in what looks like {language}, not {survey.preparer.language}"
        )
        yield survey.finding(kind, message, _REMEDIES[kind], found)


def _foreign_words(survey: Survey) -> dict[int, Counter[str]]:
    """For each text that has any, the number of its words in passages of each other language."""
    index, pack = survey.index, survey.preparer.pack
    common = frozenset(function_words(pack, sample_texts(survey.texts[: survey.known_count])))
    passages = index.cut(_PASSAGE_WORDS)
    passages = passages.select(passages.lengths >= _FEWEST_WORDS)
    is_known = passages.owners < survey.known_count
    if not is_known.any() or not is_detectable(pack.code):
        return {}
    common_places = np.flatnonzero(places_among(np.unique(WordIndex.of(list(common)).hashes), index.hashes) >= 0)
    uses = np.searchsorted(common_places, passages.ends) - np.searchsorted(common_places, passages.starts)
    shares = uses / passages.lengths
    suspects = passages.select(shares <= _SUSPECT_SHARE * np.quantile(shares[is_known], _MANY))
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for place, length, passage in zip(suspects.owners.tolist(), suspects.lengths, index.read(suspects), strict=True):
        if language := foreign_language(passage, pack.code, common):
            found[place][language] += length
    return found
