"""Excel and OpenDocument workbooks: the one visible sheet that has the wanted columns."""

import io
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from auctor.corpus.faults import FormatError
from auctor.corpus.files import File
from auctor.corpus.packages import LOCKED, open_package
from auctor.corpus.tables.columns import Columns, Rows
from auctor.corpus.tables.grid import ROWS_ABOVE_HEADER, find_header, rows_of_grid


def read(file: File, columns: Columns) -> Rows:
    data = file.read()
    if file.suffix != ".xls":
        open_package(data).close()
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError as error:
        raise FormatError(LOCKED) from error
    knows_merges = file.suffix != ".ods"
    sheets = [
        workbook.get_sheet_by_name(sheet.name, load_merged_cells=knows_merges)
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    fitting = [(sheet, place) for sheet in sheets if (place := _header_place(sheet, columns)) is not None]
    if len(fitting) > 1:
        names = " and ".join(sheet.name for sheet, _ in fitting)
        raise FormatError(f"the sheets {names} each hold a table; keep one, or save them apart")
    sheet, place = fitting[0] if fitting else (max(sheets, key=lambda sheet: sheet.height), None)
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    if place is not None and knows_merges:
        _fill_merged_cells(grid, sheet, place, grid[place].index(columns.roles(tuple(grid[place])).text))
    return rows_of_grid(grid, columns)


def _header_place(sheet: CalamineSheet, columns: Columns) -> int | None:
    return find_header(sheet.to_python(skip_empty_area=False, nrows=ROWS_ABOVE_HEADER + 1), columns)


def _fill_merged_cells(grid: list[list[Any]], sheet: CalamineSheet, header_place: int, text_place: int) -> None:
    """An author or work merged down several rows belongs to each of them."""
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        if top > header_place and column != text_place and column < len(grid[0]):
            for row in grid[top + 1 : bottom + 1]:
                row[column] = grid[top][column]
