"""The four kinds of expression. Tool nodes and formulas both become these; an operator is just a call."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TypeAlias

from msgspec import Struct

from ..core.errors import Place
from ..core.units import Unit

NOWHERE = Place()


class Number(Struct, frozen=True, tag=True, array_like=True):
    value: Decimal
    written: str
    unit: Unit | None = None
    currency: str | None = None
    place: Place = NOWHERE


class Text(Struct, frozen=True, tag=True, array_like=True):
    value: str
    place: Place = NOWHERE


class Name(Struct, frozen=True, tag=True, array_like=True):
    name: str
    place: Place = NOWHERE


class Call(Struct, frozen=True, tag=True, array_like=True):
    name: str
    arguments: tuple["Expression", ...] = ()
    keywords: tuple[tuple[str, "Expression"], ...] = ()
    place: Place = NOWHERE


Expression: TypeAlias = Number | Text | Name | Call


def call(name: str, *arguments: Expression | int | str, **keywords: Expression | int | str) -> Call:
    """Build a call in code; whole numbers and strings stand for literals."""
    return Call(name, tuple(map(_lifted, arguments)), tuple((key, _lifted(item)) for key, item in keywords.items()))


def _lifted(item: Expression | int | str) -> Expression:
    if isinstance(item, int):
        return Number(Decimal(item), str(item))
    return Text(item) if isinstance(item, str) else item


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything in it."""
    pending = [expression]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, Call):
            pending += reversed([*current.arguments, *(value for _, value in current.keywords)])


def names_in(expression: Expression) -> list[str]:
    """Every name that the expression mentions, called or bare, in the order written."""
    return list(dict.fromkeys(part.name for part in walk(expression) if isinstance(part, Name | Call)))


def substituted(expression: Expression, meanings: Mapping[str, Expression]) -> Expression:
    """With each of these bare names replaced by its meaning."""
    if not isinstance(expression, Call):
        return meanings.get(expression.name, expression) if isinstance(expression, Name) else expression
    arguments = tuple(substituted(each, meanings) for each in expression.arguments)
    keywords = tuple((key, substituted(each, meanings)) for key, each in expression.keywords)
    return Call(expression.name, arguments, keywords, expression.place)


# Operator, the tool that it stands for, and how tightly it binds.
OPERATORS = {
    "or": ("or", 1),
    "and": ("and", 2),
    "<": ("less", 4),
    "<=": ("less_or_equal", 4),
    ">": ("greater", 4),
    ">=": ("greater_or_equal", 4),
    "==": ("equal", 4),
    "!=": ("not_equal", 4),
    "+": ("add", 5),
    "-": ("subtract", 5),
    "*": ("multiply", 6),
    "/": ("divide", 6),
    "^": ("power", 8),
}
NOT, COMPARISON, NEGATION, POWER, ATOM = 3, 4, 7, 8, 9
