"""Every name that a formula may use."""

from ...book.book import Book
from ...book.catalogue.describe import summary
from ...engine.compiler.search import group_of, matching
from .company_pages import STATEMENTS
from .rendering import Context, Query, family_title


def glossary(book: Book, query: Query) -> Context:
    catalogue, words = book.catalogue, query.get("q", "")
    recipes = (recipe for family in catalogue.families.values() for recipe in family)
    groups: dict[str, list[Context]] = {}
    for recipe in matching(recipes, words):
        groups.setdefault(family_title(recipe.family), []).append(summary(recipe))
    for metric in matching(catalogue.metrics.values(), words):
        groups.setdefault(STATEMENTS.get(group_of(metric), "Other line items"), []).append(summary(metric))
    return {"groups": groups}
