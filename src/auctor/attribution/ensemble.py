"""The ensemble of Nitu and Dascalu: complexity indices, Kruskal-Wallis selection and a soft vote of seven."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.held_out import HeldOut
from auctor.attribution.lesson import Lesson
from auctor.attribution.tabular import TabularAttributor
from auctor.attribution.tabular_scorer import TabularScorer
from auctor.attribution.voting import SoftVote
from auctor.errors import AuctorError
from auctor.estimator import as_texts
from auctor.features.indices import ComplexityIndices
from auctor.languages import LanguagePack
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation

MOST_PASSAGES = 30_000


@dataclass(frozen=True)
class _EnsembleScorer(TabularScorer):
    classifier: SoftVote

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*super().warnings, *self.classifier.notes_)

    @property
    def notes(self) -> tuple[str, ...]:
        chosen = self.classifier.member_settings_ if self.classifier.search else {}
        return tuple(f"the search chose for {name}: {settings}" for name, settings in chosen.items())


class EnsembleAttributor(TabularAttributor):
    """`k`, `settings` and `search` are those of `SoftVote`; the next three are those of `ComplexityIndices`."""

    def __init__(
        self,
        *,
        k: int | None = None,
        settings: str = "paragraphs",
        search: int | str = 0,
        families: str | None = None,
        pipeline: str | Path | None = "auto",
        wordnet: str | None = "auto",
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.k = k
        self.settings = settings
        self.search = search
        self.families = families
        self.pipeline = pipeline
        self.wordnet = wordnet
        self.preparation = preparation
        self.seed = seed

    def make_extractor(self, pack: LanguagePack) -> ComplexityIndices:
        return ComplexityIndices(language=pack, families=self.families, pipeline=self.pipeline, wordnet=self.wordnet)

    def make_classifier(self) -> SoftVote:
        vote = SoftVote(k=self.k, settings=self.settings, search=self.search, seed=self.seed)
        vote.check_parameters()  # before the texts are parsed, which takes long
        return vote

    def make_fold_classifier(self, learnt: SoftVote) -> SoftVote:
        return self.make_classifier().set_params(search=0, member_settings=learnt.member_settings_)

    def member_predictions(self, texts: Iterable[str]) -> dict[str, Array]:
        """Each member's own answer: the author with its highest mean probability over the text's passages."""
        self._require_fitted()
        scorer = cast(TabularScorer, self.scorer_.scorer)
        index = WordIndex.of(self.preparer_.prepare(as_texts(texts)).texts)
        spans = index.cut(self.scorer_.passage_words)
        votes = cast(SoftVote, scorer.classifier).member_probabilities(scorer.extractor.transform(index.read(spans)))
        starts = np.searchsorted(spans.owners, np.arange(len(index.texts)))
        return {name: self.classes_[np.add.reduceat(found, starts).argmax(axis=1)] for name, found in votes.items()}

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {"pipeline": self.pipeline and str(self.pipeline)}

    def _learn(self, lesson: Lesson) -> tuple[TabularScorer, HeldOut]:
        if lesson.author_count > SoftVote.most_classes or lesson.passage_count > MOST_PASSAGES:
            raise AuctorError(
                f"ensemble takes at most {SoftVote.most_classes} authors and {MOST_PASSAGES:,} passages, not "
                f"{lesson.author_count:,} and {lesson.passage_count:,}; use linear, or fewer texts"
            )
        scorer, held_out = super()._learn(lesson)
        return _EnsembleScorer(**vars(scorer)), held_out

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> TabularScorer:
        return _EnsembleScorer(**vars(super()._restore_scorer(state, author_count)))
