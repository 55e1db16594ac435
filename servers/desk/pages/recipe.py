"""A recipe as it is being typed. It lives in the page's address: no file is read or written."""

from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import Response

from ....book.book import Book
from ....book.catalogue.validation import OWN_FAMILY
from ....engine.analysis.proofs import prove_identities
from ....engine.compiler.catalogue import Catalogue
from ....engine.core.errors import Place, Problem, RequestError
from ....engine.files.loader import read_recipe
from ....engine.files.validation import validate
from ....engine.files.yaml_document import YamlDocument
from ....engine.language.definitions import Recipe
from ..addresses import Query
from ..grids import make_grid, shared_notes
from ..ranges import periods_of
from ..rendering import Context, attachment
from ..terms import PageTerms
from .company import only_reported, row_over_time

FIRST_DRAFT = """\
name: cash_after_capex_to_debt
title: Cash left after capex, to debt
description: How much of its debt a company could repay in a year.
unit: percent
nodes:
  cash_left: operating_cash_flow - capex
  result: annualized(cash_left) / total_debt
meaningful_when:
  - {test: total_debt > 0, otherwise: there is no debt}
examples:
  - given: {operating_cash_flow: 150, capex: 50, total_debt: 400}
    expect: 25%
"""
_FILE = "draft"


class InvalidDraftError(RequestError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(f"the recipe is not valid: {problems[0].message}", problems[0].remedy)
        self.problems = problems


class Draft(Struct, frozen=True):
    recipe: Recipe
    catalogue: Catalogue  # with the draft in it


def read_draft(text: str, catalogue: Catalogue) -> Draft:
    document = YamlDocument(_FILE, text.encode())
    recipe = read_recipe(document, OWN_FAMILY)
    if recipe is None:
        raise InvalidDraftError(sorted(document.problems))
    # Problems name the file of a recipe that they concern, and the server's folders are not the visitor's business.
    others = [replace(other, place=Place(other.family)) for other in catalogue.recipes.values()]
    problems = [*document.problems, *validate([recipe], catalogue.metrics.values(), others)]
    draft = Draft(recipe, Catalogue([*others, recipe], catalogue.metrics.values()))
    if problems := problems or list(prove_identities(recipe, draft.catalogue)):
        own = (each if each.place.file == _FILE else replace(each, place=recipe.place) for each in problems)
        raise InvalidDraftError(sorted(set(own)))
    return draft


def try_recipe(book: Book, query: Query) -> Context:
    text = query.get("recipe", "" if "edited" in query else FIRST_DRAFT)
    try:
        draft = read_draft(text, book.catalogue)
    except InvalidDraftError as error:
        return {"text": text, "problems": error.problems}
    context = {"text": text, "problems": [], "recipe": draft.recipe, "grid": None}
    if "company" not in query:
        return context
    terms, name = PageTerms(book, query, draft.catalogue), draft.recipe.name
    results = only_reported(terms.row(name, query["company"], periods_of(query)))
    notes = shared_notes([results])
    row = row_over_time(terms, name, results, notes, recipe=text)
    return context | {"grid": make_grid({"": [name]}, {name: row}, notes, asked=[name])}


def recipe_file(book: Book, query: Query) -> Response:
    text = query.get("recipe", "").replace("\r\n", "\n")
    return attachment(text.encode(), "application/yaml", read_draft(text, book.catalogue).recipe.name, "yaml")
