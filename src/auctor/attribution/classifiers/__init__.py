"""scikit-learn classifiers of plain tables of numbers, with the default settings of their namesakes in Weka."""

from auctor.attribution.classifiers.bayes import NaiveBayes
from auctor.attribution.classifiers.c45 import C45Tree
from auctor.attribution.classifiers.lmt import LogisticModelTree
from auctor.attribution.classifiers.smo import PairwiseSvm

__all__ = ["C45Tree", "LogisticModelTree", "NaiveBayes", "PairwiseSvm"]
