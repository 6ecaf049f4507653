"""Questioned texts of another genre or period than the known ones."""

from collections.abc import Iterator

import numpy as np

from auctor.checks.domain_shift import MetadataRange, WordingRange
from auctor.checks.survey import Survey
from auctor.results.check import Finding

_KIND = "another genre or period"
_REMEDY = "add known texts of the same kind and time; without them, expect inconclusive answers"
_WORDING_MESSAGE = "the use of common words is further from the known texts than the known authors are from each other"


def find(survey: Survey) -> Iterator[Finding]:
    if not survey.questioned:
        return
    known_count, index = survey.known_count, survey.index
    known, questioned = survey.documents[:known_count], survey.documents[known_count:]
    for message, indices in MetadataRange.from_documents(known).find_mismatches(questioned):
        yield survey.finding(_KIND, message, _REMEDY, [known_count + offset for offset in indices])

    authors, works = (
        np.unique(labels, return_inverse=True)[1] for labels in (survey.authors, [document.work for document in known])
    )
    wording = WordingRange.fit(index, authors, works)
    is_flagged = wording.flag(index, known_count) | wording.is_pool_out_of_range(
        index.hashes[index.bounds[known_count] :]
    )
    if is_flagged.any():
        yield survey.finding(_KIND, _WORDING_MESSAGE, _REMEDY, (known_count + np.flatnonzero(is_flagged)).tolist())
