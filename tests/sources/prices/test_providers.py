import logging
import sys
import traceback
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources.prices.market import Market
from ratiobook.sources.settings import Settings
from ratiobook.sources.store.store import Store
from support.loopback import Loopback, Reply
from support.prices import SPLIT, adjusted, traded

KEY, TRADED = "key/4417+x", traded()
START, END = date(2020, 12, 1), date(2021, 1, 29)


def alphavantage(request):
    if request.query["outputsize"] == "full":
        return {"Information": "The outputsize=full parameter value is a premium feature."}
    return {"Meta Data": {}, "Time Series (Daily)": {str(d): {"4. close": f"{c:.4f}"} for d, c in TRADED.items()}}


def massive(request):
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    if "splits" in request.path:
        split = {"execution_date": str(SPLIT), "split_from": 1, "split_to": 4, "ticker": "ACME"}
        return {"status": "OK", "results": [split]}
    bars = [
        {"t": datetime(d.year, d.month, d.day, 5, tzinfo=UTC).timestamp() * 1000, "c": float(c)}
        for d, c in TRADED.items()
    ]
    bars = [bar | {"t": int(bar["t"])} for bar in bars]
    if "cursor" in request.query:
        return {"status": "DELAYED", "adjusted": False, "results": bars[100:]}
    link = f"http://{request.headers['Host']}{request.path}?cursor=2"
    return {"status": "OK", "adjusted": request.query["adjusted"] == "true", "results": bars[:100], "next_url": link}


def fmp(request):
    if "splits" in request.path:
        return [{"symbol": "ACME", "date": str(SPLIT), "numerator": 4, "denominator": 1}]
    days = [day for day in reversed(TRADED) if request.query["from"] <= str(day) <= request.query["to"]]
    return [{"symbol": "ACME", "date": str(day), "adjClose": float(TRADED[day])} for day in days]


SERVICES = {"alphavantage": alphavantage, "massive": massive, "fmp": fmp}
EMPTY = {
    "alphavantage": {"Error Message": "Invalid API call. Please retry or visit the documentation."},
    "massive": {"status": "OK", "resultsCount": 0},
    "fmp": [],
}
BAD_KEY = {
    "alphavantage": {"Error Message": f"the parameter apikey {KEY} is invalid or missing."},
    "massive": Reply({"status": "ERROR", "error": f"Unknown API Key {KEY}"}, 401),
    "fmp": {"Error Message": f"Invalid API KEY {KEY}."},
}
SPENT = {
    "alphavantage": {
        "Information": f"We have detected your API key as {KEY}; the rate limit is 25 per day. Go premium"
    },
    "massive": Reply({"status": "ERROR", "error": f"{KEY} exceeded the maximum requests per minute"}, 429),
    "fmp": Reply({"Error Message": "Limit Reach . Please upgrade your plan"}, 429),
}


@pytest.fixture(params=SERVICES)
def service(request, home, caplog, waits):
    caplog.set_level(logging.DEBUG)
    with Loopback() as server:
        name = server.name = request.param
        server.otherwise, server.waits = SERVICES[name], waits
        server.settings = {"prices": name, f"{name}_url": server.url, f"{name}_key": KEY}
        server.market = lambda **more: Market(Store(home), Settings(home, **server.settings | more), None)
        yield server
    assert not any("4417+" in r.getMessage() or "4417%" in r.getMessage() for r in caplog.get_records("call"))


def test_market_capitalisation_across_a_split(service, listed):
    book = listed(settings=service.settings)
    result = book.compute("market_capitalization", "ACME", "FY2020")
    assert result.value == TRADED[date(2020, 12, 31)] * 1000
    assert result.inputs[0].source == service.name
    assert KEY not in str(result.to_dict(trace=True))


def test_all_pages_are_read_and_kept(service):
    prices = service.market().closes("ACME", date(2015, 6, 1), END)
    expected = traded(last=END) if service.name == "alphavantage" else adjusted(traded(last=END))
    assert dict(zip(prices.days, prices.closes, strict=True)) == expected
    assert prices.adjustment == ("none" if service.name == "alphavantage" else "splits")
    asked = len(service.requests)
    assert service.market().closes("ACME", START, END).days[-1] == END
    assert service.market(offline=True, max_age_hours=0).closes("ACME", START, END).days[0] == START
    assert len(service.requests) == asked > 1


def test_calls_keep_within_the_free_plan(service):
    service.otherwise = EMPTY[service.name]
    for ticker in "ABCDEFGHIJK":  # each through a market of its own, as in another process
        service.market().closes(ticker, START, END)
    # No time passes here, so the second five wait one minute and the eleventh call two.
    assert [round(wait / 60) for wait in service.waits] == ([1] * 5 + [2] if service.name == "massive" else [])
    service.waits.clear()
    service.market(prices_per_minute=0).closes("PAID", START, END)
    assert not service.waits


def test_a_spent_plan_is_not_asked_again_and_leaves_the_table_standing(service, listed):
    book, service.otherwise = listed(settings=service.settings), SPENT[service.name]
    table = book.table("price,revenue", "ACME,AAPL", "FY2020", price={"AAPL": 112})
    assert [result.value for result in table[:3]] == [None, 50_000, 112]
    assert "try again" in table[0].reason
    asked = len(service.requests)
    with pytest.raises(SourceError, match="try again"):
        book.compute("price", "ACME", "FY2020")
    assert len(service.requests) == asked


def test_an_empty_reply(service):
    service.otherwise = EMPTY[service.name]
    assert service.market().closes("ACME", START, END) is None


def test_a_passing_rate_limit(service):
    note = {"Note": "Our standard API call frequency is 5 calls per minute and 500 calls per day."}
    replies = iter([note if service.name == "alphavantage" else Reply(status=429)])
    service.otherwise = lambda request: next(replies, None) or SERVICES[service.name](request)
    assert service.market().closes("ACME", START, END).days[-1] == END
    assert service.waits


def test_failures_name_the_cause_and_never_the_key(service):
    for reply, message in (
        (BAD_KEY[service.name], f"recipe config {service.name}_key"),
        (SPENT[service.name], "try again"),
        (Reply(f"Premium Query Parameter for {KEY}", 402), "your plan"),
        (Reply(stall=True), "timed out"),
        ("<html>Welcome</html>", "no daily prices"),
        ({"status": "OK", "results": [{"t": "x"}], "Time Series (Daily)": 3}, "no daily prices"),
    ):
        service.otherwise = reply
        with pytest.raises(SourceError, match=message) as caught:
            service.market(service_timeout_seconds=0.05 if message == "timed out" else 30).closes("ACME", START, END)
        assert KEY not in "".join(traceback.format_exception(caught.value))
    with pytest.raises(RequestError, match=f"{service.name}_key is not set"):
        service.market(**{f"{service.name}_key": ""}).closes("ACME", START, END)


class Frame(dict):
    def __init__(self, closes):
        super().__init__(
            {"Close": list(map(float, closes.values())), "Stock Splits": [4.0 * (d == SPLIT) for d in closes]}
        )
        self.index, self.empty = [datetime(day.year, day.month, day.day) for day in closes], not closes


@pytest.fixture
def yfinance(monkeypatch):
    def history(**options):
        assert not options["auto_adjust"]
        assert not module.config.debug.hide_exceptions
        if isinstance(module.reply, Exception):
            raise module.reply
        return module.reply

    base = type("YFException", (Exception,), {})
    errors = {
        name: type(name, (base,), {}) for name in ("YFRateLimitError", "YFPricesMissingError", "YFTzMissingError")
    }
    module = SimpleNamespace(
        exceptions=SimpleNamespace(YFException=base, **errors),
        config=SimpleNamespace(debug=SimpleNamespace(hide_exceptions=True)),
        Ticker=lambda _: SimpleNamespace(history=history, history_metadata={"currency": "USD"}),
        reply=Frame(adjusted(TRADED)),
    )
    monkeypatch.setitem(sys.modules, "yfinance", module)
    return module


def test_yahoos_adjustment_is_undone_even_for_a_split_that_no_filing_shows(yfinance, listed):
    book = listed(settings={"prices": "yfinance"}, ratio=1)
    assert book.compute("price", "ACME", "FY2019").value == TRADED[date(2019, 12, 31)]
    assert "filings do not show" in book.compute("price", "ACME", "FY2020").reason
    assert yfinance.config.debug.hide_exceptions


def test_yahoos_failures(yfinance, home, monkeypatch):
    def closes(**settings):
        market = Market(Store(home), Settings(home, prices="yfinance", max_age_hours=0, **settings), None)
        return market.closes("ACME", START, END)

    with pytest.raises(SourceError, match="offline"):
        closes(offline=True)
    for reply in (Frame({}), yfinance.exceptions.YFPricesMissingError()):
        yfinance.reply = reply
        assert closes() is None
    for reply, message in ((yfinance.exceptions.YFRateLimitError(), "later"), (TimeoutError("slow"), "slow")):
        yfinance.reply = reply
        with pytest.raises(SourceError, match=message):
            closes()
    monkeypatch.setitem(sys.modules, "yfinance", None)
    with pytest.raises(SourceError, match="install"):
        closes()
