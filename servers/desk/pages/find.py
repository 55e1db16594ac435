"""The start page: every stored company, or those that match a search."""

from contextlib import suppress

from ....book.book import Book
from ....engine.core.errors import RequestError
from ....sources import sample
from ..addresses import Query
from ..rendering import Context

COMPANIES_SHOWN, MATCHES_SHOWN = 60, 20


def find(book: Book, query: Query) -> Context:
    stored = sorted(book.companies(), key=lambda company: company.name.casefold())
    own, filers = [c for c in stored if c.cik is None], [c for c in stored if c.cik is not None]
    if "q" not in query:
        pages = [filers[first : first + COMPANIES_SHOWN] for first in range(0, len(filers), COMPANIES_SHOWN)]
        number = {str(n): n for n in range(1, len(pages) + 1)}.get(query.get("page", ""), 1)
        shown = pages[number - 1] if pages else sample.COMPANIES
        return {"own": own, "companies": shown, "count": len(filers), "number": number, "pages": len(pages)}
    found = book.search_companies(query["q"], MATCHES_SHOWN)
    with suppress(RequestError):
        found = list(dict.fromkeys([book.find_company(query["q"]), *found]))
    found = found or [book.find_company(query["q"])]  # with no match, its error says what to do
    held, absent = (
        {company.cik for company in stored},
        "to be fetched" if book.workspace.edgar.fetching else "not stored",
    )
    marks = {each.cik: "sample" if each.cik in sample.CIKS else absent for each in found if each.cik not in held}
    return {"companies": found, "marks": marks}
