"""What is done to every text before anything is counted."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from auctor.errors import AuctorError
from auctor.languages import UNDETERMINED, LanguagePack, detect_language, load_pack
from auctor.languages.detection import sample_texts
from auctor.text.dialogue import keeping_step
from auctor.text.folding import folding_steps
from auctor.text.gutenberg import GUTENBERG
from auctor.text.markup import FORUM_CODES, build_markup_steps
from auctor.text.ocr import OCR
from auctor.text.placeholders import EMAIL_DELIMITERS, KEYWORDS, LINKS, placeholder_steps
from auctor.text.quotation_styles import get_unified_pack, unify_quotations
from auctor.text.replies import reply_steps
from auctor.text.spelling import checked_spelling, read_spelling, spelling_step
from auctor.text.steps import Step, run_steps
from auctor.text.typography import STEP_NAME, TYPOGRAPHY_VERSION, VERSION_1_STEP, normalize_typography
from auctor.text.wrapping import WRAPPED_HYPHENS

KEEP = ("all", "narration", "dialogue")
PLACEHOLDERS = tuple(KEYWORDS)


@dataclass(frozen=True)
class Preparation:
    """The settings. `fit` turns them into a `Preparer`."""

    language: str | Path | None = None
    """A code, a folder that holds a pack, or None to detect it."""
    fold: bool = True
    """Remove the differences that come from how a text was saved."""
    strip_markup: bool = True
    """Remove forum markup, quoted replies and Project Gutenberg's licence, and make each link a placeholder."""
    typography: bool = True
    """Normalise the shape and spacing of quotation marks, apostrophes, dashes and ellipses."""
    placeholders: Sequence[str] = ()
    """Which of emails, money, times and numbers become a placeholder."""
    clean_ocr: bool = False
    """Join words broken at line ends, and remove page numbers and running heads."""
    drop_foreign: bool = False
    """Remove quotations and sentences in another language."""
    keep: str = "all"
    """all, narration or dialogue."""
    spelling: Mapping[str, str] | str | Path | None = None
    """Replacements, or a file of `old = new` lines."""

    def __post_init__(self) -> None:
        for flag in ("fold", "strip_markup", "typography", "clean_ocr", "drop_foreign"):
            self._require(flag, isinstance(getattr(self, flag), bool), "True or False")
        self._require("language", isinstance(self.language, str | Path | None), "a code, a pack's folder or None")
        self._require("keep", self.keep in KEEP, f"one of {', '.join(KEEP)}")
        self._require("spelling", isinstance(self.spelling, Mapping | str | Path | None), "a mapping, a file or None")
        kinds = self.placeholders.replace(",", " ").split() if isinstance(self.placeholders, str) else self.placeholders
        is_valid = isinstance(kinds, Iterable) and all(kind in PLACEHOLDERS for kind in kinds)
        self._require("placeholders", is_valid, f"any of {', '.join(PLACEHOLDERS)}")
        object.__setattr__(self, "placeholders", tuple(kind for kind in PLACEHOLDERS if kind in kinds))

    def _require(self, name: str, is_valid: bool, allowed: str) -> None:
        if not is_valid:
            raise AuctorError(f"{name} must be {allowed}, not {getattr(self, name)!r}")

    def fit(self, known_texts: Sequence[str]) -> Preparer:
        """Settle the language from the known texts alone, and read the pack and the spelling map."""
        pack = load_pack(_language_of(known_texts) if self.language is None else self.language)
        spelling = read_spelling(Path(self.spelling)) if isinstance(self.spelling, str | Path) else self.spelling
        return Preparer(replace(self, language=pack.code, spelling=checked_spelling(spelling or {})), pack)

    def to_state(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "fold": self.fold,
            "strip_markup": self.strip_markup,
            "typography": self.typography,
            "placeholders": self.placeholders,
            "clean_ocr": self.clean_ocr,
            "drop_foreign": self.drop_foreign,
            "keep": self.keep,
            "spelling": self.spelling,
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        settings = cls(
            language=state["language"],
            fold=state["fold"],
            strip_markup=state["strip_markup"],
            typography=state["typography"],
            placeholders=state["placeholders"],
            clean_ocr=state["clean_ocr"],
            drop_foreign=state["drop_foreign"],
            keep=state["keep"],
            spelling=state["spelling"],
        )
        if unknown_keys := state.keys() - settings.to_state().keys():
            raise ValueError(f"settings has unknown keys: {sorted(unknown_keys)}")
        return settings


def _language_of(texts: Sequence[str]) -> str:
    neutral = Preparer(Preparation(typography=False), LanguagePack(UNDETERMINED))
    return detect_language(neutral.prepare(sample_texts(texts)).texts)


@dataclass(frozen=True)
class Prepared:
    texts: list[str]
    changes: dict[str, int]
    """For each kind of change that was made, the number of texts it touched."""


@dataclass(frozen=True)
class Preparer:
    """Prepares each text on its own. It holds all that it needs, and refers to no file."""

    settings: Preparation
    pack: LanguagePack
    typography_version: int = TYPOGRAPHY_VERSION
    """Which normalisation `settings.typography` selects. It is 1 for a model or watch list saved in format 1."""

    @property
    def language(self) -> str:
        return self.pack.code

    @property
    def normalizes_typography(self) -> bool:
        """Whether prepared texts are in the form that `normalize_typography` returns."""
        return self.settings.typography and self.typography_version == TYPOGRAPHY_VERSION

    def prepare(self, texts: Iterable[str]) -> Prepared:
        prepared: list[str] = []
        changes: Counter[str] = Counter()
        for text in texts:
            text, applied = run_steps(self._steps, text)
            if self.normalizes_typography and self._selection_steps:
                text, selected = run_steps(self._selection_steps, unify_quotations(text, self.pack))
                applied |= selected
            for step in self._final_steps:
                if (changed := step.apply(text)) != text:
                    text = changed
                    applied.add(step.name)
            prepared.append(text)
            if applied:
                changes.update(applied)
        return Prepared(prepared, dict(sorted(changes.items())))

    def to_dict(self) -> dict[str, Any]:
        settings = self.settings.to_state()
        return {"settings": settings, "pack": self.pack.to_dict(), "typography_version": self.typography_version}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        try:
            settings = Preparation.from_state(values["settings"])
            spelling = checked_spelling(values["settings"]["spelling"])
            version = values.get("typography_version", 1)  # format 1 has no such key
            if version not in (1, TYPOGRAPHY_VERSION):
                raise ValueError(f"typography_version must be 1 or {TYPOGRAPHY_VERSION}, not {version!r}")
            return cls(replace(settings, spelling=spelling), LanguagePack.from_dict(values["pack"]), version)
        except (KeyError, TypeError, AttributeError, ValueError) as fault:
            raise AuctorError(f"the saved preparation is damaged: {fault!r}") from fault

    def __reduce__(self) -> tuple[type[Self], tuple[Preparation, LanguagePack, int]]:
        """Copies and pickles leave the cached steps behind."""
        return type(self), (self.settings, self.pack, self.typography_version)

    @cached_property
    def _steps(self) -> list[Step]:
        """The steps that repeat until the text stops changing."""
        settings, pack, ignore_shapes = self.settings, self.pack, self.normalizes_typography
        steps = folding_steps(pack, ignore_shapes=ignore_shapes) if settings.fold else []
        if settings.strip_markup:
            steps += [GUTENBERG, FORUM_CODES, *reply_steps(pack, ignore_shapes=ignore_shapes)]
            steps += [*build_markup_steps(ignore_shapes=ignore_shapes), LINKS]
        if settings.clean_ocr:
            steps += OCR
        if settings.fold:
            steps.append(WRAPPED_HYPHENS)
        if settings.typography and self.typography_version == 1:
            steps.append(VERSION_1_STEP)
        if ignore_shapes and "emails" in settings.placeholders:
            steps.append(EMAIL_DELIMITERS)
        steps += placeholder_steps(settings.placeholders, pack)
        return steps if ignore_shapes else steps + self._selection_steps

    @cached_property
    def _selection_steps(self) -> list[Step]:
        """The steps that remove quotations or narration. With normalised typography they read unified quotations."""
        pack = get_unified_pack(self.pack) if self.normalizes_typography else self.pack
        steps = []
        if self.settings.drop_foreign:
            from auctor.text.foreign import foreign_step  # slow to import

            steps.append(foreign_step(pack))
        if self.settings.keep != "all":
            steps.append(keeping_step(self.settings.keep, pack))
        return steps

    @cached_property
    def _final_steps(self) -> list[Step]:
        """Run once: a spelling map may match its own output, and normalisation discards what other steps read."""
        table = self.settings.spelling
        steps = [spelling_step(table)] if isinstance(table, Mapping) and table else []
        if self.normalizes_typography:
            steps.append(Step(STEP_NAME, normalize_typography))
        return steps
