"""Why a file cannot be read, said in the user's terms."""

from collections.abc import Iterator
from contextlib import contextmanager

from auctor.errors import AuctorError


class UnreadableError(AuctorError):
    """A fault of one file. Alone the file is refused; among others it is skipped."""


class FormatError(Exception):
    """Raised by a reader, which does not know the file's name, with the cause and the remedy."""


class LimitError(Exception):
    """Raised by a reader that meets more than a limit allows. This stops the whole read."""


@contextmanager
def blaming(label: str) -> Iterator[None]:
    """Turn whatever a format's library raises into one line that names the file."""
    try:
        yield
    except AuctorError, ImportError, MemoryError:
        raise
    except LimitError as error:
        raise AuctorError(f"{label}: {error}") from error
    except Exception as error:
        raise UnreadableError(f"{label}: {' '.join(_cause(error).split())}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, FormatError):
        return str(error)
    if isinstance(error, UnicodeDecodeError):
        return f"it is not valid {error.encoding} throughout; save it again as UTF-8, or check --encoding"
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be opened ({error.strerror})"
    detail = "".join(character if character.isprintable() else " " for character in str(error)[:120])
    return f"it is damaged, or not in the format that its name says ({detail or type(error).__name__})"
