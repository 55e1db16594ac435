"""What the columns of a price file are called."""

import re

from ..files.grid import Row

LINES_SEARCHED = 30  # for the header
_LONGEST_HEADING = 40

DATES = ("date", "datetime", "time", "timestamp", "day", "tradedate", "tradingday")
TICKERS = ("ticker", "symbol")
AS_TRADED = ("unadjustedclose", "unadjclose", "rawclose")
SPLIT_ADJUSTED = ("splitadjustedclose", "closelast")
CLOSES = ("close", "closeprice", "closingprice", "last", "lastprice")
FULLY_ADJUSTED = ("adjclose", "adjustedclose", "adjcloseprice", "adjustedcloseprice")
ANY_CLOSE = (*AS_TRADED, *SPLIT_ADJUSTED, *CLOSES, *FULLY_ADJUSTED)
BARS = ("open", "high", "low")
# With any other column, such as a quantity, a table of dates and prices may be one of trades.
_OF_QUOTES = {*DATES, *TICKERS, "price", "currency", "name", "company", ""}


def heading_of(text: str) -> str:
    """`Adj. Close**`, `<CLOSE>` and `4. close (USD)` without what varies."""
    return re.sub(r"\(.*|[^a-z]", "", text[:_LONGEST_HEADING].lower())


def headings_of(row: Row) -> list[str]:
    return [heading_of(row[n].text) if n in row else "" for n in range(max(row, default=-1) + 1)]


def is_header(headings: list[str]) -> bool:
    bars = all(name in headings for name in BARS)
    closes = any(name in headings for name in ANY_CLOSE)
    dated = any(name in headings for name in DATES)
    quotes = any(name in headings for name in TICKERS) and _OF_QUOTES.issuperset(headings)
    # pandas leaves the heading of the dates empty, and yfinance writes "Price" there.
    return (dated and (closes or ((bars or quotes) and "price" in headings))) or (closes and bars)
