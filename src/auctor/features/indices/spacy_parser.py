"""Reads what a spaCy pipeline finds into a `Parse`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import Need
from auctor.features.indices.parse import Level, Parse, Strings
from auctor.features.indices.plain_parser import first_members
from auctor.languages import LanguagePack

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# spaCy's memory grows by about 1 GB for 100,000 characters at a time.
_LONGEST_PIECE = 10_000
# Its tokeniser takes quadratic time on a row of marks, so a long one is given spaces.
_ENDLESS_MARKS = r"(?:[^\w\s]|_){64}(?=\S)"
_ATTRIBUTES = ("ORTH", "LEMMA", "POS", "DEP", "ENT_TYPE", "HEAD", "SENT_START")
_ANNOTATIONS: dict[Need, str] = {"lemmas": "LEMMA", "tags": "POS", "relations": "DEP", "entities": "ENT_IOB"}
_PROBE = "A probe, of 2 sentences. It shows what the pipeline fills in."


@dataclass(frozen=True)
class SpacyParser:
    nlp: Language

    @classmethod
    def of(cls, nlp: Language) -> SpacyParser:
        if not nlp(_PROBE).has_annotation("SENT_START"):
            nlp.add_pipe("sentencizer")
        return cls(nlp)

    @cached_property
    def layers(self) -> frozenset[Need]:
        doc = self.nlp(_PROBE)
        found = {need for need, attribute in _ANNOTATIONS.items() if doc.has_annotation(attribute)}
        return frozenset(found | {"vectors"} if self.nlp.vocab.vectors.size or doc.tensor.size else found)

    def split(self, entry: str) -> list[str]:
        return [token.text for token in self.nlp.tokenizer(entry)]

    def parse(self, texts: Sequence[Sequence[str]], pack: LanguagePack) -> Parse:
        """Each text is given as its paragraphs, with single spaces."""
        pieces = [list(safe_pieces(paragraph)) for paragraph in chain.from_iterable(texts)]
        flat = list(chain.from_iterable(pieces))
        docs = [doc for run in parallel.batches(map(len, flat), _LONGEST_PIECE) for doc in self.nlp.pipe(flat[run])]
        *labels, heads, is_start = np.concatenate([doc.to_array([*_ATTRIBUTES]) for doc in docs]).T
        forms, lemmas, tags, relations, entities = map(self._strings, labels)
        piece_starts = first_members(docs)
        starts: dict[Level, Array] = {"Sent": np.union1d(np.flatnonzero(is_start == 1), piece_starts)}
        starts["Par"] = piece_starts[first_members(pieces)]
        starts["Doc"] = starts["Par"][first_members(texts)]
        heads = heads.astype(np.int64) + np.arange(len(heads))
        vectors = np.add.reduceat(self._token_vectors(docs, forms), starts["Sent"]).astype(np.float64)
        return Parse(pack, self.split, forms, starts, lemmas, tags, relations, entities, heads, vectors)

    def _strings(self, keys: Array) -> Strings:
        distinct, ids = np.unique(keys, return_inverse=True)
        return Strings(list(map(self.nlp.vocab.strings.__getitem__, distinct.tolist())), ids)

    def _token_vectors(self, docs: Sequence[Doc], forms: Strings) -> Array:
        """The pipeline's word vectors or, if it has none, what its encoder made of each token in context."""
        if self.nlp.vocab.vectors.size:
            return forms.map(self.nlp.vocab.get_vector)
        if "vectors" in self.layers:
            return np.concatenate([np.asarray(doc.tensor) for doc in docs])
        return np.zeros((len(forms.ids), 0))


def safe_pieces(paragraph: str) -> Iterator[str]:
    """The paragraph, cut only if it is huge: after a full stop if there is one, or else at a space if there is one."""
    paragraph, start = re.sub(_ENDLESS_MARKS, r"\g<0> ", paragraph), 0
    while start < len(paragraph):
        stop = start + _LONGEST_PIECE
        if stop < len(paragraph):
            stop = paragraph.rfind(". ", start, stop) + 1 or paragraph.rfind(" ", start + 1, stop) + 1 or stop
        yield paragraph[start:stop].strip()
        start = stop
