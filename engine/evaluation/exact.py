"""Runs plans against a source: one pass over the steps, with no state of its own."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ..compiler.steps import Located, Plan, Spot, Step, Where
from ..core.company import Company, Industry
from ..core.ledger import Ledger, Source
from ..core.periods import AsOf, NoPeriod, Period, PeriodSpec
from ..core.remarks import Wording
from ..core.values import Value
from .result import Result
from .trace import Excerpt, Trace

# By the company's name as a formula's `at` writes it. None is the company of the request.
Ledgers: TypeAlias = Mapping[str | None, Ledger]
# By step number: turns the step's own value into the one to use. For examples and what-ifs.
Overrides: TypeAlias = Mapping[int, Callable[[Value], Value]]

_NOBODY = Company("the company")


class RunRemark(Wording):
    FIGURE_NOT_SUPPLIED = "no figure was supplied"


def open_ledgers(
    plans: Sequence[Plan], source: Source, company: str, periods: Sequence[PeriodSpec], as_of: AsOf
) -> Ledgers:
    """One ledger for each company that the plans read, so that a request has one vantage date per company."""
    asked: dict[str | None, list[PeriodSpec]] = {None: []}
    for plan in plans:
        for other, fixed in plan.anchors:
            asked.setdefault(other, []).extend(periods if fixed is None else [fixed])
    if len(asked) == 1:
        return {None: source.open(company, asked[None], as_of)}
    # Two spellings of one company must not get two vantages.
    who = {name: source.open(name or company, specs or periods, as_of).company for name, specs in asked.items()}
    by_company: dict[Company, list[PeriodSpec]] = {}
    for name, specs in asked.items():
        by_company.setdefault(who[name], []).extend(specs)
    return {name: source.open(name or company, by_company[who[name]] or periods, as_of) for name in asked}


def evaluate(plan: Plan, ledgers: Ledgers, period: PeriodSpec, overrides: Overrides | None = None) -> Result:
    spots = {where: locate(where, ledgers, period) for where in plan.wheres}
    values: list[Value] = []
    for step in plan.steps:
        value = step.evaluate(values, spots)
        if overrides and len(values) in overrides:
            value = overrides[len(values)](value)
        values.append(value)
    return Result(Trace(plan, values, spots), ledgers[None], period)


def locate(where: Where, ledgers: Ledgers, asked: PeriodSpec) -> Spot:
    ledger = ledgers[where.company]
    period = ledger.period(where.period or asked)
    for move in where.moves:
        if isinstance(period, Period):
            period = ledger.move(period, move)
    return Spot(ledger, period)


def run_on(steps: Sequence[Step], given: Mapping[int, Value], spots: Located) -> list[Value]:
    """The value of each step, where `given` holds some by step number and the others are worked out from those.

    With `without_ledger` for `spots`, give every step that has no operands and `needs_data`.
    To vary the figures of a result, pass `result.trace.spots`.
    """
    values: list[Value] = []
    for index, step in enumerate(steps):
        values.append(given[index] if index in given else step.evaluate(values, spots))
    return values


def without_ledger(company: Company = _NOBODY, industry: Industry = Industry.GENERAL) -> Located:
    """Spots at which only the company and its industry are known. Anything read there is missing."""
    spot = Spot(Excerpt(company, industry), NoPeriod("", RunRemark.FIGURE_NOT_SUPPLIED()))
    return defaultdict(lambda: spot)
