"""What is on a page, as a file."""

import re

from starlette.responses import Response

from ...book.book import Book
from ...book.table import plans_for, split_companies
from ...book.workbook.writer import MEDIA_TYPE, workbook_bytes
from ...engine.core.errors import LimitError
from ...engine.core.periods import parse_periods
from .recipe_editor import read_draft
from .rendering import Query

MAX_CELLS = 10_000


def workbook(book: Book, query: Query) -> Response:
    names, companies = query.get("names", ""), split_companies(query.get("companies", ""))
    periods = query.get("periods")
    if len(plans_for(book.catalogue, names)) * len(companies) * len(parse_periods(periods)) > MAX_CELLS:
        raise LimitError(f"a workbook from the desk holds {MAX_CELLS:,} figures at most; ask for less")
    table = book.table(names, companies, periods, as_of=query.get("as_of"))
    subject = table[0].company.ticker or table[0].company.name if len(companies) == 1 else "comparison"
    # A period that one company lacks still shows in a comparison, where its absence would go unnoticed.
    results = [result for result in table if result.period.end or len(companies) > 1] or table
    return attachment(workbook_bytes(results), MEDIA_TYPE, f"{subject} ratios", "xlsx")


def recipe_file(book: Book, query: Query) -> Response:
    text = query.get("recipe", "").replace("\r\n", "\n")
    return attachment(text.encode(), "application/yaml", read_draft(text, book.catalogue).recipe.name, "yaml")


def attachment(content: bytes, media_type: str, title: str, extension: str) -> Response:
    stem = "-".join(re.findall(r"\w+", title, re.ASCII))[:80] or "ratiobook"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{stem}.{extension}"'}, media_type)
