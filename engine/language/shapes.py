"""What is known of a value before any data is read, and the rules by which operations combine that."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from ..core.errors import Misuse
from ..core.units import MONEY, PLAIN, SHARES, Dimension, Unit

MAX_UNIT_POWER = 8


class Timing(StrEnum):
    """How a value relates to the length of its period, which decides what time tools may do with it."""

    FLOW = "flow"  # grows with the period: revenue, EPS, profit over equity
    BALANCE = "balance"  # stands at the period's end
    INVERSE = "inverse"  # shrinks as the period grows: debt over profit
    LEVEL = "level"  # the same for any length: a margin, an average, an annualised flow
    CONSTANT = "constant"
    UNKNOWN = "unknown"  # a raw concept or printed line


class Shape(Struct, frozen=True):
    dimension: Dimension
    timing: Timing
    reads_as: Unit | None = None  # for plain numbers: percent, years and so on
    literal: Decimal | None = None  # the value of a number written without a unit
    whole: bool = False  # a total such as revenue, of which a part is read as a percentage
    points: bool = False  # a difference of percentages

    @property
    def unit(self) -> Unit | None:
        return self.reads_as if self.reads_as and self.dimension == PLAIN else Unit.of(self.dimension)


class Operand(Struct, frozen=True):
    shape: Shape
    text: str
    index: int = -1  # the number of its step, where it has one

    def __str__(self) -> str:
        return f"{self.text} ({self.shape.dimension})"


def _timing(shapes: Sequence[Shape]) -> Timing:
    """The one timing that the shapes share, leaving constants and unknowns aside. A mixture is a level."""
    timings = {shape.timing for shape in shapes} - {Timing.CONSTANT}
    if len(timings) > 1:
        timings -= {Timing.UNKNOWN}
    return Timing.LEVEL if len(timings) > 1 else next(iter(timings), Timing.CONSTANT)


def alike(*operands: Operand) -> Shape:
    """For adding and choosing: every operand has one unit. A bare zero fits any."""
    first, *others = [operand for operand in operands if operand.shape.literal != 0] or operands
    for other in others:
        if other.shape.dimension != first.shape.dimension:
            raise Misuse("unit-clash", f"{first} and {other} have different units", _remedy(first, other))
    readings = {operand.shape.reads_as for operand in (first, *others) if operand.shape.literal is None}
    timing = _timing([operand.shape for operand in operands])
    points = all(operand.shape.points for operand in (first, *others))
    return Shape(first.shape.dimension, timing, readings.pop() if len(readings) == 1 else None, points=points)


def difference(minuend: Operand, subtrahend: Operand) -> Shape:
    """One percentage less another is in points. What a share leaves, as in `100% - payout_ratio`, is a percentage."""
    shape, left, right = alike(minuend, subtrahend), minuend.shape, subtrahend.shape
    are_percentages = left.reads_as is right.reads_as is Unit.PERCENT and not (left.points or right.points)
    return replace(shape, points=True) if are_percentages and left.timing is not Timing.CONSTANT else shape


def _remedy(*operands: Operand) -> str:
    by_dimension = {operand.shape.dimension: operand for operand in operands}
    if by_dimension.keys() == {MONEY, MONEY / SHARES}:
        return f"multiply {by_dimension[MONEY / SHARES].text} by a share count"
    if any(operand.shape.literal is not None for operand in operands):
        return "give the number its unit, as in 2.5 billion USD or 30 days"
    return "only like units can be added, subtracted or compared"


def compared(*operands: Operand) -> Shape:
    """Like `alike`, but a bare number takes the unit of what it is compared with."""
    measured = [operand for operand in operands if operand.shape.literal is None]
    alike(*measured or operands)
    return Shape(PLAIN, Timing.LEVEL, Unit.SCORE)


def plain(*operands: Operand) -> Shape:
    for operand in operands:
        if operand.shape.dimension != PLAIN:
            raise Misuse("unit-clash", f"{operand} is not a plain number", "divide it by a like amount, or compare it")
    constant = all(operand.shape.timing is Timing.CONSTANT for operand in operands)
    return Shape(PLAIN, Timing.CONSTANT if constant else Timing.LEVEL)


def chosen(test: Operand, *branches: Operand) -> Shape:
    plain(test)
    return alike(*branches)


def product(*operands: Operand) -> Shape:
    return reduce(_times, (operand.shape for operand in operands))


def _times(left: Shape, right: Shape) -> Shape:
    timings = {left.timing, right.timing}
    if timings == {Timing.FLOW, Timing.INVERSE}:
        timing = Timing.LEVEL
    else:
        ranked = (Timing.UNKNOWN, Timing.FLOW, Timing.INVERSE, Timing.LEVEL, Timing.BALANCE, Timing.CONSTANT)
        timing = next(timing for timing in ranked if timing in timings)
    # A margin times 100 is already in points; showing that as a percentage would multiply it again.
    percent = Unit.PERCENT in (left.reads_as, right.reads_as) and 100 not in (left.literal, right.literal)
    return Shape(left.dimension * right.dimension, timing, Unit.PERCENT if percent else None)


def quotient(numerator: Operand, denominator: Operand) -> Shape:
    above, below = numerator.shape, denominator.shape
    flipped = {Timing.FLOW: Timing.INVERSE, Timing.INVERSE: Timing.FLOW}.get(below.timing, below.timing)
    shape = _times(above, Shape(below.dimension**-1, flipped, literal=below.literal))
    share_of_whole = below.whole and not above.whole and above.timing is below.timing
    scaled_percentage = above.reads_as is Unit.PERCENT and below.timing is Timing.CONSTANT and not below.reads_as
    return Shape(shape.dimension, shape.timing, Unit.PERCENT if share_of_whole or scaled_percentage else None)


def raised(base: Operand, exponent: Operand) -> Shape:
    power = exponent.shape.literal
    if base.shape.dimension == PLAIN or power is None or power.copy_abs() > MAX_UNIT_POWER:
        return plain(base, exponent)
    # Roots are fine where the unit divides evenly, as in the root of one amount times another.
    top, bottom = power.as_integer_ratio()
    scaled = base.shape.dimension**top
    if any(part % bottom for part in (scaled.money, scaled.shares, scaled.days)):
        return plain(base, exponent)
    return Shape(Dimension(scaled.money // bottom, scaled.shares // bottom, scaled.days // bottom), Timing.LEVEL)
