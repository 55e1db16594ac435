"""The figures of a company's page or of a comparison, as a workbook."""

from starlette.responses import Response

from ....book.book import Book
from ....book.table import plans_for, split_companies
from ....book.workbook.writer import MEDIA_TYPE, workbook_bytes
from ....engine.core.errors import LimitError, RequestError
from ....engine.core.periods import parse_periods
from ..addresses import Query
from ..rendering import attachment
from ..terms import PageTerms

MAX_CELLS = 10_000


def workbook(book: Book, query: Query) -> Response:
    """`company` is one name, which may have a comma in it, and `companies` a list."""
    terms, names = PageTerms(book, query), names_of(book, query.get("names", ""))
    companies = [query["company"]] if "company" in query else split_companies(query.get("companies", ""))
    periods = parse_periods(query.get("periods"), terms.on)
    if not names or not companies:
        raise RequestError("a workbook needs at least one name and one company")
    if len(names) * len(companies) * len(periods) > MAX_CELLS:
        raise LimitError(f"a workbook from the desk holds {MAX_CELLS:,} figures at most; ask for less")
    table = terms.table(names, companies, periods)
    subject = table[0].company.ticker or table[0].company.name if len(companies) == 1 else "comparison"
    # A period that one company lacks still shows in a comparison, where its absence would go unnoticed.
    results = [result for result in table if result.period.end or len(companies) > 1] or table
    return attachment(workbook_bytes(results), MEDIA_TYPE, f"{subject} ratios", "xlsx")


def names_of(book: Book, written: str | list[str]) -> list[str]:
    """With its recipes in place of each family's name, and each figure once."""
    return list(dict.fromkeys(plan.request or plan.name for plan in plans_for(book.catalogue, written)))
