"""XLSX workbooks. Formulas are never run: a cell's value is the one that the spreadsheet program saved."""

import re
import warnings
import zipfile
import zlib
from contextlib import closing
from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import Any

from ...engine.core.errors import LimitError, SourceError
from .grid import SAVE_APART, Cell, Row, Sheet, check_cells, indent_of, tidy

MAX_SHEETS = 200
MAX_UNPACKED_BYTES = 100 * 2**20
_EMPTY_PER_CELL = 20  # formatted but empty cells are common and cheap, so they count for less
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_RUN_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_CONSTANT = re.compile(r"=(-?\d{1,20}(?:\.\d{1,20})?)")
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')
_UNSAVED = "is a formula with no saved value; open the workbook in a spreadsheet program and save it"
# What openpyxl lets through from a malformed package. XML parsers raise kinds of SyntaxError.
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, SyntaxError, OSError, EOFError)


def read_workbook(name: str, content: bytes) -> tuple[list[Sheet], list[str]]:
    """The visible sheets, and the names of the hidden ones."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            has_formulas, is_stale = _inspect(content)
            sheets, hidden = _sheets(name, content, formulas=False)
            if has_formulas:
                _mark_unsaved(sheets, _sheets(name, content, formulas=True)[0], is_stale=is_stale)
    except (*_MALFORMED, zipfile.BadZipFile, zlib.error) as error:
        raise SourceError(f"is not a readable workbook ({tidy(str(error))[:80]}); save it again as XLSX") from None
    return [_without_blanks(sheet) for sheet in sheets], hidden


def _mark_unsaved(sheets: list[Sheet], written: list[Sheet], *, is_stale: bool) -> None:
    """Programs that write formulas without running them save no value, or else a zero."""
    formulas = [
        (row, cell)
        for sheet, other in zip(sheets, written, strict=True)
        for row, cells in zip(sheet.rows, other.rows, strict=False)
        for cell in cells.values()
        if cell.fault
    ]
    saved = [row[cell.column].number for row, cell in formulas if cell.column in row]
    zeros_are_unsaved = is_stale or (len(saved) > 1 and all(number == 0 for number in saved))
    for row, cell in formulas:
        if cell.column not in row or (zeros_are_unsaved and row[cell.column].number == 0):
            # QuickBooks writes every amount as a formula that is just the number.
            constant = _CONSTANT.fullmatch(cell.text)
            row[cell.column] = Cell(cell.row, cell.column, constant[1], Decimal(constant[1])) if constant else cell
            row.update({at: row.pop(at) for at in sorted(row)})


def _inspect(content: bytes) -> tuple[bool, bool]:
    """Refuses what is too large to open. Says whether there are formulas, and whether they ask to be run on opening."""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB", SAVE_APART)
        parts = [archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))]
    if any(b"<!ENTITY" in part for part in parts):
        raise SourceError("declares XML entities, which no spreadsheet program writes; save it again as XLSX")
    return any(map(_FORMULA.search, parts)), any(map(_RUN_ON_OPENING.search, parts))


def _sheets(name: str, content: bytes, *, formulas: bool) -> tuple[list[Sheet], list[str]]:
    from openpyxl import load_workbook  # slow to import, and not needed for a CSV file

    sheets, hidden, count = [], [], 0.0
    with closing(load_workbook(BytesIO(content), read_only=True, data_only=not formulas, keep_links=False)) as book:
        if len(book.sheetnames) > MAX_SHEETS:
            raise LimitError(f"has more than the limit of {MAX_SHEETS} sheets", SAVE_APART)
        for page in book.worksheets:
            if page.sheet_state != "visible":
                hidden.append(tidy(page.title))
                continue
            rows: list[Row] = []
            page.reset_dimensions()  # pyright: ignore[reportAttributeAccessIssue]  # a wrong size would cut it short
            for number, cells in enumerate(page.iter_rows()):
                found = (_cell(number, column, cell) for column, cell in enumerate(cells))
                rows.append({cell.column: cell for cell in found if cell})
                count += len(rows[-1]) + (len(cells) + 1) / _EMPTY_PER_CELL
                check_cells(int(count))
            sheets.append(Sheet(name, tidy(page.title), rows))
    return sheets, hidden


def _cell(row: int, column: int, cell: Any) -> Cell | None:
    value = cell.value
    if value is None:
        # A formula whose saved result is empty text has a value, unlike one that was never calculated.
        return Cell(row, column, "") if cell.data_type == "str" else None
    if cell.data_type == "f":
        return Cell(row, column, tidy(value) if isinstance(value, str) else "=", fault=_UNSAVED)
    if isinstance(value, bool) or not isinstance(value, date | int | float):
        return Cell(row, column, tidy(str(value)), indent=indent_of(str(value)) + int(cell.alignment.indent or 0))
    shown = cell.number_format or ""
    codes = _LITERALS.sub("", shown).lower()
    if isinstance(value, date):
        return Cell(row, column, f"{value:%Y-%m-%d}" if "d" in codes or value.day != 1 else f"{value:%Y-%m}")
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # the digits that spreadsheets keep
    if "%" in codes or not number.is_finite():
        return Cell(row, column, f"{number * 100}%")
    # Each comma after the last digit of a format shows the number a thousand times smaller.
    if commas := re.search(r"[0#](,+)(?![0#,])", codes):
        return Cell(row, column, f"{number:f}", number, shown_in=1000 ** len(commas[1]))
    # A format may make a heading of a year, as in FY2024E.
    if 1900 < number < 2200 and (mark := re.fullmatch(r'(?:"(FY ?)")?(?:0+|#+|General)(?:["\\]?([AEFBP])"?)?', shown)):
        return Cell(row, column, f"{mark[1] or ''}{number}{mark[2] or ''}", number)
    return Cell(row, column, f"{number:f}", number)


def _without_blanks(sheet: Sheet) -> Sheet:
    return Sheet(sheet.file, sheet.name, [{at: cell for at, cell in row.items() if cell.text} for row in sheet.rows])
