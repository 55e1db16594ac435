"""Every name that a formula may use."""

from ....book.book import Book
from ....book.catalogue.describe import summary
from ....engine.compiler.search import group_of, matching
from ....engine.language.functions import TOOLS, Function
from ..addresses import Query
from ..rendering import Context, family_title
from .statement import STATEMENTS


def glossary(book: Book, query: Query) -> Context:
    catalogue, words = book.catalogue, query.get("q", "")
    recipes = (recipe for family in catalogue.families.values() for recipe in family)
    groups: dict[str, list[Context]] = {}
    for recipe in matching(recipes, words):
        groups.setdefault(family_title(recipe.family), []).append(summary(recipe))
    for metric in matching(catalogue.metrics.values(), words):
        groups.setdefault(STATEMENTS.get(group_of(metric), "Other line items"), []).append(summary(metric))
    tools: dict[str, list[Function]] = {}
    for tool in {tool.name: tool for tool in TOOLS.values()}.values():
        described = " ".join([tool.name, *tool.aliases, tool.group, "tools", tool.summary]).casefold()
        if all(word in described for word in words.casefold().split()):
            tools.setdefault(f"Tools: {tool.group}", []).append(tool)
    return {"groups": groups, "tools": tools}
