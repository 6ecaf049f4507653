"""LambdaG: how much likelier a text's grammar is under the author's language model than under other writers'."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from numbers import Real

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.algorithms.kneser_ney import Sentences, log10_chances
from auctor.attribution.lesson import Lesson
from auctor.errors import AuctorError, require_whole
from auctor.results.verification import MarkedText
from auctor.text.function_words import function_words
from auctor.text.preparation import Preparation
from auctor.verification.case import Case
from auctor.verification.habits import WordList
from auctor.verification.masking import Masked, mask
from auctor.verification.study import Round, Study
from auctor.verification.verifier import Verifier

_MOST_SENTENCES = 5000
_REFERENCES_IN_A_ROUND = 5
_BASELINE_PASSAGES = 80


class LambdaGVerifier(Verifier):
    """Kneser-Ney models of `order` and `discount`: one of the author, and `references` of other writers' sentences.

    The score is LambdaG per token, less that of held-out reference texts. The evidence holds its sum.
    """

    def __init__(
        self,
        *,
        order: int = 10,
        discount: float = 0.75,
        references: int = 30,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.order = order
        self.discount = discount
        self.references = references
        self.preparation = preparation
        self.seed = seed

    def _study(self, case: Case, lesson: Lesson) -> Study:
        require_whole("order", self.order, 1, 20)
        require_whole("references", self.references, 1, 1000)
        if not isinstance(self.discount, Real) or not 0 < float(self.discount) <= 1:
            raise AuctorError(f"discount must be above 0 and at most 1, not {self.discount!r}")
        case.require_reference("lambdag")
        return _GrammarStudy(lesson, self)


def token_ratios(
    known: Sentences, references: Sequence[Sentences], questioned: Sentences, order: int, discount: float
) -> Array:
    """The log10 ratio of each token and sentence end, averaged over the reference models. LambdaG is their sum."""
    tested = questioned.padded(order)
    chances = parallel.stream(
        lambda learnt: log10_chances(learnt.padded(order), tested, order, discount), [known, *references]
    )
    return next(chances) - sum(chances) / len(references)


class _GrammarStudy(Study):
    def __init__(self, lesson: Lesson, settings: LambdaGVerifier) -> None:
        super().__init__(lesson)
        pack, passages = lesson.preparer.pack, lesson.texts[lesson.passages]
        listed = WordList(function_words(pack, passages))
        self._mask = partial(mask, function_words=listed, pack=pack)
        _, self._sentences, self._owners = self._mask(passages)
        self._order, self._discount = int(settings.order), float(settings.discount)
        self._references, self._seed = settings.references, settings.seed

    def learn(self, known: Array, reference: Array) -> _GrammarScorer:
        return self._learn(known, reference, self._references)

    def rehearse(self, round_: Round) -> Array:
        scorer = self._learn(round_.known, round_.reference, min(self._references, _REFERENCES_IN_A_ROUND))
        return scorer.scores(self.tested_texts(round_))

    def _learn(self, known: Array, reference: Array, count: int) -> _GrammarScorer:
        """All the models get the same number of sentences, since a larger model finds any text likelier."""
        random = np.random.default_rng(self._seed)
        spared = np.split(random.permutation(reference), [min(len(reference) // 4, _BASELINE_PASSAGES)])
        own, unseen, others = (np.flatnonzero(np.isin(self._owners, passages)) for passages in (known, *spared))
        size = min(len(own), len(others), _MOST_SENTENCES)
        pools = [own] + [others] * count
        author, *references = (self._sentences.select(random.choice(pool, size, replace=False)) for pool in pools)
        baseline = self._sentences.select(unseen)
        return _GrammarScorer(self._mask, author, references, self._order, self._discount, baseline)


@dataclass(frozen=True)
class _GrammarScorer:
    mask: Callable[[Sequence[str]], Masked]
    author: Sentences
    references: list[Sentences]
    order: int
    discount: float
    baseline: Sentences
    """Other writers'. A varied author's model suits everyone's texts better, so scores are measured from theirs."""

    def scores(self, texts: Sequence[str]) -> Array:
        return self.examine(texts)[0]

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[MarkedText]]:
        tokens, sentences, _ = self.mask(texts)
        ratios, usual = self._ratios(sentences)
        ends = sentences.bounds[1:] + np.arange(sentences.size)
        ratios[ends - 1] += ratios[ends]  # a sentence's end is credited to its last token
        weights, marked = np.delete(ratios, ends), []
        for text, offset, (first, stop) in zip(texts, tokens.bounds, pairwise(tokens.token_bounds), strict=False):
            columns = (
                tokens.starts[first:stop] - offset,
                tokens.ends[first:stop] - offset,
                weights[first:stop].round(3),
            )
            marked.append(MarkedText(float(weights[first:stop].sum()), text, *(tuple(one.tolist()) for one in columns)))
        return np.array([one.lambda_g / max(len(one.weights), 1) for one in marked]) - usual, marked

    def _ratios(self, sentences: Sentences) -> tuple[Array, float]:
        """With the baseline's mean. One call serves both, because building the models is most of the work."""
        count, (symbols, bounds) = len(sentences.symbols), self.baseline
        both = Sentences(np.append(sentences.symbols, symbols), np.append(sentences.bounds, count + bounds[1:]))
        ratios = token_ratios(self.author, self.references, both, self.order, self.discount)
        return ratios[: count + sentences.size], ratios[count + sentences.size :].sum() / max(len(symbols), 1)
