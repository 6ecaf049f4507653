"""Options that several verbs share. Their names and defaults are those of the Python functions."""

from collections.abc import Callable
from typing import Any

import click

from auctor.cli import reporting
from auctor.methods import ATTRIBUTORS, DEFAULT_ATTRIBUTOR
from auctor.results.decision import (
    DEFAULT_FALSE_ATTRIBUTION_RATE,
    MAX_FALSE_ATTRIBUTION_RATE,
    MIN_FALSE_ATTRIBUTION_RATE,
    DecisionPolicy,
)
from auctor.text.preparation import KEEP, PLACEHOLDERS

Decorator = Callable[[Any], Any]
_RATE_RANGE = f"from {MIN_FALSE_ATTRIBUTION_RATE:g} to {MAX_FALSE_ATTRIBUTION_RATE:g}"


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _parse_rate(value: str) -> float:
    try:
        return DecisionPolicy(false_attribution_rate=float(value)).false_attribution_rate
    except ValueError:
        raise click.BadParameter(f"expected a fraction {_RATE_RANGE}, such as 0.05 for 5%, not {value!r}") from None


output_format = _together(
    click.option(
        "--format",
        "output_format",
        type=click.Choice(["table", "json", "csv"]),
        default="table",
        help="Default: table.",
    ),
    *reporting.options,
)
cluster = _together(
    click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
    click.option("--workers", type=int, metavar="N", help="Run on N new processes on this machine."),
)
neural = _together(
    click.option("--encoder", metavar="NAME_OR_FOLDER", help="For transformer and hybrid. Default: by language."),
    click.option("--epochs", type=int, metavar="N", help="For the neural methods. Default: the method's own."),
)
threads = click.option("--threads", type=int, metavar="N", help="Default: every core. Answers do not depend on it.")
seed = click.option("--seed", type=int, default=0, metavar="N", help="Seed of the random choices. Default: 0.")
reference = click.option("--reference", metavar="CORPUS", help="Texts by other writers of the same kind.")
false_attribution_rate = click.option(
    "--false-attribution-rate",
    type=_parse_rate,
    default=DEFAULT_FALSE_ATTRIBUTION_RATE,
    metavar="R",
    help=f"The fraction of texts by writers who are not candidates that may be attributed, {_RATE_RANGE}. "
    f"Default: {DEFAULT_FALSE_ATTRIBUTION_RATE:g}.",
)

training = _together(
    click.option(
        "--method",
        metavar="NAME",
        default=DEFAULT_ATTRIBUTOR,
        help=f"{', '.join(ATTRIBUTORS)}; settings follow as NAME:key=value,key=value. Default: {DEFAULT_ATTRIBUTOR}.",
    ),
    neural,
    reference,
    seed,
    threads,
    cluster,
)

texts = _together(
    click.option("--text-column", metavar="NAME", help="A table's column of texts. Default: text."),
    click.option("--author-column", metavar="NAME", help="Its column of authors. Default: author."),
    click.option("--work-column", metavar="NAME", help="Its column of books or threads. Default: work."),
    click.option("--id-column", metavar="NAME", help="Its column of ids, which name the answers. Default: id."),
    click.option("--metadata", metavar="TABLE", help="Authors, works and other columns for the known files."),
    click.option("--encoding", metavar="NAME", help="Of the files that are not Unicode. Default: detected."),
    click.option("--language", metavar="CODE", help="A code such as ro, or a pack's folder. Default: detected."),
    click.option("--fold/--no-fold", default=True, help="Even out how texts were saved. Default: on."),
    click.option(
        "--strip-markup/--no-strip-markup",
        default=True,
        help="Drop forum markup, quoted replies and signatures. Default: on.",
    ),
    click.option("--typography/--no-typography", default=True, help="Normalise quotes, dashes, ellipses. Default: on."),
    click.option("--placeholders", default="", metavar="KINDS", help=f"Replace any of {','.join(PLACEHOLDERS)}."),
    click.option("--clean-ocr", is_flag=True, help="Drop page numbers and running heads; join broken words."),
    click.option("--drop-foreign", is_flag=True, help="Drop quotations in other languages."),
    click.option("--keep", type=click.Choice(KEEP), default=KEEP[0], help=f"Default: {KEEP[0]}."),
    click.option("--spelling", metavar="FILE", help="Replacements, as lines of `old = new`."),
)
