"""The methods of Hlavcheva et al.: five groups of text statistics, and a choice of four classic classifiers."""

from auctor.attribution.classifiers import C45Tree, LogisticModelTree, NaiveBayes, PairwiseSvm
from auctor.attribution.tabular import TabularAttributor
from auctor.features.text_statistics import TextStatistics
from auctor.languages import LanguagePack
from auctor.text.preparation import Preparation


class ClassicAttributor(TabularAttributor):
    """`features` and `least_uses` are those of `TextStatistics`."""

    def __init__(
        self,
        *,
        features: str | int = "all",
        least_uses: int = 20,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.features = features
        self.least_uses = least_uses
        self.preparation = preparation
        self.seed = seed

    def make_extractor(self, pack: LanguagePack) -> TextStatistics:
        return TextStatistics(features=self.features, least_uses=self.least_uses, language=pack)


class NaiveBayesAttributor(ClassicAttributor):
    """Multinomial naive Bayes on text statistics."""

    def make_classifier(self) -> NaiveBayes:
        return NaiveBayes()


class SmoAttributor(ClassicAttributor):
    """Pairwise linear support vector machines on text statistics. `cost` is that of `PairwiseSvm`."""

    def __init__(
        self,
        *,
        features: str | int = "all",
        least_uses: int = 20,
        cost: float = 1.0,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(features=features, least_uses=least_uses, preparation=preparation, seed=seed)
        self.cost = cost

    def make_classifier(self) -> PairwiseSvm:
        return PairwiseSvm(cost=self.cost)


class J48Attributor(ClassicAttributor):
    """A C4.5 decision tree on text statistics. `confidence` and `least_leaf` are those of `C45Tree`."""

    def __init__(
        self,
        *,
        features: str | int = "all",
        least_uses: int = 20,
        confidence: float = 0.25,
        least_leaf: int = 2,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(features=features, least_uses=least_uses, preparation=preparation, seed=seed)
        self.confidence = confidence
        self.least_leaf = least_leaf

    def make_classifier(self) -> C45Tree:
        return C45Tree(confidence=self.confidence, least_leaf=self.least_leaf)


class LmtAttributor(ClassicAttributor):
    """A logistic model tree on text statistics. `rounds` and `complexity` are those of `LogisticModelTree`."""

    def __init__(
        self,
        *,
        features: str | int = "all",
        least_uses: int = 20,
        rounds: int | None = None,
        complexity: float | None = None,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(features=features, least_uses=least_uses, preparation=preparation, seed=seed)
        self.rounds = rounds
        self.complexity = complexity

    def make_classifier(self) -> LogisticModelTree:
        return LogisticModelTree(rounds=self.rounds, complexity=self.complexity)

    def make_fold_classifier(self, learnt: LogisticModelTree) -> LogisticModelTree:
        return LogisticModelTree(rounds=learnt.rounds_, complexity=learnt.complexity_)
