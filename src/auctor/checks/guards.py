"""The part of `check` that is cheap enough for every verb to run on every corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from auctor.checks.bylines import full_names, signed_names
from auctor.checks.copies import FEWEST_WORDS
from auctor.checks.domain_shift import MetadataRange
from auctor.checks.labels import spelt_two_ways
from auctor.checks.signatures import signatures
from auctor.checks.survey import places_by, some
from auctor.checks.typography import habits
from auctor.corpus import Corpus
from auctor.text.paragraphs import Span, remove_spans

_KEY_CHARACTERS, _SAMPLED_CHARACTERS = 80, 1_000_000


def guard_warnings(known: Corpus, questioned: Corpus | None = None, *, typography: bool = True) -> list[str]:
    """One line for each fault that only the user can put right. `typography` says that marks are normalised."""
    warnings = []
    by_author = places_by(map(str, known.authors))
    if groups := spelt_two_ways(by_author):
        names = some([" and ".join(f"“{label}”" for label in group) for group in groups])
        warnings.append(f"counted as different authors, but perhaps one name spelt two ways: {names}")
    if not typography:
        texts, reach = known.texts, _SAMPLED_CHARACTERS // len(by_author)
        samples = {author: [_sample([texts[place] for place in places], reach)] for author, places in by_author.items()}
        for message, *_ in habits(samples):
            warnings.append(f"{message}; if that is the edition's habit and not the writer's, omit --no-typography")
    if questioned:
        if copies := list(_copies(known, questioned)):
            warnings.append(f"a questioned text that is also known says nothing of style: {some(copies)}")
        for message, indices in MetadataRange.from_documents(known).find_mismatches(questioned.documents):
            ids = some([questioned.documents[index].id for index in indices])
            warnings.append(f"{message}, so the known texts are a poor guide to: {ids}")
    return warnings


def _sample(texts: Sequence[str], characters: int) -> str:
    reach = characters // len(texts) + 1
    return "\n".join([text[:reach] for text in texts])


def _copies(known: Corpus, questioned: Corpus) -> Iterator[str]:
    """Texts that differ at most in white space. Only those that end alike are compared in full."""
    known_keys, asked_keys = (
        ["".join(text[-_KEY_CHARACTERS:].split())[-_KEY_CHARACTERS // 2 :] for text in corpus.texts]
        for corpus in (known, questioned)
    )
    shared = set(known_keys).intersection(asked_keys)

    def squeezed(corpus: Corpus, keys: list[str]) -> Iterator[tuple[str, str]]:
        for document, key in zip(corpus, keys, strict=True):
            if key in shared and len(words := document.text.split()) >= FEWEST_WORDS:
                yield " ".join(words), document.id

    originals = dict(squeezed(known, known_keys))
    yield from (f"{name} is {originals[text]}" for text, name in squeezed(questioned, asked_keys) if text in originals)


def without_giveaways(texts: Sequence[str], authors: Sequence[str]) -> tuple[list[str], dict[str, int]]:
    """The known texts without what names their author outright, and how many texts each kind was taken from."""
    unsigned, signed = without_signatures(texts, authors)
    unnamed, named = without_own_names(unsigned, authors)
    counts = {"signatures and headers": signed, "authors' own names": named}
    return unnamed, {kind: count for kind, count in counts.items() if count}


def without_own_names(texts: Sequence[str], authors: Sequence[str]) -> tuple[list[str], int]:
    """The known texts without their author's full name or signed name, and the number that changed."""
    bylines = (*full_names(texts, authors), *signed_names(texts, authors))
    return _without(texts, ((at, span) for byline in bylines for at, spans in byline.spans.items() for span in spans))


def without_signatures(texts: Sequence[str], authors: Sequence[str]) -> tuple[list[str], int]:
    """The known texts without the header or ending that many by their author share, and the number that changed."""
    return _without(texts, (item for signature in signatures(texts, authors) for item in signature.spans.items()))


def _without(texts: Sequence[str], cuts: Iterable[tuple[int, Span]]) -> tuple[list[str], int]:
    """A text that would be left with nothing stays whole."""
    spans: dict[int, list[Span]] = defaultdict(list)
    for place, (start, end) in sorted(cuts):
        if spans[place] and start <= spans[place][-1][1]:
            start, end = spans[place][-1][0], max(end, spans[place].pop()[1])
        spans[place].append((start, end))
    rests = {place: remove_spans(texts[place], found) for place, found in spans.items()}
    changed = {place: rest for place, rest in rests.items() if any(map(str.isalnum, rest))}
    return [changed.get(place, text) for place, text in enumerate(texts)], len(changed)
