"""Opens the zips that office documents and e-books are."""

import io
import zipfile

from auctor.corpus import limits
from auctor.corpus.faults import FormatError

LOCKED = "it is password-protected; save a copy without the password"

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ODF_MANIFEST = "META-INF/manifest.xml"


def open_package(data: bytes) -> zipfile.ZipFile:
    if data.startswith(_OLD_OFFICE):  # Office also wraps encrypted files in its old container
        raise FormatError("it is password-protected or in an old Office format; save it again without a password")
    package = zipfile.ZipFile(io.BytesIO(data))
    unpacked_bytes = sum(entry.file_size for entry in package.infolist())
    limits.check_size(unpacked_bytes, limits.UNPACKED_FILE_BYTES, "unpacked, it is")
    if _ODF_MANIFEST in package.namelist() and b"encryption-data" in package.read(_ODF_MANIFEST):
        raise FormatError(LOCKED)
    return package
