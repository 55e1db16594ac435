"""Every stored company, put to one test."""

from starlette.responses import Response

from ...book.book import Book
from ...book.screens.rows import Screen
from ...book.screens.screen import screen
from ...engine.core.periods import parse_period
from .downloads import attachment
from .grids import NO_VALUE
from .rendering import Context, Query

ROWS_SHOWN = 200


def screen_page(book: Book, query: Query) -> Context:
    if not query.keys() & {"where", "show"}:
        return {"rows": None}
    rows = _screen(book, query, ROWS_SHOWN)
    titles = {name: book.catalogue.plan(name).title for name in rows[0].values} if rows else {}
    return {"rows": rows, "titles": titles, "span": parse_period(query.get("period")).span, "no_value": NO_VALUE}


def screen_file(book: Book, query: Query) -> Response:
    return attachment(_screen(book, query, None).to_csv().encode("utf-8-sig", "replace"), "text/csv", "screen", "csv")


def _screen(book: Book, query: Query, limit: int | None) -> Screen:
    return screen(
        book.workspace,
        where=query.get("where"),
        show=query.get("show", ()),
        period=str(parse_period(query.get("period"))),
        sort=query.get("sort"),
        ascending="ascending" in query,
        limit=limit,
        industry=query.get("industry"),
        as_of=query.get("as_of"),
    )
