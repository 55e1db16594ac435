"""The price services. Each is asked for closes as traded, which no later split or dividend changes."""

import re
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from decimal import Decimal
from http import HTTPStatus
from importlib import import_module
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from ...engine.core.errors import LimitError, SourceError
from ..net.client import OfflineError, Response, ResponseVerdict, StatusError
from ..net.redaction import quotable
from ..net.service import Service, decode_json, provider_named, reading_reply
from ..settings import Settings
from .series import LARGEST_PRICE, Adjustment, Prices, Provider, Split, usual_currency

MAX_PAGES = 100
_REST_SECONDS = 60

_ClosesAndSplits = tuple[list[tuple[date, Any]], list[Split] | None]


class Yahoo:
    """Yahoo Finance, through the yfinance package."""

    name = "yfinance"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def closes(self, ticker: str, start: date, end: date) -> Prices:
        rows, currency = self._history(ticker, start)
        days, closes, splits, later = [], [], [], 1.0
        # Yahoo adjusts every close for all later splits, so the history is read up to today and they are undone.
        for day, close, ratio in reversed(rows):
            if day <= end and close > 0:
                days.append(day)
                closes.append(Decimal(f"{close * later:.7g}"))  # Yahoo keeps seven digits
            if ratio > 0:
                splits.append(Split(day, Decimal(repr(ratio))))
                later *= ratio
        series = (tuple(reversed(days)), tuple(reversed(closes)), tuple(reversed(splits)))
        currency = "GBX" if currency == "GBp" else currency
        return Prices(ticker, self.name, f"Yahoo Finance ({ticker})", currency, Adjustment.NONE, date.today(), *series)

    def _history(self, ticker: str, start: date) -> tuple[list[tuple[date, float, float]], str | None]:
        if self._settings.offline:
            raise OfflineError("Yahoo Finance cannot be reached while Ratiobook is offline; unset RATIOBOOK_OFFLINE")
        try:
            yfinance: Any = import_module("yfinance")
        except ImportError:
            raise SourceError('prices from Yahoo need yfinance; install "ratiobook[yfinance]"') from None
        errors, debug = yfinance.exceptions, yfinance.config.debug
        hidden, debug.hide_exceptions = debug.hide_exceptions, False  # otherwise a failure looks like an empty history
        try:
            listing, timeout = yfinance.Ticker(ticker), self._settings.timeout_seconds
            frame = listing.history(start=str(start), interval="1d", auto_adjust=False, actions=True, timeout=timeout)
            if frame.empty:
                return [], None
            columns = zip(frame.index, frame["Close"], frame["Stock Splits"], strict=True)
            rows = [(moment.date(), float(close), float(ratio)) for moment, close, ratio in columns]
            return rows, listing.history_metadata.get("currency")
        except (errors.YFPricesMissingError, errors.YFTzMissingError):
            return [], None
        except errors.YFRateLimitError:
            raise SourceError("Yahoo Finance is limiting requests; try again later") from None
        except (errors.YFException, OSError, ValueError, KeyError) as error:
            raise SourceError(f"cannot get prices from Yahoo Finance: {quotable(str(error))}") from None
        finally:
            debug.hide_exceptions = hidden


class _PlanError(SourceError):
    """The key is good, but its plan does not include this."""


class _PriceService(Service):
    free_per_minute = 0  # the calls that its free plan allows, if it counts them by the minute

    def __init__(self, settings: Settings) -> None:
        per_minute = int(settings.get("prices_per_minute") or self.free_per_minute)
        super().__init__(self.name, self.title, settings, keyed=True, per_minute=per_minute, shared_as=self.name)
        self._refusal: StatusError | None = None
        self._resting_until = 0.0

    def closes(self, ticker: str, start: date, end: date) -> Prices:
        """Once the plan's calls are spent, the other companies of a table are refused without asking."""
        if self._refusal and time.monotonic() < self._resting_until:
            raise self._refusal
        try:
            return self._closes(ticker, start, end)
        except StatusError as error:
            if error.status == HTTPStatus.TOO_MANY_REQUESTS:
                self._refusal, self._resting_until = error, time.monotonic() + _REST_SECONDS
            raise

    def _closes(self, ticker: str, start: date, end: date) -> Prices:
        with reading_reply(f"{self.title} sent a reply that holds no daily prices", f"check {self.name}_url"):
            closes, splits = self._history(ticker, start, end)
            by_day = {day: Decimal(close) for day, close in closes if close is not None}
            days = tuple(sorted(day for day, close in by_day.items() if 0 < close < LARGEST_PRICE))
            today = date.today()
            done = None if splits is None else tuple(s for s in splits if s.ratio > 0 and s.day <= today)
        values, location = tuple(by_day[day] for day in days), f"{self.title} ({ticker})"
        return Prices(ticker, self.name, location, usual_currency(ticker), Adjustment.NONE, today, days, values, done)

    def _history(self, ticker: str, start: date, end: date) -> _ClosesAndSplits:
        """The splits are None if the service does not list them."""
        raise NotImplementedError

    def classify(self, response: Response) -> ResponseVerdict | None:
        if response.status in (402, 403):
            raise self._outside_plan(response.text)
        return super().classify(response)

    def _outside_plan(self, said: str) -> SourceError:
        return _PlanError(f"{self.title} does not give these prices on your plan ({quotable(said)})")


class AlphaVantage(_PriceService):
    name, title = "alphavantage", "Alpha Vantage"
    _size = "full"

    def _history(self, ticker: str, start: date, end: date) -> _ClosesAndSplits:
        try:
            reply = self._daily(ticker, self._size)
        except _PlanError:  # free keys get the last 100 days, and too few calls to be told so for every ticker
            self._size = "compact"
            reply = self._daily(ticker, self._size)
        series = {} if not reply or "Error Message" in reply else reply["Time Series (Daily)"]
        return [(date.fromisoformat(day), bar["4. close"]) for day, bar in series.items()], None

    def _daily(self, ticker: str, size: str) -> dict[str, Any]:
        query = {"function": "TIME_SERIES_DAILY", "symbol": ticker, "outputsize": size, "apikey": self.key}
        return decode_json(self.get("/query", query))

    def classify(self, response: Response) -> ResponseVerdict | None:
        """Alpha Vantage sends its errors with the status 200."""
        if not re.match(rb'\s*\{\s*"(Error Message|Information|Note)"', response.content):
            return super().classify(response)
        said = response.text.lower()
        if "per minute" in said or "per second" in said:
            return ResponseVerdict.RETRY
        if "rate limit" in said or "per day" in said:
            raise StatusError(f"{self.title}'s limit of requests for today is reached; try again tomorrow", 429)
        if "premium" in said:
            raise self._outside_plan(response.text)
        if "apikey" in said or "api key" in said:
            raise self.bad_key()
        is_unknown_symbol = "invalid api call" in said
        return ResponseVerdict.ACCEPT if is_unknown_symbol else ResponseVerdict.FAIL


class Massive(_PriceService):
    name, title = "massive", "Massive"
    free_per_minute = 5

    def _history(self, ticker: str, start: date, end: date) -> _ClosesAndSplits:
        symbol = ticker.replace("-", ".")
        path = f"/v2/aggs/ticker/{quote(symbol, safe='')}/range/1/day/{start}/{end}"
        bars = self._results(path, {"adjusted": "false", "sort": "asc", "limit": 50_000})
        # A bar starts at midnight in New York, which is the same day in UTC.
        closes = [(datetime.fromtimestamp(bar["t"] / 1000, UTC).date(), bar["c"]) for bar in bars]
        listed = self._results("/v3/reference/splits", {"ticker": symbol, "limit": 1000}) if closes else ()
        return closes, [
            Split(date.fromisoformat(row["execution_date"]), Decimal(row["split_to"]), Decimal(row["split_from"]))
            for row in listed
            if row["ticker"] == symbol
        ]

    def _results(self, path: str, query: Mapping[str, object]) -> Iterator[dict[str, Any]]:
        url, params, headers = self.url + path, query, {"Authorization": f"Bearer {self.key}"}
        for _ in range(MAX_PAGES):
            reply = decode_json(self.client.get(url, params=params, headers=headers).content)
            if reply["status"] not in ("OK", "DELAYED"):
                raise self._outside_plan(str(reply.get("message") or reply.get("error") or reply["status"]))
            if reply.get("adjusted") is True:
                raise SourceError(f"{self.title} sent adjusted closes when asked for those as traded")
            yield from reply.get("results") or ()
            if not reply.get("next_url"):
                return
            # The key goes to the configured host only, whatever host the link names.
            link = urlsplit(reply["next_url"])
            url, params = urlsplit(self.url)._replace(path=link.path, query=link.query).geturl(), None
        raise LimitError(f"{self.title} sent more than the limit of {MAX_PAGES} pages")


class FinancialModelingPrep(_PriceService):
    name, title = "fmp", "Financial Modeling Prep"
    _DAYS_A_PAGE = 1800  # it cuts longer ranges short without saying so

    def _history(self, ticker: str, start: date, end: date) -> _ClosesAndSplits:
        closes = []
        for first in range(start.toordinal(), end.toordinal() + 1, self._DAYS_A_PAGE):
            last = min(first + self._DAYS_A_PAGE - 1, end.toordinal())
            dates = {"from": str(date.fromordinal(first)), "to": str(date.fromordinal(last))}
            for bar in self._rows("historical-price-eod/non-split-adjusted", ticker, dates):
                closes.append((date.fromisoformat(bar["date"]), bar["adjClose" if "adjClose" in bar else "close"]))
        listed = self._rows("splits", ticker, {}) if closes else ()
        return closes, [
            Split(date.fromisoformat(row["date"]), Decimal(row["numerator"]), Decimal(row["denominator"]))
            for row in listed
        ]

    def _rows(self, path: str, ticker: str, dates: Mapping[str, str]) -> list[dict[str, Any]]:
        query = {"symbol": ticker, **dates, "apikey": self.key}
        return msgspec.convert(decode_json(self.get(f"/stable/{path}", query)), list)

    def classify(self, response: Response) -> ResponseVerdict | None:
        said = "" if response.content.lstrip().startswith(b"[") else response.text
        if "Invalid API KEY" in said:
            raise self.bad_key()
        if "Limit Reach" in said:
            raise StatusError(f"{self.title}'s limit of requests is reached; try again later", 429)
        if re.search("Premium|(Special|Exclusive|Legacy) Endpoint", said):
            raise self._outside_plan(said)
        return super().classify(response)


def open_provider(name: str, settings: Settings) -> Provider:
    providers = {kind.name: kind for kind in (Yahoo, AlphaVantage, Massive, FinancialModelingPrep)}
    return provider_named(name, providers, "prices")(settings)
