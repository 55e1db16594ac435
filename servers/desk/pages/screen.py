"""Every stored company, put to one test."""

from collections.abc import Sequence

from starlette.responses import Response

from ....book.book import Book
from ....book.render.grid import CellValue
from ....book.screens.rows import Screen, ScreenRow
from ....book.screens.screen import compared
from ....book.table import split_names
from ....engine.compiler.naming import split_named
from ....engine.compiler.steps import Plan
from ....engine.core.actions import Action
from ....engine.core.periods import parse_period
from ....engine.core.remarks import phrase
from ....engine.language.parser import parse_formula
from ....engine.language.syntax import names_in
from ..addresses import Query, link
from ..figures import even_texts
from ..ranges import ending_with
from ..rendering import Context, attachment
from ..terms import PageTerms
from .workbook import names_of

ROWS_SHOWN = 200
_HOW_TO_PRICE = phrase(
    "for a company that lacks a price, {files}, or {provider}",
    files=Action.IMPORT_PRICES(what="its daily prices"),
    provider=Action.CHOOSE_PRICE_PROVIDER(),
)


class ScreenRequest:
    """A screen takes no price of the user's, so neither do the links from it."""

    def __init__(self, book: Book, query: Query) -> None:
        self._book, self._query = book, query
        self.terms = terms = PageTerms(book, {name: text for name, text in query.items() if name != "price"})
        self.period = parse_period(query.get("period"), terms.on)
        self.test = book.catalogue.plan_with_any(query["where"], None, terms.parameters) if "where" in query else None
        # Columns follow the test unless some are named, and go on doing so after a sort.
        shown = split_names(query.get("show", "")) or (list(compared(self.test)) if self.test else [])
        self.names = names_of(book, [*shown, query.get("sort", "")])

    def written(self, name: str) -> str:
        """With its chosen definition, which a screen takes only as part of a formula."""
        variant = self.terms.variant_of(name)
        return f'{self._book.catalogue.get(name).name}(variant="{variant}")' if variant else self.terms.formula(name)

    def plan(self, name: str) -> Plan:
        return self._book.catalogue.plan_with_any(self.written(name), None, self.terms.parameters)

    def run(self, limit: int | None) -> Screen:
        query, terms = self._query, self.terms
        where, sort = (self.written(query[field]) if field in query else None for field in ("where", "sort"))
        return self._book.screen(
            where,
            [self.written(name) for name in self.names],
            query.get("period"),
            sort=sort,
            ascending="ascending" in query,
            limit=limit,
            industry=query.get("industry"),
            as_of=terms.as_of,
            on=terms.on,
            params=terms.parameters_of([*map(self.plan, self.names), *filter(None, [self.test])]),
            scenario=terms.scenario,
            no_adjustments=terms.no_adjustments,
        )

    def pinned(self, row: ScreenRow) -> str:
        return str(self.period) if self.period.calendarized else f"{self.period.span}@{row.end}"


def screen_page(book: Book, query: Query) -> Context:
    if not query.keys() & {"where", "show"}:
        return {"rows": None}
    request = ScreenRequest(book, query)
    rows = request.run(ROWS_SHOWN)
    return {
        "rows": rows,
        "columns": [_column(request, name, rows) for name in request.names] if rows else [],
        "periods": ending_with(request.period),
        "failed": rows.considered - rows.matched - sum(map(len, rows.left_out.values())),
        "has_or": "where" in query and not book.catalogue.find(query["where"]) and _has_or(query["where"]),
        "how_to_price": _HOW_TO_PRICE,
        "needs_prices": request.test is not None and book.workspace.reads_prices([request.test]),
    }


def _has_or(test: str) -> bool:
    return "or" in names_in(parse_formula(split_named(test).formula))


def _column(request: ScreenRequest, name: str, rows: Sequence[ScreenRow]) -> Context:
    key, plan = request.plan(name).name, request.terms.plan(name)
    cells = [row.values[key] for row in rows]
    unit, texts = even_texts([CellValue(c.status, c.value, c.unit, c.currency, c.in_points) for c in cells])
    links = (
        link(request.terms.fields, "working", name=name, company=row.company.key, period=request.pinned(row))
        for row in rows
    )
    title = f"{plan.title} ({plan.variant})" if plan.variant else plan.title
    return {"name": name, "title": title, "unit": unit, "cells": list(zip(cells, texts, links, strict=True))}


def screen_file(book: Book, query: Query) -> Response:
    content = ScreenRequest(book, query).run(None).to_csv().encode("utf-8-sig", "replace")
    return attachment(content, "text/csv", "screen", "csv")
