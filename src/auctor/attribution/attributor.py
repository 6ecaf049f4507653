"""What every attribution method shares: preparation, passages, calibration and "none of these"."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.answering import CalibratedScorer, ScoredBatch
from auctor.attribution.case_model import CaseModel
from auctor.attribution.familiarity import Familiarity
from auctor.attribution.held_out import HeldOut
from auctor.attribution.known import Known, Labels, gather_known
from auctor.attribution.lesson import Lesson, plan_lesson
from auctor.attribution.scorer import Scorer
from auctor.attribution.summary import summarise
from auctor.calibration.base import Calibrator
from auctor.calibration.format_1 import Format1Calibrator
from auctor.calibration.open_set import OpenSetCalibrator
from auctor.calibration.rejector import load_parameters
from auctor.corpus import Corpus
from auctor.errors import AuctorError, require_whole
from auctor.estimator import Estimator, as_texts
from auctor.results.attribution import Answer, Training
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE, DecisionPolicy
from auctor.text.preparation import Preparation, Preparer
from auctor.text.words import batch_runs

if TYPE_CHECKING:
    from sklearn.utils import Tags
    from sklearn.utils.metadata_routing import MetadataRequest


class OpenSetPrediction(NamedTuple):
    """Arrays with one row per text."""

    probabilities: Array
    """Shape (text_count, class_count + 1); the last column is "none of these"."""
    top_indices: Array
    """Index in `classes_` of the top candidate."""
    decisions: Array
    """Each is "attributed", "inconclusive" or "none_of_these"."""


class Attributor(Estimator, ABC):
    """A scikit-learn classifier of texts. A method adds its parameters, `_learn` and `_restore_scorer`."""

    preparation: Preparation | None
    seed: int

    @abstractmethod
    def _learn(self, lesson: Lesson) -> tuple[Scorer[Any], HeldOut]:
        """Learn from all the passages, and score the lesson's texts without their work and without their writer."""

    @abstractmethod
    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> Scorer[Any]: ...

    def fit(
        self, texts: Iterable[str], authors: Labels, groups: Labels | None = None, reference: Corpus | None = None
    ) -> Self:
        """`groups` names each text's work; without it each text is its own. `reference` holds outsiders' texts."""
        known = gather_known(as_texts(texts), authors, groups, reference, self.checked_preparation())
        return self.fit_known(known, self._learn)

    def checked_preparation(self) -> Preparation:
        require_whole("seed", self.seed, 0)
        if not isinstance(self.preparation, Preparation | None):
            raise AuctorError(f"preparation must be a Preparation or None, not {self.preparation!r}")
        return self.preparation or Preparation()

    def fit_known(self, known: Known, learn: Callable[[Lesson], tuple[Scorer[Any], HeldOut]]) -> Self:
        lesson = plan_lesson(known, self.seed)
        # The work is shared out by `parallel`. BLAS's own threads would make the last digits depend on their number.
        with threadpool_limits(1, user_api="blas"):
            scorer, held_out = learn(lesson)
            progress.report("Calibrating")
            case = CaseModel.fit(known, lesson, held_out, self.seed)
            calibration = case.build_calibrator(load_parameters())
        self.classes_, self.preparer_ = known.classes, known.preparer
        self.scorer_ = CalibratedScorer(scorer, calibration, case.familiarity, lesson.passage_words)
        self.training_ = summarise(known, lesson, case.held_out, calibration.scales, scorer)
        return self

    def predict(self, texts: Iterable[str]) -> Array:
        """The likeliest candidate, taking it that the writer is one of them."""
        parts = self._map_batches(texts, lambda batch: self.scorer_.scale_scores(batch).argmax(axis=1))
        return self.classes_[np.concatenate([np.empty(0, np.int64), *parts])]

    def predict_proba(self, texts: Iterable[str]) -> Array:
        """The probability of each of `classes_`, taking it that the writer is one of them."""
        return self._predict_with_policy(texts, DecisionPolicy(closed=True)).probabilities[:, :-1]

    def predict_open_proba(self, texts: Iterable[str]) -> Array:
        """The probability of each of `classes_` and, in a last column, of "none of these"."""
        return self.predict_open(texts).probabilities

    def predict_open(
        self, texts: Iterable[str], false_attribution_rate: float = DEFAULT_FALSE_ATTRIBUTION_RATE
    ) -> OpenSetPrediction:
        """Decide each text, so that at most `false_attribution_rate` of outsiders' texts are attributed."""
        return self._predict_with_policy(texts, DecisionPolicy(false_attribution_rate=false_attribution_rate))

    def _predict_with_policy(self, texts: Iterable[str], policy: DecisionPolicy) -> OpenSetPrediction:
        def predict_batch(batch: ScoredBatch) -> OpenSetPrediction:
            probabilities, unknown, decisions, _ = self.scorer_.decide_batch(batch, policy)
            top_indices = self.scorer_.scale_scores(batch).argmax(axis=1)
            return OpenSetPrediction(np.column_stack((probabilities, unknown)), top_indices, decisions)

        parts = self._map_batches(texts, predict_batch)
        empty = np.empty((0, len(self.classes_) + 1)), np.empty(0, np.int64), np.empty(0, object)
        return OpenSetPrediction(*map(np.concatenate, zip(empty, *parts, strict=True)))

    def score(self, texts: Iterable[str], authors: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        from sklearn.metrics import accuracy_score

        return float(accuracy_score(authors, self.predict(texts), sample_weight=sample_weight))

    def answer(
        self,
        texts: Sequence[str],
        ids: Sequence[str],
        *,
        policy: DecisionPolicy,
        top: int,
        is_shifted: Array | None = None,
    ) -> tuple[list[Answer], Counter[str]]:
        """Full answers with their evidence, and how many of the texts each step of preparation changed.

        `is_shifted` marks the texts whose metadata puts them in another genre or period than the known texts.
        """
        self._require_fitted()
        names, answers, changes = [str(name) for name in self.classes_], [], Counter[str]()
        mask = np.zeros(len(texts), np.bool_) if is_shifted is None else is_shifted

        def answer_run(run: slice) -> tuple[list[Answer], dict[str, int]]:
            prepared = self.preparer_.prepare(texts[run])
            batch_answers = self.scorer_.build_answers(
                ids[run], prepared.texts, names, mask[run], policy=policy, top=top
            )
            return batch_answers, prepared.changes

        runs = batch_runs(texts)
        for found, changed in progress.track(parallel.stream(answer_run, runs), "Attributing", len(runs)):
            answers += found
            changes.update(changed)
        return answers, changes

    def _map_batches[Result](self, texts: Iterable[str], function: Callable[[ScoredBatch], Result]) -> list[Result]:
        self._require_fitted()
        listed = as_texts(texts)
        return parallel.each(
            lambda run: function(self.scorer_.score_texts(self.preparer_.prepare(listed[run]).texts)),
            batch_runs(listed),
        )

    def to_state(self) -> dict[str, Any]:
        self._require_fitted()
        return {
            "parameters": self.parameters(),
            "authors": self.classes_.tolist(),
            "preparer": self.preparer_.to_dict(),
            "training": self.training_.to_state(),
            "passage_words": self.scorer_.passage_words,
            "calibration": self.scorer_.calibration.to_state(),
            "familiarity": self.scorer_.familiarity.to_state(),
            "scorer": self.scorer_.scorer.to_state(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        preparer, count = Preparer.from_dict(state["preparer"]), len(state["authors"])
        attributor = cls().set_params(**state["parameters"], preparation=preparer.settings)
        if count < 2 or not state["passage_words"] >= 1:
            raise ValueError("its authors or passage size are malformed")
        attributor.classes_, attributor.preparer_ = np.array(state["authors"]).reshape(count), preparer
        attributor.training_ = Training.from_state(state["training"])
        attributor.scorer_ = CalibratedScorer(
            attributor._restore_scorer(state["scorer"], count),
            _restore_calibrator(state["calibration"], count),
            Familiarity.from_state(state["familiarity"]),
            float(state["passage_words"]),
        )
        return attributor

    def __sklearn_tags__(self) -> Tags:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.classifier_tags, tags.target_tags.required = "classifier", ClassifierTags(), True
        return tags

    def get_metadata_routing(self) -> MetadataRequest:
        """With scikit-learn's metadata routing on, searches and pipelines pass `groups` on to `fit`."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.fit.add_request(param="groups", alias=True)
        request.score.add_request(param="sample_weight", alias=None)
        return request


def _restore_calibrator(state: dict[str, Any], author_count: int) -> Calibrator:
    calibrator_class = OpenSetCalibrator if "rejector" in state else Format1Calibrator
    return calibrator_class.from_state(state, author_count)
