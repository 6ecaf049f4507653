"""The telling passages and features of a questioned text, and how the two leading writers use those features."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Document
from auctor.explanation.excerpts import marked, worth_reading
from auctor.explanation.locating import Searchable
from auctor.results.attribution import Evidence, Feature
from auctor.results.exhibits import Exhibit, Line, Trace, Usage
from auctor.results.texts import Texts

_CHARACTERS_PER_WRITER, _TEXTS_PER_WRITER = 200_000, 400
_LINES, _CONTEXT = 3, 60
# A feature that covers more of the text than this, such as a single letter, would bury the others.
_MOST_MARKED = 0.05


class _Shelf(NamedTuple):
    ids: Sequence[str]
    texts: Searchable

    def usage(self, feature: Feature) -> Usage:
        starts, ends = self.texts.find(feature)
        return Usage(
            len(starts),
            self.texts.words,
            tuple(self._line(starts[at], ends[at]) for at in _evenly(len(starts), _LINES)),
        )

    def _line(self, start: int, end: int) -> Line:
        text, bounds = self.texts.text, self.texts.bounds
        owner = int(np.searchsorted(bounds, start, "right")) - 1
        first, last = max(start - _CONTEXT, bounds[owner]), min(end + _CONTEXT, bounds[owner + 1])
        return Line(
            self.ids[owner], *(part.replace("\n", " ") for part in (text[first:start], text[start:end], text[end:last]))
        )


class Exhibitor:
    """Prepares a writer's known texts when they are first needed. Of a prolific writer it takes an even sample."""

    def __init__(self, texts: Texts, method: str) -> None:
        self._texts, self._method, self._shelves = texts, method, dict[str, _Shelf]()
        self._documents: dict[str | None, list[Document]] = defaultdict(list)
        for document in texts.known or ():
            self._documents[document.author].append(document)

    def exhibit(self, place: int, evidence: Evidence) -> Exhibit | None:
        """For the questioned text at that place in the results; None if it is not at hand."""
        if self._texts.questioned is None or place >= len(self._texts.questioned):
            return None
        document = self._texts.questioned.documents[place]
        own = self._shelve([document.id], [document.text])
        text, flat = own.texts.text, own.texts.text.replace("\n", " ")
        features = [feature for feature in evidence.features if own.texts.can_find(feature)]
        quoted = [" ".join(passage.text.split()) for passage in evidence.passages]
        passages = [(start, start + len(passage)) for passage in quoted if (start := flat.find(passage)) >= 0]
        places: list[tuple[int, int]] = []
        for starts, ends in (own.texts.find(feature) for feature in features if not feature.seldom):
            if len(starts) < 4 or (ends - starts).sum() <= _MOST_MARKED * len(text):
                places += zip(starts.tolist(), ends.tolist(), strict=True)
        stretches = worth_reading(text, passages)
        writers = [self._shelf_of(name) if features else None for name in (evidence.favours, evidence.over)]
        traces = tuple(
            Trace(feature, own.usage(feature), *(shelf and shelf.usage(feature) for shelf in writers))
            for feature in features
        )
        excerpt = marked(text, stretches, {"passage": passages, "feature": places})
        return Exhibit(excerpt, stretches == [(0, len(text))], traces)

    def _shelf_of(self, author: str) -> _Shelf | None:
        if author not in self._shelves and (documents := self._documents.get(author)):
            chosen = [documents[at] for at in _evenly(len(documents), _TEXTS_PER_WRITER)]
            share = min(_CHARACTERS_PER_WRITER / max(sum(len(one.text) for one in chosen), 1), 1)
            middles = [_middle(one.text, round(len(one.text) * share)) for one in chosen]
            self._shelves[author] = self._shelve([one.id for one in chosen], middles)
        return self._shelves.get(author)

    def _shelve(self, ids: Sequence[str], texts: Sequence[str]) -> _Shelf:
        prepared = self._texts.preparer.prepare(texts).texts
        return _Shelf(ids, Searchable(prepared, self._texts.common_words, as_delta=self._method == "delta"))


def _evenly(count: int, most: int) -> Array:
    taken = min(count, most)
    return (2 * np.arange(taken) + 1) * count // (2 * max(taken, 1))


def _middle(text: str, length: int) -> str:
    """From one space to another, where there are any."""
    if length >= len(text):
        return text
    piece = text[(start := (len(text) - length) // 2) : start + length]
    return piece.partition(" ")[2].rpartition(" ")[0] or piece
