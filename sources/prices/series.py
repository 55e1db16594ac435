"""Daily closes, with what must be known before they are used: who gave them, in what currency, adjusted how."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.values import EXACT
from ..companies.names import ticker_key, words

FROM_FILE = "price file"  # the provider of imported prices
LARGEST_PRICE = 10**12
LONGEST_KEY = 24  # characters; the store's names for capitals and other scripts are several times longer
WEEK = timedelta(7)
_US_TICKER = re.compile(r"[A-Z]{1,5}(-[ABC])?")


class Adjustment(StrEnum):
    """From the most to the least fit to be multiplied by a share count."""

    NONE = "none"
    SPLITS = "splits"
    UNKNOWN = "unknown"  # for splits, and perhaps for dividends
    DIVIDENDS = "dividends"  # for splits and dividends


class Split(Struct, frozen=True, array_like=True):
    day: date  # the first on which the new shares traded
    new: Decimal
    old: Decimal = Decimal(1)

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.new) / Fraction(self.old)


class Prices(Struct, frozen=True):
    ticker: str
    provider: str
    location: str  # a file's name, or an address without its key
    currency: str | None
    adjustment: Adjustment
    retrieved: date  # fetched or imported; a file may have been downloaded long before
    days: tuple[date, ...] = ()  # ascending
    closes: tuple[Decimal, ...] = ()
    splits: tuple[Split, ...] | None = None  # all from the first day to `retrieved`; None if they are not known
    adjusted_to: date | None = None  # where a file declares it
    quotes: bool = False  # a list of tickers' closes, which people note down as traded, and not a vendor's bars

    def span(self, start: date, end: date) -> range:
        """The positions of the closes from one date to another, both included."""
        return range(bisect_left(self.days, start), bisect_right(self.days, end))

    def between(self, start: date, end: date) -> "Prices":
        span = self.span(start, end)
        return replace(self, days=self.days[span.start : span.stop], closes=self.closes[span.start : span.stop])

    def split_adjusted(self, to: date) -> "Prices":
        """On the share basis of that day, if the closes are as traded and the splits are known. Otherwise as it is."""
        if self.adjustment is not Adjustment.NONE or self.splits is None:
            return self
        closes = list(self.closes)
        for split in self.splits:
            if split.day <= to:
                before = bisect_left(self.days, split.day)
                closes[:before] = (scaled(close, 1 / split.ratio) for close in closes[:before])
        return replace(self, closes=tuple(closes), adjustment=Adjustment.SPLITS, adjusted_to=to)


class Provider(Protocol):
    def closes(self, ticker: str, start: date, end: date) -> Prices:
        """As traded, both dates included, and empty for an unknown ticker. `ticker` is spelt as the SEC does: BRK-B."""
        ...


def fittest_first(series: Iterable[Prices]) -> list[Prices]:
    """Those that may be adjusted for dividends go last. Otherwise the order stays."""
    return sorted(series, key=lambda prices: prices.adjustment not in (Adjustment.NONE, Adjustment.SPLITS))


def key_of(text: str) -> str:
    """The same for every spelling of a ticker or a name."""
    return (ticker_key(text) if " " not in text.strip() else "-".join(words(text)).upper())[:LONGEST_KEY]


def scaled(close: Decimal, factor: Fraction) -> Decimal:
    return EXACT.divide(EXACT.multiply(close, factor.numerator), factor.denominator)


def usual_currency(ticker: str) -> str | None:
    """Dollars for a ticker with no exchange's suffix. Other listings must state theirs."""
    return "USD" if _US_TICKER.fullmatch(ticker) else None
