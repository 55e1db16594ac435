"""Price files of several tickers, long or wide, cut into one plain table for each. Cells keep their addresses."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import islice, pairwise

from msgspec.structs import replace

from ...engine.core.errors import SourceError
from ...engine.text.dates import parse_day
from ..files.grid import Cell, Row, Sheet
from .headings import ANY_CLOSE, DATES, LINES_SEARCHED, TICKERS, heading_of, headings_of, is_header
from .series import key_of

_TICKER = re.compile(r"[A-Z]{1,5}([-.][A-Z]{1,2})?|\d{3,6}\.[A-Z]{1,2}|\^[A-Z\d]+")
_SAYS_PRICES = re.compile(r"price|clos(e|ing)|quote|adjustment", re.I)
_ROWS_SNIFFED = 20
_FRIDAY = 4


def by_ticker(sheet: Sheet) -> dict[str, Sheet]:
    """Empty if the file is a plain table of one ticker."""
    return _two_headers(sheet) or _long(sheet) or _one_header(sheet)


def is_wide(sheet: Sheet) -> bool:
    return bool(_header_pair(sheet)) or _row_of_tickers(sheet) is not None


def _long(sheet: Sheet) -> dict[str, Sheet]:
    """A row for each ticker and day."""
    top = next((n for n, row in enumerate(sheet.rows) if is_header(headings_of(row))), None)
    headings = [] if top is None else headings_of(sheet.rows[top])
    column = next((headings.index(name) for name in TICKERS if name in headings), None)
    if top is None or column is None:
        return {}
    dates = next((headings.index(name) for name in DATES if name in headings), 0)
    dated = [row for row in sheet.rows[top + 1 :] if len(row) > 1 and _has_digit(row.get(dates))]
    rows: dict[str, list[Row]] = {}
    for row in dated:
        rows.setdefault(key_of(row[column].text) if column in row else "", []).append(row)
    unnamed = rows.pop("", None)
    if len(rows) < 2:
        return {}
    if unnamed:
        raise SourceError(f"row {unnamed[0][dates].row + 1} names no ticker; add it")
    return {ticker: replace(sheet, rows=[*sheet.rows[: top + 1], *own]) for ticker, own in rows.items()}


def _two_headers(sheet: Sheet) -> dict[str, Sheet]:
    """As yfinance saves it: one row says Close, High and so on, and the next whose they are, or the other way round."""
    if not (pair := _header_pair(sheet)):
        return {}
    top, fields, tickers = pair
    columns: dict[str, dict[int, str]] = {}
    for column in filter(None, fields):
        columns.setdefault(key_of(tickers[column].text), {})[column] = fields[column].text
    return _cut(sheet, top, top + 2, columns)


def _header_pair(sheet: Sheet) -> tuple[int, Row, Row] | None:
    for top, pair in enumerate(zip(sheet.rows[:LINES_SEARCHED], sheet.rows[1:], strict=False)):
        for fields, tickers in (pair, pair[::-1]):
            names = [cell.text for column, cell in tickers.items() if column]
            closes = any(heading_of(cell.text) in ANY_CLOSE for column, cell in fields.items() if column)
            labelled = 0 in tickers and heading_of(tickers[0].text) in (*TICKERS, "symbols")
            named = (labelled or 0 not in tickers) and all(_TICKER.fullmatch(name.upper()) for name in names)
            if closes and named and fields.keys() - {0} == tickers.keys() - {0}:
                return top, fields, tickers
    return None


def _one_header(sheet: Sheet) -> dict[str, Sheet]:
    """A column of closes for each ticker."""
    if (top := _row_of_tickers(sheet)) is None:
        return {}
    columns: dict[str, dict[int, str]] = {}
    for column, cell in sheet.rows[top].items():
        if column:
            columns.setdefault(key_of(cell.text), {})[column] = "Close"
    return _cut(sheet, top, top + 1, columns)


def _row_of_tickers(sheet: Sheet) -> int | None:
    """Nothing in such a table says that it holds prices, so its headings and its days must all look the part."""
    for top, row in enumerate(sheet.rows[:LINES_SEARCHED]):
        names = [cell.text for column, cell in row.items() if column]
        dated = 0 not in row or heading_of(row[0].text) in (*DATES, *TICKERS)
        titles = [sheet.file, *(cell.text for above in sheet.rows[:top] for cell in above.values())]
        declared = any(map(_SAYS_PRICES.search, titles))
        named = all(_TICKER.fullmatch(name.upper() if declared and name.islower() else name) for name in names)
        if not (names and dated and named) or is_header(headings_of(row)):
            continue
        below = (each for each in sheet.rows[top + 1 :] if len(each) > 1 and _has_digit(each.get(0)))
        cells = [each[0] for each in islice(below, _ROWS_SNIFFED)]
        readings = ([parse_day(cell.text, day_first) for cell in cells] for day_first in (False, True))
        dates = (list(filter(None, days)) for days in readings if cells and all(days))
        if any(declared or _are_trading_days(days) for days in dates):
            return top
    return None


def _are_trading_days(days: list[date]) -> bool:
    """Unlike the dates of statements and of economic series, whose columns may be called EBIT or GDP."""
    is_daily = any(abs(one - other) == timedelta(1) for one, other in pairwise(days))
    return is_daily and all(day.weekday() <= _FRIDAY for day in days)


def _cut(sheet: Sheet, top: int, first: int, columns: Mapping[str, Mapping[int, str]]) -> dict[str, Sheet]:
    """`columns` gives each ticker's columns and their headings. The dates are in the first column of all."""
    width = max(column for own in columns.values() for column in own) + 1
    rows = [row for row in sheet.rows[first:] if len(row) > 1]
    for row in rows:
        number = next(iter(row.values())).row
        # A stray separator shifts every close after it to another ticker, and so does one that is lacking.
        if _has_digit(row.get(0)) and (max(row) >= width or sheet.widths[number] < width):
            raise SourceError(f"row {number + 1} does not have the columns of the header; correct or delete it")
    tables = {}
    for ticker, own in columns.items():
        header = {place: Cell(top, at, text) for place, (at, text) in enumerate({0: "Date", **own}.items())}
        body = [{place: row[at] for place, at in enumerate([0, *own]) if at in row} for row in rows]
        tables[ticker] = replace(sheet, rows=[*sheet.rows[:top], header, *body])
    return tables


def _has_digit(cell: Cell | None) -> bool:
    """As a date has, even a mistyped one, and a total's label or a repeated heading has not."""
    return bool(cell and any(map(str.isdigit, cell.text)))
