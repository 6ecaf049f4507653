"""Words that are repeated from text to text and were not written for any of them."""

import textwrap
from collections.abc import Iterator

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.checks.signatures import signatures
from auctor.checks.survey import Survey, places_by, some
from auctor.features.hashes import repeats
from auctor.results.check import Finding
from auctor.text.gutenberg import GUTENBERG
from auctor.text.passages import Spans

_KIND = "boilerplate"
_REMEDY = "delete it unless it is the author's own turn of phrase, or a method may recognise the source, not the style"
_PHRASE_WORDS = 20
_ONE_PHRASE_IN = 4
_FEWEST_WORKS, _SHARE_OF_AN_AUTHOR, _SHARE_OF_ALL = 3, 0.5, 0.2


def find(survey: Survey) -> Iterator[Finding]:
    if licensed := [place for place, one in enumerate(survey.documents) if GUTENBERG.apply(one.text) != one.text]:
        remedy = "every command removes these unless --no-strip-markup is given; look for title pages and notes inside"
        yield survey.finding(_KIND, GUTENBERG.name, remedy, licensed)
    named: set[int] = set()
    for author, is_ending, spans in signatures(survey.texts, survey.authors):
        place, span = min(spans.items(), key=lambda item: item[1][1] - item[1][0])
        message = (
            f"texts by {author} {'end' if is_ending else 'begin'} with {_quoted(survey.texts[place][slice(*span)])}"
        )
        yield survey.finding(_KIND, message, _REMEDY, spans)
        named.update(spans)
    for passage, places in _repeated_passages(survey):
        if 2 * len(named.intersection(places)) < len(places):
            authors = some(sorted({survey.authors[place] for place in places}))
            yield survey.finding(_KIND, f"texts by {authors} repeat {_quoted(passage)}", _REMEDY, places)
            named.update(places)


def _quoted(passage: str) -> str:
    return f"“{textwrap.shorten(passage[:400], 100, placeholder=' …')}”"


def _repeated_passages(survey: Survey) -> Iterator[tuple[str, list[int]]]:
    """Long phrases that are in many of one author's works, or of all works; the most widespread first."""
    phrases, starts, owners = _sampled_phrases(survey)
    _, firsts, counts = np.unique(phrases, return_index=True, return_counts=True)
    works_of = {author: survey.work_count(places) for author, places in survey.by_author.items()}
    all_works = survey.work_count(range(survey.known_count))
    seen = set()
    for phrase in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _FEWEST_WORKS)]:
        first = firsts[phrase : phrase + 1]
        holders = tuple(dict.fromkeys(owners[first[0] : first[0] + counts[phrase]].tolist()))
        if holders in seen:
            continue
        seen.add(holders)
        distinct = list({survey.index.fingerprints[place]: place for place in holders}.values())
        spread = [(survey.work_count(distinct), _SHARE_OF_ALL * all_works)] + [
            (survey.work_count(distinct[at] for at in own), _SHARE_OF_AN_AUTHOR * works_of[author])
            for author, own in places_by(survey.authors[place] for place in distinct).items()
        ]
        if any(works >= max(_FEWEST_WORKS, least) for works, least in spread):
            yield survey.index.read(Spans(owners[first], starts[first], starts[first] + _PHRASE_WORDS))[0], [*holders]


def _sampled_phrases(survey: Survey) -> tuple[Array, Array, Array]:
    """Sorted hashes, first words and texts of the repeated known phrases. Its first two words put one in the sample."""
    hashes = survey.index.hashes[: survey.index.bounds[survey.known_count]]
    starts = np.flatnonzero(hashes[:-1] + hashes[1:] < np.iinfo(np.uint64).max // _ONE_PHRASE_IN)
    starts, owners = survey.index.whole_phrases(starts, _PHRASE_WORDS)
    sums = np.concatenate((np.zeros(1, np.uint64), hashes.cumsum()))
    phrases = sums[starts + _PHRASE_WORDS] - sums[starts] + hashes[starts]
    order = repeats(phrases)
    return phrases[order], starts[order], owners[order]
