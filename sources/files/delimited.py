"""CSV and its relatives, in the encodings and with the separators that spreadsheets save."""

import csv
import re
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING

from ...engine.core.errors import SourceError
from .grid import Cell, Row, Sheet, check_cells, indent_of, tidy

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = "\t;,|"
_ROWS_SNIFFED = 200
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.I)
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$|^\'(?=[-+(\d])')  # how exports stop Excel from converting a field


def read_delimited(name: str, text: str) -> Sheet:
    text = text.rstrip("\x1a\0").lstrip("\ufeff")
    if text.count("\0") > len(text) / 4:  # unmarked UTF-16 would lose its quotation marks and currency signs
        raise SourceError("is not text in a known encoding", "save it as UTF-8")
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate))
    rows: list[Row] = []
    widths, count = [], 0
    try:
        lines, records, start = StringIO(text, newline=None).readlines(), _records(text, delimiter), 0
        for number, fields in enumerate(records):
            if fields and lines[start].startswith(" "):  # the reader drops the spaces that indent a label
                fields[0] = " " * (len(lines[start]) - len(lines[start].lstrip(" "))) + fields[0]
            start = records.line_num
            count += len(fields) or 1
            check_cells(count)
            texts = (_KEPT_AS_TEXT.sub(r"\1", tidy(field)) for field in fields)
            cells = (Cell(number, at, text, indent=indent_of(fields[at])) for at, text in enumerate(texts) if text)
            rows.append({cell.column: cell for cell in cells})
            widths.append(len(fields))
    except csv.Error as error:
        raise SourceError(f"row {len(rows) + 1} cannot be read ({error}); check its quotation marks") from None
    return Sheet(name, "", rows, delimiter, widths)


def _records(text: str, delimiter: str) -> "Reader":
    return csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> int:
    """How many rows it splits. Numbers hold commas too, so a comma scores no row with another separator."""
    try:
        rows = list(islice(_records(text[:100_000], delimiter), _ROWS_SNIFFED))
    except csv.Error:
        return 0
    rivals = re.compile(r"[;\t|]\s*\S*\d" if delimiter == "," else r"(?!)")
    return sum(len(fields) > 1 and not any(rivals.search(field.strip()) for field in fields) for fields in rows)
