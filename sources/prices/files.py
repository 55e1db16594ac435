"""Reading a file of prices as Yahoo, Nasdaq, Stooq, yfinance or a spreadsheet saved it."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from ...engine.core.actions import Action
from ...engine.core.errors import LimitError, SourceError
from ...engine.text.dates import parse_day
from ...engine.text.encoding import decode
from ..files.cells import amount_in, decimal_mark, is_blank, read_days
from ..files.delimited import read_delimited
from ..files.grid import Cell, Row, Sheet, tidy
from .headings import (
    AS_TRADED,
    BARS,
    CLOSES,
    DATES,
    FULLY_ADJUSTED,
    LINES_SEARCHED,
    SPLIT_ADJUSTED,
    TICKERS,
    heading_of,
    headings_of,
    is_header,
)
from .layouts import by_ticker, is_wide
from .series import FROM_FILE, Adjustment, Prices, key_of, usual_currency

MAX_BYTES = 20 * 2**20
_FEW_QUOTES = 15  # so few closes were noted down, and not downloaded
_ROWS_SNIFFED = 200  # at each end, for the decimal mark
_SHARE_OF_GAPS = 0.7  # that must be a week, or a month, for the file to hold weekly or monthly bars

_DECLARATION = re.compile(r"#? ?(adjustment|adjusted to|currency|dates|ticker) ?[:=] ?(.+)", re.I)
_FILLER = re.compile(
    r"\.(csv|tsv|txt|gz)\b|\(\d+\)|(?<![a-z])(historical ?_?(data|quotes|prices)?|history|daily|prices?|quotes?|stock"
    r"|share|data|export|download|table|copy|yahoo|nasdaq|stooq)(?![a-z])|(?<=.)[._]us(_d)?(?![a-z])|(?<![a-z])\d[\d-]{3,}",
    re.I,
)
_EVENT = re.compile(r"dividend|split", re.I)
_CURRENCY_IN_TITLE = re.compile(r"(?:[Cc]urrency in |\()([A-Z]{2}[A-Zp])\b")


def holds_prices(name: str, head: str) -> bool:
    lines = head.splitlines()[:LINES_SEARCHED]
    if any(is_header(list(map(heading_of, re.split(r"[,;\t|]", line)))) for line in lines):
        return True
    try:
        return is_wide(read_delimited(name, "\n".join(lines)))
    except SourceError:
        return False


def read_prices(name: str, content: bytes, company: str | None = None) -> dict[str, Prices | None]:
    """By ticker. One whose columns are empty, as a download leaves those of a delisted share, has None."""
    name, too_large = tidy(name.replace("\\", "/").rpartition("/")[2]), "save fewer tickers or years a file"
    if len(content) > MAX_BYTES:
        raise LimitError(f"is larger than the limit of {MAX_BYTES // 2**20} MB for prices", too_large)
    try:
        sheet = read_delimited(name, decode(content))
    except LimitError as error:
        raise LimitError(error.cause, too_large) from None
    if not (sheets := by_ticker(sheet)):
        table = _PriceTable(sheet)
        prices = _series(name, table, _days_in([table]), company)
        return {prices.ticker: prices}
    tables = {ticker: _PriceTable(own, ticker) for ticker, own in sheets.items()}
    if not (quoted := [table for table in tables.values() if table.dated_rows]):
        raise SourceError("has a header for prices but no closes; download it again")
    days = _days_in(quoted)
    series = (_series(name, table, days, None) for table in quoted)
    empty = dict.fromkeys(ticker for ticker, table in tables.items() if not table.dated_rows)
    return {prices.ticker: prices for prices in series} | empty


def _days_in(tables: Sequence["_PriceTable"]) -> dict[str, date | None]:
    """By their text. One ticker's dates may not show whether the day or the month comes first, where all do."""
    cells: dict[str, Cell] = {}
    for cell, _ in (pair for table in tables for pair in table.dated_rows):
        cells.setdefault(cell.text, cell)
    order = tables[0].choice("dates", "mdy", "dmy") or ("mdy" if "closelast" in tables[0].headings else None)
    return dict(zip(cells, read_days(list(cells.values()), None if order is None else order == "dmy"), strict=True))


def _series(name: str, table: "_PriceTable", dates: Mapping[str, date | None], company: str | None) -> Prices:
    column, adjustment = table.close_column()
    closes, sign = table.closes(column, dates)
    ticker = key_of(table.ticker() or company or _ticker_in(name))
    if not ticker:
        raise SourceError("names no ticker", Action.IMPORT_WITH_TICKER())
    days = tuple(sorted(closes))
    adjusted_to = table.adjusted_to(days[-1])
    if declared := table.choice("adjustment", "none", "splits", "dividends"):
        adjustment = Adjustment(declared)
    elif adjusted_to and adjustment is Adjustment.UNKNOWN:
        adjustment = Adjustment.SPLITS
    if "high" in table.headings:
        _require_daily(days)
    currency = table.currency(column) or sign or usual_currency(ticker)
    values = tuple(closes[day] for day in days)
    quotes = not set(BARS) & set(table.headings) and (bool(table.ticker()) or len(days) < _FEW_QUOTES)
    return Prices(ticker, FROM_FILE, name, currency, adjustment, date.today(), days, values, None, adjusted_to, quotes)


class _PriceTable:
    def __init__(self, sheet: Sheet, ticker: str | None = None) -> None:
        self._sheet, self._ticker = sheet, ticker
        top = next((n for n, row in enumerate(sheet.rows) if is_header(headings_of(row))), None)
        if top is None:
            raise SourceError("has no header with Date and Close; save it again as CSV")
        self._header, self.headings = sheet.rows[top], headings_of(sheet.rows[top])
        self._width = sheet.widths[top]
        self._titles = [" ".join(cell.text for cell in row.values()) for row in sheet.rows[:top]]
        self._declared = {m[1].lower(): m[2].strip(" ,;") for m in map(_DECLARATION.match, self._titles) if m}
        self._rows = [row for row in sheet.rows[top + 1 :] if row and headings_of(row) != self.headings]
        self._dates = self._find(DATES) or 0

    def _find(self, names: tuple[str, ...]) -> int | None:
        name = next((name for name in names if name in self.headings), None)
        if name and self.headings.count(name) > 1:
            raise SourceError(f'has several columns called "{name}"; keep one')
        return self.headings.index(name) if name else None

    def choice(self, name: str, *allowed: str) -> str | None:
        if (value := self._declared.get(name, "").lower()) and value not in allowed:
            raise SourceError(f'declares "{name}: {value[:40]}"; write one of {", ".join(allowed)}')
        return value or None

    def adjusted_to(self, last: date) -> date | None:
        if (written := self._declared.get("adjusted to")) is None:
            return None
        if not re.fullmatch(r"\d{4}-\d\d-\d\d", written) or (day := parse_day(written)) is None or day < last:
            raise SourceError(f'declares "adjusted to: {written[:40]}"; write the day of download, {last} or later')
        return day

    def close_column(self) -> tuple[int, Adjustment]:
        beside_adjusted = self._find(FULLY_ADJUSTED) is not None
        # Yahoo's Close is adjusted for splits. Vendors that list each day's split factor leave it as traded.
        lists_splits = any(name in self.headings for name in ("splitcoefficient", "splitfactor", "splitratio"))
        close = Adjustment.NONE if lists_splits else Adjustment.SPLITS
        for names, adjustment in (
            (AS_TRADED, Adjustment.NONE),
            (SPLIT_ADJUSTED, Adjustment.SPLITS),
            (CLOSES, close if beside_adjusted else Adjustment.UNKNOWN),
            (FULLY_ADJUSTED, Adjustment.DIVIDENDS),
        ):
            if (column := self._find(names)) is not None:
                return column, adjustment
        return self.headings.index("price"), Adjustment.UNKNOWN

    def ticker(self) -> str:
        ticker = self._ticker or self._only(*TICKERS) or self._declared.get("ticker")
        return re.sub(r"[-.]US$", "", ticker or "", flags=re.I)

    def currency(self, column: int) -> str | None:
        titled = _CURRENCY_IN_TITLE.findall(self._header[column].text)
        titled += (m[1] for text in self._titles if "urrency in" in text and (m := _CURRENCY_IN_TITLE.search(text)))
        found = self._declared.get("currency") or self._only("currency") or next(iter(titled), None)
        return found and ("GBX" if found == "GBp" else found[:8].upper())

    def _only(self, *names: str) -> str | None:
        """The one value that the dated rows have in this column."""
        column = self._find(names)
        rows = (row for row in self._rows if self._dates in row and row[self._dates].text[-1].isdigit())
        values = sorted({row[column].text for row in rows if column in row}) if column is not None else []
        if len({value.upper() for value in values}) > 1:
            raise SourceError(f"holds more than one {names[0]} ({values[0]}, {values[1]}); save one a file")
        return values[0] if values else None

    @cached_property
    def dated_rows(self) -> list[tuple[Cell, Row]]:
        """The rows that have a close, each with the cell that should hold its date."""
        column, _ = self.close_column()
        rows = (row for row in self._rows if column in row and not _is_gap(row[column]))
        return [(row.get(self._dates) or Cell(row[column].row, self._dates, ""), row) for row in rows]

    def closes(self, column: int, dates: Mapping[str, date | None]) -> tuple[dict[date, Decimal], str | None]:
        """By day, and the currency that their signs show."""
        rows = [row for _, row in self.dated_rows]
        numbers = [
            cell for row in rows[-_ROWS_SNIFFED:] + rows[:_ROWS_SNIFFED] for n, cell in row.items() if n != self._dates
        ]
        mark = decimal_mark(numbers, self._sheet.delimiter) or ("." if self._sheet.delimiter == "," else None)
        closes: dict[date, Decimal] = {}
        signs = set()
        for dated, row in self.dated_rows:
            day, cell, amount = dates[dated.text], row[column], amount_in(row[column])
            if day is None:
                if amount is None or not any(map(str.isdigit, dated.text)):  # a caption, a footnote or a total
                    continue
                raise SourceError(f'{dated.address} holds "{dated.text[:40]}", which is not a date; write 2024-12-31')
            self._require_aligned(row, cell)
            if amount is None or (close := amount.value(mark)) is None or close < 0:
                raise SourceError(
                    f'{cell.address} holds "{cell.text[:40]}", which is not clearly a price; write 1234.50'
                )
            if close and closes.setdefault(day, close) != close:
                raise SourceError(f"{cell.address} gives a second close for {day}; keep one row a day")
            signs.add(amount.currency)
        if not closes:
            raise SourceError("has a header for prices but no closes; download it again")
        if len(signs := signs - {None}) > 1:
            raise SourceError("has closes in more than one currency; save one a file")
        return closes, next(iter(signs), None)

    def _require_aligned(self, row: Row, close: Cell) -> None:
        """A stray separator shifts the columns, and a download that broke off cuts the last number short."""
        cut = self._sheet.widths[close.row] == close.column + 1 < len(self.headings) and row is self._rows[-1]
        if cut or max(row) >= self._width:
            raise SourceError(f"row {close.row + 1} does not have the columns of the header; correct or delete it")


def _is_gap(cell: Cell) -> bool:
    return is_blank(cell) or bool(_EVENT.search(cell.text))


def _ticker_in(name: str) -> str:
    """What is left of a file's name without the words that downloads add, if that looks like a ticker."""
    rest = _FILLER.sub(" ", name).strip(" _-.").replace("_", "-")
    return rest if re.fullmatch(r"[A-Za-z0-9]{1,6}([-.][A-Za-z]{1,2})?", rest) else ""


def _require_daily(days: tuple[date, ...]) -> None:
    """A weekly or monthly bar is dated by its first day and closes on its last."""
    gaps = [(later - earlier).days for earlier, later in pairwise(days)]
    weekly, monthly = gaps.count(7), sum(27 <= gap <= 34 for gap in gaps)
    if len(gaps) >= 3 and max(weekly, monthly) > _SHARE_OF_GAPS * len(gaps):
        raise SourceError("holds weekly or monthly bars, whose dates are not those of their closes; save daily prices")
