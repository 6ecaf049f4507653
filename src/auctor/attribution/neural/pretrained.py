"""What the methods with a pretrained encoder share."""

import os
from abc import abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from auctor.attribution.attributor import Attributor
from auctor.attribution.held_out import HeldOut
from auctor.attribution.lesson import Lesson
from auctor.attribution.neural.schedule import Schedule
from auctor.attribution.tabular_scorer import Extractor
from auctor.errors import AuctorError, needing_extra, require_number, require_whole
from auctor.features.encoders import LARGEST_WINDOW, SMALLEST_WINDOW
from auctor.languages import LanguagePack

if TYPE_CHECKING:
    from auctor.attribution.neural.course import Course
    from auctor.attribution.neural.encoder_scorer import EncoderScorer

MULTILINGUAL_ENCODER = "google-bert/bert-base-multilingual-cased"
_PURPOSE = "a pretrained encoder"


class PretrainedAttributor(Attributor):
    encoder: str | Path | None
    frozen: bool
    window: int
    dropout: float
    penalty: float

    folds_take_turns = True
    """Each fit holds an encoder and uses every thread, so several at once gain nothing."""

    @abstractmethod
    def _schedule(self) -> Schedule: ...

    def _extractor(self, pack: LanguagePack) -> Extractor | None:
        """Of columns to join to the vector."""
        return None

    def _settle(self, course: Course) -> tuple[Course, tuple[str, ...]]:
        """The course with its last settings, and any notes on them."""
        return course, ()

    def parameters(self) -> dict[str, Any]:
        paths = {name: os.fspath(value) for name, value in self.get_params().items() if isinstance(value, os.PathLike)}
        return super().parameters() | paths

    def _check_parameters(self) -> None:
        if not isinstance(self.encoder, str | os.PathLike | None) or self.encoder == "":
            raise AuctorError(f"encoder must be a model's name or folder, not {self.encoder!r}")
        if not isinstance(self.frozen, bool | np.bool_):
            raise AuctorError(f"frozen must be true or false, not {self.frozen!r}")
        require_whole("window", self.window, SMALLEST_WINDOW, LARGEST_WINDOW)
        require_number("dropout", self.dropout, 0, 0.9)
        require_number("penalty", self.penalty, 0.001, 1000)

    def _learn(self, lesson: Lesson) -> tuple[EncoderScorer, HeldOut]:
        self._check_parameters()
        schedule, extractor = self._schedule(), self._extractor(lesson.preparer.pack)
        with needing_extra("neural", _PURPOSE):
            from auctor.attribution.neural.course import Course
            from auctor.features.encoders.fetching import fetch_encoder

        name = self.encoder or lesson.preparer.pack.encoder or MULTILINGUAL_ENCODER
        encoder = fetch_encoder(name, int(self.window))
        table = np.zeros((len(lesson.texts), width := encoder.checked_width()))
        if extractor:
            table = np.hstack((table, extractor.fit_transform(lesson.texts)))
        course, notes = self._settle(
            Course(lesson, encoder, str(name), extractor, table, width, schedule, self.dropout, self.penalty)
        )
        scorer, held_out = course.with_frozen_encoder() if self.frozen else course.with_fine_tuning()
        used = f"the encoder is {name}, {'frozen' if self.frozen else 'fine-tuned'}"
        warnings = (*getattr(extractor, "notes_", ()), *scorer.warnings)
        return replace(scorer, warnings=warnings, notes=(used, *notes, *scorer.notes)), held_out

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> EncoderScorer:
        with needing_extra("neural", _PURPOSE):
            from auctor.attribution.neural.encoder_scorer import EncoderScorer

        return EncoderScorer.from_state(state, self._extractor(self.preparer_.pack), author_count)
