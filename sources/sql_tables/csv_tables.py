"""A CSV file as a table. A column is typed only if all its cells agree, so nothing is guessed or dropped."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from io import StringIO
from statistics import median_high

from ...engine.core.errors import SourceError
from ...engine.text.amounts import parse_amount
from ...engine.text.encoding import decode
from ..files.cells import decimal_mark, is_blank
from ..files.delimited import read_delimited
from ..files.grid import Cell, tidy
from .tables import SqlTable, SqlTableColumn, check_size, column_names

_CHARACTERS_SNIFFED = 100_000
_ROWS_SNIFFED = 200
_EXACT_DIGITS = 15  # longer numbers are identifiers, which floating point would alter
_PLAIN_NUMBER = re.compile(r"[-+( ]*[.,]?\d[\d.,' ]*(?:[eE][-+]\d\d?)?[-) ]*")
_LEADING_ZERO = re.compile(r"0\d")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_OTHER_DATE = re.compile(r"\d{1,4}[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]\d{1,4}")
_TOTAL = re.compile(r"(?:grand )?totals?:?", re.I)
_PLAIN_SPACES = str.maketrans("\u00a0\u202f", "  ")  # they look the same, and would make a filter miss
_KEPT_AS_TEXT = re.compile(r'="(.*)"')


def read_table(name: str, origin: str, content: bytes) -> SqlTable:
    text = decode(content).rstrip("\x1a\0").lstrip("\ufeff").translate(_PLAIN_SPACES)
    if "\0" in text:
        raise SourceError("is not text; save it again as CSV")
    delimiter = read_delimited(origin, text[:_CHARACTERS_SNIFFED]).delimiter
    rows = _rows(text, delimiter)
    if not rows:
        raise SourceError("holds no table; it needs a row of column names, and rows below that")
    # A title is much narrower than the rows. A heading only a little narrower is a fault, and is reported below.
    usual = median_high(len(fields) for _, fields in rows[:_ROWS_SNIFFED])
    start = next(place for place, (_, fields) in enumerate(rows) if len(fields) > usual / 2)
    (line, header), body = rows[start], rows[start + 1 :]
    check_size(len(header) * len(body), len(header))
    for number, fields in body:
        if len(fields) > len(header):
            raise SourceError(
                f"line {number} has {len(fields)} fields, but line {line} names {len(header)} columns; "
                "name every column, and put quotation marks round text that holds the separator"
            )
    columns = [[fields[place] if place < len(fields) else "" for _, fields in body] for place in range(len(header))]
    used = [(title, texts) for title, texts in zip(header, columns, strict=True) if title or any(texts)]
    names, numbers = column_names(title for title, _ in used), [_numbers(texts) for _, texts in used]
    mark = decimal_mark((Cell(0, 0, text) for texts in numbers for text in set(texts or ()) if text), delimiter)
    notes = [f"the column names are taken from line {line}, and the lines above are left out"] if start else []
    typed = [
        _typed(title, texts, plain, mark, notes) for title, (_, texts), plain in zip(names, used, numbers, strict=True)
    ]
    if body and _TOTAL.fullmatch(body[-1][1][0]):
        notes.append(f"line {body[-1][0]} looks like a total, and sums will count it as a row")
    return SqlTable(name, origin, typed, notes)


def _typed(title: str, texts: list[str], plain: list[str] | None, mark: str | None, notes: list[str]) -> SqlTableColumn:
    """Adds to `notes` if a column that looks like numbers or dates has to stay text."""
    if plain and (column := _number_column(title, plain, mark)):
        return column
    are_dates = _are_dates(texts)
    if plain:
        notes.append(f'"{title}" is kept as text, since its numbers are ambiguous or written in different ways')
    elif not are_dates and any(texts) and all(_OTHER_DATE.fullmatch(text) for text in texts if text):
        notes.append(f'"{title}" is kept as text; write dates like 2024-01-31, or read them with strptime()')
    return SqlTableColumn(title, "DATE" if are_dates else "VARCHAR", [text or None for text in texts])


def _rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """Those that hold anything, each with its line number and without the empty fields at its end."""
    # Strict reading stops an open quotation mark from swallowing later rows, but refuses spaces after a closing one.
    unpadded = re.sub(rf'" +(?={re.escape(delimiter)}|\r|\n|\Z)', '"', text)
    reader = csv.reader(StringIO(unpadded, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, cells, line = [], 0, 1
    try:
        for record in reader:
            cells += len(record) or 1
            check_size(cells)
            fields = [match[1] if (match := _KEPT_AS_TEXT.fullmatch(field)) else field.strip() for field in record]
            while fields and not fields[-1]:
                fields.pop()
            is_fence = len(fields) == 1 and fields[0].startswith("```")  # of a table pasted from Markdown
            if fields and not (line == 1 and fields[0].lower().startswith("sep=")) and not is_fence:
                rows.append((line, fields))
            line = reader.line_num + 1
    except csv.Error as error:
        raise SourceError(f"line {line} cannot be read ({error}); check its quotation marks") from None
    return rows


def _numbers(texts: Sequence[str]) -> list[str] | None:
    """The column with "" for n/a and dashes, if all else is bare numbers. 007, 3M and $5 are text."""
    plain = {}
    for text in set(texts):
        tidied = tidy(text)
        if not tidied.strip("-") or is_blank(Cell(0, 0, tidied)):
            plain[text] = ""
        elif _PLAIN_NUMBER.fullmatch(tidied) and not _LEADING_ZERO.match(tidied) and parse_amount(tidied):
            plain[text] = tidied
        else:
            return None
    too_long = any(text.isdecimal() and len(text) > _EXACT_DIGITS for text in plain.values())
    return [plain[text] for text in texts] if any(plain.values()) and not too_long else None


def _number_column(name: str, texts: Sequence[str], mark: str | None) -> SqlTableColumn | None:
    values = {}
    for text in set(texts) - {""}:
        amount = parse_amount(text)
        if amount is None or (value := amount.value(mark)) is None:
            return None
        values[text] = value
    whole = all(value == int(value) and abs(value) < 10**_EXACT_DIGITS for value in values.values())
    kind, convert = ("BIGINT", int) if whole else ("DOUBLE", float)
    return SqlTableColumn(name, kind, [convert(values[text]) if text else None for text in texts])


def _are_dates(texts: Sequence[str]) -> bool:
    with suppress(ValueError):
        return any(texts) and all(_ISO_DATE.fullmatch(text) and date.fromisoformat(text) for text in texts if text)
    return False
