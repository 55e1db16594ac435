"""A plan's arithmetic as plain data, which is what the process that runs sympy receives."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..compiler.aggregate import Aggregate
from ..compiler.steps import Apply, Constant, Convert, FirstOf, If, OrZero, PerYear, Read, Step, reach
from ..core.periods import Span
from .variables import is_parameter, label_of

PER_YEAR = "periods_per_year"
_OPERANDS_ALWAYS_USED = {"if": 1, "first_of": 0, "or_zero": 0}


class PlanTerm(NamedTuple):
    kind: str  # an operation's name, or symbol, constant, same, if, first_of or or_zero
    operands: tuple[int, ...] = ()
    content: str = ""  # a symbol's name, or a number's digits


def symbol(name: str) -> PlanTerm:
    return PlanTerm("symbol", content=name)


def number(value: Decimal | int) -> PlanTerm:
    return PlanTerm("constant", content=str(value))


def same_as(index: int) -> PlanTerm:
    return PlanTerm("same", (index,))


def terms_of(steps: Sequence[Step], parameters: dict[str, str]) -> list[PlanTerm]:
    """One term a step. Line items and these parameters are symbols; guards and names pass their value on."""
    return [symbol(label_of(step)) if is_parameter(step, parameters) else _term(step) for step in steps]


def always_used(terms: Sequence[PlanTerm], *results: int) -> set[int]:
    """The steps that these results cannot do without: all but those inside a branch, `first_of` or `or_zero`."""
    return set(reach(results, lambda index: terms[index].operands[: _OPERANDS_ALWAYS_USED.get(terms[index].kind)]))


def _term(step: Step) -> PlanTerm:
    match step:
        case Read() | Aggregate():
            return symbol(label_of(step))
        case Constant():
            return symbol(step.text) if step.value.number is None else number(step.value.number)
        case PerYear(where=where):
            if any(move.to == "ttm" for move in where.moves):
                return number(Span.TTM.per_year)
            return number(where.period.span.per_year) if where.period else symbol(PER_YEAR)
        case Apply() | If() | FirstOf() | OrZero():
            return PlanTerm(step.op, step.operands)
        case Convert():
            return PlanTerm("multiply", step.operands)
        case _:
            [operand] = step.passed_on
            return same_as(operand)
