"""Whether a text file holds statements, whose they are, and what is lacking if it nearly does."""

import re
from collections import Counter
from collections.abc import Sequence

from ...engine.core.errors import RatiobookError
from ...engine.text.encoding import decode
from ..files.cells import amount_in
from ..files.delimited import read_delimited
from ..files.grid import Cell, Sheet, tidy
from ..files.incoming import File
from ..prices.headings import LINES_SEARCHED, headings_of, is_header
from .figures import Opened, find_tables
from .layout.blocks import COMPANY
from .layout.tables import SheetTable
from .mapping_file import MappingFile
from .words.captions import is_only_units, statement_in, units_in
from .words.headings import names_a_period, parse_heading
from .words.vocabulary import built_in_vocabulary

_BYTES_SNIFFED = 64 * 1024
_HEADING_ROWS_SEARCHED = 20
_SERIAL_DATE = re.compile(r"[34]\d{4}(?:\.0+)?")  # 1982 to 2036, as a spreadsheet counts days
_NOT_A_NAME = re.compile(
    r"\b(?:(?:consolidated|condensed|annual|quarterly|(?:un)?audited|management|summary|draft|final)\b"
    r"|(?:income |financial |cash ?flow )?statements?\b.*|financials|balance ?sheets?|cash ?flows?|income|accounts"
    r"|profit (?:and|&) loss|p ?[&n] ?l|(?:fy ?)?(?:19|20)\d\d|fy ?\d\d|q[1-4]|v\d+)\b",
    re.I,
)
_NOT_A_TITLE = re.compile(
    r"[:#=]|\d[-/.]\d|\b(?:ended|ending|as (?:at|of)|prepared|exported|generated|confidential|report)\b", re.I
)


def _start_of(file: File) -> Sheet:
    return read_delimited(file.name, decode(file.content[:_BYTES_SNIFFED]))


def _labels(sheet: Sheet) -> list[Cell]:
    return [cell for row in sheet.rows for cell in row.values() if built_in_vocabulary().knows(cell.text)]


def looks_like_statements(file: File, *, strictly: bool) -> bool:
    """`strictly` is for files whose name does not promise a table: most of their rows must be part of one."""
    try:
        sheet = _start_of(file)
        filled = [row for row in sheet.rows if row]
        if strictly and sum(any(map(amount_in, row.values())) and len(row) > 1 for row in filled) < len(filled) / 2:
            return False
        tables = find_tables(Opened(file.name, [sheet], []), MappingFile(), built_in_vocabulary())
    except RatiobookError:
        return False
    if len({line.metric for table in tables for line in table.lines} - {None}) > 1:
        return True
    # Three line items one below another are statements, whatever is wrong with the headings.
    down = Counter(column for column, _ in {(cell.column, cell.text) for cell in _labels(sheet)})
    several_companies = bool(filled) and any(COMPANY.fullmatch(cell.text) for cell in filled[0].values())
    return not strictly and not several_companies and max(down.values(), default=0) > 2


def resembles_statements(file: File) -> bool:
    try:
        sheet = _start_of(file)
    except RatiobookError:
        return False
    headings = (list(row.values())[1:] for row in sheet.rows[:_HEADING_ROWS_SEARCHED])
    return bool(_labels(sheet)) or any(row and all(names_a_period(cell.text) for cell in row) for row in headings)


def what_is_lacking(file: Opened, tables: Sequence[SheetTable]) -> str:
    if tables:
        table = tables[0]
        line = next(line for line in table.lines if line.cells)
        if any(line.metric for table in tables for line in table.lines):
            return "has labels and periods but no figures; fill them in"
        example = f'such as "{line.label}" in {table.sheet.address(line.cell)}'
        return (
            f"none of its labels ({example}) is a known line item; map them in {stem(file.name)}.mapping.yaml beside it"
        )
    for sheet in file.sheets:
        if labels := _labels(sheet):
            found = f'has line items ("{labels[0].text}" in {sheet.address(labels[0])})'
            seen = _in_place_of_heading(sheet, labels[0])
            return f"{found} but no figures under a period{seen}; head each column like FY2023, Q1 2024 or 2023-12-31"
    if any(is_header(headings_of(row)) for sheet in file.sheets for row in sheet.rows[:LINES_SEARCHED]):
        return "looks like prices, which are read only from CSV; save it as that"
    return "holds no statements: they need line items such as Revenue, and periods such as FY2023"


def _in_place_of_heading(sheet: Sheet, label: Cell) -> str:
    """An aside on the last cell above the label that could have been meant for a period."""
    rows = [row for row in sheet.rows[: label.row] if len(row) > 1 or (row and min(row) > label.column)]
    if not rows:
        return ""
    cell = rows[-1][max(rows[-1])]
    hint = ", perhaps a date that has lost its format" if _SERIAL_DATE.fullmatch(cell.text) else ""
    return f" ({sheet.address(cell)} {cell.fault or f'holds {cell.text!r}'}{hint})"


def stem(file: str) -> str:
    return re.sub(r"(?:\.mapping)?\.\w+$", "", file.removesuffix(".gz"), flags=re.I)


def company_named(file: Opened, tables: Sequence[SheetTable]) -> tuple[str, str]:
    """The name, and where it was found."""
    if tables:
        table = tables[0]
        if table.company:
            return table.company, "its company column"
        above = [cell for cell in table.titles if cell.row < min(column.cell.row for column in table.columns.values())]
        for cell, following in zip(above, [*above[1:], None], strict=False):
            key, _, value = cell.text.partition(":")
            if COMPANY.fullmatch(key) and (name := value.strip() or (following and following.text)):
                return name, f"the title in {table.sheet.address(cell)}"
        for cell in above[:2]:
            name = _name_in(re.split(r" - | \| |\(|: ", cell.text)[0])
            is_caption = is_only_units(name) or units_in(name).scale
            if name and not (is_caption or _NOT_A_TITLE.search(name) or parse_heading(name)):
                return name, f"the title in {table.sheet.address(cell)}"
    written = tidy(re.sub(r"[_-]+|\(\d+\)", " ", stem(file.name)))
    return _name_in(written) or written, "the file's name"


def _name_in(text: str) -> str:
    name = " ".join(_NOT_A_NAME.sub(" ", text).split()).strip(" ,-")
    return "" if statement_in(name) or not any(map(str.isalpha, name)) else name
