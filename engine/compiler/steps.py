"""A compiled request: a flat list of steps, each using only earlier ones.

Time tools are gone by now: they have become the `Where` of each `Read`. So every back end (exact
evaluation, algebra, SQL, spreadsheets) needs to know only these few kinds of step.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal, DecimalException
from typing import Literal, TypeAlias

from msgspec import Struct

from ..core.company import Industry
from ..core.ledger import Leaf, Ledger
from ..core.periods import Move, NoPeriod, Period, PeriodSpec
from ..core.units import Unit
from ..core.values import EXACT, ZERO, Status, Value, missing, not_applicable, not_meaningful, spread
from ..language.operations import Operation, Undefined
from ..language.shapes import Shape


class Where(Struct, frozen=True, cache_hash=True):
    """A company and period, relative to those of the request unless `at` names others."""

    company: str | None = None
    period: PeriodSpec | None = None
    moves: tuple[Move, ...] = ()


HERE = Where()
Located: TypeAlias = Mapping[Where, tuple[Ledger, Period | NoPeriod]]


class Step(Struct, frozen=True, kw_only=True):
    text: str  # as a formula writes it
    shape: Shape
    where: Where
    operands: tuple[int, ...] = ()

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        raise NotImplementedError

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        """The operands that the outcome rests on. A branch not taken is not among them."""
        return self.operands


class Constant(Step, frozen=True, kw_only=True):
    value: Value

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        return self.value


class Read(Step, frozen=True, kw_only=True):
    leaf: Leaf

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        ledger, period = spots[self.where]
        return missing(period.reason) if isinstance(period, NoPeriod) else ledger.read(self.leaf, period)


class PerYear(Step, frozen=True, kw_only=True):
    """How many periods of this length make a year: 1, 2 or 4."""

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        period = spots[self.where][1]
        return missing(period.reason) if isinstance(period, NoPeriod) else Value(Decimal(period.span.per_year))


class Apply(Step, frozen=True, kw_only=True):
    operation: Operation
    operand_texts: tuple[str, ...]

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        numbers, currency, clash = [], None, None
        for index in self.operands:
            operand = values[index]
            if operand.number is None:
                return spread([values[index] for index in self.operands])
            numbers.append(operand.number)
            if operand.currency and operand.currency != currency:
                currency, clash = operand.currency, clash or currency
        if clash:
            return not_meaningful(f"{self.text} mixes {clash} and {currency}; use convert_currency with a cited rate")
        try:
            return Value(self.operation.compute(*numbers), currency if self.shape.dimension.money else None)
        except Undefined as undefined:
            return not_meaningful(undefined.wording.format(*self.operand_texts))
        except DecimalException:
            return not_meaningful(f"{self.text} is too large to compute")


class Named(Step, frozen=True, kw_only=True):
    """Passes its operand on, and keeps the author's word for it for explanations."""

    name: str
    role: Literal["recipe", "node", "shorthand", "parameter"]

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        return values[self.operands[0]]


class If(Step, frozen=True, kw_only=True):
    """Operands: the test, the value if it holds, the value if not."""

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        outcome = values[self.decisive(values)[-1]]
        return outcome if values[self.operands[0]].number is not None else _not_omitted(outcome)

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        test, then, otherwise = self.operands
        holds = values[test].number
        return (test,) if holds is None else (test, then if holds else otherwise)


class FirstOf(Step, frozen=True, kw_only=True):
    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        chosen = [values[index] for index in self.decisive(values)]
        if chosen[0].number is not None:
            return chosen[0]
        # One way that does not suit the industry must not hide why the others failed.
        suited = [value for value in chosen if value.status is not Status.NOT_APPLICABLE]
        return spread(suited or chosen)

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        return next(((index,) for index in self.operands if values[index].number is not None), self.operands)


class OrZero(Step, frozen=True, kw_only=True):
    """Zero for a line that the statement leaves out. A statement that is not at hand stays missing."""

    subject: str

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value = values[self.operands[0]]
        if not value.omitted:
            return value
        return Value(ZERO, assumptions=(self.assumption(spots[self.where][1].label),))

    def assumption(self, *periods: str) -> str:
        return f"{self.subject} is not reported for {' or '.join(periods)} and is taken as zero"


class Require(Step, frozen=True, kw_only=True):
    """Operands: a value, and a test without which it is not meaningful."""

    otherwise: str

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value, test = values[self.operands[0]], values[self.operands[1]]
        if test.number:
            return value
        if test.number is None:
            return spread((value, test))
        lacking = value.status in (Status.MISSING, Status.NOT_APPLICABLE)
        return _not_omitted(value) if lacking else not_meaningful(self.otherwise)


class Suits(Step, frozen=True, kw_only=True):
    """Passes its operand on for companies of the given industries only."""

    industries: frozenset[Industry]

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        ledger = spots[self.where][0]
        if ledger.industry in self.industries:
            return values[self.operands[0]]
        if Industry.GENERAL in self.industries:
            return not_applicable(f"{self.text} does not apply to {ledger.industry.plural}")
        meant = " and ".join(industry.plural for industry in sorted(self.industries))
        return not_applicable(f"{self.text} is for {meant}, and {ledger.company.name} does not report as one")


class Convert(Step, frozen=True, kw_only=True):
    """Operands: an amount, and the cited rate that turns it into another currency."""

    original: str
    currency: str
    citation: str

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        amount, rate = (values[index] for index in self.operands)
        if amount.number is None or rate.number is None:
            return spread((amount, rate))
        if amount.currency not in (None, self.original):
            return not_meaningful(f"the rate is for {self.original}, but the amount is in {amount.currency}")
        if rate.number <= 0:
            return not_meaningful("the exchange rate is not positive")
        assumption = f"1 {self.original} = {rate.number:f} {self.currency} ({self.citation})"
        try:
            return Value(EXACT.multiply(amount.number, rate.number), self.currency, assumptions=(assumption,))
        except DecimalException:
            return not_meaningful(f"{self.text} is too large to compute")


def _not_omitted(absent: Value) -> Value:
    return Value(None, status=absent.status, reasons=absent.reasons)


class Plan(Struct, frozen=True, kw_only=True, eq=False):
    """The last step is the result. A plan holds no data, so one serves every company and period."""

    name: str
    title: str
    variant: str | None
    parameters: dict[str, str]
    unit: Unit
    formula: str
    fingerprint: str
    steps: tuple[Step, ...]
    wheres: tuple[Where, ...]
    # Which periods it asks of which companies; None stands for those of the request.
    anchors: tuple[tuple[str | None, PeriodSpec | None], ...]
    alternatives: Mapping[Industry, Sequence[str]]  # what to suggest when it does not apply

    @property
    def reads(self) -> list[Read]:
        return [step for step in self.steps if isinstance(step, Read)]
