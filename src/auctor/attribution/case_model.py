"""What calibration fits on one case's known texts, before the cross-corpus rejector is applied."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from auctor.attribution.familiarity import Familiarity
from auctor.attribution.held_out import HeldOut
from auctor.attribution.known import Known
from auctor.attribution.lesson import Lesson
from auctor.calibration.features import FeatureExtractor, OutsiderTrials
from auctor.calibration.open_set import CaseRejector, OpenSetCalibrator
from auctor.calibration.rejector import RejectorParameters
from auctor.calibration.trials import HeldOutTexts
from auctor.checks.domain_shift import WordingRange


@dataclass(frozen=True)
class CaseModel:
    held_out: HeldOutTexts
    familiarity: Familiarity
    wording: WordingRange
    extractor: FeatureExtractor
    outsider_trials: OutsiderTrials | None

    @classmethod
    def fit(cls, known: Known, lesson: Lesson, scores: HeldOut, seed: int) -> Self:
        held_out = HeldOutTexts(
            texts=lesson.texts,
            words=lesson.words,
            writers=lesson.writers,
            works=lesson.works,
            passage_count=lesson.passage_count,
            in_set_scores=scores.without_work,
            out_of_set_scores=scores.without_writer,
            passage_words=lesson.passage_words,
            is_split_within_works=lesson.from_parts,
        )
        familiarity, rng = Familiarity.learn(known.index, known.writers), np.random.default_rng(seed)
        wording = WordingRange.fit(known.index, known.writers[known.is_candidate], known.works[known.is_candidate])
        extractor = FeatureExtractor.fit(held_out, familiarity.is_common, lesson.work_scarcity, rng)
        return cls(held_out, familiarity, wording, extractor, extractor.transform_outsider_trials(held_out, rng))

    def build_calibrator(self, parameters: RejectorParameters) -> OpenSetCalibrator:
        return OpenSetCalibrator(self.extractor, CaseRejector.fit(parameters, self.outsider_trials), self.wording)
