"""Runs plans against a source: one pass over the steps, with no state of its own."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ..compiler.steps import Located, Plan, Spot, Step, Where
from ..core.budget import check, spend
from ..core.company import Company, Industry
from ..core.ledger import Leaf, LeafReader, Ledger, Source, Suggester, Wanted, is_revised
from ..core.periods import AsOf, NoPeriod, Period, PeriodSpec
from ..core.remarks import Remark, Wording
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
    spend(len(plan.steps))
    [spots] = _on_one_basis(plan, ledgers, [period])
    values: list[Value] = []
    for step in plan.steps:
        if step.needs_data:  # arithmetic takes no time to speak of
            check()
        value = step.evaluate(values, spots)
        if overrides and len(values) in overrides:
            value = overrides[len(values)](value)
        values.append(value)
    return Result(Trace(plan, values, spots), ledgers[None], period)


def evaluate_together(plan: Plan, ledgers: Ledgers, periods: Sequence[PeriodSpec]) -> list[Result]:
    """Results that are to be set against each other, and so rest on one basis between them."""
    located = zip(periods, _on_one_basis(plan, ledgers, periods), strict=True)
    return [Result(Trace(plan, run_on(plan.steps, {}, spots), spots), ledgers[None], asked) for asked, spots in located]


def _on_one_basis(plan: Plan, ledgers: Ledgers, periods: Sequence[PeriodSpec]) -> list[Located]:
    """The plan's spots for each period. A company that is read in several periods has its figures read together."""
    located = [{where: locate(where, ledgers, period) for where in plan.wheres} for period in periods]
    if len(plan.wheres) * len(periods) == 1:
        return [*located]
    readers = {name: reader_for(ledger, _wanted(plan, name, located)) for name, ledger in ledgers.items()}
    return [{where: Spot(readers[where.company], spot.period) for where, spot in spots.items()} for spots in located]


def _wanted(plan: Plan, company: str | None, located: Sequence[Located]) -> dict[Wanted, bool]:
    """What the plan reads of one company, each with whether it is compared."""
    wanted: dict[Wanted, bool] = {}
    for read, compared in plan.compared_reads:
        for spots in located if read.where.company == company else ():
            if isinstance(period := spots[read.where].period, Period):
                wanted[read.leaf, period] = compared or wanted.get((read.leaf, period), False)
    return wanted


def reader_for(ledger: Ledger, wanted: Mapping[Wanted, bool]) -> LeafReader:
    """One that gives these figures on one basis. Each comes with whether it is compared."""
    if len({leaf for leaf, _ in wanted}) == len(wanted) or not is_revised(ledger):
        return ledger
    return _ReadTogether(ledger, ledger.read_together(wanted, [each for each, compared in wanted.items() if compared]))


class _ReadTogether:
    """A ledger, with the figures that it has put on one basis."""

    def __init__(self, ledger: Ledger, figures: Mapping[Wanted, Value]) -> None:
        self.company, self.industry = ledger.company, ledger.industry
        self.peers = getattr(ledger, "peers", None)
        self._ledger, self._figures = ledger, figures

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self._figures[leaf, period]

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None:
        return self._ledger.suggest(leaf, period) if isinstance(self._ledger, Suggester) else None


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
    spend(len(steps))
    values: list[Value] = []
    for index, step in enumerate(steps):
        values.append(given[index] if index in given else step.evaluate(values, spots))
    return values


def without_ledger(company: Company = _NOBODY, industry: Industry = Industry.GENERAL) -> Located:
    """Spots at which only the company and its industry are known. Anything read there is missing."""
    spot = Spot(Excerpt(company, industry), NoPeriod("", RunRemark.FIGURE_NOT_SUPPLIED()))
    return defaultdict(lambda: spot)
