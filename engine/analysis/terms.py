"""A plan's arithmetic as plain data, which is what the process that runs sympy receives."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..compiler.steps import Apply, Constant, Convert, FirstOf, If, OrZero, PerYear, Read, Step
from ..core.periods import Span
from .variables import is_parameter, label_of, reach

PER_YEAR = "periods_per_year"
_KINDS: Mapping[type[Step], str] = {If: "if", FirstOf: "first_of", OrZero: "or_zero", Convert: "multiply"}
_OPERANDS_ALWAYS_USED = {"if": 1, "first_of": 0, "or_zero": 0}


class Term(NamedTuple):
    kind: str  # an operation's name, or symbol, constant, same, if, first_of or or_zero
    operands: tuple[int, ...] = ()
    content: str = ""  # a symbol's name, or a number's digits


def symbol(name: str) -> Term:
    return Term("symbol", content=name)


def number(value: Decimal | int) -> Term:
    return Term("constant", content=str(value))


def same_as(index: int) -> Term:
    return Term("same", (index,))


def terms_of(steps: Sequence[Step], parameters: dict[str, str]) -> list[Term]:
    """One term a step. Line items and these parameters are symbols; guards and names pass their value on."""
    return [symbol(label_of(step)) if is_parameter(step, parameters) else _term(step) for step in steps]


def always_used(terms: Sequence[Term], *results: int) -> set[int]:
    """The steps without whose values these results have none: all but those in branches and stand-ins."""
    return set(reach(results, lambda index: terms[index].operands[: _OPERANDS_ALWAYS_USED.get(terms[index].kind)]))


def _term(step: Step) -> Term:
    match step:
        case Read():
            return symbol(label_of(step))
        case Constant():
            return symbol(step.text) if step.value.number is None else number(step.value.number)
        case PerYear(where=where):
            if any(move.to == "ttm" for move in where.moves):
                return number(Span.TTM.per_year)
            return number(where.period.span.per_year) if where.period else symbol(PER_YEAR)
        case Apply():
            return Term(step.operation.name, step.operands)
        case _:
            return Term(_KINDS[type(step)], step.operands) if type(step) in _KINDS else same_as(step.operands[0])
