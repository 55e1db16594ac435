"""Importing daily prices. The work is in `files`, which loads only when a price file turns up."""

import re

from ..files.incoming import Context, File, Reader
from ..store.store import Kept

_FIELDS = re.compile(r"[,;\t|]")
_LINES_SEARCHED = 30
_LONGEST_HEADING = 40

DATES = ("date", "datetime", "time", "timestamp", "day", "tradedate", "tradingday")
AS_TRADED = ("unadjustedclose", "unadjclose", "rawclose")
SPLIT_ADJUSTED = ("splitadjustedclose", "closelast")
CLOSES = ("close", "closeprice", "closingprice", "last", "lastprice")
FULLY_ADJUSTED = ("adjclose", "adjustedclose", "adjcloseprice", "adjustedcloseprice")
BARS = ("open", "high", "low")


def heading(text: str) -> str:
    """`Adj. Close**`, `<CLOSE>` and `4. close (USD)` without what varies."""
    return re.sub(r"\(.*|[^a-z]", "", text[:_LONGEST_HEADING].lower())


def is_header(headings: list[str]) -> bool:
    bars = all(name in headings for name in BARS)
    closes = any(name in headings for name in (*AS_TRADED, *SPLIT_ADJUSTED, *CLOSES, *FULLY_ADJUSTED))
    dated = any(name in headings for name in DATES)
    # pandas leaves the heading of the dates empty, and yfinance writes "Price" there.
    return (dated and (closes or (bars and "price" in headings))) or (closes and bars)


def _is_prices(file: File) -> bool:
    text = file.head.replace(b"\0", b"").decode("ascii", errors="ignore")
    if text.lstrip().startswith(("{", "[", "<!", "<?", "<html", "%PDF")) or file.name.lower().endswith(".md"):
        return False
    return any(is_header(list(map(heading, _FIELDS.split(line)))) for line in text.splitlines()[:_LINES_SEARCHED])


def _read(file: File, context: Context) -> Kept:
    from .files import keep_prices

    return keep_prices(file, context)


PRICES = Reader("prices", File, _is_prices, _read)
