"""How far binary floating point can be from the exact answer, and when that is too far.

Most of the bound is the same for every row: sums of whole amounts are exact, and products and quotients add a rounding
each. Only where rounded numbers may cancel does it take an array.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import reduce
from itertools import accumulate
from math import inf, prod
from operator import add, mul, or_
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

LARGEST_WHOLE = 2**44  # leaves a double nine bits in which to add whole amounts without rounding
RELATIVE, ABSOLUTE = 1e-10, 1e-13  # a result that may be further off than both is in doubt
SAFE_SIZES = 1e-20, 1e20  # a product of `_MOST_FACTORS` such numbers overflows neither doubles nor exact arithmetic
_MOST_FACTORS = 8
_EPSILON = 2.0**-52
_LARGEST_EXACT = 2**53  # a double holds every whole number up to this
_CLEAR = 1e3  # a difference decides a test only if it is this many times its error
_FIRST_ORDER = 1e-3  # the drift of a power is a first-order estimate, which holds only for an error below this
_COMPARISONS = ("less", "less_or_equal", "greater", "greater_or_equal", "equal", "not_equal")
TESTS = frozenset((*_COMPARISONS, "and", "or", "not"))

Array: TypeAlias = Any  # a NumPy array with an item for each row, or a NumPy scalar that holds for them all
Doubts: TypeAlias = Array | None  # the rows in which a bound, or the outcome of a test, cannot be trusted


class BoundedNumber(Struct, frozen=True, gc=False):
    """Numbers that are off by at most `roundings` parts in 2**52, plus `drift`."""

    value: Array
    roundings: float = 0
    drift: Array | None = None  # the part of the error that depends on the row
    # An exact number is at most `size`, and a multiple of 1 / `grid`.
    size: float = inf
    grid: int = 1
    factors: int = 1  # how many numbers were multiplied or divided since its size was last checked
    # For a figure that is simply the nearest double: where the double does not give back its digits.
    blurred: Array | None = None

    @property
    def exact(self) -> bool:
        return self.size * self.grid <= _LARGEST_EXACT

    @property
    def error(self) -> Array | None:
        return _sum(abs(self.value) * (self.roundings * _EPSILON) if self.roundings else None, self.drift)

    @property
    def largest(self) -> Array:
        """The most that its size can be, roundings apart."""
        return abs(self.value) if self.drift is None else abs(self.value) + self.drift

    @property
    def near_zero(self) -> Doubts:
        """Where its sign is in doubt. Rounding alone never changes a sign, but drift may."""
        return None if self.drift is None else abs(self.value) < self.drift * _CLEAR

    @property
    def imprecise(self) -> Doubts:
        """Where it may be too far off to be given as a result."""
        return None if self.drift is None else self.drift > abs(self.value) * RELATIVE + ABSOLUTE


def survives(number: Decimal) -> bool:
    """Whether the nearest double prints as this number."""
    return Decimal(repr(float(number))) == number


def constant(number: Decimal) -> BoundedNumber | None:
    """None if it is too large or too small to be safe."""
    double, blurred = float(number), np.bool_(not survives(number))
    if number and not SAFE_SIZES[0] <= abs(double) < SAFE_SIZES[1]:
        return None
    bound = BoundedNumber(np.float64(double), size=abs(double), grid=number.as_integer_ratio()[1], blurred=blurred)
    return bound if bound.exact and Decimal(double) == number else BoundedNumber(bound.value, 1, blurred=blurred)


def one_of(value: Array, choices: Sequence[BoundedNumber], drift: Array | None) -> BoundedNumber:
    """The bound on `value`, which in each row equals one of the choices or its negative."""
    bounds = ((choice.roundings, choice.size, choice.grid, choice.factors) for choice in choices)
    roundings, size, grid, factors = map(max, zip(*bounds, strict=True))
    return BoundedNumber(value, roundings, drift, size, grid, factors)


def chosen(test: Array, then: BoundedNumber, otherwise: BoundedNumber) -> BoundedNumber:
    """The first where the test holds, and the second elsewhere."""
    drifts = [0.0 if choice.drift is None else choice.drift for choice in (then, otherwise)]
    drift = None if then.drift is None and otherwise.drift is None else np.where(test, *drifts)
    return one_of(np.where(test, then.value, otherwise.value), (then, otherwise), drift)


def has_rule(name: str) -> bool:
    return name in TESTS or name in _RULES


def applied(name: str, value: Array, operands: Sequence[BoundedNumber]) -> tuple[BoundedNumber, Doubts]:
    """The bound on an operation's result."""
    if name in _COMPARISONS:
        return BoundedNumber(value, size=1), _too_close(*operands)
    if name in TESTS:
        return BoundedNumber(value, size=1), _either(*(operand.near_zero for operand in operands))
    bound, doubts = _RULES[name](value, *operands)
    if bound.roundings * _EPSILON > RELATIVE / _CLEAR:  # repeated squaring doubles the roundings each time
        bound = replace(bound, roundings=0, drift=bound.error)
    if bound.factors > _MOST_FACTORS:
        bound, doubts = replace(bound, factors=1), _either(doubts, _unsafe(value))
    return bound, doubts


def _unsafe(value: Array) -> Doubts:
    size = abs(value)
    return (size > SAFE_SIZES[1]) | ((size < SAFE_SIZES[0]) & (size > 0))


def _too_close(left: BoundedNumber, right: BoundedNumber) -> Doubts:
    """Where errors could change how the two compare."""
    if not left.size or not right.size:  # one is exactly zero
        return _either(left.near_zero, right.near_zero)
    if left.exact and right.exact:
        return None
    if left.blurred is not None and right.blurred is not None:  # rounding keeps their order, but may make them equal
        return (left.value == right.value) & (left.blurred | right.blurred)
    error = _sum(left.error, right.error)
    return None if error is None else abs(left.value - right.value) < error * _CLEAR


def _same_size(value: Array, of: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    return one_of(value, [of], of.drift), None


def _extreme(value: Array, *operands: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    """An operand that is clearly not the one taken adds no error, so a rate that is capped at 1 is exactly 1."""
    errors = [(operand.value, error) for operand in operands if (error := operand.error) is not None]
    if not errors:
        return one_of(value, operands, None), None
    margin = reduce(add, (error for _, error in errors)) * _CLEAR
    drift = reduce(add, (error * (abs(own - value) <= margin) for own, error in errors))
    return BoundedNumber(value, drift=drift, factors=max(operand.factors for operand in operands)), None


def _added(value: Array, *terms: BoundedNumber, divisor: int = 1) -> tuple[BoundedNumber, Doubts]:
    size, grid = sum(term.size for term in terms) / divisor, max(term.grid for term in terms) * divisor
    factors = max(term.factors for term in terms)
    if size * grid <= _LARGEST_EXACT and all(term.exact for term in terms):
        if divisor.bit_count() == 1:  # dividing by a power of two is exact
            return BoundedNumber(value, size=size, grid=grid, factors=factors), None
        return BoundedNumber(value, roundings=1, factors=factors), None
    if len(terms) == 2:
        return BoundedNumber(value, 1, _sum(*(term.error for term in terms)), factors=factors), None
    # Each partial sum is rounded too, and none is larger than all the terms together.
    roundings = max(term.roundings for term in terms) + len(terms)
    rounded = reduce(add, (abs(term.value) for term in terms)) * (roundings * _EPSILON)
    return BoundedNumber(value, drift=_sum(rounded, *(term.drift for term in terms)), factors=factors), None


def _multiplied(value: Array, *operands: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    factors = sum(operand.factors for operand in operands)
    if all(operand.exact for operand in operands):
        size, grid = prod(operand.size for operand in operands), prod(operand.grid for operand in operands)
        if size * grid <= _LARGEST_EXACT:
            return BoundedNumber(value, size=size, grid=grid, factors=factors), None
    drifts = [
        reduce(mul, (other.largest for other in (*operands[:at], *operands[at + 1 :])), own.drift)
        for at, own in enumerate(operands)
        if own.drift is not None
    ]
    roundings = sum(operand.roundings + 1 for operand in operands)
    # A long product can overflow or underflow on its way, and still end up looking safe.
    on_the_way = accumulate((operand.value for operand in operands[:-1]), mul) if factors > _MOST_FACTORS else ()
    return BoundedNumber(value, roundings, _sum(*drifts), factors=factors), _either(*map(_unsafe, on_the_way))


def _divided(value: Array, above: BoundedNumber, below: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    drift = _sum(above.drift, None if below.drift is None else abs(value) * below.drift)
    drift = None if drift is None else drift / abs(below.value)
    roundings = above.roundings + below.roundings + 1
    return BoundedNumber(value, roundings, drift, factors=above.factors + below.factors), below.near_zero


def _raised(value: Array, base: BoundedNumber, exponent: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    doubts = _either(base.near_zero, (value == 0) & (base.value != 0))  # the second has underflowed
    size, from_base, from_exponent = np.where(base.value == 0, 1, abs(base.value)), base.error, exponent.error
    if from_base is not None:
        from_base = abs(exponent.value) * from_base / size
    if from_exponent is not None:  # a negative base has a power only if the exponent is whole
        nearly_whole = abs(exponent.value - np.round(exponent.value)) <= from_exponent * _CLEAR
        doubts = _either(doubts, (base.value <= 0) & nearly_whole)
        from_exponent = abs(np.log(size)) * from_exponent
    return _grown(value, _sum(from_base, from_exponent), doubts)


def _exponential(value: Array, of: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    return _grown(value, of.error, value == 0)  # zero has underflowed


def _grown(value: Array, relative: Array | None, doubts: Doubts) -> tuple[BoundedNumber, Doubts]:
    """A power, given the relative error that its operands' errors cause. It may be of any size."""
    if relative is None:
        return BoundedNumber(value, 2, factors=_MOST_FACTORS + 1), doubts
    bound = BoundedNumber(value, 2, 2 * abs(value) * relative, factors=_MOST_FACTORS + 1)
    return bound, _either(doubts, relative > _FIRST_ORDER)


def _logarithm(value: Array, of: BoundedNumber) -> tuple[BoundedNumber, Doubts]:
    error = of.error
    return BoundedNumber(value, 2, None if error is None else 2 * error / abs(of.value)), of.near_zero


def _sum(*terms: Array | None) -> Array | None:
    present = [term for term in terms if term is not None]
    return reduce(add, present) if present else None


def _either(*doubts: Doubts) -> Doubts:
    present = [each for each in doubts if each is not None]
    return reduce(or_, present) if present else None


_RULES: dict[str, Callable[..., tuple[BoundedNumber, Doubts]]] = {
    **dict.fromkeys(("abs", "negate", "number"), _same_size),
    **dict.fromkeys(("min", "max"), _extreme),
    "add": _added,
    "subtract": _added,
    "average": lambda value, *terms: _added(value, *terms, divisor=len(terms)),
    "multiply": _multiplied,
    "divide": _divided,
    "power": _raised,
    "log": _logarithm,
    "exp": _exponential,
}
