"""A PAN shared task, in its own formats."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Unpack

from auctor import parallel
from auctor.errors import AuctorError, require_whole
from auctor.paths import exists, replacing, writing_to
from auctor.results.pan import PanRun
from auctor.results.provenance import Provenance
from auctor.tasks.options import Inputs, Options
from auctor.tasks.pan.attribution import COLLECTION, answer_attribution
from auctor.tasks.pan.verification import answer_verification
from auctor.tasks.recording import recorded
from auctor.version import __version__


@recorded
def pan(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    closed: bool = False,
    calibrate_on: str | os.PathLike[str] | None = None,
    seed: int = 0,
    threads: int | None = None,
    **options: Unpack[Options],
) -> PanRun:
    """Answer the problems in `folder`, write the answers into `out`, and score them if there is a truth file.

    For attribution, `closed` states that every writer is a candidate. For verification, `calibrate_on` is a folder of
    like problems with their truth file.
    """
    require_whole("seed", seed, 0)
    inputs, root, target = Inputs.of(options), _folder(folder), Path(out)
    if unused := sorted(inputs.settings.keys() - {"encoding"}):
        raise AuctorError(f"{unused[0]} does not apply to PAN's layouts")
    with writing_to(target):
        if any(exists(place) and place.is_file() for place in (target, *target.parents)):
            raise AuctorError(f"{target}: out must be a folder, not a file")
    with parallel.threads(threads):
        if (root / COLLECTION).is_file():
            if calibrate_on is not None:
                raise AuctorError(f"{root}: --calibrate-on is for verification, and these are attribution problems")
            outcome = answer_attribution(root, inputs, closed=closed, seed=seed)
        elif closed:
            raise AuctorError(f"{root}: --closed is for attribution, and there is no {COLLECTION} here")
        else:
            outcome = answer_verification(root, None if calibrate_on is None else _folder(calibrate_on), inputs)

    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise AuctorError(f"{target}: cannot be made: {fault.strerror}") from fault
    for name, content in outcome.files.items():
        with replacing(target / name) as file:
            file.write(content.encode("utf-8", "backslashreplace"))
    given = {
        name: str(value) if isinstance(value, Path) else value for name, value in asdict(inputs.preparation).items()
    }
    return PanRun(
        layout=outcome.layout,
        problems=outcome.problems,
        answers=tuple(outcome.answers),
        figures=outcome.figures,
        problem_figures=outcome.problem_figures,
        files=tuple(str(target / name) for name in outcome.files),
        warnings=tuple(outcome.warnings),
        provenance=Provenance(__version__, seed, {"closed": closed, **inputs.settings, **given}, outcome.inputs),
    )


def _folder(path: str | os.PathLike[str]) -> Path:
    if not Path(path).is_dir():
        raise AuctorError(f"{path}: there is no such folder; give the unpacked folder of a PAN collection")
    return Path(path)
