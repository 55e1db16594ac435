"""Where closes come from: imported files, and the provider that the `prices` setting names."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache, partial

import msgspec

from ...engine.core.errors import RequestError, did_you_mean
from ..companies.names import ticker_key
from ..sec.edgar import Edgar
from ..settings import Settings
from ..store.store import Store
from . import shelf
from .series import Prices, Provider

COMPANIES_KEPT = 32
_SLACK = timedelta(7)


class _Fetched(msgspec.Struct, frozen=True):
    start: date
    end: date
    at: float
    prices: Prices


class Market:
    def __init__(
        self, store: Store, settings: Settings, edgar: Edgar, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        self.edgar, self._store, self._settings, self._sleep = edgar, store, settings, sleep
        self._load = lru_cache(COMPANIES_KEPT)(partial(shelf.load, store))
        self._providers: dict[str, Provider] = {}

    def closes(self, ticker: str, start: date, end: date) -> Prices | None:
        """Daily closes, both dates included, adjusted for the splits up to `end` where those are known.

        They come from a file that covers the dates, else from the provider, else from the file that has the most.
        """
        files = [prices.between(start, end) for prices in self.files([shelf.key_of(ticker)])]
        whole = (
            p for p in files if p.days and p.days[0] - start <= _SLACK and min(end, date.today()) - p.days[-1] <= _SLACK
        )
        if found := next(whole, None):
            return found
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
        cache = f"prices/{name[:20]}/{ticker[: shelf.LONGEST_KEY]}"
        if known := self._recall(cache):
            fresh = time.time() - known.at < 3600 * float(self._settings.require("max_age_hours"))
            covers = known.start <= start and (end <= known.end or known.end == known.prices.retrieved)
            # Closes as traded never change, but a list of splits does, and an empty answer may have been a fault.
            settled = known.prices.splits is None and known.prices.days and end < known.prices.retrieved
            if covers and (fresh or settled or self._settings.offline):
                return known.prices
            start, end = min(start, known.start), max(end, known.end)
        prices = self._provider(name).closes(ticker, min(start, end), end)
        self._store.remember(cache, "1", msgspec.msgpack.encode(_Fetched(start, end, time.time(), prices)))
        return prices

    def _recall(self, cache: str) -> _Fetched | None:
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(self._store.recall(cache, "1") or b"", type=_Fetched)

    def _provider(self, name: str) -> Provider:
        from .providers import PROVIDERS

        if name not in PROVIDERS:
            remedy = did_you_mean(name, PROVIDERS) or f"choose from {', '.join(PROVIDERS)}"
            raise RequestError(f'the setting prices names no provider ("{name[:60]}"); {remedy}')
        if name not in self._providers:
            self._providers[name] = PROVIDERS[name](self._settings, self._sleep)
        return self._providers[name]
