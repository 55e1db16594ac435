"""One number, unfolded down to its filings."""

from ...book.book import Book
from ...engine.core.periods import parse_as_of, parse_period
from ...engine.evaluation.exact import evaluate
from ...engine.language.definitions import Recipe
from .recipe_editor import read_draft
from .rendering import Context, Query

PARAMETER = "param."


def working(book: Book, query: Query) -> Context:
    """`until` is the last period of the row that the number stood in, and `recipe` a draft that defines it."""
    catalogue = read_draft(query["recipe"], book.catalogue).catalogue if "recipe" in query else book.catalogue
    name, asked = query.get("name", ""), parse_period(query.get("period"))
    params = {field.removeprefix(PARAMETER): value for field, value in query.items() if field.startswith(PARAMETER)}
    plan = catalogue.plan(name, query.get("variant"), params)
    periods = [asked, parse_period(query["until"])] if "until" in query else [asked]
    ledgers = book.workspace.ledgers([plan], query.get("company", ""), periods, parse_as_of(query.get("as_of")))
    item = catalogue.find(name)
    return {
        "result": evaluate(plan, ledgers, asked),
        "description": item.description if item else "",
        "recipe": item if isinstance(item, Recipe) else None,
        "fixed": {field: value for field, value in query.items() if not field.startswith((PARAMETER, "variant"))},
    }
