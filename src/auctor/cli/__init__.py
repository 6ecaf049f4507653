"""The `auctor` command. Each verb's module imports its task only when it runs."""

import gc
import io
import sys
from importlib import import_module

import click

from auctor import progress
from auctor.cli.meter import Meter
from auctor.errors import AuctorError
from auctor.parallel.local import tune_interpreter
from auctor.results.spreadsheet import printable
from auctor.version import __version__

_INTERRUPTED = 130
_VERBS = (
    *("attribute", "train", "verify", "link", "watch", "explore", "evaluate"),
    *("check", "features", "pan", "serve", "sample"),
)


class _Verbs(click.Group):
    """Each verb is the command of that name in the module of that name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"auctor.cli.{cmd_name}"), cmd_name) if cmd_name in _VERBS else None


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="auctor")
def auctor() -> None:
    """Tells who wrote a text, says how sure it is, and shows why."""


def main() -> None:
    tune_interpreter()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # a last collection on the way out would only cost time
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """The exit status."""
    try:
        with Meter() as meter, progress.watch(meter.show):
            return auctor.main(arguments, "auctor", standalone_mode=False, obj=meter) or 0
    except click.exceptions.NoArgsIsHelpError as bare:
        bare.show()
        return bare.exit_code
    except click.ClickException as fault:
        message, status = fault.format_message(), fault.exit_code
    except click.Abort, KeyboardInterrupt:
        message, status = "interrupted", _INTERRUPTED
    except (AuctorError, OSError) as fault:
        message, status = str(fault), 1
    except MemoryError:
        message, status = "out of memory; try fewer texts at a time, or --threads 1", 1
    click.echo(f"auctor: {printable(message)}", err=True)
    return status
