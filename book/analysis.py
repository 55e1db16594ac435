"""Algebra on any recipe or formula: its closed form, why it changed, what-ifs, sensitivities and targets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine.analysis import attribution, sensitivity
from ..engine.analysis import solve as solving
from ..engine.analysis import what_if as scenarios
from ..engine.analysis.closed_form import ClosedForm, closed_form
from ..engine.analysis.what_if import Amount, Changes
from ..engine.compiler.catalogue import Parameters
from ..engine.core.errors import PeriodError, RequestError
from ..engine.core.periods import PeriodSpec, parse_as_of, parse_period
from ..engine.evaluation.exact import evaluate
from ..engine.evaluation.result import Result

if TYPE_CHECKING:
    from ..engine.analysis.graphs import Dependent
    from .book import Book, When

LAST_TWO_YEARS = "FY-1..FY0"


def formula(book: "Book", name: str, variant: str | None = None, params: Parameters | None = None) -> ClosedForm:
    """The recipe written out in line items, as text and LaTeX. Parameters not given stay symbols."""
    return closed_form(book.catalogue, name, variant, params)


def why(
    book: "Book",
    name: str,
    company: str,
    periods: str | Iterable[str | int] = LAST_TWO_YEARS,
    by: str = "item",
    variant: str | None = None,
    as_of: "When" = None,
    params: Parameters | None = None,
    source: str | None = None,
) -> attribution.Attribution:
    """The change between two periods, split by line "item" or by the recipe's own "factor". The parts sum to it."""
    if by not in ("item", "factor"):
        raise RequestError(f'a change is split by "item" or by "factor", not by "{by[:40]}"')
    plan, ends = book.catalogue.plan(name, variant, params), _two_periods(periods)
    ledgers = book.workspace.ledgers([plan], str(company), ends, parse_as_of(as_of), source)
    return attribution.attribute(evaluate(plan, ledgers, ends[0]), evaluate(plan, ledgers, ends[1]), by)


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


def what_if(
    book: "Book",
    name: str,
    company: str,
    period: str | int | None,
    changes: Changes,
    variant: str | None = None,
    as_of: "When" = None,
    params: Parameters | None = None,
    source: str | None = None,
) -> Result:
    """The result with some inputs changed: {"revenue": "+10%"}, or ["ebitda=100 billion"]. All else is held still."""
    return scenarios.what_if(_case(book, name, company, period, variant, as_of, params, source), changes)


def sensitivities(
    book: "Book",
    name: str,
    company: str,
    period: str | int | None = "latest",
    variant: str | None = None,
    as_of: "When" = None,
    params: Parameters | None = None,
    source: str | None = None,
) -> sensitivity.Sensitivities:
    """The result's derivative and elasticity in each line item and parameter."""
    return sensitivity.sensitivities(book.compute(name, company, period, variant, as_of, params, source))


def solve(
    book: "Book",
    name: str,
    company: str,
    period: str | int | None,
    unknown: str,
    target: Amount,
    variant: str | None = None,
    as_of: "When" = None,
    params: Parameters | None = None,
    source: str | None = None,
) -> solving.Solved:
    """The value of one input at which the result meets the target, and how far that is from the actual one."""
    return solving.solve(_case(book, name, company, period, variant, as_of, params, source), unknown, target)


def graph(
    book: "Book", name: str, notation: str = "mermaid", variant: str | None = None, params: Parameters | None = None
) -> str:
    """The recipe's graph down to line items, in "mermaid" or "dot"."""
    from ..engine.analysis.graphs import draw

    if notation not in ("mermaid", "dot"):
        raise RequestError(f'a graph is written in "mermaid" or "dot", not in "{notation[:40]}"')
    return draw(book.catalogue, name, notation, variant, params)


def dependents(book: "Book", name: str) -> "list[Dependent]":
    """The recipes that rest on this metric or recipe."""
    from ..engine.analysis import graphs

    return graphs.dependents(book.catalogue, name)


def _case(
    book: "Book",
    name: str,
    company: str,
    period: str | int | None,
    variant: str | None,
    as_of: "When",
    params: Parameters | None,
    source: str | None,
) -> scenarios.Scenario:
    library, asked = book.workspace.library, parse_period(period)
    plan = library.catalogue.plan(name, variant, params)
    ledgers = book.workspace.ledgers([plan], str(company), [asked], parse_as_of(as_of), source)
    never_negative = {metric for metric, rule in library.rulebook.rules.items() if rule.never_negative}
    return scenarios.Scenario(library.catalogue, plan, ledgers, asked, never_negative)
