"""The flat record of one evaluation. Text, JSON, pages and workbooks only render it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..compiler.steps import (
    Apply,
    Constant,
    Convert,
    FirstOf,
    If,
    Located,
    Named,
    OrZero,
    PerYear,
    Plan,
    Read,
    Require,
    Step,
    Suits,
)
from ..core.ledger import Leaf, Ledger
from ..core.periods import Move, NoPeriod, Period, PeriodSpec
from ..core.values import Input, Status, Value, plain

# What a saved trace calls each kind of step. Arithmetic goes by its operation's name.
OPS: dict[type[Step], str] = {
    Constant: "constant",
    Read: "read",
    PerYear: "periods_per_year",
    Named: "named",
    If: "if",
    FirstOf: "first_of",
    OrZero: "or_zero",
    Require: "require",
    Suits: "suits",
    Convert: "convert_currency",
}


class Trace:
    def __init__(self, plan: Plan, values: list[Value], spots: Located) -> None:
        self.plan, self.values, self.spots = plan, values, spots

    @cached_property
    def decisive(self) -> list[int]:
        """The steps that the outcome rests on, in order."""
        needed = {len(self.values) - 1}
        for index in range(len(self.values) - 1, -1, -1):
            if index in needed:
                needed.update(self.plan.steps[index].decisive(self.values))
        return sorted(needed)

    def __iter__(self) -> Iterator[tuple[Step, Value]]:
        return ((self.plan.steps[index], self.values[index]) for index in self.decisive)

    @cached_property
    def inputs(self) -> list[Input]:
        return list(dict.fromkeys(value.input for step, value in self if isinstance(step, Read) and value.input))

    def to_list(self) -> list[dict[str, Any]]:
        """Every step, branches not taken included, so that the result can be recomputed from this alone."""
        decisive = set(self.decisive)
        return [self._row(index) | {"used": index in decisive} for index in range(len(self.values))]

    def _row(self, index: int) -> dict[str, Any]:
        step, value = self.plan.steps[index], self.values[index]
        row: dict[str, Any] = {
            "id": index,
            "op": step.operation.name if isinstance(step, Apply) else OPS[type(step)],
            "operands": list(step.operands),
            "text": step.text,
            "status": value.status.value,
            "value": None if value.number is None else plain(value.number),
            "unit": step.shape.unit or str(step.shape.dimension),
            "currency": value.currency,
        }
        if step.where in self.spots and isinstance(step, Read | Named):
            ledger, period = self.spots[step.where]
            row |= {"company": ledger.company.name, "period": period.label}
            if isinstance(period, Period):
                row |= {"start": period.start and period.start.isoformat(), "end": period.end.isoformat()}
        if value.status is not Status.OK:
            row |= {"reason": "; ".join(map(str, value.reasons)), "omitted": value.omitted}
        if assumption := self._replacement(step, value):
            row["assumed"] = assumption
        match step:
            case Named():
                row |= {"name": step.name, "role": step.role}
            case Read() if value.input in self.inputs:
                row["input"] = self.inputs.index(value.input)
            case Require():
                row["otherwise"] = step.otherwise
            case Suits():
                industry = self.spots[step.where][0].industry
                row |= {"industries": sorted(map(str, step.industries)), "industry": str(industry)}
            case Convert():
                row |= {"from": step.original, "to": step.currency}
        return row

    def _replacement(self, step: Step, value: Value) -> str | None:
        """The assumption by which a what-if put this number in place of the step's own."""
        if not value.assumptions or not isinstance(step, Read | Named):
            return None
        own = step.evaluate(self.values, self.spots)
        return str(value.assumptions[-1]) if (own.number, own.input) != (value.number, value.input) else None


# MERGED What one evaluation took from its ledgers, so that a result can leave the store and the process behind.


class Excerpt:
    """A ledger that knows only the period asked for and the figures that were read."""

    def __init__(self, ledger: Ledger) -> None:
        self.company, self.source = ledger.company, ledger.source
        self.vantage, self.industry = ledger.vantage, ledger.industry
        self.periods: dict[PeriodSpec, Period | NoPeriod] = {}
        self.figures: dict[tuple[Leaf, Period], Value] = {}

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return self.periods[asked]

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        raise LookupError("an excerpt has no calendar; the trace holds the period of each step")

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self.figures[leaf, period]


def detached(trace: Trace, ledger: Ledger, asked: PeriodSpec) -> tuple[Trace, Excerpt]:
    """The trace and the ledger of the company asked about, with an excerpt in place of every ledger."""
    excerpts = {id(each): Excerpt(each) for each in (ledger, *(each for each, _ in trace.spots.values()))}
    excerpts[id(ledger)].periods[asked] = ledger.period(asked)
    # Read again, since a what-if's trace holds the changed figures and is compared with the reported ones.
    for step in trace.plan.steps:
        if isinstance(step, Read):
            holder, period = trace.spots[step.where]
            if isinstance(period, Period):
                excerpts[id(holder)].figures[step.leaf, period] = holder.read(step.leaf, period)
    spots = {where: (excerpts[id(each)], period) for where, (each, period) in trace.spots.items()}
    return Trace(trace.plan, trace.values, spots), excerpts[id(ledger)]
