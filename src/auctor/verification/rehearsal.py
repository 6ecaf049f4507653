"""Tries a method on cases like the user's, made from the known texts, in which the answer is known.

In each round one writer is the suspect, with no more known text than the real author has. Some of the suspect's other
works are tested, with texts by strangers (writers left out altogether) and a new work by a writer who stays in.
"""

from collections.abc import Iterator

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.lesson import Lesson
from auctor.stats.likelihood import Trials
from auctor.stats.splits import works_per_author
from auctor.verification.case import AUTHOR
from auctor.verification.study import Round, Study

LEAST_REFERENCE_WRITERS = 2
"""One to be the stranger, and one to compare with meanwhile."""

_ROUNDS_PER_PAIR = 4
_AUTHOR_SHARE = 1 / 6
_WRITERS_PER_STRANGER = 10
_MOST_STRANGERS = 10
_WANTED_PAIRS = 120
_WRITERS_TO_SPARE_A_WORK = 6
_TESTED_PASSAGES = 16
_POOL_SIZES = (2, 4, 8, 16)
# The lead grows as about this power of the amount of known text, of which a suspect may have less than the author.
_LEARNING_CURVE = 0.2
_MOST_SHORTFALL = 2
# A new work shows about this fraction of the lead that a further part of a known work shows.
_NEW_WORK_LEAD = 0.5


def run_trials(study: Study, most_rounds: int, seed: int) -> Trials | None:
    """None if no writer has enough text to spare any."""
    lesson = study.lesson
    rounds = list(_plan(lesson, most_rounds, np.random.default_rng(seed)))
    found = progress.track(parallel.stream(study.rehearse, rounds), "Testing on held-out works", len(rounds))
    scores = np.concatenate(list(found)).astype(np.float64)
    first, sizes = np.array([parts[0] for one in rounds for parts in one.tested]), [len(one.tested) for one in rounds]
    suspects, writers = np.repeat([one.suspect for one in rounds], sizes), lesson.writers[first]
    if not (is_same := suspects == writers).any():
        return None
    words = np.array([lesson.words[parts].sum() for one in rounds for parts in one.tested])
    own_words = lesson.words[lesson.passages][lesson.writers[lesson.passages] == AUTHOR].sum()
    shortfalls = np.repeat([own_words / lesson.words[one.known].sum() for one in rounds], sizes)
    factors = _NEW_WORK_LEAD if lesson.from_parts else np.minimum(shortfalls, _MOST_SHORTFALL) ** _LEARNING_CURVE
    lifts = (factors - 1) * _usual_leads(scores, is_same, words) * is_same
    return Trials(scores, lifts, suspects, writers, lesson.works[first], words)


def _plan(lesson: Lesson, most_rounds: int, random: np.random.Generator) -> Iterator[Round]:
    writers, works, words = (values[lesson.passages] for values in (lesson.writers, lesson.works, lesson.words))
    work_counts, writer_count = works_per_author(writers, works), int(writers.max()) + 1
    testable = np.flatnonzero(work_counts[: lesson.author_count] > 1)
    stand_ins = random.permutation(testable[testable != AUTHOR])
    count = min(most_rounds, _ROUNDS_PER_PAIR * (len(stand_ins) + 1) * (writer_count - 1))
    own_rounds = int(np.ceil(count * max(_AUTHOR_SHARE, 1 / (len(stand_ins) + 1))))
    suspects = [AUTHOR] * own_rounds + np.resize(stand_ins, count - own_rounds).tolist()
    wanted = max(writer_count // _WRITERS_PER_STRANGER, _WANTED_PAIRS // count)
    stranger_count = max(min(wanted, _MOST_STRANGERS, writer_count // 4), 1)
    queues = {one: random.permutation(np.delete(np.arange(writer_count), one)) for one in sorted(set(suspects))}

    def spared(writer: int) -> Array:
        """Marks enough works to test, but no more than a quarter of the writer's."""
        own = works[writers == writer]
        names, sizes = random.permutation(np.unique(own, return_counts=True), axis=1)
        enough = min(int(np.searchsorted(sizes.cumsum(), _TESTED_PASSAGES)) + 1, max(len(names) // 4, 1))
        return np.isin(works, names[: enough * (len(names) > 1)])

    for suspect in suspects:
        strangers, queues[suspect] = queues[suspect][:stranger_count], np.roll(queues[suspect], -stranger_count)
        is_suspect, is_spared = writers == suspect, spared(suspect)
        is_unseen = np.isin(writers, strangers) | is_spared
        groups = [is_suspect & is_spared, *(writers == stranger for stranger in strangers)]
        if writer_count >= _WRITERS_TO_SPARE_A_WORK:
            colleagues = np.setdiff1d(testable, [suspect, *strangers])
            for colleague in random.permutation(colleagues)[:stranger_count]:
                groups.append((writers == colleague) & spared(colleague))
                is_unseen |= groups[-1]
        if not (~is_suspect & ~is_unseen).any():  # the suspect's spared works were everyone's threads
            is_unseen = np.any(groups, axis=0)

        known = random.permutation(np.flatnonzero(is_suspect & ~is_spared))
        known = known[np.isin(works[known], random.permutation(np.unique(works[known]))[: work_counts[AUTHOR]])]
        known = known[words[known].cumsum() - words[known] / 2 < max(words[writers == AUTHOR].sum(), words[known[0]])]
        tested = [parts for group in groups for parts in _texts_to_test(lesson, group, random)]
        yield Round(suspect, np.sort(known), np.flatnonzero(~is_suspect & ~is_unseen), tested)


def _texts_to_test(lesson: Lesson, is_offered: Array, random: np.random.Generator) -> list[Array]:
    """Snippets, passages and pools of passages, all by one writer and from as few works as will do."""
    offered = random.permutation(np.flatnonzero(is_offered))
    if not len(offered):
        return []
    lots = random.random(lesson.works.max() + 1)
    passages = offered[np.argsort(lots[lesson.works[offered]], kind="stable")][:_TESTED_PASSAGES]
    is_alike = (lesson.writers == lesson.writers[passages[0]]) & np.isin(lesson.works, lesson.works[passages])
    snippets = random.permutation(np.flatnonzero(is_alike[lesson.snippets]))[:_TESTED_PASSAGES] + lesson.passage_count
    pools = [passages[:size] for size in _POOL_SIZES if size < 2 * len(passages)]
    return [*snippets[:, None], *passages[:, None], *pools]


def _usual_leads(scores: Array, is_same: Array, words: Array) -> Array:
    """By how much the suspects' own texts outscore other writers', at the length of each text."""
    doublings = np.log2(np.maximum(words, 1)).astype(np.int64)
    same, different = (
        np.bincount(doublings, scores * side) / np.maximum(np.bincount(doublings, side), 1)
        for side in (is_same, ~is_same)
    )
    return np.maximum(same - different, 0)[doublings]
