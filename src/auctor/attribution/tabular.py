"""The base of every method that is an extractor of named columns followed by a classifier."""

from abc import abstractmethod
from typing import Any

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.attribution.attributor import Attributor
from auctor.attribution.held_out import HeldOut, by_folds
from auctor.attribution.lesson import Lesson
from auctor.attribution.tabular_scorer import Classifier, Extractor, Habits, TabularScorer, class_scores
from auctor.languages import LanguagePack


class TabularAttributor(Attributor):
    """A method adds its parameters, `make_extractor` and `make_classifier`."""

    @abstractmethod
    def make_extractor(self, pack: LanguagePack) -> Extractor:
        """A new extractor for prepared texts in this language."""

    @abstractmethod
    def make_classifier(self) -> Classifier:
        """A new classifier. It serves for any table of numbers."""

    def make_fold_classifier(self, learnt: Any) -> Classifier:
        """A new classifier for a calibration fold. A slow one may take over the settings that `learnt` searched for."""
        return self.make_classifier()

    def _learn(self, lesson: Lesson) -> tuple[TabularScorer, HeldOut]:
        extractor, classifier = self.make_extractor(lesson.preparer.pack), self.make_classifier()
        progress.report("Measuring")
        table = np.asarray(extractor.fit_transform(lesson.texts[lesson.passages]), np.float64)
        if snippets := lesson.texts[lesson.snippets]:
            table = np.concatenate((table, extractor.transform(snippets)))
        # Reference writers are only tested, to show how outsiders score.
        rows = np.flatnonzero(lesson.writers[lesson.passages] < lesson.author_count)
        progress.report("Learning")
        classifier.fit(table[rows], lesson.writers[rows])

        def learn_and_score(is_learnt: Array, tested: Array) -> Array:
            progress.report("Testing on held-out works")
            learnt = rows[is_learnt[rows]]
            fold = self.make_fold_classifier(classifier).fit(table[learnt], lesson.writers[learnt])
            scores = np.full((len(tested), lesson.author_count), np.nan)
            scores[:, fold.classes_] = class_scores(fold, table[tested])
            return scores

        scorer = TabularScorer(extractor, classifier, Habits.learn(table[rows], lesson.writers[rows]))
        return scorer, by_folds(lesson, learn_and_score, self.seed)

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> TabularScorer:
        extractor = self.make_extractor(self.preparer_.pack).restore(state["extractor"])
        width = len(extractor.get_feature_names_out())
        classifier = self.make_classifier().restore(state["classifier"], width, author_count)
        return TabularScorer(extractor, classifier, Habits.from_state(state["habits"], width, author_count))
