from datetime import UTC, date, datetime, timedelta

import pytest

from ratiobook.engine.core.company import Company
from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources.feeds.news import gather_news, providers_in
from ratiobook.sources.settings import Settings
from support.loopback import Loopback, Reply

KEY = "news-key-0123456789"
ACME = Company("Acme Corp", "ACME", 1)
START, END = date(2024, 5, 1), date(2024, 5, 31)
PATHS = {"yahoo": "/rss/2.0/headline", "finnhub": "/api/v1/company-news", "newsapi": "/v2/everything"}
each_provider = pytest.mark.parametrize("name", PATHS)


def reply(name, *titles, url="https://example.com/story", total=None):
    if name == "yahoo":
        day = "<pubDate>Fri, 10 May 2024 14:48:00 +0000</pubDate>"
        items = "".join(f"<item><title><![CDATA[{title}]]></title><link>{url}</link>{day}</item>" for title in titles)
        return f"<rss><channel>{items}</channel></rss>"
    if name == "finnhub":
        at = int(datetime(2024, 5, 10, 14, tzinfo=UTC).timestamp())
        return [{"datetime": at, "headline": title, "source": "Wire", "url": url} for title in titles]
    story = {"source": {"id": None, "name": "Wire"}, "url": url, "publishedAt": "2024-05-10T14:00:00Z", "author": None}
    return {"status": "ok", "totalResults": total or len(titles), "articles": [story | {"title": t} for t in titles]}


@pytest.fixture
def server(waits):
    with Loopback() as server:
        yield server


def gather(server, names, *, fallback=True, end=END, **more):
    urls = dict.fromkeys(("yahoo_news_url", "finnhub_url", "newsapi_url"), server.url)
    settings = Settings(**({"news": names, "finnhub_key": KEY, "newsapi_key": KEY} | urls | more))
    providers = providers_in(settings)
    return gather_news(providers, ACME, START, end, fallback=fallback)


def failure(server, name, **options):
    with pytest.raises(SourceError) as caught:
        gather(server, name, **options)
    assert KEY not in str(caught.value)
    return str(caught.value)


@each_provider
def test_reads_headlines_once_each(server, name):
    server.on(PATHS[name], reply(name, "Acme &amp; Co beats", "Acme & Co beats"))
    [headline] = gather(server, name).headlines
    assert (headline.title, headline.day) == ("Acme & Co beats", date(2024, 5, 10))
    assert headline.url == "https://example.com/story"


@pytest.mark.parametrize(
    ("name", "file"),
    [("yahoo", "yahoo_rss.xml"), ("finnhub", "finnhub_company_news.json"), ("newsapi", "newsapi_everything.json")],
)
def test_reads_recorded_replies(server, corpus, name, file):
    server.on(PATHS[name], (corpus / "formats" / file).read_bytes())
    urls = dict.fromkeys(("yahoo_news_url", "finnhub_url", "newsapi_url"), server.url)
    providers = providers_in(Settings(news=name, finnhub_key=KEY, newsapi_key=KEY, **urls))
    [headline] = gather_news(providers, ACME, date(2020, 1, 1), date(2025, 1, 1)).headlines
    assert headline.title
    assert headline.url.startswith("https://")


@each_provider
def test_an_empty_reply_is_no_failure(server, name):
    server.on(PATHS[name], reply(name))
    assert gather(server, name).headlines == ()


@each_provider
def test_later_headlines_are_left_out(server, name):
    server.on(PATHS[name], reply(name, "Too late"))
    assert gather(server, name, end=date(2024, 5, 9)).headlines == ()


@each_provider
def test_waits_out_a_rate_limit_and_then_gives_up(server, name, waits):
    limited = Reply(f"slow down, {KEY}" * (name != "yahoo"), 429, {"Retry-After": "7"})
    server.on(PATHS[name], limited, reply(name, "Acme beats"), limited)
    assert len(gather(server, name).headlines) == 1
    assert waits == [7]
    assert "429" in failure(server, name)


@each_provider
def test_a_time_out(server, name):
    server.on(PATHS[name], Reply(stall=True))
    assert "timed out" in failure(server, name, service_timeout_seconds="0.03")


@each_provider
def test_a_refusal_is_not_retried(server, name):
    server.on(PATHS[name], Reply({"error": f"bad key {KEY * (name != 'yahoo')}"}, 401))
    assert ("401" if name == "yahoo" else f"recipe config {name}_key") in failure(server, name)
    assert len(server.requests) == 1


@each_provider
@pytest.mark.parametrize("body", ["<html><p>Sign in</p></html>", "", '{"status": "ok"}'])
def test_a_reply_of_another_shape(server, name, body):
    server.on(PATHS[name], body)
    assert "cannot be read" in failure(server, name)


@each_provider
def test_text_and_addresses_are_made_safe(server, name):
    server.on(PATHS[name], reply(name, "Acme\u202e\n beats", url="javascript:alert(1)"))
    [headline] = gather(server, name).headlines
    assert (headline.title, headline.url) == ("Acme beats", None)


def test_newsapi_pages_up_to_the_limit(server):
    pages = (reply("newsapi", *(f"Story {page}.{n}" for n in range(50)), total=400) for page in range(3))
    server.on(PATHS["newsapi"], *pages)
    assert len(gather(server, "newsapi").headlines) == 100
    assert [request.query["page"] for request in server.requests] == ["1", "2"]
    assert server.requests[0].headers["Authorization"] == KEY


def test_newsapi_is_asked_again_for_the_month_that_a_free_key_has(server):
    today = date.today()

    def free_plan(request):
        if date.fromisoformat(request.query["from"]) < today - timedelta(28):
            return Reply({"status": "error", "code": "parameterInvalid", "message": "too far in the past"}, 426)
        story = {"title": "Acme beats", "publishedAt": f"{today - timedelta(2)}T14:00:00Z"}
        return {"status": "ok", "totalResults": 1, "articles": [story]}

    server.on(PATHS["newsapi"], free_plan)
    providers = providers_in(Settings(news="newsapi", newsapi_key=KEY, newsapi_url=server.url))
    news = gather_news(providers, ACME, today - timedelta(180), today)
    assert ([each.title for each in news.headlines], news.since) == (["Acme beats"], today - timedelta(27))
    assert f"no headlines before {news.since}" in failure(server, "newsapi")


def test_newsapi_is_not_asked_again_once_the_day_is_spent(server):
    server.on(PATHS["newsapi"], Reply({"status": "error", "code": "rateLimited", "message": "Too many"}, 429))
    assert "try again tomorrow" in failure(server, "newsapi")
    assert len(server.requests) == 1


def test_falls_back_in_order_and_says_why(server):
    server.on(PATHS["finnhub"], Reply(status=503))
    server.on(PATHS["yahoo"], reply("yahoo", "Acme beats"))
    news = gather(server, "newsapi, finnhub, yahoo", newsapi_key="")
    assert news.provider == "yahoo"
    assert "newsapi_key is not set" in news.passed_over[0]
    assert "503" in news.passed_over[1]
    assert "503" in failure(server, "finnhub,yahoo", fallback=False)


def test_nothing_is_sent_unless_turned_on_and_online(server):
    with pytest.raises(RequestError, match="turned off"):
        gather(server, "")
    with pytest.raises(RequestError, match='did you mean "yahoo"'):
        gather(server, "yaho")
    assert "offline" in failure(server, "yahoo", offline=True)
    assert not server.requests
