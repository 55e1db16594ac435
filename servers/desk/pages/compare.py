"""Several companies in one period: side by side, or in rows above their median and quartiles."""

from starlette.responses import Response

from ....book.book import Book
from ....book.peers.columns import QUARTILES, ComparablesColumn, price_date
from ....book.peers.comparables import Comparables
from ....book.peers.groups import listed_companies
from ....book.render.comparability import warnings_for
from ....book.render.grid import CellValue
from ....book.workbook.writer import MEDIA_TYPE
from ....engine.core.errors import LimitError, RequestError
from ....engine.core.periods import Period, parse_period
from ....engine.evaluation.result import Result
from ....engine.text.lists import split_companies
from ..addresses import Query, link
from ..grids import make_grid, make_row, shared_notes
from ..ranges import ending_with, named
from ..rendering import Context, attachment
from ..terms import PageTerms
from .company import groups_of, menu_of
from .workbook import names_of

MAX_COMPANIES, MAX_COMPARABLES, MAX_RATIOS = 20, 60, 40
USUAL_RATIOS = "P/E, EV/EBITDA, revenue_growth, operating_margin, return_on_equity, net_debt_to_ebitda"


def compare_frame(book: Book, query: Query) -> Context:
    return {"menu": menu_of(book.catalogue), "usual_ratios": USUAL_RATIOS, "most_ratios": MAX_RATIOS}


def compare(book: Book, query: Query) -> Context:
    if not (companies := _companies(book, query, MAX_COMPANIES)):
        return {"grid": None}
    terms = PageTerms(book, query)
    period, (groups, extra) = parse_period(query.get("period"), terms.on), groups_of(book.catalogue, query)
    results = {name: terms.table([name], companies, [period]) for group in groups.values() for name in group}
    notes = shared_notes(results.values())
    rows = {name: make_row(terms, name, row, notes) for name, row in results.items()}
    warnings = warnings_for([result for row in results.values() for result in row])
    grid = make_grid(groups, rows, [*warnings, *notes], mixed="view" not in query, asked=extra)
    return {
        "grid": grid,
        "pages": [_own_page(terms, each, view=query.get("view"), names=query.get("names")) for each in grid.columns],
        "keys": ",".join(terms.key(each.company) for each in grid.columns),
    }


def comps(book: Book, query: Query) -> Context:
    if "companies" not in query:
        return {"comps": None}
    terms = PageTerms(book, query)
    names, table = _comparables(book, query, terms)
    notes = shared_notes([table.results])
    return {
        "comps": table,
        "notes": [*table.warnings, *notes],
        "columns": [
            make_row(terms, name, column.results, notes, _statistics(column))
            for name, column in zip(names, table.columns, strict=True)
        ],
        "pages": [_own_page(terms, row[0], names=query.get("show")) for row in table.rows],
        "priced": list(map(price_date, table.rows)),
        "statistics": [title for title, _ in QUARTILES.values()],
    }


def comps_file(book: Book, query: Query) -> Response:
    _, table = _comparables(book, query, PageTerms(book, query))
    return attachment(table.to_xlsx(), MEDIA_TYPE, "comparables", "xlsx")


def _comparables(book: Book, query: Query, terms: PageTerms) -> tuple[list[str], Comparables]:
    names, companies = names_of(book, query.get("show", USUAL_RATIOS)), _companies(book, query, MAX_COMPARABLES)
    if not names or not companies:
        raise RequestError("comparables need at least one company and one ratio")
    if len(names) > MAX_RATIOS:
        raise LimitError(f"comparables on the desk show {MAX_RATIOS} ratios at most; ask for fewer")
    # Two names may be one figure once the chosen definitions are written in.
    names = list({(plan.name, plan.variant): name for name in names for plan in [terms.plan(name)]}.values())
    return names, Comparables(terms.table(names, companies, [parse_period(query.get("period"), terms.on)]))


def _companies(book: Book, query: Query, most: int) -> list[str]:
    """With its members in place of each saved group."""
    written, groups = query.get("companies", ""), book.workspace.library.entries.peer_groups
    listed = split_companies(written)
    found = listed_companies(listed[:most], groups, book.workspace.company)
    if max(len(listed), len(found)) > most:
        raise LimitError(f"this page takes {most} companies at most; use a screen for more")
    return list(found)


def _statistics(column: ComparablesColumn) -> list[CellValue]:
    first = column.results[0]
    return [
        CellValue(each.status, each.number, first.unit, each.currency, first.in_points) for each in column.statistics
    ]


def _own_page(terms: PageTerms, result: Result, **fields: object) -> str:
    """The company's page, over periods that end with this one."""
    periods = ending_with(named(result.asked, result.period)) if isinstance(result.period, Period) else None
    return link(terms.fields, "company", company=terms.key(result.company), periods=periods, **fields)
