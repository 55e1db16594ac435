"""A table of leaves as screens hold it: a column for each leaf at each place in the calendar, a row for each period.

A cell is a double, or NaN, and a state. The state holds the flags below and, above them, the letters of a currency.
"""

from decimal import Decimal
from functools import cache, lru_cache
from math import isnan, nan
from typing import Protocol

from msgspec import Struct

from ..compiler.steps import Where
from ..core.company import Industry
from ..core.ledger import Leaf
from ..core.remarks import Remark, Wording
from ..core.units import Unit
from ..core.values import GRAVEST_FIRST, Status, Value
from .error_bounds import LARGEST_WHOLE, SAFE_SIZES, survives

MISSING, NOT_APPLICABLE, NOT_MEANINGFUL = 1, 2, 4  # where several are set, the gravest counts
ABSENT = MISSING | NOT_APPLICABLE | NOT_MEANINGFUL
OMITTED = 8  # `or_zero` may take it as zero
IN_DOUBT = 16  # arithmetic in doubles cannot be trusted with it
BLURRED = 32  # it has more digits than a double holds
RECAST = 64  # a recast lies between it and a later period, so a plan that reads both may get other figures
CURRENCY_SHIFT = 7
INDUSTRIES = {industry: 1 << place for place, industry in enumerate(Industry)}

_FLAGS = {Status.MISSING: MISSING, Status.NOT_APPLICABLE: NOT_APPLICABLE, Status.NOT_MEANINGFUL: NOT_MEANINGFUL}
# By the flags of `ABSENT`.
STATUSES = [next((s for s in GRAVEST_FIRST if flags & _FLAGS[s]), Status.OK) for flags in range(ABSENT + 1)]


class ColumnRemark(Wording):
    COLUMN_MISSING = "{subject} is missing"
    EARLIER_COLUMN_MISSING = "{subject} is missing for an earlier period"


class LeafColumn(Struct, frozen=True, cache_hash=True):
    """A leaf at a place in the calendar. With no leaf, it is how many such periods make a year."""

    leaf: Leaf | None
    where: Where

    def __str__(self) -> str:
        moves = (f" {move.to} {move.count}" for move in self.where.moves)
        return f"{self.leaf or 'periods per year'}{''.join(moves)}"

    @property
    def lacking(self) -> Remark:
        """Why it has no number, in words that are the same for every company."""
        earlier = any(move.to != "ttm" for move in self.where.moves)
        wording = ColumnRemark.EARLIER_COLUMN_MISSING if earlier else ColumnRemark.COLUMN_MISSING
        return wording(subject=self.leaf or "the period")

    @property
    def is_whole(self) -> bool:
        """Whether its numbers are expected to be whole, so that doubles add them with no rounding."""
        return self.leaf is None or self.leaf.unit is Unit.MONEY


class Reading(Struct, frozen=True):
    """The columns of a plan that reads one leaf for several periods. A ledger puts them on one basis together."""

    columns: frozenset[int]
    compared: frozenset[int]  # those inside a growth rate or a change


class LeafLayout(Struct, frozen=True):
    """All that some plans read."""

    columns: tuple[LeafColumn, ...]
    readings: tuple[Reading, ...]


class CellContent(Protocol):
    """As much of a `Value` as a cell holds."""

    @property
    def number(self) -> Decimal | int | None: ...

    @property
    def currency(self) -> str | None: ...

    @property
    def status(self) -> Status: ...

    @property
    def omitted(self) -> bool: ...


def flags_of(value: CellContent) -> int:
    absent = _FLAGS.get(value.status, 0)
    return absent | OMITTED if value.omitted else absent


@cache
def code_of(currency: str | None) -> int:
    return int.from_bytes(currency.encode("ascii", "replace")[:3]) if currency else 0


@cache
def currency_of(code: int) -> str | None:
    return code.to_bytes(3).decode() if code > 0 else None


def cell_of(value: CellContent, column: LeafColumn) -> tuple[float, int]:
    """The value as a double, and its state."""
    if (exact := value.number) is None:
        return nan, flags_of(value)
    number, is_whole = float(exact), column.is_whole
    if is_whole:
        fits = abs(number) <= LARGEST_WHOLE and exact == int(number)
    else:
        fits = not exact or SAFE_SIZES[0] < abs(number) < SAFE_SIZES[1]
    flags = 0 if fits else IN_DOUBT
    if not (fits and is_whole) and not survives(Decimal(exact)):
        flags |= BLURRED
    return number, code_of(value.currency) << CURRENCY_SHIFT | flags


def value_in(column: LeafColumn, number: float, state: int) -> Value:
    """The value that a cell stands for. It is exact unless the state has the flag `BLURRED`."""
    if not isnan(number):
        return Value(Decimal(repr(number).removesuffix(".0")), currency_of(state >> CURRENCY_SHIFT))
    return _absence(column, state & (ABSENT | OMITTED))


@lru_cache(4096)
def _absence(column: LeafColumn, flags: int) -> Value:
    return Value(None, status=STATUSES[flags & ABSENT], reasons=(column.lacking,), omitted=bool(flags & OMITTED))
