"""Did this one write it?"""

from dataclasses import replace
from difflib import get_close_matches
from typing import Unpack

from auctor import parallel
from auctor.checks.guards import guard_warnings
from auctor.corpus import Corpus, Source, read_corpus
from auctor.corpus.reading import with_authors_in_names
from auctor.corpus.values import name_of
from auctor.errors import AuctorError
from auctor.methods import DEFAULT_VERIFIER, VERIFIERS, method_name
from auctor.results.provenance import Provenance
from auctor.results.texts import Texts
from auctor.results.verification import UNNAMED, Finding, Verification
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.verification import Verifier
from auctor.version import __version__

_MOST_NAMES = 30


@recorded
def verify(
    known: Source,
    questioned: Source,
    *,
    author: str | None = None,
    method: str | Verifier = DEFAULT_VERIFIER,
    reference: Source | None = None,
    pool: bool = False,
    seed: int = 0,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Verification:
    """Tell for each questioned text whether `author` wrote it, with a likelihood ratio where there can be one.

    The other authors of `known`, and `reference`, are the writers to compare with. `author` can be left out if
    `known` has only one, or names none. `pool` takes the questioned texts as one writer's and gives one answer.
    `method` is a name, a name with settings such as "profile:k=3", or an estimator. A bare string is always a path.
    """
    inputs = Inputs.of(options)
    verifier: Verifier = inputs.estimator(method, VERIFIERS, seed)

    with parallel.threads(threads):
        corpora = {"known": read_corpus(known, need_authors=False, **inputs.reading)}
        if author is not None and not any(corpora["known"].authors):
            corpora["known"] = with_authors_in_names(corpora["known"], known, **inputs.reading)
        author = _chosen_author(corpora["known"], author)
        corpora["questioned"] = asked = inputs.unlabelled(questioned)
        if reference is not None:
            corpora["reference"] = inputs.unlabelled(reference)
        own, others, skipped = _sides(corpora["known"], author, corpora.get("reference"))
        prepared = verifier.fit(own, others or None).preparer_.prepare(asked.texts)
        if pool:
            findings, asked = _pooled(verifier, asked, prepared.texts)
        else:
            findings = verifier.examine_prepared(prepared.texts, asked.ids)

    settings = {"method": method_name(verifier), "author": author, "pool": pool, **verifier.parameters()}
    settings |= inputs.settings | preparation_settings(verifier.preparer_)
    hashes = {role: fingerprint(corpus) for role, corpus in corpora.items()}
    named = own.documents if author else tuple(replace(one, author=UNNAMED) for one in own)
    common_words = getattr(verifier.scorer_, "common_words", ())
    return Verification(
        author=author,
        results=tuple(findings),
        basis=verifier.basis_,
        configurations=verifier.tabulate(findings),
        changes=prepared.changes,
        warnings=(
            *(line for corpus in corpora.values() for line in corpus.warnings),
            *skipped,
            *guard_warnings(corpora["known"], typography=settings["typography"]),
            *verifier.warnings_,
        ),
        provenance=Provenance(__version__, settings.pop("seed"), settings, hashes),
        tippetts=verifier.scale_.tippetts if verifier.scale_ else (),
        spreads=verifier.spreads(),
        texts=Texts(Corpus(named + others.documents), asked, verifier.preparer_, common_words),
    )


def _chosen_author(known: Corpus, wanted: object) -> str | None:
    names, name = sorted({author for author in known.authors if author}), name_of(wanted)
    if name in names:
        return name
    if not names:
        if name is not None:
            raise AuctorError(f"{known.name}: no text has an author, so leave out --author to take them as one's")
        return None
    if name is None and len(names) == 1:
        return names[0]
    shown = list(dict.fromkeys([*get_close_matches(name or "", names), *names]))[:_MOST_NAMES]
    listed = "; ".join(shown) + f"; and {len(names) - len(shown):,} more" * (len(names) > len(shown))
    fault = "choose an author with --author" if name is None else f"there is no author {name!r}"
    raise AuctorError(f"{known.name}: {fault}; the known ones are: {listed}")


def _sides(known: Corpus, author: str | None, reference: Corpus | None) -> tuple[Corpus, Corpus, list[str]]:
    """The author's texts, everyone else's, and a warning for each text that may be either."""
    own = tuple(document for document in known if document.author == author)
    others = [document for document in known if document.author not in (author, None)]
    others += [replace(document, work=f"reference {document.work}") for document in reference or ()]
    skipped = [f"skipped {one.source}: nothing says who its author is" for one in known if author and not one.author]
    return Corpus(own, known.name), Corpus(tuple(others), "reference"), skipped


def _pooled(verifier: Verifier, asked: Corpus, texts: list[str]) -> tuple[list[Finding], Corpus]:
    """The one finding, and the one text that it is of, as it was before it was prepared.

    Each distinct text counts once. A copy of a known text, or one in another language, does not count.
    """
    distinct = sorted(set(texts))
    is_usable = verifier.screen_.apply(distinct).can_be_pooled
    usable = [text for text, keep in zip(distinct, is_usable, strict=True) if keep]
    finding = verifier.examine_prepared(["\n\n".join(usable)], [f"{len(usable):,} pooled"])[0]
    if left_out := len(texts) - len(usable):
        note = f"{left_out:,} left out as repeats, copies of known texts or not in their language"
        finding = finding._replace(note="; ".join(filter(None, (finding.note, note))))
    originals = dict(zip(texts, asked.texts, strict=True))
    joined = replace(asked.documents[0], id=finding.id, text="\n\n".join(originals[text] for text in usable))
    return [finding], Corpus((joined,))
