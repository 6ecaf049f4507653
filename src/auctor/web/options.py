"""What a request may set. Whatever could name a file, a folder or a download is a fixed choice here, or absent.

The page builds its forms from these titles and descriptions.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema
from pydantic_core.core_schema import literal_schema

from auctor.methods import DEFAULT_ATTRIBUTOR, DEFAULT_VERIFIER, VERIFIERS
from auctor.results.decision import (
    DEFAULT_FALSE_ATTRIBUTION_RATE,
    MAX_FALSE_ATTRIBUTION_RATE,
    MIN_FALSE_ATTRIBUTION_RATE,
)
from auctor.results.exploration import DISTANCES, JOINS, LINKAGES, SAMPLINGS, UNITS
from auctor.results.linking import FALSE_LINK_RATE, MIN_WORDS, TOP
from auctor.text.preparation import KEEP, PLACEHOLDERS

# The neural methods are left out: they take an encoder's name or folder, and may download it.
_ATTRIBUTORS = ("linear", "delta", "ensemble", "naive-bayes", "smo", "j48", "lmt")


def one_of(choices: Iterable[str]) -> GetPydanticSchema:
    return GetPydanticSchema(lambda *_: literal_schema(list(choices)))


def option(title: str, description: str | None = None, **limits: Any) -> Any:
    return Field(title=title, description=description, **limits)


NOT_BLANK = r"\S"
Name = Annotated[str, Field(max_length=500, pattern=NOT_BLANK)]
Closed = Annotated[bool, option("The writer is surely one of the known authors", "Always name the top candidate.")]
_RATE_DESCRIPTION = "The fraction of texts by other writers that may be attributed to a known author: 0.05 is 5%."
FalseAttributionRate = Annotated[
    float,
    option("False-attribution rate", _RATE_DESCRIPTION, ge=MIN_FALSE_ATTRIBUTION_RATE, le=MAX_FALSE_ATTRIBUTION_RATE),
]
FalseLinkRate = Annotated[float, option("False-link rate", "The share of links that may be false.", gt=0, le=0.5)]
MinWords = Annotated[int, option("Fewest words", "Accounts with less text are not compared.", ge=20)]
Seed = Annotated[int, option("Seed", "Of the random choices.", ge=0, lt=2**32)]
AttributorName = Annotated[str, one_of(_ATTRIBUTORS)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TextOptions(Strict):
    language: Annotated[
        Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}$")] | None,
        option("Language", "A code such as en or ro. Detected if left empty."),
    ] = None
    keep: Annotated[str, one_of(KEEP), option("Parts to use")] = "all"
    fold: Annotated[bool, option("Even out how the texts were saved")] = True
    strip_markup: Annotated[bool, option("Drop forum markup, quoted replies and signatures")] = True
    typography: Annotated[bool, option("Normalise quotation marks, dashes and ellipses")] = True
    clean_ocr: Annotated[bool, option("Drop page numbers and running heads, and join broken words")] = False
    drop_foreign: Annotated[bool, option("Drop quotations in other languages")] = False
    placeholders: Annotated[tuple[Annotated[str, one_of(PLACEHOLDERS)], ...], option("Replace with a placeholder")] = ()


class TrainOptions(TextOptions):
    method: Annotated[AttributorName, option("Method")] = DEFAULT_ATTRIBUTOR
    seed: Seed = 0


class AttributeOptions(TrainOptions):
    closed: Closed = False
    false_attribution_rate: FalseAttributionRate = DEFAULT_FALSE_ATTRIBUTION_RATE
    rolling: Annotated[
        bool,
        option(
            "Follow each text from start to end", "For long texts: who leads in each part, and where the hand changes."
        ),
    ] = False
    top: Annotated[int, option("Candidates to rank", ge=2)] = 10


class VerifyOptions(TextOptions):
    author: Annotated[Name | None, option("The author in question", "The others serve as comparison.")] = None
    pool: Annotated[bool, option("One writer wrote all the questioned texts", "Give one answer for them all.")] = False
    method: Annotated[str, one_of(VERIFIERS), option("Method")] = DEFAULT_VERIFIER
    seed: Seed = 0


class LinkOptions(TextOptions):
    against: Annotated[
        Literal["known"] | None,
        option(
            "Take the known authors as a watch list",
            "Compare the authors of the questioned texts with them, instead of the known authors with one another.",
        ),
    ] = None
    top: Annotated[int, option("Pairs to list", ge=1)] = TOP
    false_link_rate: FalseLinkRate = FALSE_LINK_RATE
    min_words: MinWords = MIN_WORDS


class ExploreOptions(TextOptions):
    words: Annotated[int, option("Most frequent words", ge=2, le=10_000)] = 500
    distance: Annotated[str, one_of(DISTANCES), option("Distance")] = "cosine"
    join: Annotated[
        Annotated[str, one_of(JOINS)] | None, option("Join the texts of each", "Use this for many short texts.")
    ] = None
    colour: Annotated[Name | None, option("Colour by")] = None
    unit: Annotated[str, one_of(UNITS), option("Count")] = "words"
    ngram: Annotated[int, option("In runs of", ge=1, le=8)] = 1
    culling: Annotated[float, option("Culling", "Keep words found in this percentage of the texts.", ge=0, le=100)] = 0
    sample: Annotated[int, option("Words in a sample", "0 keeps the texts whole.", ge=0)] = 0
    sampling: Annotated[str, one_of(SAMPLINGS), option("Sampling")] = "consecutive"
    linkage: Annotated[str, one_of(LINKAGES), option("Linkage of the tree")] = "ward"
    seed: Seed = 0
    drop_pronouns: Annotated[bool, option("Leave out personal pronouns")] = False
    zeta: Annotated[tuple[Name, Name] | None, option("Find the words that separate two authors")] = None


class EvaluateOptions(TextOptions):
    method: Annotated[
        tuple[AttributorName, ...],
        option(
            "Methods to compare", f"With none ticked, {DEFAULT_ATTRIBUTOR} is tested.", max_length=len(_ATTRIBUTORS)
        ),
    ] = ()
    folds: Annotated[int | None, option("Folds", "5 if left empty.", ge=2)] = None
    passages: Annotated[int | None, option("Cut the texts to about this many words", ge=1)] = None
    authors: Annotated[int | None, option("Keep this many of the most active authors", ge=2)] = None
    balance: Annotated[bool, option("Draw the same number of texts from every author")] = False
    open_set: Annotated[bool, option("Open set: also test on writers who are never learnt")] = False
    false_attribution_rate: Annotated[
        FalseAttributionRate, Field(description=f"Only with an open set. {_RATE_DESCRIPTION}")
    ] = DEFAULT_FALSE_ATTRIBUTION_RATE
    seed: Seed = 0
