"""Algebra on any recipe or formula: its closed form, why it changed, what-ifs, sensitivities and targets."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ..engine.analysis import sensitivity
from ..engine.analysis.attribution import Attribution, attribute
from ..engine.analysis.bridge import margin_terms
from ..engine.analysis.closed_form import ClosedForm, closed_form
from ..engine.analysis.solve import Solved, solve_for
from ..engine.analysis.what_if import Scenario
from ..engine.changes.definitions import Amount, Changes
from ..engine.compiler.catalogue import Parameters
from ..engine.core.errors import PeriodError, RequestError
from ..engine.core.periods import PeriodSpec, parse_on, parse_period, parse_vantage
from ..engine.evaluation.exact import evaluate, evaluate_together
from ..engine.evaluation.result import Result
from .changes.what_ifs import WhatIfs, scenario_of
from .workspace import Workspace

if TYPE_CHECKING:
    from ..engine.analysis.graphs import Dependent

LAST_TWO_YEARS = "FY-1..FY0"


class HasWorkspace(Protocol):
    """A `Book`, which calls these functions and so cannot be imported here."""

    workspace: Workspace


def formula(book: HasWorkspace, name: str, variant: str | None = None, params: Parameters | None = None) -> ClosedForm:
    """The recipe written out in line items, as text and LaTeX. Parameters not given stay symbols."""
    return closed_form(book.workspace.library.catalogue, name, variant, params)


def why(
    book: HasWorkspace,
    name: str,
    company: str,
    periods: str | Iterable[str | int] = LAST_TWO_YEARS,
    by: str = "item",
    variant: str | None = None,
    as_of: date | str | None = None,
    params: Parameters | None = None,
    source: str | None = None,
    no_adjustments: bool = False,
    on: date | str | None = None,
) -> Attribution:
    """The change between two periods, split by line "item" or by the recipe's own "factor". The parts sum to it.

    A margin also gets a `bridge` by the lines of the income statement. With `on`, both periods are valued on that day.
    """
    if by not in ("item", "factor"):
        raise RequestError(f'a change is split by "item" or by "factor", not by "{by[:40]}"')
    workspace, day, ends = book.workspace.as_asked(no_adjustments), parse_on(on), _two_periods(periods)
    plan, vantage = workspace.library.catalogue.plan(name, variant, params), parse_vantage(as_of, day)
    ledgers = partial(workspace.ledgers, [plan], str(company), as_of=vantage, source=source, on=day)
    if day and workspace.reads_prices([plan]):  # periods that are valued on one day each need prices of their own
        before, after = (evaluate(plan, ledgers([end]), end) for end in ends)
    else:
        before, after = evaluate_together(plan, ledgers(ends), ends)
    split = attribute(before, after, by)
    if by == "factor" or (terms := margin_terms(before, after)) is None:
        return split
    from .comparatives.bridge import margin_bridge

    return replace(
        split, bridge=margin_bridge(*terms, workspace.source(source).open(str(company), ends, vantage), ends)
    )


def what_if(
    book: HasWorkspace,
    name: str,
    company: str,
    period: str | int | None,
    changes: Changes = (),
    variant: str | None = None,
    as_of: date | str | None = None,
    params: Parameters | None = None,
    source: str | None = None,
    on: date | str | None = None,
    flow: bool = False,
    scenario: str | None = None,
    no_adjustments: bool = False,
) -> Result:
    """The result with some inputs changed: {"revenue": "+10%"}, or ["ebitda=100 billion"], or a saved `scenario`.

    With `flow`, the subtotals above a changed line move with it. All else is held still.
    """
    what_ifs = WhatIfs(book.workspace.library, changes, flow, scenario)
    asked = _scenario(book, name, company, period, variant, as_of, params, source, on, no_adjustments)
    return what_ifs.alone(asked.plan, asked.ledgers, asked.period)


def sensitivities(
    book: HasWorkspace,
    name: str,
    company: str,
    period: str | int | None = "latest",
    variant: str | None = None,
    as_of: date | str | None = None,
    params: Parameters | None = None,
    source: str | None = None,
    on: date | str | None = None,
    no_adjustments: bool = False,
) -> sensitivity.Sensitivities:
    """The result's derivative and elasticity in each line item and parameter."""
    scenario = _scenario(book, name, company, period, variant, as_of, params, source, on, no_adjustments)
    return sensitivity.sensitivities(scenario.actual())


def solve(
    book: HasWorkspace,
    name: str,
    company: str,
    period: str | int | None,
    unknown: str,
    target: Amount,
    variant: str | None = None,
    as_of: date | str | None = None,
    params: Parameters | None = None,
    source: str | None = None,
    on: date | str | None = None,
    no_adjustments: bool = False,
) -> Solved:
    """The value of one input at which the result meets the target, and how far that is from the actual one."""
    scenario = _scenario(book, name, company, period, variant, as_of, params, source, on, no_adjustments)
    return solve_for(scenario, unknown, target)


def graph(
    book: HasWorkspace,
    name: str,
    notation: str = "mermaid",
    variant: str | None = None,
    params: Parameters | None = None,
) -> str:
    """The recipe's graph down to line items, in "mermaid" or "dot"."""
    from ..engine.analysis.graphs import draw  # networkx is slow to import

    if notation not in ("mermaid", "dot"):
        raise RequestError(f'a graph is written in "mermaid" or "dot", not in "{notation[:40]}"')
    return draw(book.workspace.library.catalogue, name, notation, variant, params)


def dependents(book: HasWorkspace, name: str) -> "list[Dependent]":
    """The recipes that rest on this metric or recipe."""
    from ..engine.analysis import graphs

    return graphs.dependents(book.workspace.library.catalogue, name)


def _scenario(
    book: HasWorkspace,
    name: str,
    company: str,
    period: str | int | None,
    variant: str | None,
    as_of: date | str | None,
    params: Parameters | None,
    source: str | None,
    on: date | str | None,
    no_adjustments: bool,
) -> Scenario:
    workspace, day = book.workspace.as_asked(no_adjustments), parse_on(on)
    plan, asked = workspace.library.catalogue.plan(name, variant, params), parse_period(period, day)
    ledgers = workspace.ledgers([plan], str(company), [asked], parse_vantage(as_of, day), source, on=day)
    return scenario_of(workspace.library, plan, ledgers, asked)


def _two_periods(written: str | Iterable[str | int]) -> tuple[PeriodSpec, PeriodSpec]:
    """The ends of a range, or a list of two."""
    items = [written] if isinstance(written, str | int) else written
    ends = [end for item in items for part in str(item).split(",") for end in part.split("..")]
    if len(ends) != 2 or not all(end.strip() for end in ends):
        raise PeriodError("a change needs two periods; write FY2022..FY2023, or Q1 2023,Q1 2024")
    first, last = map(parse_period, ends)
    if first.span.per_year != last.span.per_year:
        raise PeriodError(f"{first} and {last} differ in length; compare years with years and quarters with quarters")
    return first, last
