"""Headlines about a company, from the providers that the `news` setting names, in its order."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from http import HTTPStatus
from itertools import islice

import msgspec
from msgspec import Struct

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.remarks import phrase
from ..companies.names import words
from ..net.client import Response, ResponseVerdict, StatusError
from ..net.service import Service, provider_named
from ..settings import Settings
from .feed import open_feed, parse_feed, plain, web_address

MOST_HEADLINES = 100  # also the most that NewsAPI's free plan gives
_PAGE = 50
_FINNHUB_CALLS_A_MINUTE = 60  # on its free plan
_FREE_MONTH = timedelta(27)  # how far back NewsAPI's free plan surely reaches, in February and in any time zone


class Headline(Struct, frozen=True):
    title: str
    day: date
    publisher: str
    url: str | None


class News(Struct, frozen=True):
    provider: str
    headlines: tuple[Headline, ...]  # newest first
    passed_over: tuple[str, ...] = ()  # why each earlier provider was not used
    since: date | None = None  # the first day searched, if the provider's plan does not reach as far back as was asked


class _TooEarlyError(SourceError):
    """The key's plan has no headlines as old as some that were asked for."""

    def __init__(self, title: str, earliest: date) -> None:
        super().__init__(f"your plan with {title} has no headlines before {earliest}")
        self.earliest = earliest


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
            headlines, since = _within_plan(provider, company, start, end)
        except (SourceError, RequestError) as error:
            passed_over.append(f"{name}: {error}")
            continue
        found = {h.title.casefold(): h for h in headlines if h.title and start <= h.day <= end}
        newest = sorted(found.values(), key=lambda headline: headline.day, reverse=True)[:MOST_HEADLINES]
        if newest:
            return News(name, tuple(newest), tuple(passed_over), since)
        answered = name
        passed_over.append(
            f"{name}: no headlines" + (f" since {since}, as far back as your plan goes" if since else "")
        )
    if answered is None:
        raise SourceError("; ".join(passed_over))
    return News(answered, (), tuple(passed_over))


def _within_plan(provider: Provider, company: Company, start: date, end: date) -> tuple[list[Headline], date | None]:
    """The headlines, and the later start that the key's plan forced, if it did."""
    try:
        return list(provider(company, start, end)), None
    except _TooEarlyError as error:
        if error.earliest > end:
            raise
        return list(provider(company, error.earliest, end)), error.earliest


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
    with open_feed("finnhub", "Finnhub", settings, keyed=True, per_minute=_FINNHUB_CALLS_A_MINUTE) as feed:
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


class _NewsApi(Service):
    def classify(self, response: Response) -> ResponseVerdict | None:
        """Its requests are counted by the day, so waiting a few seconds would only spend more of them."""
        if response.status != HTTPStatus.OK and re.search(rb'"(rateLimited|apiKeyExhausted)"', response.content):
            raise SourceError(f"{self.title}'s limit of requests for today is reached", "try again tomorrow")
        return super().classify(response)


def _newsapi(settings: Settings, company: Company, start: date, end: date) -> Iterator[Headline]:
    query = {"q": f'"{" ".join(words(company.name))}"', "from": str(start), "to": f"{end}T23:59:59"}
    query |= {"language": "en", "sortBy": "publishedAt", "pageSize": _PAGE}
    with open_feed("newsapi", "NewsAPI", settings, _NewsApi, keyed=True) as feed:
        for number in range(1, MOST_HEADLINES // _PAGE + 1):
            try:
                reply = feed.get("/v2/everything", query | {"page": number}, headers={"Authorization": feed.key})
            except StatusError as error:
                if error.status == HTTPStatus.UPGRADE_REQUIRED and start < (earliest := date.today() - _FREE_MONTH):
                    raise _TooEarlyError(feed.title, earliest) from None
                raise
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
