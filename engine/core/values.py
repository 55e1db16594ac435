"""What flows through a graph: a number with its origin, or the reason why there is none."""

from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_EVEN, Context, Decimal, DivisionByZero, InvalidOperation, Overflow
from enum import StrEnum, auto

from msgspec import Struct

from .remarks import Remark

# Our own context, so that a caller's decimal settings never change an answer.
EXACT = Context(
    prec=28, rounding=ROUND_HALF_EVEN, Emin=-200, Emax=200, traps=[DivisionByZero, InvalidOperation, Overflow]
)
ZERO, ONE = Decimal(0), Decimal(1)


class Status(StrEnum):
    OK = "ok"
    MISSING = "missing"
    NOT_MEANINGFUL = "not_meaningful"
    NOT_APPLICABLE = "not_applicable"

    __repr__ = str.__repr__


# When several operands are absent, the first of these that occurs names the result.
GRAVEST_FIRST = (Status.NOT_APPLICABLE, Status.MISSING, Status.NOT_MEANINGFUL)


class OriginCode(StrEnum):
    """How an input's value came about. These codes are public and stable, whereas `derivation` is for reading."""

    AS_REPORTED = auto()
    SUM_OF_CONCEPTS = auto()
    PRINTED_LINE = auto()
    SUM_OF_LINES = auto()  # of a printed statement
    PROVED_ZERO = auto()  # the statement adds up, and no line of it could be this
    ZERO_BY_TOTALS = auto()  # the other tagged lines add up to their total, and leave no room for this one
    DERIVED_FROM_METRICS = auto()  # from other line items of the same period
    DERIVED_FROM_PERIODS = auto()  # such as a fourth quarter, or the trailing twelve months
    SPLIT_ADJUSTED = auto()
    MARKET_CLOSE = auto()
    DERIVED_FROM_PRICES = auto()
    GIVEN = auto()  # by the user, with the request
    WHAT_IF = auto()
    ADJUSTED = auto()  # its parts are the filed figure, and the amount of each adjustment

    @property
    def basis(self) -> "Basis":
        return _BASES.get(self, Basis.DERIVED)


class Basis(StrEnum):
    """What an input rests on."""

    PRINTED = auto()  # the lines of a statement
    FACTS = auto()  # tagged figures or a vendor's, with no statement to show what they leave out
    DERIVED = auto()  # other inputs, which are its parts
    ADJUSTED = auto()  # a filed figure, and the user's saved adjustments to it
    GIVEN = auto()  # the user's word


_BASES = {
    OriginCode.AS_REPORTED: Basis.FACTS,
    OriginCode.SUM_OF_CONCEPTS: Basis.FACTS,
    OriginCode.ZERO_BY_TOTALS: Basis.FACTS,
    OriginCode.MARKET_CLOSE: Basis.FACTS,
    OriginCode.PRINTED_LINE: Basis.PRINTED,
    OriginCode.SUM_OF_LINES: Basis.PRINTED,
    OriginCode.PROVED_ZERO: Basis.PRINTED,
    OriginCode.GIVEN: Basis.GIVEN,
    OriginCode.WHAT_IF: Basis.GIVEN,
    OriginCode.ADJUSTED: Basis.ADJUSTED,
}


class Input(Struct, frozen=True):
    """One figure from a source, and where to find it."""

    metric: str
    company: str
    start: date | None
    end: date
    value: Decimal
    source: str
    location: str  # a link, or a file and cell
    currency: str | None = None
    concepts: tuple[str, ...] = ()
    accession: str | None = None
    form: str | None = None
    filed: date | None = None
    derivation: str | None = None  # how the value follows from what was printed, when it was not printed itself
    parts: tuple["Input", ...] = ()
    origin_code: OriginCode = OriginCode.AS_REPORTED
    label: str | None = None  # as printed, where it is one line of a statement

    @property
    def basis(self) -> Basis:
        return self.origin_code.basis

    @property
    def cited(self) -> tuple["Input", ...]:
        """The figures whose documents it rests on."""
        if self.basis is Basis.ADJUSTED and self.parts:
            return tuple(figure for part in self.parts for figure in part.cited)
        return self.parts or (self,)


class Value(Struct, frozen=True):
    number: Decimal | None
    currency: str | None = None
    input: Input | None = None
    notes: tuple[Remark, ...] = ()
    assumptions: tuple[Remark, ...] = ()
    status: Status = Status.OK
    reasons: tuple[Remark, ...] = ()
    # The statement is at hand and has no such line. Only this kind of absence may be assumed to be zero.
    omitted: bool = False


def missing(reason: Remark, *, omitted: bool = False) -> Value:
    return Value(None, status=Status.MISSING, reasons=(reason,), omitted=omitted)


def not_meaningful(reason: Remark) -> Value:
    return Value(None, status=Status.NOT_MEANINGFUL, reasons=(reason,))


def not_applicable(reason: Remark, *, omitted: bool = False) -> Value:
    return Value(None, status=Status.NOT_APPLICABLE, reasons=(reason,), omitted=omitted)


def spread(operands: Sequence[Value]) -> Value:
    """The absence that results from operands of which some are absent. It names all that are lacking."""
    status = next(status for status in GRAVEST_FIRST if any(operand.status is status for operand in operands))
    reasons = dict.fromkeys(reason for operand in operands if operand.status is status for reason in operand.reasons)
    return Value(None, status=status, reasons=tuple(reasons), omitted=all(operand.omitted for operand in operands))


def plain(number: Decimal) -> str:
    """Decimal text with no exponent and no negative zero, as JSON carries it."""
    return f"{number:f}" if number else "0"
