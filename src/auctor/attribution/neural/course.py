"""Takes an encoder and its head through a lesson."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.attribution.held_out import HeldOut, by_folds
from auctor.attribution.lesson import Lesson
from auctor.attribution.neural.checkpoints import kept_until_done
from auctor.attribution.neural.encoder_scorer import EncoderScorer
from auctor.attribution.neural.head import Head
from auctor.attribution.neural.one_split import by_one_split, set_aside
from auctor.attribution.neural.schedule import History, Schedule
from auctor.attribution.neural.tuning import fine_tune
from auctor.attribution.tabular_scorer import Extractor
from auctor.features.encoders.encoder import Encoder
from auctor.features.memo import remembered


@dataclass(frozen=True)
class Course:
    """Reference texts are a class of their own, after the candidates."""

    lesson: Lesson
    encoder: Encoder
    encoder_name: str
    extractor: Extractor | None
    table: Array
    """For each of the lesson's texts, its vector once `read`, and its indices."""
    width: int
    schedule: Schedule
    dropout: float
    penalty: float
    k: int = 0
    """How many of the indices are used."""

    @cached_property
    def labels(self) -> Array:
        return np.minimum(self.lesson.writers, self.lesson.author_count)

    def read(self, rows: Array, *, is_tuned: bool = False) -> Self:
        """Before tuning, a text's vector serves every fold of an evaluation."""
        texts, table = [self.lesson.texts[row] for row in rows], self.table.copy()
        kind, vectors = (Encoder, self.encoder_name, self.encoder.window), self.encoder.vectors
        table[rows, : self.width] = vectors(texts) if is_tuned else remembered(kind, texts, vectors)
        return replace(self, table=table)

    def head(self, is_learnt: Array) -> Head:
        rows = np.flatnonzero(is_learnt)
        settings = {"width": self.width, "classes": self.labels.max() + 1, "k": self.k, "penalty": self.penalty}
        return Head.learn(self.table[rows], self.labels[rows], self.lesson.words[rows], **settings)

    def learn_and_score(self, is_learnt: Array, tested: Array) -> Array:
        progress.report("Testing on held-out works")
        return self.head(is_learnt).scores(self.table[tested])[:, : self.lesson.author_count]

    def tune(self, is_learnt: Array, is_held_out: Array) -> History:
        """Changes the encoder. The passages to learn must have been read."""
        rows = np.flatnonzero(is_learnt | is_held_out)
        windows = self.encoder.windows([self.lesson.texts[row] for row in rows])
        taught = self.table[rows], self.labels[rows], is_held_out[rows]
        return fine_tune(self.encoder, self.head(is_learnt), windows, *taught, self.schedule, self.dropout)

    def with_frozen_encoder(self) -> tuple[EncoderScorer, HeldOut]:
        course = self.read(np.arange(len(self.table)))
        return course._scorer(), by_folds(self.lesson, course.learn_and_score, self.schedule.seed)

    @kept_until_done()
    def with_fine_tuning(self) -> tuple[EncoderScorer, HeldOut]:
        is_aside = set_aside(self.lesson, self.schedule.seed)
        is_learnt = ~is_aside[self.lesson.passages]
        history = self.read(np.flatnonzero(is_learnt)).tune(is_learnt, ~is_learnt)
        course = self.read(np.union1d(np.arange(len(is_learnt)), np.flatnonzero(is_aside)), is_tuned=True)
        scorer = replace(course._scorer(), warnings=history.warnings, notes=history.notes)
        return scorer, by_one_split(self.lesson, is_aside, course.learn_and_score)

    def _scorer(self) -> EncoderScorer:
        """Its head has learnt all the passages, those set aside too."""
        head = self.head(np.ones(self.lesson.passage_count, np.bool_))
        candidates = np.ascontiguousarray(head.weights[:, : self.lesson.author_count])
        return EncoderScorer(self.encoder, self.extractor, replace(head, weights=candidates))
