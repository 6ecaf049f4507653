"""Zhang's ensemble of three convolutional networks: its settings, and the order of its training."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.attributor import Attributor
from auctor.attribution.held_out import HeldOut, by_folds
from auctor.attribution.lesson import Lesson
from auctor.attribution.neural.fusion.inputs import Measurer
from auctor.attribution.neural.fusion.layers import BRANCHES, PAPER_LAYERS
from auctor.errors import AuctorError, needing_extra, require_whole
from auctor.estimator import as_texts
from auctor.features.fasttext import read_fasttext
from auctor.features.memo import remembered, remembering
from auctor.features.outlines import Outliner
from auctor.features.stems import PREFIX_LETTERS, SNOWBALL
from auctor.features.word_vectors import LARGEST_SIZE, WordVectors
from auctor.languages import LanguagePack
from auctor.text.function_words import function_words
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparation
from auctor.text.words import batch_runs

if TYPE_CHECKING:
    from auctor.attribution.neural.fusion.scorer import FusionScorer

MOST_AUTHORS, MOST_PASSAGES = 500, 30_000

_FUSIONS = ("attention", "concatenation")
_PATHS = {"vectors": "a fastText file or none", "pipeline": "auto, none, a name or a folder"}
_WHOLE_NUMBERS = {
    "epochs": (1, 10_000),
    "keywords": (1, 10_000),
    "most_keywords": (1, 10_000),
    "vector_size": (2, LARGEST_SIZE),
    "most_words": (1, 10_000_000),
    "search": (0, 1000),
}
_PURPOSE = "the cnn-fusion method"
_LEAST_COVERAGE = 0.25


class FusionAttributor(Attributor):
    """Three convolutional networks, on statistics, keywords and word vectors, joined by self-attention.

    `fusion="concatenation"` is the ablation. Each passage names `keywords` stems, of which `most_keywords` are kept.
    `vectors` is a fastText file; without one, vectors of `vector_size` are trained on the known texts. Either way
    `most_words` words get one. `search` is how many other layers than the paper's each network tries.
    """

    def __init__(
        self,
        *,
        fusion: str = "attention",
        epochs: int = 20,
        keywords: int = 50,
        most_keywords: int = 1000,
        vectors: str | Path | None = None,
        vector_size: int = 300,
        most_words: int = 50_000,
        search: int = 0,
        pipeline: str | Path | None = "auto",
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.fusion = fusion
        self.epochs = epochs
        self.keywords = keywords
        self.most_keywords = most_keywords
        self.vectors = vectors
        self.vector_size = vector_size
        self.most_words = most_words
        self.search = search
        self.pipeline = pipeline
        self.preparation = preparation
        self.seed = seed

    def attention(self, texts: Iterable[str]) -> dict[str, Array]:
        """The share of the attention that each branch gets for each text: the mean over the text's passages."""
        if not self._scorer.system.fusion.attends:
            raise AuctorError("this model has no attention: it was trained with fusion=concatenation")
        index = WordIndex.of(self.preparer_.prepare(as_texts(texts)).texts)
        spans = index.cut(self.scorer_.passage_words)
        passages, totals = index.read(spans), np.zeros((len(index.texts), len(BRANCHES)))
        for run in batch_runs(passages):
            shares = self._scorer.system.attention(self._scorer.measurer.measure(passages[run]))
            np.add.at(totals, spans.owners[run], shares)
        return dict(zip(BRANCHES, totals.T / totals.sum(axis=1), strict=True))

    def training_precision(self) -> dict[str, Array]:
        """Each branch's precision on the known passages, for each of `classes_`."""
        return dict(zip(BRANCHES, self._scorer.system.fusion.precisions.numpy().copy(), strict=True))

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {name: (path := getattr(self, name)) and str(path) for name in _PATHS}

    @property
    def _scorer(self) -> FusionScorer:
        self._require_fitted()
        return cast("FusionScorer", self.scorer_.scorer)

    def _learn(self, lesson: Lesson) -> tuple[FusionScorer, HeldOut]:
        self._check_parameters()
        if lesson.author_count > MOST_AUTHORS or lesson.passage_count > MOST_PASSAGES:
            raise AuctorError(
                f"cnn-fusion takes at most {MOST_AUTHORS} authors and {MOST_PASSAGES:,} passages, not "
                f"{lesson.author_count:,} and {lesson.passage_count:,}; use linear, or fewer texts"
            )
        with needing_extra("neural", _PURPOSE):
            from auctor.attribution.neural.fusion.scorer import FusionScorer
            from auctor.attribution.neural.fusion.teacher import Teacher

            if self.search:
                from auctor.attribution.neural.fusion.search import search_layers

        # Reference writers are only tested, to show how outsiders score.
        rows = np.flatnonzero(lesson.writers[lesson.passages] < lesson.author_count)
        texts, authors = [lesson.texts[row] for row in rows], lesson.writers[rows]
        teacher, attends = (
            Teacher(self.epochs, self.keywords, self.most_keywords, self.seed),
            self.fusion == "attention",
        )

        def learn_and_score(is_learnt: Array, tested: Array) -> Array:
            learnt = np.flatnonzero(is_learnt[rows])
            known, labels = np.unique(authors[learnt], return_inverse=True)
            fold = teacher.system(measured.select(learnt), labels, layers, attends=attends)
            scores = np.full((len(tested), lesson.author_count), np.nan)
            scores[:, known] = fold.scores(measurer.measure([lesson.texts[row] for row in tested]))
            return scores

        with remembering():
            measurer, warnings = self._learn_measurer(texts, lesson.preparer.pack)
            measured, layers, notes = measurer.measure(texts), PAPER_LAYERS, []
            if self.search:
                layers = search_layers(teacher, measured, authors, lesson.works[rows], self.search)
                notes = [f"layers found for {name}: {'; '.join(map(str, found))}" for name, found in layers.items()]
            system = teacher.system(measured, authors, layers, attends=attends)
            return FusionScorer(measurer, system, warnings, tuple(notes)), by_folds(lesson, learn_and_score, self.seed)

    def _learn_measurer(self, texts: list[str], pack: LanguagePack) -> tuple[Measurer, tuple[str, ...]]:
        """With a warning for each thing that is missing."""
        vectors = self._read_vectors(Path(self.vectors).expanduser()) if self.vectors else None  # before the slow part
        outliner, warnings = Outliner.find(pack, self.pipeline)
        words = [outline.words for outline in outliner.outline(texts)]
        if vectors is None:
            vectors = self._train_vectors(words)
        elif (coverage := vectors.coverage(words)) < _LEAST_COVERAGE:
            raise AuctorError(
                f"{self.vectors}: only {coverage:.0%} of the known words are among its first {self.most_words:,}; "
                f"give vectors for language {pack.code}, or raise most_words"
            )
        if pack.code not in SNOWBALL:
            warnings += (f"there is no stemmer for {pack.code}, so keywords are cut to {PREFIX_LETTERS} letters",)
        return Measurer(outliner, frozenset(function_words(pack, texts)), vectors), warnings

    def _read_vectors(self, path: Path) -> WordVectors:
        kind = read_fasttext, self.most_words
        return remembered(kind, [str(path)], lambda _: [read_fasttext(path, self.most_words)])[0]

    def _train_vectors(self, texts: Sequence[Sequence[str]]) -> WordVectors:
        settings = self.vector_size, self.most_words, self.seed
        digest = hashlib.sha256("\n".join(map(" ".join, texts)).encode()).hexdigest()
        return remembered((WordVectors, settings), [digest], lambda _: [WordVectors.train(texts, *settings)])[0]

    def _check_parameters(self) -> None:
        if self.fusion not in _FUSIONS:
            raise AuctorError(f"fusion must be {' or '.join(_FUSIONS)}, not {self.fusion!r}")
        for name, allowed in _PATHS.items():
            if not isinstance(getattr(self, name), str | Path | None):
                raise AuctorError(f"{name} must be {allowed}, not {getattr(self, name)!r}")
        for name, (least, most) in _WHOLE_NUMBERS.items():
            require_whole(name, getattr(self, name), least, most)

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> FusionScorer:
        self._check_parameters()
        with needing_extra("neural", _PURPOSE):
            from auctor.attribution.neural.fusion.scorer import FusionScorer
            from auctor.attribution.neural.fusion.system import System

        measurer, attends = Measurer.from_state(state["measurer"], self.preparer_.pack), self.fusion == "attention"
        return FusionScorer(measurer, System.from_state(state["system"], measurer, author_count, attends=attends))
