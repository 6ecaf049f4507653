"""Sizes past which input is refused, set well above a real library of novels."""

from auctor.corpus.faults import LimitError

MEGABYTE = 1 << 20

FILE_BYTES = 256 * MEGABYTE
"""A file that is read whole, or one cell or line of a table that is streamed."""
UNPACKED_FILE_BYTES = 512 * MEGABYTE
"""The contents of a DOCX, ODT, EPUB, XLSX or ODS file."""
UNPACKED_ZIP_BYTES = 8192 * MEGABYTE
ZIP_MEMBERS = 1_000_000
FOLDER_DEPTH = 32
ZIP_DEPTH = 3


def check_size(size: int, limit: int, subject: str = "it is") -> None:
    if size > limit:
        raise LimitError(f"{subject} over the limit of {limit // MEGABYTE:,} MB; split it into smaller files")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitError(f"it is over the limit of {limit:,} {what}")
