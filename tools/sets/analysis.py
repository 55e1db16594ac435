"""Algebra on recipes: closed forms, why a figure changed, what-ifs, sensitivities, targets and graphs."""

from typing import Annotated, Literal

from msgspec import to_builtins
from pydantic import Field

from ...book import analysis
from ...book.book import Book
from ..answers import RESULT_SCHEMA, answer_with
from ..arguments import Arguments, AsOf, Changes, Company, Flow, Params, Period, Periods
from ..schemas import list_of, record
from ..tool import ToolAnswer, as_tool

DEFAULT = False


class DefinitionArguments(Arguments):
    name: Annotated[str, Field(description="Recipe, metric, alias or formula")]
    variant: str | None = None
    params: Params = None


class FiguresArguments(DefinitionArguments):
    company: Company
    as_of: AsOf = None
    source: str | None = None
    no_adjustments: bool = False


class AnalysisArguments(FiguresArguments):
    period: Period = "latest"
    on: str | None = None


@as_tool(
    "A recipe written out in line items, as text and LaTeX.",
    record(text="string", latex="string", inputs="array", conditions="array"),
)
def closed_form(book: Book, given: DefinitionArguments) -> ToolAnswer:
    form = analysis.formula(book, **given.model_dump())
    return ToolAnswer(f"{form}\nLaTeX: {form.latex}", form.to_dict())


class ChangeArguments(FiguresArguments):
    periods: Annotated[Periods, Field(description="Two periods, or FY2022..FY2023")]
    by: Annotated[Literal["item", "factor"], Field(description="Line items, or the recipe's own factors")] = "item"
    on: str | None = None


@as_tool(
    "Why a figure changed between two periods: parts by input that sum to the change. For a margin, a bridge too.",
    record(status="string", reason="string?", change="string?", parts=list_of(record(effect="string"))),
)
def explain_change(book: Book, given: ChangeArguments) -> ToolAnswer:
    split = analysis.why(book, **given.model_dump())
    return ToolAnswer(str(split), split.to_dict())


class WhatIfArguments(AnalysisArguments):
    changes: Annotated[
        Changes, Field(description='A sign moves a figure, = replaces it: {"revenue":"+10%","ebitda":"=2 billion"}')
    ] = None
    flow: Flow = False
    scenario: str | None = None


@as_tool("A figure with some inputs of the period changed. Subtotals are held still, unless flow.", RESULT_SCHEMA)
def what_if(book: Book, given: WhatIfArguments) -> ToolAnswer:
    return answer_with(analysis.what_if(book, **given.model_dump()))


@as_tool(
    "A figure's derivative and elasticity in each input.",
    record(status="string", value="string?", sensitivities="array"),
)
def sensitivities(book: Book, given: AnalysisArguments) -> ToolAnswer:
    slopes = analysis.sensitivities(book, **given.model_dump())
    return ToolAnswer(str(slopes), slopes.to_dict())


class TargetArguments(AnalysisArguments):
    unknown: Annotated[str, Field(description="The line item, sub-recipe or parameter to vary")]
    target: Annotated[str, Field(description="3.5, 15% or 2 billion")]


@as_tool(
    "The value of one input at which a figure meets a target, such as a covenant, and the headroom.",
    record(status="string", reason="string?", value="string?", solutions="array"),
)
def solve_for(book: Book, given: TargetArguments) -> ToolAnswer:
    solved = analysis.solve(book, **given.model_dump())
    return ToolAnswer(str(solved), solved.to_dict())


class GraphArguments(DefinitionArguments):
    notation: Literal["mermaid", "dot"] = "mermaid"


@as_tool("A recipe's graph down to line items.", record(graph="string"))
def recipe_graph(book: Book, given: GraphArguments) -> ToolAnswer:
    drawing = analysis.graph(book, **given.model_dump())
    return ToolAnswer(drawing, {"format": given.notation, "graph": drawing})


class DependentsArguments(Arguments):
    name: Annotated[str, Field(description="Metric or recipe")]


@as_tool("The recipes that depend on a metric or recipe.", record(dependents="array"))
def find_dependents(book: Book, given: DependentsArguments) -> ToolAnswer:
    found = analysis.dependents(book, given.name)
    text = "\n".join(map(str, found)) or f"no recipe depends on {given.name}"
    return ToolAnswer(text, {"dependents": to_builtins(found)})


TOOLS = (closed_form, explain_change, what_if, sensitivities, solve_for, recipe_graph, find_dependents)
