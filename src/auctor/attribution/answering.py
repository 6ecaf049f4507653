"""A fitted method with its calibration: from prepared texts to decisions, probabilities and evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.familiarity import Familiarity, unrepeated_words
from auctor.attribution.scored import ScoredTexts
from auctor.attribution.scorer import Scorer
from auctor.calibration.base import Assessment, Calibrator
from auctor.calibration.decision import MIN_WORDS, Decisions, decide
from auctor.calibration.scores import compute_odds_factors
from auctor.results.attribution import Answer, Candidate, Evidence, records
from auctor.results.decision import ATTRIBUTED, DecisionPolicy
from auctor.text.passages import WordIndex

_SHORT = f"fewer than {MIN_WORDS} words to go on: too little to tell much"
_STRANGE = "it lacks the known texts' commonest words (another language, or not prose), so it is no evidence for anyone"


@dataclass(frozen=True)
class ScoredBatch:
    index: WordIndex
    scored: ScoredTexts
    effective_words: Array
    """The length of each text that counts as evidence."""
    is_strange: Array

    @classmethod
    def from_texts(cls, texts: Sequence[str], scorer: Scorer[Any], familiarity: Familiarity, size: float) -> Self:
        """Score prepared texts in passages of about `size` words."""
        index = WordIndex.of(texts)
        scored, is_strange = ScoredTexts(scorer, index, size), familiarity.is_strange(index)
        return cls(index, scored, unrepeated_words(index, scored.spans) * ~is_strange, is_strange)


@dataclass(frozen=True)
class CalibratedScorer:
    scorer: Scorer[Any]
    calibration: Calibrator
    familiarity: Familiarity
    passage_words: float

    def score_texts(self, texts: Sequence[str]) -> ScoredBatch:
        return ScoredBatch.from_texts(texts, self.scorer, self.familiarity, self.passage_words)

    def scale_scores(self, batch: ScoredBatch) -> Array:
        """Return scores that order the candidates as their probabilities do, and also where those are all equal."""
        return batch.scored.means * self.calibration.scales

    def decide_batch(self, batch: ScoredBatch, policy: DecisionPolicy) -> Decisions:
        return decide(self._assess(batch, policy), self.calibration.null_distribution, policy)

    def build_answers(
        self,
        ids: Sequence[str],
        texts: Sequence[str],
        names: Sequence[str],
        is_shifted: Array,
        *,
        policy: DecisionPolicy,
        top: int,
    ) -> list[Answer]:
        """`is_shifted` marks the texts whose metadata puts them in another genre or period."""
        batch = self.score_texts(texts)
        assessment = self._assess(batch, policy).mark_shifted(is_shifted)
        probabilities, unknown, decisions, reasons = decide(assessment, self.calibration.null_distribution, policy)
        order = np.argsort(-self.scale_scores(batch), axis=1, kind="stable")
        ranked = np.take_along_axis(probabilities, order, axis=1)
        factors = compute_odds_factors(batch.scored.means, self.calibration.scales, assessment.slopes, order[:, :2])
        evidence = batch.scored.reasons(order[:, :2], factors)
        notes = np.where(batch.is_strange, _STRANGE, np.where(batch.effective_words < MIN_WORDS, _SHORT, ""))
        listed = [np.array(names, object)[order[:, :top]].ravel().tolist(), ranked[:, :top].ravel().tolist()]
        rankings = records(Candidate, listed, [min(top, len(names))] * len(ids))
        columns = order[:, 0], order[:, 1], decisions, unknown, ranked[:, top:].sum(axis=1), batch.index.lengths, notes
        rows = zip(ids, rankings, evidence, reasons, *(column.tolist() for column in columns), strict=True)
        return [
            Answer(
                name,
                names[first] if decision == ATTRIBUTED else None,
                none,
                ranking,
                unlisted,
                words,
                Evidence(names[first], names[second], *features),
                note or None,
                decision,
                text_reasons,
            )
            for name, ranking, features, text_reasons, first, second, decision, none, unlisted, words, note in rows
        ]

    def _assess(self, batch: ScoredBatch, policy: DecisionPolicy) -> Assessment:
        assessment = self.calibration.assess(
            batch.index, batch.scored.means, batch.effective_words, closed=policy.closed
        )
        return assessment.mark_shifted(batch.is_strange)
