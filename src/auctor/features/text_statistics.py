"""Text statistics that need no tagger, as a scikit-learn transformer."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError, require_whole
from auctor.estimator import Estimator, as_texts
from auctor.features.phrases import count_phrases
from auctor.features.statistic_groups import GROUPS, Batch, Columns
from auctor.languages import LanguagePack
from auctor.text.function_words import function_words
from auctor.text.preparation import Preparation
from auctor.text.words import text_batches, tokenize

if TYPE_CHECKING:
    pass

_MOST_LETTERS, _LEAST_LETTER_SHARE = 100, 1e-4
_FEWEST_STOP_WORDS = 20


def chosen_groups(features: str | int) -> list[str]:
    """The names of the groups in a choice such as "letters+stop-words", "1-3", 5 or "all", in the paper's order."""
    names, chosen = list(GROUPS), set()
    for part in str(features).split("+"):
        if run := re.fullmatch(r"([1-5])(?:-([1-5]))?", part):
            found = names[int(run[1]) - 1 : int(run[2] or run[1])]
        else:
            found = [name for name in names if part in (name, "all")]
        if not found:
            allowed = f"all, or any of {', '.join(names)} (or their numbers 1 to 5) joined by +"
            raise AuctorError(f"features must be {allowed}, not {features!r}")
        chosen.update(found)
    return [name for name in names if name in chosen]


class TextStatistics(Estimator):
    """The five feature groups of Hlavcheva et al.: averages, lengths, letters, stop-words and diversity.

    `features` chooses among them. A stop word needs `least_uses` in the texts given to `fit`, but the 20 commonest are
    always kept. `language` is a pack or a code; None detects it.
    """

    def __init__(
        self, *, features: str | int = "all", least_uses: int = 20, language: LanguagePack | str | None = None
    ) -> None:
        self.features = features
        self.least_uses = least_uses
        self.language = language

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        listed, groups = as_texts(texts), chosen_groups(self.features)
        require_whole("least_uses", self.least_uses, 0)
        pack = self.language if isinstance(self.language, LanguagePack) else Preparation(self.language).fit(listed).pack
        letters = pack.alphabet or _commonest_letters(listed) if "letters" in groups else ""
        stop_words = self._common_stop_words(listed, pack) if "stop-words" in groups else []
        return self._keep(pack, letters, stop_words)

    def restore(self, state: dict[str, Any]) -> Self:
        return self._keep(LanguagePack.from_dict(state["pack"]), state["letters"], state["stop_words"])

    def to_state(self) -> dict[str, Any]:
        return {"pack": self.pack_.to_dict(), "letters": "".join(self.letters_), "stop_words": self.stop_words_}

    def _keep(self, pack: LanguagePack, letters: str, stop_words: list[str]) -> Self:
        self.pack_, self.groups_, self.stop_words_ = pack, chosen_groups(self.features), stop_words
        self.letters_ = list(dict.fromkeys(letter.lower()[0] for letter in letters))
        self.names_ = list(self._columns([""]))
        if not self.names_:
            raise AuctorError(f"the texts have nothing to count for features={self.features}; choose other features")
        lacks_lists = "diversity" in self.groups_ and not (pack.prepositions or pack.conjunctions)
        note = f"speech connectivity is left empty: language {pack.code} has no lists of prepositions and conjunctions"
        self.notes_ = (f"{note}; --language takes a folder with your own",) * lacks_lists
        return self

    def _common_stop_words(self, texts: list[str], pack: LanguagePack) -> list[str]:
        pronouns = (pronoun for kind in pack.pronouns.values() for pronoun in kind)
        entries = list(dict.fromkeys((*function_words(pack, texts), *pronouns)))
        parts = parallel.stream(lambda batch: count_phrases(tokenize(batch), entries).sum(axis=0), text_batches(texts))
        uses = sum(parts, np.zeros(len(entries)))
        kept = max(np.count_nonzero(uses >= self.least_uses), min(np.count_nonzero(uses), _FEWEST_STOP_WORDS))
        return [entries[number] for number in np.argsort(-uses, kind="stable")[:kept]]

    def _columns(self, texts: Iterable[str]) -> Columns:
        batch = Batch(list(texts), self.pack_, self.letters_, self.stop_words_)
        return {name: column for group in self.groups_ for name, column in GROUPS[group](batch).items()}

    def transform(self, texts: Iterable[str]) -> Array:
        self._require_fitted()
        parts = parallel.each(
            lambda run: np.column_stack([*self._columns(run).values()]), text_batches(as_texts(texts))
        )
        return np.concatenate([np.empty((0, len(self.names_))), *parts])

    def fit_transform(self, texts: Iterable[str], y: object = None) -> Array:
        listed = as_texts(texts)
        return self.fit(listed).transform(listed)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        self._require_fitted()
        return np.array(self.names_, dtype=object)


def _commonest_letters(texts: list[str]) -> str:
    """An alphabet for a language without one. Vowel signs count as letters."""
    uses = np.zeros(sys.maxunicode + 1, np.int64)
    for counts in parallel.stream(lambda batch: np.bincount(tokenize(batch).lower_case), text_batches(texts)):
        uses[: len(counts)] += counts
    codes = [code for code in np.flatnonzero(uses).tolist() if unicodedata.category(chr(code))[0] in "LM"]
    least = _LEAST_LETTER_SHARE * uses[codes].sum()
    commonest = sorted((code for code in codes if uses[code] >= least), key=lambda code: -uses[code])
    return "".join(map(chr, sorted(commonest[:_MOST_LETTERS])))
