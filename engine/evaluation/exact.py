"""Runs plans against a source: one pass over the steps, with no state of its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ..compiler.steps import Located, Plan, Where
from ..core.ledger import Ledger, Source
from ..core.periods import AsOf, NoPeriod, Period, PeriodSpec
from ..core.values import Value
from .result import Result
from .trace import Trace

Ledgers: TypeAlias = Mapping[str | None, Ledger]
# By step number: turns the step's own value into the one to use. For examples and what-ifs.
Overrides: TypeAlias = Mapping[int, Callable[[Value], Value]]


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
    merged = {name: [spec for other in asked if who[other] == who[name] for spec in asked[other]] for name in asked}
    return {name: source.open(name or company, specs or periods, as_of) for name, specs in merged.items()}


def evaluate(plan: Plan, ledgers: Ledgers, period: PeriodSpec, overrides: Overrides | None = None) -> Result:
    spots = {where: locate(where, ledgers, period) for where in plan.wheres}
    return Result(Trace(plan, run(plan, spots, overrides), spots), ledgers[None], period)


def run(plan: Plan, spots: Located, overrides: Overrides | None = None) -> list[Value]:
    values: list[Value] = []
    for step in plan.steps:
        value = step.evaluate(values, spots)
        if overrides and len(values) in overrides:
            value = overrides[len(values)](value)
        values.append(value)
    return values


def locate(where: Where, ledgers: Ledgers, asked: PeriodSpec) -> tuple[Ledger, Period | NoPeriod]:
    ledger = ledgers[where.company]
    period = ledger.period(where.period or asked)
    for move in where.moves:
        if isinstance(period, Period):
            period = ledger.move(period, move)
    return ledger, period
