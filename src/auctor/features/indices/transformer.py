"""Texts to a table of complexity indices."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError
from auctor.estimator import Estimator, as_texts
from auctor.features.indices.catalogue import FAMILIES
from auctor.features.indices.measure import Measure, Need
from auctor.features.indices.parse import Parse
from auctor.features.indices.toolkit import Toolkit
from auctor.features.memo import remembered
from auctor.languages import LanguagePack, detect_language, load_pack
from auctor.text.paragraphs import paragraphs

if TYPE_CHECKING:
    pass

_BATCH_CHARACTERS = 50_000


class Encoder(Protocol):
    def encode(self, sentences: list[str], /) -> Any:
        """A vector for each sentence."""


class ComplexityIndices(Estimator):
    """Up to 720 indices for each text, NaN where one is undefined. Fitting only finds the language and its resources.

    `language` is a code, a pack or a pack's folder; None detects it.
    `families` is a list, or names joined by "+"; None is all six.
    `pipeline` is a spaCy pipeline's name or folder, and `wordnet` a lexicon of the `wn` package. With "auto" they are
    whatever is installed for the language, and with None they are not used.
    `encoder` gives the sentence vectors for cohesion in place of the pipeline.
    """

    def __init__(
        self,
        *,
        language: str | Path | LanguagePack | None = None,
        families: str | Sequence[str] | None = None,
        pipeline: str | Path | None = "auto",
        wordnet: str | None = "auto",
        encoder: Encoder | None = None,
    ) -> None:
        self.language = language
        self.families = families
        self.pipeline = pipeline
        self.wordnet = wordnet
        self.encoder = encoder

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Afterwards `notes_` has a line for each family that is missing in whole or in part."""
        self._check_parameters()
        pack = self._pack(as_texts(texts))
        return self._use(pack, Toolkit.find(pack.code, self.pipeline, self.wordnet))

    def transform(self, texts: Iterable[str]) -> Array:
        self._require_fitted()
        kind = ComplexityIndices, self.pack_, self.toolkit_, self._families(), id(self.encoder)
        return np.array(remembered(kind, as_texts(texts), self._rows)).reshape(-1, len(self.names_))

    def fit_transform(self, texts: Iterable[str], y: object = None) -> Array:
        return self.fit(listed := as_texts(texts)).transform(listed)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        self._require_fitted()
        return np.array(self.names_, object)

    def to_state(self) -> dict[str, Any]:
        if self.encoder is not None:
            raise AuctorError("indices that use an encoder cannot be saved; leave the encoder out")
        return {"toolkit": self.toolkit_.to_state(), "names": self.names_}

    def restore(self, state: dict[str, Any]) -> Self:
        """Nothing is loaded yet: `transform` says so if a resource has gone."""
        toolkit = Toolkit.from_state(state["toolkit"])
        self._check_parameters()
        if self._use(self._pack([]), toolkit).names_ != state["names"]:
            raise ValueError("its indices are not those that its resources give")
        return self

    def _check_parameters(self) -> None:
        for name, is_valid, allowed in (
            ("language", isinstance(self.language, str | Path | LanguagePack | None), "a code, a pack or None"),
            ("families", bool(self._families()), f"any of {'+'.join(FAMILIES)}"),
            ("pipeline", isinstance(self.pipeline, str | Path | None), "auto, none, a name or a folder"),
            ("wordnet", isinstance(self.wordnet, str | None), "auto, none or a lexicon such as omw-en:1.4"),
            ("encoder", self.encoder is None or _can_encode(self.encoder), "an object with an encode method"),
        ):
            if not is_valid:
                raise AuctorError(f"{name} must be {allowed}, not {getattr(self, name)!r}")

    def _families(self) -> tuple[str, ...]:
        """Empty if any is unknown."""
        names = self.families.split("+") if isinstance(self.families, str) else self.families
        if names is None:
            return tuple(FAMILIES)
        is_valid = isinstance(names, Iterable) and all(name in tuple(FAMILIES) for name in names)
        return tuple(family for family in FAMILIES if is_valid and family in names)

    def _pack(self, texts: list[str]) -> LanguagePack:
        if isinstance(self.language, LanguagePack):
            return self.language
        return load_pack(self.language or detect_language(texts))

    def _use(self, pack: LanguagePack, toolkit: Toolkit) -> Self:
        others = {"pronouns": pack.pronouns, "connectors": pack.connectors, "vectors": self.encoder is not None}
        have = {*toolkit.layers, *(need for need, present in others.items() if present)}
        notes = tuple(self._notes(have, toolkit, pack.code))
        if not (measures := self._measures(have)):
            raise AuctorError(notes[0])
        self.pack_, self.toolkit_, self.notes_, self.layers_ = pack, toolkit, notes, have
        self.names_ = [name for measure in measures for name, _ in measure.indices()]
        return self

    def _notes(self, have: set[str], toolkit: Toolkit, language: str) -> Iterator[str]:
        for family in self._families():
            if skipped := [measure for measure in FAMILIES[family] if not have.issuperset(measure.needs)]:
                needs = (need for measure in skipped for need in measure.needs if need not in have)
                remedies = " and ".join(dict.fromkeys(self._remedy(need, toolkit, language) for need in needs))
                titles = ", ".join(measure.title for measure in skipped)
                outcome = "did not run" if len(skipped) == len(FAMILIES[family]) else f"ran without {titles}"
                yield f"the {family} indices {outcome}, for want of {remedies}"

    def _remedy(self, need: Need, toolkit: Toolkit, language: str) -> str:
        if need == "senses" and not self.wordnet:
            return "a WordNet (leave out wordnet=none)"
        if need in ("tags", "relations", "entities", "vectors") and not self.pipeline:
            return "a spaCy pipeline (leave out pipeline=none)"
        return toolkit.remedy(need, language)

    def _measures(self, have: set[str]) -> list[Measure]:
        return [one for family in self._families() for one in FAMILIES[family] if have.issuperset(one.needs)]

    def _rows(self, texts: list[str]) -> list[Array]:
        self.toolkit_.require_installed(self.pack_.code)
        runs = parallel.batches(map(len, texts), _BATCH_CHARACTERS)
        tables = parallel.spread(_table_of, (texts[run] for run in runs), self)
        if len(runs) > 1:
            tables = progress.track(tables, "Measuring complexity", len(runs))
        return [row for table in tables for row in table]

    def _table(self, texts: list[str]) -> Array:
        cut = [_tidy_paragraphs(text) for text in texts]
        table = np.full((len(texts), len(self.names_)), np.nan)
        if filled := [place for place, found in enumerate(cut) if found]:
            parse = self.toolkit_.parse([cut[place] for place in filled], self.pack_)
            if self.encoder is not None:
                parse = replace(parse, vectors=_encoded(parse, self.encoder))
            table[filled] = np.hstack([part for one in self._measures(self.layers_) for part in one.columns(parse)])
        return table


def _table_of(texts: list[str], indices: ComplexityIndices) -> Array:
    return indices._table(texts)


def _tidy_paragraphs(text: str) -> list[str]:
    """With single spaces, so that no token is white space, and without the stray surrogates that spaCy refuses."""
    return [" ".join(paragraph.split()) for paragraph in paragraphs(text.encode("utf-8", "replace").decode())]


def _can_encode(encoder: object) -> bool:
    return hasattr(encoder, "encode") and not isinstance(encoder, str)


def _encoded(parse: Parse, encoder: Encoder) -> Array:
    """Scaled by each sentence's length, as a sum of token vectors would be."""
    return np.asarray(encoder.encode(parse.sentences()), np.float64) * np.diff(parse.bounds("Sent"))[:, None]
