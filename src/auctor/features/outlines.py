"""A standardised text's words, with the counts that its sentence and part-of-speech statistics come from."""

import sys
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.features.indices import pipelines
from auctor.features.indices.spacy_parser import safe_pieces
from auctor.features.indices.toolkit import Toolkit
from auctor.features.memo import remembered
from auctor.languages import LanguagePack
from auctor.text.sentences import sentence_spans
from auctor.text.standardising import standardise
from auctor.text.words import words

_AVERAGES = ("words per sentence", "stop words per sentence", "punctuation marks per sentence", "characters per word")
_TAGS = {
    "ADJ": "adjectives",
    "ADP": "adpositions",
    "ADV": "adverbs",
    "AUX": "auxiliaries",
    "CCONJ": "coordinating conjunctions",
    "DET": "determiners",
    "INTJ": "interjections",
    "NOUN": "nouns",
    "NUM": "numerals",
    "PART": "particles",
    "PRON": "pronouns",
    "PROPN": "proper nouns",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunctions",
    "SYM": "symbols",
    "VERB": "verbs",
    "X": "other tokens",
}
_NOT_FOR_TAGS = ("parser", "ner", "senter", "sentencizer", "lemmatizer", "trainable_lemmatizer")
_BATCH_CHARACTERS = 20_000


class Outline(NamedTuple):
    words: tuple[str, ...]
    """In lower case."""
    sentences: int
    marks: int
    tags: Counter[str]


@dataclass(frozen=True)
class Outliner:
    pack: LanguagePack
    tagger: Toolkit | None

    @classmethod
    def find(cls, pack: LanguagePack, pipeline: str | Path | None) -> tuple[Self, tuple[str, ...]]:
        """With a warning if parts of speech cannot be had."""
        toolkit = Toolkit.find(pack.code, pipeline, None)
        if "tags" in toolkit.layers:
            return cls(pack, toolkit), ()
        remedy = toolkit.remedy("tags", pack.code) if pipeline else "a spaCy pipeline (leave out pipeline=none)"
        return cls(pack, None), (f"the statistics ran without part-of-speech rates, for want of {remedy}",)

    def to_state(self) -> dict[str, Any] | None:
        return self.tagger.to_state() if self.tagger else None

    @classmethod
    def from_state(cls, state: dict[str, Any] | None, pack: LanguagePack) -> Self:
        if state is None:
            return cls(pack, None)
        tagger = Toolkit.from_state(state)
        if not tagger.pipeline:
            raise ValueError("its tagger is malformed")
        return cls(pack, tagger)

    @property
    def statistic_names(self) -> list[str]:
        return [*_AVERAGES, *(f"share of {name}" for name in _TAGS.values() if self.tagger)]

    def statistics(self, outlines: Sequence[Outline], stop_words: Collection[str]) -> Array:
        """A row for each text, as in `statistic_names`. What a text has none of is 0."""

        def row(outline: Outline) -> list[float]:
            counts = len(outline.words), sum(map(stop_words.__contains__, outline.words)), outline.marks
            tokens = max(outline.tags.total(), 1)
            return [
                *(count / max(outline.sentences, 1) for count in counts),
                sum(map(len, outline.words)) / max(len(outline.words), 1),
                *(outline.tags[tag] / tokens for tag in _TAGS if self.tagger),
            ]

        return np.array(list(map(row, outlines))).reshape(len(outlines), len(self.statistic_names))

    def outline(self, texts: Sequence[str]) -> list[Outline]:
        return remembered(self, texts, self._outline_new)

    def _outline_new(self, texts: list[str]) -> list[Outline]:
        if self.tagger:
            self.tagger.require_installed(self.pack.code)
        runs = parallel.batches(map(len, texts), _BATCH_CHARACTERS)
        parts = parallel.stream(lambda run: self._outline_batch(texts[run]), runs)
        if len(runs) > 1:
            parts = progress.track(parts, "Measuring", len(runs))
        return [outline for part in parts for outline in part]

    def _outline_batch(self, texts: list[str]) -> list[Outline]:
        outlines = []
        for text, tags in zip(standardise(texts, self.pack), self._tags(texts), strict=True):
            found = tuple(map(sys.intern, words(text.lower())))
            marks = len(words(text, punctuation=True)) - len(found)
            outlines.append(Outline(found, len(sentence_spans(text, self.pack)), marks, tags))
        return outlines

    def _tags(self, texts: list[str]) -> list[Counter[str]]:
        """From the texts as written: a tagger would take a placeholder for a name."""
        counts = [Counter[str]() for _ in texts]
        if self.tagger and self.tagger.pipeline:
            nlp = pipelines.load(self.tagger.pipeline, self.tagger.pipeline_version).nlp
            tidy = (" ".join(text.encode("utf-8", "replace").decode().split()) for text in texts)
            pieces = ((piece, place) for place, text in enumerate(tidy) for piece in safe_pieces(text))
            for doc, place in nlp.pipe(pieces, as_tuples=True, disable=_NOT_FOR_TAGS, batch_size=8):
                counts[place].update(token.pos_ for token in doc)
        return counts
