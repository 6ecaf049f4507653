"""Texts that are copies, or largely copies, of one another."""

from collections.abc import Iterator

import numpy as np

from auctor.checks.survey import Survey, places_by, some
from auctor.features.duplicates import find_duplicates
from auctor.results.check import Finding

FEWEST_WORDS = 10
"""People write "Thank you very much" without copying it."""

# Gravest first.
_REMEDIES = {
    "questioned text among the known": "remove the known copy; with it, the answer recognises the text, not the style",
    "duplicates across authors": "settle who wrote the shared text, and remove the other copies",
    "duplicates": "keep one of each; the other commands keep copies on one side of a split, but count each of them",
}


def find(survey: Survey) -> Iterator[Finding]:
    duplicates = find_duplicates(survey.index)
    families = duplicates.families
    overlaps = np.ones(len(families))
    np.minimum.at(overlaps, families[duplicates.first], duplicates.overlap)
    leaked, crossed, repeated = _REMEDIES
    findings = []
    for family, places in places_by(families.tolist()).items():
        authors = sorted({survey.authors[place] for place in places if place < survey.known_count})
        if len(places) < 2 or not authors or survey.lengths[places].max() < FEWEST_WORDS:
            continue
        kind = leaked if places[-1] >= survey.known_count else crossed if len(authors) > 1 else repeated
        is_exact = len(set(survey.index.fingerprints[places])) == 1
        shared = "the same words" if is_exact else f"about {overlaps[family]:.0%} of one text is in another"
        findings.append(survey.finding(kind, f"{shared} ({some(authors)})", _REMEDIES[kind], places))
    yield from (finding for kind in _REMEDIES for finding in findings if finding.kind == kind)
