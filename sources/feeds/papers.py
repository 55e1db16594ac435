"""Papers on arXiv, if the `papers` setting allows the search."""

import re
from datetime import date

from msgspec import Struct

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.remarks import phrase
from ..settings import Settings
from .feed import open_feed, parse_feed, plain, web_address

PAGE = 25
MOST_TERMS = 8
_SECONDS_BETWEEN_CALLS = 3  # as arXiv asks
_NAMESPACES = {"a": "http://www.w3.org/2005/Atom", "s": "http://a9.com/-/spec/opensearch/1.1/"}


class Paper(Struct, frozen=True):
    title: str
    authors: tuple[str, ...]
    day: date
    abstract: str
    url: str | None


def find_papers(settings: Settings, query: str, limit: int = 5, until: date | None = None) -> list[Paper]:
    """Those that have every word of the query, the most relevant first."""
    if not settings.is_on("papers"):
        remedy = phrase("turn it on with {command}", command=Action.TURN_ON_PAPERS())
        raise RequestError("the search of arXiv is turned off", remedy)
    terms = [f"all:{word}" for word in re.findall(r"[^\W_]+", query.lower())[:MOST_TERMS]]
    if not terms:
        raise RequestError("a search for papers needs a subject")
    if until:
        terms.append(f"submittedDate:[199101010000 TO {until:%Y%m%d}2359]")
    search = {"search_query": " AND ".join(terms), "sortBy": "relevance"}
    papers: list[Paper] = []
    retried = False
    with open_feed("arxiv", "arXiv", settings, per_second=1 / _SECONDS_BETWEEN_CALLS, shared_as="arxiv") as feed:
        while len(papers) < limit:
            page = {"start": len(papers), "max_results": min(PAGE, limit - len(papers))}
            total, found = _read(feed.get("/api/query", search | page))
            papers += found
            if len(papers) >= total:
                break
            if not found and retried:
                raise SourceError("arXiv twice sent an empty page where it had counted papers; try again later")
            retried = not found
    return [paper for paper in papers[:limit] if until is None or paper.day <= until]


def _read(content: bytes) -> tuple[int, list[Paper]]:
    """The number of papers that match, and those on this page."""
    feed = parse_feed(content, "feed")
    papers = [
        Paper(
            plain(entry.findtext("a:title", "", _NAMESPACES)),
            tuple(plain(name.text, 60) for name in entry.iterfind("a:author/a:name", _NAMESPACES)),
            date.fromisoformat(entry.findtext("a:published", "", _NAMESPACES).strip()[:10]),
            plain(entry.findtext("a:summary", "", _NAMESPACES), 2000),
            web_address(entry.findtext("a:id", "", _NAMESPACES)),
        )
        for entry in feed.iterfind("a:entry", _NAMESPACES)
    ]
    return int(feed.findtext("s:totalResults", "0", _NAMESPACES)), papers
