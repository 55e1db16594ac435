"""The arithmetic primitives. Each is defined here once: arithmetic, unit rule, wording and its other forms."""

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import reduce
from typing import Any, TypeAlias

from msgspec import Struct

from ..core.remarks import Wording
from ..core.units import PLAIN
from ..core.values import EXACT, ONE, ZERO
from . import shapes
from .shapes import Shape

Form: TypeAlias = Callable[..., str]


class NoResult(Wording):
    OPERAND_IS_ZERO = "{subject} is zero"
    ROOT_OF_NEGATIVE = "{subject} is negative and has no root"
    LOGARITHM_UNDEFINED = "{subject} is not positive and has no logarithm"


class Undefined(ArithmeticError):
    """An operation has no result, because of the operand at this position."""

    def __init__(self, why: NoResult, operand: int = 0) -> None:
        self.why, self.operand = why, operand


class Operation(Struct, frozen=True):
    name: str
    summary: str
    roles: tuple[str, ...]  # a role that starts with * takes any number of operands
    compute: Callable[..., Decimal]
    shape: Callable[..., Shape]
    sympy: Callable[..., Any]  # receives the sympy module first, so that importing this one stays cheap
    array: Callable[..., Any]  # receives NumPy first, and is not finite where `compute` is undefined
    sheet: Form
    aliases: tuple[str, ...] = ()

    @property
    def arity(self) -> int | None:
        """How many operands it takes; None for one or more."""
        return None if self.roles[0].startswith("*") else len(self.roles)

    def __reduce__(self) -> tuple[Callable[[str], "Operation"], tuple[str]]:
        """Pickled by name, since its functions cannot be."""
        return _named, (self.name,)


def _named(name: str) -> Operation:
    return OPERATIONS[name]


def _divide(numerator: Decimal, denominator: Decimal) -> Decimal:
    if not denominator:
        raise Undefined(NoResult.OPERAND_IS_ZERO, operand=1)
    return EXACT.divide(numerator, denominator)


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if base < 0 and exponent != exponent.to_integral_value():
        raise Undefined(NoResult.ROOT_OF_NEGATIVE)
    if not base and exponent <= 0:
        raise Undefined(NoResult.OPERAND_IS_ZERO)
    return EXACT.power(base, exponent)


def _log(of: Decimal) -> Decimal:
    if of <= 0:
        raise Undefined(NoResult.LOGARITHM_UNDEFINED)
    return EXACT.ln(of)


def _truth(holds: object) -> Decimal:
    return ONE if holds else ZERO


# Spreadsheets differ over odd roots of negative numbers, and over zero to the power of zero.
_SHEET_POWER = "IF(IF({0} < 0, {1} = INT({1}), OR({0} > 0, {1} > 0)), POWER({0}, {1}), NA())"


def _infix(symbol: str) -> Form:
    return lambda *operands: f"({f' {symbol} '.join(operands)})"


def _function(name: str, wrapper: str = "{}") -> Form:
    return lambda *operands: wrapper.format(f"{name}({', '.join(operands)})")


def _folded(name: str) -> Callable[..., Any]:
    """The array form that joins its operands in pairs, by NumPy's function of this name."""
    return lambda np, *operands: reduce(getattr(np, name), operands)


def _indicator(sympy: Any, condition: Any) -> Any:
    return sympy.Piecewise((1, condition), (0, True))


def _comparison(name: str, wording: str, test: Callable[[Any, Any], bool], relation: str, symbol: str) -> Operation:
    return Operation(
        name,
        f"1 if left is {wording} right, else 0.",
        ("left", "right"),
        compute=lambda left, right: _truth(test(left, right)),
        shape=shapes.compared,
        sympy=lambda s, left, right: _indicator(s, getattr(s, relation)(left, right)),
        array=lambda _, left, right: test(left, right),
        sheet=f"IF({{}} {symbol} {{}}, 1, 0)".format,
    )


def _extreme(name: str, wording: str, choose: Callable[..., Decimal], pairwise: str) -> Operation:
    return Operation(
        name,
        f"The {wording} of the values.",
        ("*values",),
        compute=lambda *values: choose(values),
        shape=shapes.alike,
        sympy=lambda s, *values: getattr(s, name.title())(*values),
        array=_folded(pairwise),
        sheet=_function(name.upper()),
    )


def _connective(name: str, wording: str, holds: Callable[..., bool]) -> Operation:
    return Operation(
        name,
        f"1 if {wording} test holds, else 0.",
        ("*tests",),
        compute=lambda *tests: _truth(holds(tests)),
        shape=shapes.plain,
        sympy=lambda s, *tests: _indicator(s, getattr(s, name.title())(*(s.Ne(test, 0) for test in tests))),
        array=lambda np, *tests: _folded(f"logical_{name}")(np, *(np.asarray(test, bool) for test in tests)),
        sheet=_function(name.upper(), "IF({}, 1, 0)"),
    )


_OPERATIONS: Sequence[Operation] = (
    Operation(
        "add",
        "The sum of the values.",
        ("*values",),
        compute=lambda *values: reduce(EXACT.add, values),
        shape=shapes.alike,
        sympy=lambda s, *values: s.Add(*values),
        array=_folded("add"),
        sheet=_infix("+"),
        aliases=("sum_values",),
    ),
    Operation(
        "subtract",
        "The minuend less the subtrahend.",
        ("minuend", "subtrahend"),
        compute=EXACT.subtract,
        shape=shapes.difference,
        sympy=lambda _, minuend, subtrahend: minuend - subtrahend,
        array=_folded("subtract"),
        sheet=_infix("-"),
        aliases=("difference",),
    ),
    Operation(
        "multiply",
        "The product of the values.",
        ("*values",),
        compute=lambda *values: reduce(EXACT.multiply, values),
        shape=shapes.product,
        sympy=lambda s, *values: s.Mul(*values),
        array=_folded("multiply"),
        sheet=_infix("*"),
    ),
    Operation(
        "divide",
        "The numerator over the denominator; not meaningful when that is zero.",
        ("numerator", "denominator"),
        compute=_divide,
        shape=shapes.quotient,
        sympy=lambda _, numerator, denominator: numerator / denominator,
        array=_folded("divide"),
        sheet=_infix("/"),
    ),
    Operation(
        "power",
        "The base raised to the exponent.",
        ("base", "exponent"),
        compute=_power,
        shape=shapes.raised,
        sympy=lambda _, base, exponent: base**exponent,
        array=lambda np, base, exponent: np.where((base == 0) & (exponent == 0), np.nan, base**exponent),
        sheet=_SHEET_POWER.format,
    ),
    Operation(
        "average",
        "The arithmetic mean of the values.",
        ("*values",),
        compute=lambda *values: EXACT.divide(reduce(EXACT.add, values), len(values)),
        shape=shapes.alike,
        sympy=lambda s, *values: s.Add(*values) / len(values),
        array=lambda np, *values: reduce(np.add, values) / len(values),
        sheet=lambda *values: f"({_infix('+')(*values)} / {len(values)})",  # AVERAGE would skip an emptied cell
        aliases=("average_list",),
    ),
    _extreme("min", "smallest", min, "minimum"),
    _extreme("max", "largest", max, "maximum"),
    Operation(
        "abs",
        "The value without its sign.",
        ("of",),
        compute=EXACT.abs,
        shape=shapes.alike,
        sympy=lambda s, of: s.Abs(of),
        array=lambda _, of: abs(of),
        sheet=_function("ABS"),
    ),
    Operation(
        "negate",
        "The value with its sign reversed.",
        ("of",),
        compute=EXACT.minus,
        shape=shapes.alike,
        sympy=lambda _, of: -of,
        array=lambda _, of: -of,
        sheet="(-{})".format,
    ),
    Operation(
        "log",
        "The natural logarithm.",
        ("of",),
        compute=_log,
        shape=shapes.plain,
        sympy=lambda s, of: s.log(of),
        array=lambda np, of: np.log(of),
        sheet=_function("LN"),
    ),
    Operation(
        "exp",
        "The number e raised to the value; it undoes log.",
        ("of",),
        compute=EXACT.exp,
        shape=shapes.plain,
        sympy=lambda s, of: s.exp(of),
        array=lambda np, of: np.exp(of),
        sheet=_function("EXP"),
    ),
    Operation(
        "number",
        "The value without its unit, as some published scores use it.",
        ("of",),
        compute=lambda of: of,
        shape=lambda of: Shape(PLAIN, of.shape.timing),
        sympy=lambda _, of: of,
        array=lambda _, of: of,
        sheet=str,
    ),
    _comparison("less", "below", operator.lt, "Lt", "<"),
    _comparison("less_or_equal", "at most", operator.le, "Le", "<="),
    _comparison("greater", "above", operator.gt, "Gt", ">"),
    _comparison("greater_or_equal", "at least", operator.ge, "Ge", ">="),
    _comparison("equal", "equal to", operator.eq, "Eq", "="),
    _comparison("not_equal", "different from", operator.ne, "Ne", "<>"),
    _connective("and", "every", all),
    _connective("or", "any", any),
    Operation(
        "not",
        "1 if the test fails, else 0.",
        ("test",),
        compute=lambda test: _truth(not test),
        shape=shapes.plain,
        sympy=lambda s, test: _indicator(s, s.Eq(test, 0)),
        array=lambda np, test: np.logical_not(test),
        sheet="IF({} = 0, 1, 0)".format,
    ),
)

OPERATIONS = {operation.name: operation for operation in _OPERATIONS}
