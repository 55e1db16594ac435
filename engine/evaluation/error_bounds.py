"""How far SQL's binary floating point can be from the exact answer, and when that is too far.

Most of the bound is known before any data is read: sums of whole amounts are exact, and products and quotients add a
rounding each. Only where rounded numbers may cancel does it depend on the row.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import inf, prod

from msgspec import Struct
from msgspec.structs import replace

LARGEST_WHOLE = 2**44  # leaves a double nine bits in which to add whole amounts without rounding
RELATIVE, ABSOLUTE = 1e-10, 1e-13  # a result that may be further off than both is in doubt
_EPSILON = 2.0**-52
_LARGEST_EXACT = 2**53  # a double holds every whole number up to this
_CLEAR = 1e3  # a difference decides a test only if it is this many times its error
# A product of this many numbers between 1e-20 and 1e20 overflows neither in SQL nor in exact arithmetic.
_MOST_FACTORS = 8
_COMPARISONS = ("less", "less_or_equal", "greater", "greater_or_equal", "equal", "not_equal")
TESTS = frozenset((*_COMPARISONS, "and", "or", "not"))


class BoundedNumber(Struct, frozen=True):
    """An SQL expression that is off by at most `roundings` parts in 2**52, plus `drift`."""

    sql: str
    roundings: float = 0
    drift: str | None = None  # SQL for the part of the error that depends on the row
    # An exact number is at most `size`, and a multiple of 1 / `grid`.
    size: float = inf
    grid: int = 1
    factors: int = 1  # how many numbers were multiplied or divided since its size was last checked
    doubts: frozenset[str] = frozenset()  # conditions under which the bound, or a test on the way, cannot be trusted
    # For a figure that is simply the nearest double: the condition that the double does not give back its digits.
    blurred: str | None = None

    @property
    def exact(self) -> bool:
        return self.size * self.grid <= _LARGEST_EXACT

    @property
    def error(self) -> str | None:
        rounded = f"ABS({self.sql}) * {literal(self.roundings * _EPSILON)}" if self.roundings else None
        return _sum(rounded, self.drift)

    @property
    def near_zero(self) -> frozenset[str]:
        """The condition that its sign is in doubt. Rounding alone never changes a sign, but drift may."""
        return frozenset([f"ABS({self.sql}) < {self.drift} * {literal(_CLEAR)}"] if self.drift else [])

    @property
    def imprecise(self) -> frozenset[str]:
        """The condition that it may be too far off to be given as a result."""
        tolerated = f"ABS({self.sql}) * {literal(RELATIVE)} + {literal(ABSOLUTE)}"
        return frozenset([f"{self.drift} > {tolerated}"] if self.drift else [])


def literal(number: float) -> str:
    return f"({number:.17e})"  # with an exponent, SQL reads it as a DOUBLE


def survives(number: Decimal) -> bool:
    """Whether the nearest double prints as this number."""
    return Decimal(repr(float(number))) == number


def constant(number: Decimal) -> BoundedNumber | None:
    """The number as SQL, or None if it is too large or too small to be safe."""
    if number and not -20 <= number.adjusted() < 20:
        return None
    double, grid = float(number), number.as_integer_ratio()[1]
    blurred = "FALSE" if survives(number) else "TRUE"
    bound = BoundedNumber(literal(double), size=abs(double), grid=grid, blurred=blurred)
    return (
        bound if bound.exact and Decimal(double) == number else BoundedNumber(bound.sql, roundings=1, blurred=blurred)
    )


def one_of(
    sql: str, choices: Sequence[BoundedNumber], drift: str | None, doubts: frozenset[str] = frozenset()
) -> BoundedNumber:
    """The bound on `sql`, which always equals one of the choices or its negative."""
    return BoundedNumber(
        sql,
        max(choice.roundings for choice in choices),
        drift,
        max(choice.size for choice in choices),
        max(choice.grid for choice in choices),
        max(choice.factors for choice in choices),
        doubts.union(*(choice.doubts for choice in choices)),
    )


def applied(name: str, sql: str, operands: Sequence[BoundedNumber], let: Callable[[str], str]) -> BoundedNumber | None:
    """The bound on an operation's result, or None if there is no rule for it."""
    doubts = frozenset(doubt for operand in operands for doubt in operand.doubts)
    if name in _COMPARISONS:
        return BoundedNumber(sql, size=1, doubts=doubts | _too_close(*operands))
    if name in TESTS:
        return BoundedNumber(sql, size=1, doubts=doubts.union(*(operand.near_zero for operand in operands)))
    if name in ("min", "max", "abs", "negate", "number"):
        drift = _sum(*(operand.drift for operand in operands))
        return one_of(sql, operands, drift and let(drift))
    if name not in _RULES:
        return None
    bound = _RULES[name](sql, *operands)
    doubts, factors = doubts | bound.doubts, bound.factors
    if factors > _MOST_FACTORS:
        doubts, factors = doubts | {f"ABS({sql}) > 1e20 OR (ABS({sql}) < 1e-20 AND {sql} <> 0)"}, 1
    return replace(bound, drift=bound.drift and let(bound.drift), factors=factors, doubts=doubts)


def _too_close(left: BoundedNumber, right: BoundedNumber) -> frozenset[str]:
    """The condition that errors could change how the two compare."""
    if not left.size or not right.size:  # one is exactly zero
        return left.near_zero | right.near_zero
    error = _sum(left.error, right.error)
    if error and left.blurred and right.blurred:  # rounding keeps their order, but may make them equal
        return frozenset([f"{left.sql} = {right.sql} AND ({left.blurred} OR {right.blurred})"])
    return frozenset([f"ABS({left.sql} - {right.sql}) < {error} * {literal(_CLEAR)}"] if error else [])


def _added(sql: str, *terms: BoundedNumber, divisor: int = 1) -> BoundedNumber:
    size, grid = sum(term.size for term in terms) / divisor, max(term.grid for term in terms) * divisor
    factors = max(term.factors for term in terms)
    if size * grid <= _LARGEST_EXACT and all(term.exact for term in terms):
        if divisor.bit_count() == 1:  # dividing by a power of two is exact
            return BoundedNumber(sql, size=size, grid=grid, factors=factors)
        return BoundedNumber(sql, roundings=1, factors=factors)
    # Each partial sum is rounded too, and none is larger than all the terms together.
    roundings = max(term.roundings for term in terms) + len(terms)
    rounded = f"{_sum(*(f'ABS({term.sql})' for term in terms))} * {literal(roundings * _EPSILON)}"
    return BoundedNumber(sql, drift=_sum(rounded, *(term.drift for term in terms)), factors=factors)


def _multiplied(sql: str, *operands: BoundedNumber) -> BoundedNumber:
    factors = sum(operand.factors for operand in operands)
    if all(operand.exact for operand in operands):
        size, grid = prod(operand.size for operand in operands), prod(operand.grid for operand in operands)
        if size * grid <= _LARGEST_EXACT:
            return BoundedNumber(sql, size=size, grid=grid, factors=factors)
    sizes = [_sum(f"ABS({operand.sql})", operand.drift) or "" for operand in operands]
    drifts = [" * ".join([o.drift, *sizes[:at], *sizes[at + 1 :]]) for at, o in enumerate(operands) if o.drift]
    return BoundedNumber(sql, sum(operand.roundings + 1 for operand in operands), _sum(*drifts), factors=factors)


def _divided(sql: str, above: BoundedNumber, below: BoundedNumber) -> BoundedNumber:
    drift = _sum(above.drift, below.drift and f"ABS({sql}) * {below.drift}")
    drift = drift and f"({drift} / ABS({below.sql}))"
    roundings = above.roundings + below.roundings + 1
    return BoundedNumber(sql, roundings, drift, factors=above.factors + below.factors, doubts=below.near_zero)


def _raised(sql: str, base: BoundedNumber, exponent: BoundedNumber) -> BoundedNumber:
    doubts = base.near_zero | {f"{sql} = 0 AND {base.sql} <> 0"}  # the second has underflowed
    if exponent.error:  # a negative base has a power only if the exponent is whole
        doubts |= {f"{base.sql} <= 0 AND ABS({exponent.sql} - ROUND({exponent.sql})) <= {exponent.error} * 1e3"}
    size = f"NULLIF(ABS({base.sql}), 0)"
    from_base = base.error and f"ABS({exponent.sql}) * {base.error} / {size}"
    from_exponent = exponent.error and f"ABS(LN({size})) * {exponent.error}"
    relative = _sum(from_base, from_exponent)
    drift = relative and f"COALESCE(2 * ABS({sql}) * {relative}, 0)"
    return BoundedNumber(sql, 2, drift, factors=_MOST_FACTORS + 1, doubts=doubts)


def _logarithm(sql: str, of: BoundedNumber) -> BoundedNumber:
    return BoundedNumber(sql, 2, of.error and f"(2 * {of.error} / ABS({of.sql}))", doubts=of.near_zero)


def _exponential(sql: str, of: BoundedNumber) -> BoundedNumber:
    doubts = {f"{sql} = 0"}  # it has underflowed
    if of.error:  # the drift below is of first order, so it holds only for a small error
        doubts.add(f"{of.error} > 1e-3")
    drift = of.error and f"(2 * {sql} * {of.error})"
    return BoundedNumber(sql, 2, drift, factors=_MOST_FACTORS + 1, doubts=frozenset(doubts))


def _sum(*terms: str | None) -> str | None:
    present = [term for term in terms if term]
    return f"({' + '.join(present)})" if len(present) > 1 else next(iter(present), None)


_RULES: dict[str, Callable[..., BoundedNumber]] = {
    "add": _added,
    "subtract": _added,
    "average": lambda sql, *terms: _added(sql, *terms, divisor=len(terms)),
    "multiply": _multiplied,
    "divide": _divided,
    "power": _raised,
    "log": _logarithm,
    "exp": _exponential,
}
