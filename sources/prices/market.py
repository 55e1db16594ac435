"""Where closes come from: imported files, and the provider that the `prices` setting names."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache, partial

import msgspec

from ..companies.names import ticker_key
from ..edgar.edgar import Edgar
from ..settings import Settings
from ..store.store import Store
from . import shelf
from .series import LONGEST_KEY, WEEK, Prices, Provider, fittest_first, key_of

COMPANIES_KEPT = 32


class _Fetched(msgspec.Struct, frozen=True):
    start: date
    end: date
    at: float
    prices: Prices


class Market:
    def __init__(self, store: Store, settings: Settings, edgar: Edgar) -> None:
        self.edgar, self._store, self._settings = edgar, store, settings
        self._load = lru_cache(COMPANIES_KEPT)(partial(shelf.load, store))
        self._provider = cache(self._open_provider)

    def closes(self, ticker: str, start: date, end: date) -> Prices | None:
        """Daily closes, both dates included, adjusted for the splits up to `end` where those are known.

        They come from a file that covers the dates, else from the provider, else from the file that has the most.
        """
        files = [prices.between(start, end) for prices in fittest_first(self.files([key_of(ticker)]))]
        for prices in files:
            if prices.days and prices.days[0] - start <= WEEK and min(end, date.today()) - prices.days[-1] <= WEEK:
                return prices
        fetched = self.fetch(ticker, start, end)
        offers = [*([fetched.between(start, end).split_adjusted(end)] if fetched else []), *files]
        return max((prices for prices in offers if prices.days), key=lambda prices: len(prices.days), default=None)

    def files(self, keys: Iterable[str]) -> list[Prices]:
        return self._load(shelf.stamps(self._store, keys))

    def fetch(self, ticker: str, start: date, end: date) -> Prices | None:
        """At least these dates, as traded. None if no provider is chosen."""
        if (name := self._settings.get("prices")) is None:
            return None
        name, ticker, end = name.lower(), ticker_key(ticker), min(end, date.today())
        place = f"prices/{name[:20]}/{ticker[:LONGEST_KEY]}"
        if known := self._recall(place):
            fresh = time.time() - known.at < self._settings.max_age_seconds
            covers = known.start <= start and (end <= known.end or known.end == known.prices.retrieved)
            # Closes as traded never change, but a list of splits does, and an empty answer may have been a fault.
            settled = known.prices.splits is None and known.prices.days and end < known.prices.retrieved
            if covers and (fresh or settled or self._settings.offline):
                return known.prices
            # A panel asks for one later day after another, and each would cost its calls.
            start, end = min(start, known.start), date.today() if end > known.end else known.end
        prices = self._provider(name).closes(ticker, min(start, end), end)
        self._store.remember(place, "1", msgspec.msgpack.encode(_Fetched(start, end, time.time(), prices)))
        return prices

    def _recall(self, place: str) -> _Fetched | None:
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(self._store.recall(place, "1") or b"", type=_Fetched)

    def _open_provider(self, name: str) -> Provider:
        from .providers import open_provider  # brings the HTTP client

        return open_provider(name, self._settings)
