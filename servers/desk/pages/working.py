"""One number, unfolded down to its filings."""

from ....book.book import Book
from ....engine.compiler.catalogue import Catalogue
from ....engine.core.periods import Period, parse_period
from ....engine.language.definitions import Recipe
from ..addresses import VARIANT, Query, link
from ..grids import is_annualised
from ..ranges import ending_with, named
from ..rendering import Context
from ..terms import PageTerms
from .recipe import read_draft


def working_frame(book: Book, query: Query) -> Context:
    catalogue = _catalogue(book, query)
    item = catalogue.find(query.get("name", ""))
    recipe = item if isinstance(item, Recipe) else None
    return {"item": item, "recipe": recipe, "query": _with_named_variant(query, catalogue)}


def _catalogue(book: Book, query: Query) -> Catalogue:
    """`recipe` is a draft that defines the name."""
    return read_draft(query["recipe"], book.catalogue).catalogue if "recipe" in query else book.catalogue


def _with_named_variant(query: Query, catalogue: Catalogue) -> Query:
    """A bare `variant` is for the name of the page."""
    fields = dict(query)
    if variant := fields.pop("variant", None):
        fields[VARIANT + catalogue.get(query.get("name", "")).name] = variant
    return fields


def working(book: Book, query: Query) -> Context:
    """`until` is the last period of the row that the number stood in."""
    catalogue = _catalogue(book, query)
    query = _with_named_variant(query, catalogue)
    terms = PageTerms(book, query, catalogue)
    asked, until = parse_period(query.get("period"), terms.on), "until" in query and parse_period(query["until"])
    result = terms.result(query.get("name", ""), query.get("company", ""), asked, until or None)
    periods = ending_with(named(asked, result.period)) if isinstance(result.period, Period) else None
    return {
        "result": result,
        "annualised": is_annualised(result),
        "own_page": link(query, "company", company=terms.key(result.company), periods=periods),
    }
