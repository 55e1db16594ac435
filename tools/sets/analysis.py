"""Algebra on recipes: closed forms, why a figure changed, what-ifs, sensitivities, targets and graphs."""

from typing import Annotated, Literal

from msgspec import to_builtins
from pydantic import BeforeValidator, Field

from ...book import analysis
from ...book.book import Book
from ..answers import RESULT_SCHEMA, answer_with
from ..arguments import Arguments, AsOf, Company, Params, Period, Periods, decoded
from ..schemas import list_of, record
from ..tool import Tool, ToolAnswer


class DefinitionArguments(Arguments):
    name: Annotated[str, Field(description="Recipe, metric, alias or formula")]
    variant: str | None = None
    params: Params = None


class FiguresArguments(DefinitionArguments):
    company: Company
    as_of: AsOf = None
    source: str | None = None


class AnalysisArguments(FiguresArguments):
    period: Period = "latest"


def closed_form(book: Book, given: DefinitionArguments) -> ToolAnswer:
    form = analysis.formula(book, **given.model_dump())
    return ToolAnswer(f"{form}\nLaTeX: {form.latex}", form.to_dict())


class Why(FiguresArguments):
    periods: Annotated[Periods, Field(description="Two periods, or FY2022..FY2023")]
    by: Annotated[Literal["item", "factor"], Field(description="Line items, or the recipe's own factors")] = "item"


def explain_change(book: Book, given: Why) -> ToolAnswer:
    split = analysis.why(book, **given.model_dump())
    return ToolAnswer(str(split), split.to_dict())


class WhatIf(AnalysisArguments):
    changes: Annotated[
        dict[str, str],
        BeforeValidator(lambda given: _signs_settled(decoded(given))),
        Field(description='A sign moves a figure, = replaces it: {"revenue":"+10%","ebitda":"=2 billion"}'),
    ]


def _signs_settled(changes: object) -> object:
    """A JSON number is a new value, even a negative one; as text its minus would read as a fall."""
    if not isinstance(changes, dict):
        return changes
    return {name: f"={amount}" if isinstance(amount, int | float) else amount for name, amount in changes.items()}


def what_if(book: Book, given: WhatIf) -> ToolAnswer:
    return answer_with(analysis.what_if(book, **given.model_dump()))


def sensitivities(book: Book, given: AnalysisArguments) -> ToolAnswer:
    slopes = analysis.sensitivities(book, **given.model_dump())
    return ToolAnswer(str(slopes), slopes.to_dict())


class Target(AnalysisArguments):
    unknown: Annotated[str, Field(description="The line item, sub-recipe or parameter to vary")]
    target: Annotated[str, Field(description="3.5, 15% or 2 billion")]


def solve_for(book: Book, given: Target) -> ToolAnswer:
    solved = analysis.solve(book, **given.model_dump())
    return ToolAnswer(str(solved), solved.to_dict())


class Drawing(DefinitionArguments):
    notation: Literal["mermaid", "dot"] = "mermaid"


def recipe_graph(book: Book, given: Drawing) -> ToolAnswer:
    drawing = analysis.graph(book, **given.model_dump())
    return ToolAnswer(drawing, {"format": given.notation, "graph": drawing})


class Dependency(Arguments):
    name: Annotated[str, Field(description="Metric or recipe")]


def find_dependents(book: Book, given: Dependency) -> ToolAnswer:
    found = analysis.dependents(book, given.name)
    text = "\n".join(map(str, found)) or f"no recipe depends on {given.name}"
    return ToolAnswer(text, {"dependents": to_builtins(found)})


DEFAULT = False
TOOLS = (
    Tool(
        "closed_form",
        "A recipe written out in line items, as text and LaTeX.",
        DefinitionArguments,
        record(text="string", latex="string", inputs="array", conditions="array"),
        closed_form,
    ),
    Tool(
        "explain_change",
        "Why a figure changed between two periods: parts by input that sum to the change.",
        Why,
        record(status="string", reason="string?", change="string?", parts=list_of(record(effect="string"))),
        explain_change,
    ),
    Tool(
        "what_if",
        "A figure with some inputs of the period changed. All else, subtotals too, is held still.",
        WhatIf,
        RESULT_SCHEMA,
        what_if,
    ),
    Tool(
        "sensitivities",
        "A figure's derivative and elasticity in each input.",
        AnalysisArguments,
        record(status="string", value="string?", sensitivities="array"),
        sensitivities,
    ),
    Tool(
        "solve_for",
        "The value of one input at which a figure meets a target, such as a covenant, and the headroom.",
        Target,
        record(status="string", reason="string?", value="string?", solutions="array"),
        solve_for,
    ),
    Tool("recipe_graph", "A recipe's graph down to line items.", Drawing, record(graph="string"), recipe_graph),
    Tool(
        "find_dependents",
        "The recipes that depend on a metric or recipe.",
        Dependency,
        record(dependents="array"),
        find_dependents,
    ),
)
