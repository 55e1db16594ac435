"""Headlines about a company, from the providers that the `news` setting names, in its order."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import islice

import msgspec
from msgspec import Struct

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.remarks import phrase
from ..companies.names import words
from ..net.service import provider_named
from ..settings import Settings
from .feed import open_feed, parse_feed, plain, web_address

MOST_HEADLINES = 100  # also the most that NewsAPI's free plan gives
_PAGE = 50


class Headline(Struct, frozen=True):
    title: str
    day: date
    publisher: str
    url: str | None


class News(Struct, frozen=True):
    provider: str
    headlines: tuple[Headline, ...]  # newest first
    passed_over: tuple[str, ...] = ()  # why each earlier provider was not used


Provider = Callable[[Company, date, date], Iterator[Headline]]


def providers_in(settings: Settings) -> dict[str, Provider]:
    names = (settings.get("news") or "").lower().replace(",", " ").split()
    if not names:
        raise RequestError("news is turned off", phrase("turn it on with {command}", command=Action.TURN_ON_NEWS()))
    return {name: partial(provider_named(name, _PROVIDERS, "news"), settings) for name in names}


def gather_news(
    providers: Mapping[str, Provider], company: Company, start: date, end: date, *, fallback: bool = True
) -> News:
    """From the first provider that has any. Without `fallback`, only the first is asked."""
    passed_over, answered = [], None
    for name, provider in islice(providers.items(), None if fallback else 1):
        try:
            found = {h.title.casefold(): h for h in provider(company, start, end) if h.title and start <= h.day <= end}
        except (SourceError, RequestError) as error:
            passed_over.append(f"{name}: {error}")
            continue
        newest = sorted(found.values(), key=lambda headline: headline.day, reverse=True)[:MOST_HEADLINES]
        if newest:
            return News(name, tuple(newest), tuple(passed_over))
        answered = name
        passed_over.append(f"{name}: no headlines")
    if answered is None:
        raise SourceError("; ".join(passed_over))
    return News(answered, (), tuple(passed_over))


def _yahoo(settings: Settings, company: Company, start: date, end: date) -> Iterator[Headline]:
    query = {"s": _ticker(company), "region": "US", "lang": "en-US"}
    with open_feed("yahoo_news", "Yahoo", settings) as feed:
        for item in parse_feed(feed.get("/rss/2.0/headline", query), "rss").iterfind("channel/item"):
            if published := item.findtext("pubDate"):
                day, url = parsedate_to_datetime(published).date(), web_address(item.findtext("link"))
                yield Headline(plain(item.findtext("title")), day, "Yahoo Finance", url)


class _Story(Struct):
    datetime: int = 0
    headline: str | None = None
    source: str | None = None
    url: str | None = None


def _finnhub(settings: Settings, company: Company, start: date, end: date) -> Iterator[Headline]:
    query = {"symbol": _ticker(company).replace("-", "."), "from": str(start), "to": str(end)}
    with open_feed("finnhub", "Finnhub", settings, keyed=True) as feed:
        reply = feed.get("/api/v1/company-news", query | {"token": feed.key})
        for story in msgspec.json.decode(reply, type=list[_Story]):
            day = datetime.fromtimestamp(max(story.datetime, 0), UTC).date()
            yield Headline(plain(story.headline), day, plain(story.source, 60) or "Finnhub", web_address(story.url))


class _Publisher(Struct, frozen=True):
    name: str | None = None


class _Article(Struct, rename="camel"):
    published_at: datetime | None = None
    title: str | None = None
    url: str | None = None
    source: _Publisher = _Publisher()


class _Articles(Struct, rename="camel"):
    total_results: int
    articles: list[_Article]


def _newsapi(settings: Settings, company: Company, start: date, end: date) -> Iterator[Headline]:
    query = {"q": f'"{" ".join(words(company.name))}"', "from": str(start), "to": f"{end}T23:59:59"}
    query |= {"language": "en", "sortBy": "publishedAt", "pageSize": _PAGE}
    with open_feed("newsapi", "NewsAPI", settings, keyed=True) as feed:
        for number in range(1, MOST_HEADLINES // _PAGE + 1):
            reply = feed.get("/v2/everything", query | {"page": number}, headers={"Authorization": feed.key})
            page = msgspec.json.decode(reply, type=_Articles)
            for each in page.articles:
                if each.published_at and each.title != "[Removed]":
                    publisher = plain(each.source.name, 60) or "NewsAPI"
                    yield Headline(plain(each.title), each.published_at.date(), publisher, web_address(each.url))
            if not page.articles or number * _PAGE >= page.total_results:
                return


def _ticker(company: Company) -> str:
    if company.ticker is None:
        raise SourceError(f"headlines are found by ticker, and {company.name} has none")
    return company.ticker


_PROVIDERS = {"yahoo": _yahoo, "finnhub": _finnhub, "newsapi": _newsapi}
