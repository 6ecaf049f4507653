"""A sample of the texts gives the vocabulary and the calibration; all of them give the weights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from auctor import parallel, progress
from auctor.algorithms import products
from auctor.algorithms.compiled import Array
from auctor.algorithms.ridge import Problem
from auctor.attribution import linear
from auctor.attribution.held_out import Fold, HeldOut, from_folds, plan_folds
from auctor.attribution.known import Known, gather_known
from auctor.attribution.large.chains import EXAMPLES_EACH, Reader, Settings, Withheld, learn_in_chains
from auctor.attribution.large.posts import Posts, deal, hashes, sample, sampling_rates, size_of
from auctor.attribution.lesson import Lesson
from auctor.attribution.linear import LinearAttributor
from auctor.attribution.linear_scorer import LinearScorer
from auctor.corpus import Corpus
from auctor.stats.splits import places_within
from auctor.text.preparation import Preparer

# In the units of `size_of`. A comment of 260 characters has 760, and a novel about 500,000.
MOST_AT_ONCE = 160_000_000
SAMPLE_SIZE, PIECE_SIZE = 40_000_000, 7_000_000
_LANGUAGE_TEXTS, _LANGUAGE_CHARACTERS = 200, 5000
_ONE_PASS_PENALTY = 2


@dataclass(frozen=True)
class _Census:
    sizes: Counter[str]
    changes: Counter[str]
    texts: int
    works: Array


def fit_large(attributor: LinearAttributor, corpora: list[Any], reference: Corpus | None) -> Posts:
    """Fit the attributor to kept corpora, and return the sample. The list is emptied, to free their memory."""
    excerpts = Posts.joined(list(parallel.spread(_excerpts, corpora))).shuffled().texts[:_LANGUAGE_TEXTS]
    preparer = attributor.checked_preparation().fit(excerpts.tolist())
    progress.report("Preparing texts")
    prepared = parallel.keep(_prepare, (corpora.pop() for _ in range(len(corpora))), preparer)
    parts, counts = parallel.keep(_posts_of, prepared), list(parallel.spread(_census_of, prepared))
    sizes = sum((one.sizes for one in counts), Counter[str]())

    rates = sampling_rates(sizes, SAMPLE_SIZE)
    drawn = Posts.joined(list(parallel.spread(sample, parts, rates))).shuffled()
    if missed := sizes.keys() - set(drawn.authors):  # by chance
        more = parallel.spread(sample, parts, {author: float(author in missed) for author in sizes})
        drawn = Posts.joined([drawn, *more]).shuffled()
    known = gather_known(drawn.texts.tolist(), drawn.authors, drawn.works, reference, preparer)
    outsiders = known.index.texts[len(drawn) :]
    outside = Posts.of(outsiders, [None] * len(outsiders), _reference_names(known.works[len(drawn) :]))
    pieces = deal([*parts, outside], -(-(sizes.total() + int(size_of(outside.texts).sum())) // PIECE_SIZE))
    del prepared, parts

    learner = _Learner(attributor, known, drawn, rates, pieces)
    attributor.fit_known(known, learner.learn)
    attributor.training_ = replace(
        attributor.training_,
        texts=sum(one.texts for one in counts),
        works=len(np.unique(np.concatenate([one.works for one in counts]))),
        words=learner.words,
        changes=known.changes | dict(sorted(sum((one.changes for one in counts), Counter[str]()).items())),
    )
    return drawn


def _reference_names(works: Array) -> list[str]:
    return [f"\0{work}" for work in works.tolist()]


def _excerpts(corpus: Corpus) -> Posts:
    middles = [text[max(len(text) - _LANGUAGE_CHARACTERS, 0) // 2 :][:_LANGUAGE_CHARACTERS] for text in corpus.texts]
    return Posts.of(middles, corpus.authors, corpus.works).shuffled().select(np.arange(len(corpus))[:_LANGUAGE_TEXTS])


def _prepare(corpus: Corpus, preparer: Preparer) -> tuple[Posts, _Census]:
    prepared = preparer.prepare(corpus.texts)
    posts = Posts.of(prepared.texts, corpus.authors, corpus.works)
    return posts, _Census(posts.sizes_by_author(), Counter(prepared.changes), len(corpus), np.unique(posts.works))


def _posts_of(prepared: tuple[Posts, _Census]) -> Posts:
    return prepared[0]


def _census_of(prepared: tuple[Posts, _Census]) -> _Census:
    return prepared[1]


@dataclass
class _Learner:
    attributor: LinearAttributor
    known: Known
    drawn: Posts
    rates: Mapping[str, float]
    pieces: list[Any]
    words: int = 0

    def learn(self, lesson: Lesson) -> tuple[LinearScorer, HeldOut]:
        vocabulary, weighting, problem = self.attributor.pose(lesson)
        folds, names = plan_folds(lesson, self.attributor.seed), self.known.classes.tolist()
        numbers: dict[str | None, int] = {None: len(names)} | {name: place for place, name in enumerate(names)}
        writers = self.known.writers[: len(self.drawn)]
        examples = self.drawn.select(places_within(writers, writers) < EXAMPLES_EACH)
        nothing = Withheld(*np.zeros((3, 0), np.uint64))
        reader = Reader(
            vocabulary,
            weighting,
            lesson.passage_words,
            numbers,
            examples if lesson.preparer.settings.strip_markup else None,
            [nothing, *(self._withheld(lesson, fold) for fold in folds)],
        )
        penalty, negative_weight = linear.crowded(problem.penalty, lesson.author_count)
        author_weights, stands_for = self._weights(lesson, names)
        shares = (stands_for * is_learnt for is_learnt in (True, *(fold.is_learnt for fold in folds)))
        mean_rows = [*map(partial(_mean_row, problem), shares)]
        settings = Settings(
            mean_rows, author_weights, penalty * _ONE_PASS_PENALTY, negative_weight, self.attributor.seed
        )
        del problem  # its rows would stay in memory beside the pieces'
        solutions, self.words = learn_in_chains(self.pieces, reader, settings)

        scorers = [
            LinearScorer(vocabulary, weighting, one.rescale(linear.descent_scales(lesson, one))) for one in solutions
        ]
        scores = (_scores(scorer, lesson, fold.tested) for scorer, fold in zip(scorers[1:], folds, strict=True))
        return scorers[0], from_folds(lesson, folds, scores)

    def _withheld(self, lesson: Lesson, fold: Fold) -> Withheld:
        """Besides the tested texts, the rest of their works and all that their absent writers wrote."""
        sources = lesson.sources[lesson.passages]
        tested = np.unique(sources[~fold.is_learnt])
        own, outside = tested[tested < len(self.drawn)], tested[tested >= len(self.drawn)]
        is_insider = fold.is_known[self.known.writers[own]]
        works = self.drawn.works[own[is_insider & (not lesson.from_parts)]]
        outside_works = hashes(_reference_names(self.known.works[outside]))
        absent = np.flatnonzero(~fold.is_known[: lesson.author_count])
        return Withheld(np.union1d(works, outside_works), self.drawn.prints[own], absent)

    def _weights(self, lesson: Lesson, names: Sequence[str]) -> tuple[Array, Array]:
        """Each author's, as `linear` would weigh all the texts, and what each sampled passage stands for."""
        classes = np.minimum(lesson.writers[lesson.passages], len(names))
        rates = np.array([*(self.rates[name] for name in names), 1])
        sizes = np.sqrt(np.maximum(lesson.words[lesson.passages], 1)) / rates[classes]
        totals, passages = np.bincount(classes, sizes, len(rates)), (1 / rates[classes]).sum()
        weights = passages / np.sqrt(totals).sum() / np.sqrt(np.maximum(totals, 1))
        return weights, sizes * weights[classes]


def _mean_row(problem: Problem, importance: Array) -> Array:
    return products.mean_row(problem.learnt_rows, importance / importance.sum(), problem.width)


def _scores(scorer: LinearScorer, lesson: Lesson, tested: Array) -> Array:
    texts = [lesson.texts[place] for place in tested.tolist()]
    counts = scorer.vocabulary.count(texts)
    return scorer.solution.scores(scorer.weighting.apply_to_parts(counts, lesson.words[tested]))
