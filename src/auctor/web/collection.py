"""All that a browser has uploaded, at one moment. A job keeps the one it began with."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from auctor.corpus import Corpus
from auctor.web.texts import Correction, Role, Text
from auctor.web.uploads import Upload
from auctor.wording import first_few

_MOST_AUTHORS, _MOST_WARNINGS = 5000, 20


@dataclass(frozen=True)
class Collection:
    uploads: tuple[Upload, ...] = ()

    @property
    def size(self) -> int:
        return sum(upload.size for upload in self.uploads)

    @cached_property
    def texts(self) -> list[Text]:
        return [text for _, texts in self._named_apart() for text in texts]

    def _named_apart(self) -> Iterator[tuple[Upload, tuple[Text, ...]]]:
        """Two tables both number their rows from 1: the later one's ids then begin with its name."""
        taken: set[str] = set()
        for upload in self.uploads:
            texts = upload.texts
            while not taken.isdisjoint(text.document.id for text in texts):
                texts = tuple(_prefixed(text, upload.name) for text in texts)
            taken.update(text.document.id for text in texts)
            yield upload, texts

    def corrected(self, correction: Correction) -> Collection:
        keys = {text.key for text in filter(correction.selection.test(), self.texts)}
        return Collection(
            tuple(
                replace(upload, texts=tuple(correction.apply(one) if one.key in keys else one for one in upload.texts))
                for upload in self.uploads
            )
        )

    def corpus(self, *roles: Role, need_authors: bool = False) -> Corpus:
        """It is named as the file in which it can be downloaded."""
        documents = [text.document for text in self.texts if text.role in roles]
        warnings = [line for upload in self.uploads if upload.role in roles for line in upload.warnings]
        if need_authors and (nameless := [one.id for one in documents if one.author is None]):
            warnings.append(f"skipped {first_few(nameless)}: nothing says who the author is")
            documents = [document for document in documents if document.author is not None]
        return Corpus(tuple(documents), f"{'-and-'.join(roles)}.jsonl", tuple(warnings))

    @cached_property
    def overview(self) -> dict[str, Any]:
        known = [text.document for text in self.texts if text.role == "known"]
        authors = Counter(document.author for document in known)
        return {
            "uploads": [_described(upload) for upload in self.uploads],
            "texts": Counter(text.role for text in self.texts),
            "without_author": authors.pop(None, 0),
            "authors": sorted(authors.most_common(_MOST_AUTHORS), key=lambda one: str(one[0]).casefold()),
            "columns": sorted({name for document in known for name in document.metadata})[:_MOST_AUTHORS],
            "size": self.size,
        }


def _prefixed(text: Text, prefix: str) -> Text:
    document = text.document
    is_own_work = document.work in (document.id, document.source)
    work = f"{prefix}/{document.work}" if is_own_work else document.work
    return text._replace(document=replace(document, id=f"{prefix}/{document.id}", work=work))


def _described(upload: Upload) -> dict[str, Any]:
    authors = {text.document.author for text in upload.texts}
    return {
        "number": upload.number,
        "name": upload.name,
        "role": upload.role,
        "texts": len(upload.texts),
        "authors": sorted(filter(None, authors))[:3],
        "author_count": len(authors - {None}),
        "reading": upload.reading.model_dump(),
        "columns": [column._asdict() for column in upload.columns],
        "warnings": upload.warnings[:_MOST_WARNINGS],
        "warning_count": len(upload.warnings),
        "error": upload.error,
    }
