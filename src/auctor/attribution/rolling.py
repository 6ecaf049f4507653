"""Who leads along a long text, and where the hand changes, by any method.

Each passage is scored once. A window or a stretch is then judged as a questioned text of that length would be: by the
mean of its passages' scores.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.answering import CalibratedScorer
from auctor.attribution.attributor import Attributor
from auctor.calibration.base import Assessment
from auctor.calibration.decision import Decisions, decide
from auctor.results.decision import ATTRIBUTED, MIN_FALSE_ATTRIBUTION_RATE, NONE_OF_THESE, DecisionPolicy
from auctor.results.rolling import Rolling, Segment, Window
from auctor.stats.segmentation import clear_cuts, steadiest_cuts, turning_point
from auctor.text.passages import Spans, WordIndex
from auctor.text.words import batch_runs, text_batches

_MARGIN_WORDS = 300
"""A window is a passage and about this much on each side, in whole passages."""
# Neighbouring windows say much the same, so their evidence counts once in this many words.
_INDEPENDENT_WORDS = 900
# In natural logs of the odds.
_SWITCH_COST, _MIN_SWING, _MIN_SWING_TO_NONE = 1.5, 6.0, 4.0
# Added to each probability, to bound what one odd window or stretch can weigh in the search.
_WINDOW_FLOOR, _STRETCH_FLOOR = 3e-3, 1e-4
# During the search, evenly spaced passages stand in for a longer stretch.
_MAX_SEARCH_WORDS = 10_000
_STEPS_IN_A_PASSAGE = 6
_OPENING_WORDS = 10


def roll(
    attributor: Attributor,
    texts: Sequence[str],
    ids: Sequence[str],
    *,
    policy: DecisionPolicy,
    is_shifted: Array | None = None,
) -> tuple[Rolling, ...]:
    """`attributor` has been fitted. The keywords are those of `Attributor.answer`."""
    attributor._require_fitted()
    names = [str(name) for name in attributor.classes_]

    def roll_text(row: int) -> Rolling:
        index = WordIndex.of(attributor.preparer_.prepare([texts[row]]).texts)
        is_text_shifted = is_shifted is not None and bool(is_shifted[row])
        return _RollingText(attributor.scorer_, index, policy, is_text_shifted).describe(ids[row], names)

    return tuple(progress.track(parallel.stream(roll_text, range(len(texts))), "Rolling", len(texts)))


class _RollingText:
    """One text, as a run of scored passages."""

    def __init__(self, scorer: CalibratedScorer, index: WordIndex, policy: DecisionPolicy, is_shifted: bool) -> None:
        self._scorer, self._index, self._policy, self._is_shifted = scorer, index, policy, is_shifted
        passages = index.cut(scorer.passage_words)
        self._passages = index.read(passages)
        self._count, self._bounds = len(passages.starts), np.append(passages.starts, passages.ends[-1])
        self._margin = int(_MARGIN_WORDS / scorer.passage_words + 0.4)
        self._running_scores, self._running_words = (
            np.insert(part.cumsum(axis=0), 0, 0, axis=0) for part in self._score(passages.starts, passages.ends)
        )

    def describe(self, name: str, authors: Sequence[str]) -> Rolling:
        centres = np.arange(self._count)
        spans = np.stack((np.maximum(centres - self._margin, 0), np.minimum(centres + self._margin + 1, self._count)))
        (starts, ends), window_indices = np.unique(spans, axis=1, return_inverse=True)
        decided = self._decide(starts, ends, self._policy)
        is_short = self._count < 2 * (2 * self._margin + 1)
        cuts = [0, self._count] if is_short else self._find_cuts(_stack_outcomes(decided)[window_indices.ravel()])

        order = np.argsort(-decided.probabilities.sum(axis=0), kind="stable")
        windows = map(
            Window,
            self._bounds[starts].tolist(),
            self._bounds[ends].tolist(),
            map(tuple, decided.probabilities[:, order].tolist()),
            decided.unknown_probabilities.tolist(),
            decided.decisions.tolist(),
            strict=True,
        )
        needed = round(2 * (2 * self._margin + 1) * self._scorer.passage_words, -2)
        note = f"too short to look for a change of hand, which takes about {needed:,.0f} words" if is_short else None
        ranked = tuple(authors[index] for index in order)
        return Rolling(name, int(self._bounds[-1]), ranked, tuple(windows), self._build_segments(cuts, authors), note)

    def _find_cuts(self, window_probabilities: Array) -> list[int]:
        cache: dict[tuple[int, int], Array] = {}

        def compute_log_probabilities(starts: Array, ends: Array) -> Array:
            spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
            if missing := [span for span in spans if span not in cache]:
                missing_starts, missing_ends = np.array(missing).T
                decided = self._decide(missing_starts, missing_ends, self._policy, _MAX_SEARCH_WORDS)
                cache.update(zip(missing, np.log(_stack_outcomes(decided) + _STRETCH_FLOOR), strict=True))
            return np.array([cache[span] for span in spans])

        weight = self._scorer.passage_words / _INDEPENDENT_WORDS
        proposed = steadiest_cuts(np.log(window_probabilities + _WINDOW_FLOOR) * weight, _SWITCH_COST)
        min_swings = np.array([_MIN_SWING_TO_NONE, *[_MIN_SWING] * len(self._scorer.calibration.scales)])
        return clear_cuts(proposed, compute_log_probabilities, min_swings)

    def _build_segments(self, cuts: list[int], authors: Sequence[str]) -> tuple[Segment, ...]:
        starts, ends = np.array(cuts[:-1]), np.array(cuts[1:])
        # Bonferroni correction: the rate is for the whole text, however many stretches it has.
        rate = max(self._policy.false_attribution_rate / len(starts), MIN_FALSE_ATTRIBUTION_RATE)
        decided = self._decide(starts, ends, replace(self._policy, false_attribution_rate=rate))
        outcomes = _stack_outcomes(decided).argmax(axis=1).tolist()
        changes = [index for index in range(1, len(outcomes)) if outcomes[index] != outcomes[index - 1]]
        if len(changes) < len(outcomes) - 1:
            return self._build_segments([0, *(cuts[index] for index in changes), cuts[-1]], authors)
        words = [0, *(self._place_change(*cuts[index - 1 : index + 2]) for index in changes), int(self._bounds[-1])]
        top_indices = (self._means(starts, ends) * self._scorer.calibration.scales).argmax(axis=1)
        return tuple(
            Segment(
                start,
                end,
                authors[top] if decision == ATTRIBUTED else None,
                float(unknown if decision == NONE_OF_THESE else probabilities[top]),
                self._opening(start, end),
                decision,
                authors[top],
                reasons,
            )
            for (start, end), top, probabilities, unknown, decision, reasons in zip(
                pairwise(words), top_indices, *decided, strict=True
            )
        )

    def _place_change(self, first: int, cut: int, last: int) -> int:
        """Slide a passage over the cut, and find the word where it turns from resembling one side to the other."""
        start, word, end = self._bounds[[first, cut, last]].tolist()
        size = int(self._bounds[-1] / self._count)
        reach, step = (self._margin + 1) * size, max(1, size // _STEPS_IN_A_PASSAGE)
        centres = np.arange(max(word - reach, (start + word) // 2) + 1, min(word + reach, (word + end) // 2), step)
        if not len(centres):
            return int(word)
        scores, _ = self._score(
            np.maximum(centres - size // 2, 0), np.minimum(centres + size // 2 + 1, self._bounds[-1])
        )
        before, after = self._means(np.array([first, cut]), np.array([cut, last]))
        turn = turning_point((scores - (before + after) / 2) @ ((before - after) * self._scorer.calibration.scales**2))
        return int(np.clip(centres[0] + turn * step - step // 2, centres[0], centres[-1]))

    def _read(self, starts: Array, ends: Array) -> list[str]:
        return self._index.read(Spans(np.zeros_like(starts), starts, ends))

    def _opening(self, start: int, end: int) -> str:
        return " ".join(self._read(np.array([start]), np.array([min(start + _OPENING_WORDS, end)]))[0].split())[:200]

    def _score(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The scores of these runs of words, and how many of their words count as evidence."""

        def score(passages: Sequence[str]) -> tuple[Array, Array]:
            batch = self._scorer.score_texts(passages)
            return batch.scored.means, batch.effective_words

        scores, words = zip(*parallel.each(score, text_batches(self._read(starts, ends))), strict=True)
        return np.concatenate(scores), np.concatenate(words)

    def _means(self, starts: Array, ends: Array) -> Array:
        return (self._running_scores[ends] - self._running_scores[starts]) / (ends - starts)[:, None]

    def _decide(self, starts: Array, ends: Array, policy: DecisionPolicy, max_words: float = np.inf) -> Decisions:
        """Decide each run of passages as a questioned text."""
        calibration, scores = self._scorer.calibration, self._means(starts, ends)
        words = self._running_words[ends] - self._running_words[starts]
        total_words = self._bounds[ends] - self._bounds[starts]
        steps = 1 + (total_words // max_words).astype(np.int64)
        texts = ["".join(self._passages[start:end:step]) for start, end, step in zip(starts, ends, steps, strict=True)]

        def assess_batch(batch: slice) -> Assessment:
            index = WordIndex.of(texts[batch])
            assessment = calibration.assess(index, scores[batch], words[batch], closed=policy.closed)
            return assessment.mark_shifted(self._scorer.familiarity.is_strange(index) | self._is_shifted)

        parts = parallel.each(assess_batch, batch_runs(texts))
        return decide(Assessment(*map(np.concatenate, zip(*parts, strict=True))), calibration.null_distribution, policy)


def _stack_outcomes(decided: Decisions) -> Array:
    """Return the probability of "none of these", and then of each candidate."""
    return np.column_stack((decided.unknown_probabilities, decided.probabilities))
