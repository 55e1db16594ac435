"""Every recipe as a tool of its own, generated from its definition."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema, create_model

from ..book.book import Book
from ..engine.compiler.catalogue import Catalogue
from ..engine.core.units import Unit
from ..engine.language.definitions import Parameter, Recipe
from ..engine.language.printer import write_recipe
from ..engine.language.syntax import names_in
from .answers import RESULT_SCHEMA, Inputs, Trace, answer_with
from .arguments import Arguments, AsOf, Company, On, Period, Price
from .definitions import describe_parameter
from .tool import Tool, ToolAnswer

MAX_DESCRIPTION = 1024  # some hosts refuse a longer one
# Parameters in these units are bare numbers. The rest are written with their unit, as in 8% or 2.5 billion USD.
_BARE = (Unit.YEARS, Unit.COUNT, Unit.RATIO, Unit.SCORE)


class _Request(Arguments):
    company: Company
    period: Period = "latest"
    as_of: AsOf = None
    source: str | None = None
    inputs: Inputs = False
    trace: Trace = False


def recipe_tool(recipe: Recipe, catalogue: Catalogue) -> Tool:
    # Fields are prefixed because a parameter's name may be one that pydantic keeps for itself.
    fields: dict[str, Any] = {f"param_{name}": _field(name, item) for name, item in recipe.parameters.items()}
    if recipe.variants:
        variants: Any = Literal[("default", *recipe.variants)]
        fields["variant"] = (variants | None, None)
    if _reads_price(recipe, catalogue):
        fields |= {"price": (Price, None), "on": (On, None)}

    def compute(book: Book, given: _Request) -> ToolAnswer:
        request = given.model_dump(exclude={"inputs", "trace"}, exclude_none=True)
        params = {name: request.pop(field) for name in recipe.parameters if (field := f"param_{name}") in request}
        return answer_with(book.compute(recipe.name, params=params, **request), inputs=given.inputs, trace=given.trace)

    arguments = create_model(recipe.name, __base__=_Request, **fields) if fields else _Request
    description = f"{recipe.title} ({recipe.unit}). {recipe.description} Formula: {write_recipe(recipe.nodes)}"
    if len(description) > MAX_DESCRIPTION:
        description = f"{description[: MAX_DESCRIPTION - 1]}…"
    return Tool(recipe.name, description, arguments, RESULT_SCHEMA, compute)


def _reads_price(recipe: Recipe, catalogue: Catalogue) -> bool:
    """Follows names, not a plan, since a recipe cannot always be compiled before its parameters are known."""
    waiting, seen = [recipe], {recipe.name}
    while waiting:
        current = waiting.pop()
        nodes = [node for own in (current.nodes, *current.variants.values()) for node in own.values()]
        for expression in (*(node.expression for node in nodes), *current.tests):
            for used in filter(None, map(catalogue.find, names_in(expression))):
                if isinstance(used, Recipe) and used.name not in seen:
                    waiting.append(used)
                seen.add(used.name)
    return "price" in seen


def _field(name: str, parameter: Parameter) -> tuple[Any, Any]:
    """A parameter's argument. It is never required: without it the answer is `missing` and says why."""
    written: Any = Annotated[str, WithJsonSchema({"type": "number" if parameter.unit in _BARE else "string"})]
    alias = None if name in (*_Request.model_fields, "variant") else name
    return written | None, Field(None, alias=alias, description=describe_parameter(parameter))
