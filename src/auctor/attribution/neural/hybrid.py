"""The hybrid transformer of Nitu and Dascalu: an encoder's vector joined with complexity indices."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from auctor.attribution.neural.pretrained import PretrainedAttributor
from auctor.attribution.neural.schedule import Schedule
from auctor.errors import require_whole
from auctor.features.indices import ComplexityIndices
from auctor.languages import LanguagePack
from auctor.text.preparation import Preparation

if TYPE_CHECKING:
    from auctor.attribution.neural.course import Course


class HybridAttributor(PretrainedAttributor):
    """The parameters up to `penalty` are as in `TransformerAttributor`. `k` indices are kept, by Kruskal-Wallis.

    `search` is a number of folds for a grid search, or 0. The next three are those of `ComplexityIndices`.
    """

    def __init__(
        self,
        *,
        encoder: str | Path | None = None,
        frozen: bool = False,
        epochs: int = 5,
        batch_size: int = 32,
        learning_rate: float = 1e-5,
        weight_decay: float = 0.01,
        dropout: float = 0.2,
        window: int = 128,
        penalty: float = 1.0,
        k: int = 100,
        search: int = 0,
        families: str | None = None,
        pipeline: str | Path | None = "auto",
        wordnet: str | None = "auto",
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.encoder = encoder
        self.frozen = frozen
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.dropout = dropout
        self.window = window
        self.penalty = penalty
        self.k = k
        self.search = search
        self.families = families
        self.pipeline = pipeline
        self.wordnet = wordnet
        self.preparation = preparation
        self.seed = seed

    def _check_parameters(self) -> None:
        super()._check_parameters()
        require_whole("k", self.k, 1)
        if self.search != 0:
            require_whole("search, a number of folds,", self.search, 2, 10)

    def _schedule(self) -> Schedule:
        settings = self.epochs, self.batch_size, self.learning_rate, self.weight_decay
        return Schedule(*settings, rate="plateau", class_weighted=True, seed=self.seed)

    def _extractor(self, pack: LanguagePack) -> ComplexityIndices:
        return ComplexityIndices(language=pack, families=self.families, pipeline=self.pipeline, wordnet=self.wordnet)

    def _settle(self, course: Course) -> tuple[Course, tuple[str, ...]]:
        from auctor.attribution.neural.grid_search import search_grid

        course = replace(course, k=self.k)
        if not self.search:
            return course, ()
        course, note = search_grid(course, self.search, frozen=self.frozen)
        return course, (note,)
