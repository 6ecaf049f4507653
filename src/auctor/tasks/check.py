"""Is my corpus fit for this?"""

from typing import Unpack

from auctor import parallel, progress
from auctor.checks import amount, boilerplate, copies, languages, mismatch, names, typography
from auctor.checks.survey import Survey
from auctor.corpus import Source
from auctor.results.check import Check
from auctor.results.provenance import Provenance
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.version import __version__

_FINDERS = (
    copies.find,
    names.find_variants,
    names.find_own_names,
    boilerplate.find,
    languages.find,
    typography.find,
    mismatch.find,
    amount.find,
)


@recorded
def check(
    corpus: Source, questioned: Source | None = None, *, threads: int | None = None, **options: Unpack[Options]
) -> Check:
    """Count each author's texts, works and words, and find what would make a result on these texts worthless.

    The texts are read and prepared as the other verbs would with the same options.
    """
    inputs = Inputs.of(options)
    with parallel.threads(threads):
        corpora = {"known": inputs.known(corpus)}
        if questioned is not None:
            corpora["questioned"] = inputs.unlabelled(questioned)
        progress.report("Preparing texts")
        survey = Survey.of(corpora["known"], corpora.get("questioned"), inputs.preparation)
        findings = [finding for find in progress.track(_FINDERS, "Checking", len(_FINDERS)) for finding in find(survey)]

    settings = inputs.settings | preparation_settings(survey.preparer)
    return Check(
        authors=amount.holdings(survey),
        findings=tuple(findings),
        language=survey.preparer.language,
        questioned_texts=len(survey.questioned),
        changes=survey.changes,
        warnings=tuple(line for one in corpora.values() for line in one.warnings),
        provenance=Provenance(__version__, 0, settings, {role: fingerprint(one) for role, one in corpora.items()}),
    )
