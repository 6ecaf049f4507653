"""General Impostors: is the author nearer to the text than other writers are, whichever features are looked at?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, stack
from auctor.attribution.lesson import Lesson
from auctor.errors import AuctorError, require_whole
from auctor.features.vocabulary import MAX_ORDER, NgramSettings, Vocabulary
from auctor.text.preparation import Preparation
from auctor.verification.case import Case
from auctor.verification.study import Study
from auctor.verification.verifier import Verifier

_DOCUMENT_WORDS = 4000
_MOST_KNOWN_DOCUMENTS = 10


class ImpostorsVerifier(Verifier):
    """Each of `rounds` takes half of the `features` commonest character n-grams, and `impostors` of the `pool`.

    `characters` is the longest n-gram. The pool is the reference documents nearest to the author. A round scores 1 over
    the author's rank if `ranked`, and otherwise 1 for coming first and 0 for anything else.
    """

    def __init__(
        self,
        *,
        characters: int = 5,
        features: int = 5000,
        rounds: int = 100,
        impostors: int = 30,
        pool: int = 100,
        ranked: bool = True,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.characters = characters
        self.features = features
        self.rounds = rounds
        self.impostors = impostors
        self.pool = pool
        self.ranked = ranked
        self.preparation = preparation
        self.seed = seed

    def _study(self, case: Case, lesson: Lesson) -> Study:
        limits = {"characters": MAX_ORDER, "features": 50_000, "rounds": 1000, "impostors": 1000, "pool": 1000}
        for name, most in limits.items():
            require_whole(name, getattr(self, name), 1, most)
        if not isinstance(self.ranked, bool):
            raise AuctorError(f"ranked must be true or false, not {self.ranked!r}")
        case.require_reference("impostors")
        return _ImpostorsStudy(lesson, ImpostorsVerifier(**self.get_params()))


def minmax_similarities(text: Array, documents: Array, masks: Array, sums: Array) -> Array:
    """sum(min) / sum(max) for each document and each column of `masks`. `sums` is documents @ masks."""
    used = np.flatnonzero(text)
    shared = np.minimum(documents[:, used], text[used]) @ masks[used]
    return shared / np.maximum(sums + text @ masks - shared, 1e-9)


def _frequencies(counts: Array) -> Array:
    return np.asarray(counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1), np.float32)


class _ImpostorsStudy(Study):
    def __init__(self, lesson: Lesson, settings: ImpostorsVerifier) -> None:
        super().__init__(lesson)
        ngrams = NgramSettings(settings.characters, 0, 0, 0, 1, settings.features)
        self._vocabulary, parts = Vocabulary.learn(lesson.texts[lesson.passages], ngrams)
        self._counts, self._settings = stack(parts).to_scipy(len(self._vocabulary)), settings

    def learn(self, known: Array, reference: Array) -> _ImpostorsScorer:
        settings, random = self._settings, np.random.default_rng(self._settings.seed)
        size = min(self.lesson.words[known].sum(), _DOCUMENT_WORDS)
        own, others = self._documents(known, size), self._documents(reference, size)
        own = own[random.permutation(len(own))[:_MOST_KNOWN_DOCUMENTS]]
        spread = np.vstack((own, others)).std(axis=0)
        scales = (spread > 0) / np.maximum(spread, np.float32(1e-9))
        own, others, everything = own * scales, others * scales, np.ones((len(scales), 1), np.float32)
        nearness = minmax_similarities(own.mean(axis=0), others, everything, others @ everything)[:, 0]
        pool = others[np.argsort(-nearness, kind="stable")[: settings.pool]]

        masks = (random.random((len(scales), settings.rounds)) < 0.5).astype(np.float32)
        is_drawn = random.random((len(pool), settings.rounds)).argsort(axis=0) < settings.impostors
        documents = np.asfortranarray(np.vstack((own, pool)))
        return _ImpostorsScorer(
            self._vocabulary, scales, documents, masks, documents @ masks, is_drawn, settings.ranked
        )

    def _documents(self, passages: Array, size: float) -> Array:
        """Each writer's passages, joined into documents of about one size: a longer one is nearer to any text."""
        rows = []
        for writer in np.unique(self.lesson.writers[passages]):
            own = passages[self.lesson.writers[passages] == writer]
            count = int(np.clip(round(self.lesson.words[own].sum() / size), 1, len(own)))
            rows += [self._counts[part].sum(axis=0) for part in np.array_split(own, count)]
        return _frequencies(np.array(rows))


@dataclass(frozen=True)
class _ImpostorsScorer:
    vocabulary: Vocabulary
    scales: Array
    documents: Array
    """The author's, then the pool."""
    masks: Array
    sums: Array
    is_drawn: Array
    ranked: bool

    def scores(self, texts: Sequence[str]) -> Array:
        counts = stack(self.vocabulary.count(texts))
        return np.array(parallel.each(lambda at: self._score(counts.part(slice(at, at + 1))), range(len(texts))))

    def examine(self, texts: Sequence[str]) -> tuple[Array, list[None]]:
        return self.scores(texts), [None] * len(texts)

    def _score(self, row: Rows) -> float:
        text = _frequencies(np.bincount(row.columns, row.values, len(self.scales))) * self.scales
        own, pool = np.split(minmax_similarities(text, self.documents, self.masks, self.sums), [-len(self.is_drawn)])
        ranks = 1 + ((pool >= own[:, None]) & self.is_drawn).sum(axis=1)
        return float((1 / ranks if self.ranked else ranks == 1).mean())
