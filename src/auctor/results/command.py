"""The command line that repeats a run."""

from typing import NamedTuple

from auctor.results.provenance import Provenance


class Command(NamedTuple):
    words: tuple[str, ...]
    """Empty if no command can repeat the run."""
    notes: tuple[str, ...]
    """What must be done first, such as saving texts that were given in memory."""

    def keep_with(self, provenance: Provenance) -> None:
        """It names the user's folders, so it is no field: it stays out of JSON and model files."""
        vars(provenance)["command"] = self


def command_of(provenance: Provenance) -> Command | None:
    return vars(provenance).get("command")
