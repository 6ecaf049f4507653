"""What counts as one text: a joined work, a run of words, or a random draw."""

import zlib
from collections import defaultdict
from dataclasses import replace

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Document
from auctor.errors import AuctorError
from auctor.features.frequent import Census
from auctor.text.passages import Spans, WordIndex
from auctor.wording import first_few

MOST_TEXTS = 5000


def require_few_enough(name: str, count: int, remedy: str = "join them with --join work or --join author") -> None:
    if count > MOST_TEXTS:
        raise AuctorError(f"{name}: more than {MOST_TEXTS:,} texts, the limit for comparing each with each; {remedy}")


def joining_key(document: Document, by: str) -> tuple[str | None, str]:
    return document.author, document.author if by == "author" and document.author else document.work


def joined(corpus: Corpus, by: str) -> Corpus:
    """A text for each author, or for each author's part in a work. It keeps the metadata that its parts agree on."""
    groups: dict[tuple[str | None, str], list[Document]] = defaultdict(list)
    for document in corpus:
        groups[joining_key(document, by)].append(document)
    documents = []
    for name, ((author, work), parts) in zip(distinct(list(map(_joined_id, groups))), groups.items(), strict=True):
        first = parts[0]
        shared = {key: v for key, v in first.metadata.items() if all(part.metadata.get(key) == v for part in parts)}
        documents.append(Document(name, "\n\n".join(part.text for part in parts), author, work, first.source, shared))
    return replace(corpus, documents=tuple(documents))


def _joined_id(key: tuple[str | None, str]) -> str:
    author, work = key
    return work if author in (None, work) or work.startswith(f"{author}/") else f"{author}/{work}"


def distinct(names: list[str]) -> list[str]:
    """With #2, #3 and so on after a name that has come before."""
    uses, found = dict.fromkeys(names, 0), []
    for name in names:
        candidate = name
        while uses.get(candidate) or (candidate != name and candidate in uses):
            uses[name] += 1
            candidate = f"{name}#{uses[name]}"
        uses[candidate] = 1
        found.append(candidate)
    return found


def slices(index: WordIndex, size: int) -> Spans:
    """Runs of exactly `size` words from the start of each text. What is left at its end is dropped."""
    pieces = index.lengths // size
    owners = np.repeat(np.arange(len(pieces)), pieces)
    starts = index.bounds[owners] + size * (np.arange(len(owners)) - np.searchsorted(owners, owners))
    return Spans(owners, starts, starts + size)


def consecutive(corpus: Corpus, size: int) -> Corpus:
    index = WordIndex.of(corpus.texts)
    require_few_enough(corpus.name, int((index.lengths // size).sum()), "take larger samples")
    spans = slices(index, size)
    numbers = ((spans.starts - index.bounds[spans.owners]) // size + 1).tolist()
    pieces = zip(corpus.select(spans.owners.tolist()), numbers, index.read(spans), strict=True)
    documents = tuple(replace(whole, id=f"{whole.id}_{number}", text=text) for whole, number, text in pieces)
    return replace(long_enough(corpus, index.lengths, size), documents=documents)


def long_enough(corpus: Corpus, lengths: Array, size: int) -> Corpus:
    """Without the texts that are shorter, which a warning names."""
    short = corpus.select(np.flatnonzero(lengths < size).tolist()).ids
    why = "they are too short to count anything in" if size == 1 else f"they have fewer than {size:,} words"
    warnings = (*corpus.warnings, *[f"texts left out because {why}: {first_few(short)}"] * bool(short))
    return replace(corpus.select(np.flatnonzero(lengths >= size).tolist()), warnings=warnings)


def drawn(census: Census, shares: Array, ids: list[str], seed: int) -> Census:
    """That share of each text's n-grams, at random without replacement. A text's draw depends on no other text."""
    sizes, values, bounds = (
        np.round(census.sizes * shares).astype(np.int64),
        census.rows.values.copy(),
        census.rows.indptr,
    )
    for name, size, start, end in zip(ids, sizes, bounds, bounds[1:], strict=False):
        random = np.random.default_rng([seed, zlib.crc32(name.encode("utf-8", "surrogatepass"))])
        values[start:end] = random.multivariate_hypergeometric(values[start:end].astype(np.int64), size)
    return replace(census, rows=census.rows._replace(values=values), sizes=sizes)
