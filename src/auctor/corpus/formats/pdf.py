"""The text layer of a PDF."""

import math
import re
import threading

import pypdfium2 as pdfium
from pypdfium2 import raw

from auctor.corpus.faults import FormatError
from auctor.corpus.formats.content import Content
from auctor.corpus.formats.typeset import BROKEN_WORD, Line, join_lines
from auctor.corpus.packages import LOCKED

_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_LINE = re.compile(f"[^\\s{BROKEN_WORD}](?:[^\r\n{BROKEN_WORD}]*[^\\s{BROKEN_WORD}])?{BROKEN_WORD}?")
_NOT_A_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_NOTE_MARK = re.compile(r"(?<=[^\s\d])\d{1,3}\b")
_RAISED_SIZE = 0.8
_LONGEST_STAMP = 60
"""A scanned page may still carry a few characters, such as the scanner's name."""


def read(data: bytes, encoding: str | None) -> Content:
    pages, scanned = [], 0
    with _PDFIUM_LOCK, _open(data) as document:
        for page in document:
            pages.append(_lines(page.get_textpage()))
            if sum(len(line.text) for line in pages[-1]) < _LONGEST_STAMP:
                scanned += any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            page.close()
    text = join_lines(pages)
    if 2 * scanned > len(pages) or not text:
        raise FormatError("its pages are scanned or blank, with no text layer; run OCR on it first")
    if 10 * len(_NOT_A_CHARACTER.findall(text)) > len(text):
        raise FormatError("its fonts do not say which letters they show; run OCR on it first")
    return Content(text)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise FormatError(LOCKED) from error
        raise


def _lines(page: pdfium.PdfTextPage) -> list[Line]:
    def index(offset: int) -> int:
        return max(raw.FPDFText_GetCharIndexFromTextIndex(page, offset), 0)

    def box(offset: int) -> tuple[float, float, float, float]:
        left, bottom, right, top = page.get_charbox(index(offset), loose=True)
        return left, bottom, right, top

    def font_size(offset: int) -> float:
        raw.FPDFText_GetMatrix(page, index(offset), scaling := raw.FS_MATRIX())
        return raw.FPDFText_GetFontSize(page, index(offset)) * math.hypot(scaling.c, scaling.d)

    def is_raised(mark: re.Match[str], line_start: int) -> bool:
        at = line_start + mark.start()
        return font_size(at) < _RAISED_SIZE * font_size(at - 1) and box(at)[1] > box(at - 1)[1]

    def without_note_marks(line: re.Match[str]) -> str:
        return _NOTE_MARK.sub(lambda mark: "" if is_raised(mark, line.start()) else mark[0], line[0])

    lines = []
    for found in _LINE.finditer(page.get_text_range()):
        left, bottom, _, top = box(found.start())
        size = max(font_size(found.start()), font_size(found.end() - 1))  # either end may be a note's mark
        lines.append(Line(without_note_marks(found), left, box(found.end() - 1)[2], bottom, top - bottom, size))
    return lines
