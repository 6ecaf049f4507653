"""Which optional resources the indices are measured with, and how to get those that are missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self, get_args

from auctor.errors import AuctorError
from auctor.features.indices import pipelines, wordnet
from auctor.features.indices.measure import Need
from auctor.features.indices.parse import Parse
from auctor.features.indices.plain_parser import parse_plainly
from auctor.languages import LanguagePack

_ANY_LANGUAGE = "xx"


@dataclass(frozen=True)
class Toolkit:
    """Names and versions, so that a saved model measures as it did in training or not at all."""

    pipeline: str | None
    pipeline_version: str | None
    simplemma_version: str | None
    lexicon: str | None
    layers: tuple[Need, ...]
    """What these provide."""

    @classmethod
    def find(cls, language: str, pipeline: str | Path | None, lexicon: str | None) -> Self:
        name, pipeline_version = pipelines.choose(language, pipeline) if pipeline else (None, None)
        toolkit = cls(name, pipeline_version, None, wordnet.choose(language, lexicon) if lexicon else None, ())
        if name and (spoken := pipelines.load(name, pipeline_version).nlp.lang) not in (language, _ANY_LANGUAGE):
            raise AuctorError(f"pipeline: {name} is for {spoken}, not {language}; name another, or give --language")
        if "lemmas" not in toolkit._provided():
            toolkit = replace(toolkit, simplemma_version=_simplemma_version(language))
        return replace(toolkit, layers=toolkit._provided())

    def to_state(self) -> dict[str, Any]:
        return {
            "pipeline": self.pipeline,
            "pipeline_version": self.pipeline_version,
            "simplemma_version": self.simplemma_version,
            "lexicon": self.lexicon,
            "layers": self.layers,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        toolkit = cls(
            pipeline=state["pipeline"],
            pipeline_version=state["pipeline_version"],
            simplemma_version=state["simplemma_version"],
            lexicon=state["lexicon"],
            layers=tuple(state["layers"]),
        )
        names = toolkit.pipeline, toolkit.pipeline_version, toolkit.simplemma_version, toolkit.lexicon
        if not all(isinstance(name, str | None) for name in names) or not set(toolkit.layers) <= set(get_args(Need)):
            raise ValueError("the toolkit's names, versions or layers are malformed")
        return toolkit

    def _provided(self) -> tuple[Need, ...]:
        others: dict[Need, str | None] = {"lemmas": self.simplemma_version, "senses": self.lexicon}
        parsed = pipelines.load(self.pipeline, self.pipeline_version).layers if self.pipeline else ()
        return tuple(sorted({*parsed, *(need for need, source in others.items() if source)}))

    def require_installed(self, language: str) -> None:
        if self.pipeline and pipelines.version_of(self.pipeline) != self.pipeline_version:
            missing = f"the spaCy pipeline {self.pipeline} (version {self.pipeline_version})"
            remedy = pipelines.how_to_add(self.pipeline, self.pipeline_version)
        elif self.simplemma_version and _simplemma_version(language) != self.simplemma_version:
            missing, remedy = f"simplemma {self.simplemma_version}", f"pip install simplemma=={self.simplemma_version}"
        elif self.lexicon and (lacking := wordnet.installed().get(self.lexicon, [self.lexicon])):
            missing, remedy = f"the WordNet {lacking[0]}", wordnet.how_to_add(lacking)
        elif self._provided() != self.layers:
            missing, remedy = f"resources that gave {', '.join(self.layers)}", "reinstall them"
        else:
            return
        raise AuctorError(f"the model was trained with {missing}, which is not here; train again, or: {remedy}")

    def parse(self, texts: Sequence[Sequence[str]], pack: LanguagePack) -> Parse:
        """Each text is given as its paragraphs, with single spaces."""
        parser = pipelines.load(self.pipeline, self.pipeline_version).parse if self.pipeline else parse_plainly
        parse = parser(texts, pack)
        if self.simplemma_version:
            from simplemma import lemmatize

            parse = replace(parse, lemmas=parse.forms.rewritten(lambda form: lemmatize(form, pack.code)))
        if self.lexicon and {"lemmas", "tags"} <= set(self.layers):
            parse = replace(parse, senses=wordnet.load(self.lexicon).senses(parse.lemmas, parse.tags))
        return parse

    def remedy(self, need: Need, language: str) -> str:
        """What would provide a missing layer, with the command that adds it."""
        if need in ("pronouns", "connectors"):
            return f"a list of {need} (give --language a pack folder that has {need}.txt)"
        if need == "senses":
            if lexicons := wordnet.published(language):
                return f"a WordNet ({wordnet.how_to_add(lexicons)})"
            return f"a WordNet (add one for {language} with wn.add or python -m wn download)"
        if need == "lemmas" and not find_spec("simplemma"):
            return f"lemmas ({pipelines.INSTALL_EXTRA})"
        wanted = f"a spaCy pipeline with {need}" if self.pipeline else "a spaCy pipeline"
        if (name := pipelines.published(language)) and name != self.pipeline:
            return f"{wanted} ({pipelines.how_to_add(name)})"
        return f"{wanted} (spaCy publishes none for {language}; name your own with pipeline=FOLDER)"


def _simplemma_version(language: str) -> str | None:
    """None unless simplemma is installed and knows the language."""
    if not find_spec("simplemma"):
        return None
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return version("simplemma") if language in SUPPORTED_LANGUAGES else None
