"""Says what a method learnt from, how it fared on held-out works, and what should lower one's trust."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.known import Known
from auctor.attribution.lesson import Lesson
from auctor.attribution.scorer import Scorer
from auctor.calibration.trials import HeldOutTexts
from auctor.results.attribution import Training
from auctor.stats.splits import works_per_author
from auctor.wording import first_few

_LITTLE_WORDS = 500


def summarise(known: Known, lesson: Lesson, held_out: HeldOutTexts, scales: Array, scorer: Scorer[Any]) -> Training:
    tested = np.flatnonzero(held_out.is_in_set_trial & held_out.is_passage)
    is_right = np.nanargmax(held_out.in_set_scores[tested] * scales, axis=1) == held_out.writers[tested]
    return Training(
        authors=len(known.classes),
        texts=int(known.is_candidate.sum()),
        works=len(np.unique(known.works[known.is_candidate])),
        words=int(known.index.lengths[known.is_candidate].sum()),
        reference_texts=int((~known.is_candidate).sum()),
        language=known.preparer.language,
        held_out_passages=len(tested),
        held_out_accuracy=float(is_right.mean()) if len(tested) else None,
        changes=known.changes,
        warnings=(*_warnings(known, lesson), *getattr(scorer, "warnings", ())),
        notes=tuple(getattr(scorer, "notes", ())),
    )


def _warnings(known: Known, lesson: Lesson) -> Iterator[str]:
    count, copies = len(known.classes), known.duplicates
    if lesson.from_parts:
        yield (
            "no author has two different works, so parts of the same work were held out; that flatters the method, "
            "which may have learnt subjects instead of styles; the probabilities allow for that"
        )
    elif (lone := works_per_author(known.writers, known.works)[:count] == 1).any():
        names = known.classes[lone].tolist()
        yield f"only one work, so less surely recognised, and calibrated from the others: {first_few(names)}"
    if (little := np.bincount(known.writers, known.index.lengths)[:count] < _LITTLE_WORDS).any():
        yield f"fewer than {_LITTLE_WORDS} known words, so easily missed: {first_few(known.classes[little].tolist())}"
    if crossed := np.count_nonzero(known.writers[copies.first] != known.writers[copies.second]):
        yield f"texts by different authors are copies or near copies ({crossed:,} pairs); `auctor check` names them"
    if known.dropped_reference:
        yield f"reference texts by a candidate were left out ({known.dropped_reference:,})"
