"""Works out the cells of the tables that screens read: one company in, a row of values and states for each view out."""

from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from itertools import product
from math import isnan
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.steps import Where
from ...engine.core.budget import check
from ...engine.core.errors import RatiobookError
from ...engine.core.ledger import Leaf, Ledger, RevisedLedger, Source
from ...engine.core.periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from ...engine.core.values import Status, Value
from ...engine.evaluation.error_bounds import LARGEST_WHOLE, survives
from ...engine.evaluation.exact import locate
from ...engine.evaluation.sql import (
    BLURRED,
    IN_DOUBT,
    INDUSTRIES,
    MISSING,
    NOT_APPLICABLE,
    OMITTED,
    SqlColumn,
    flags_of,
)
from ...metrics.calendar_years import CalendarYearSource
from ...metrics.overlay import statements_of
from ...metrics.remarks import BasisRemark
from ...sources.sec.ledger import SecLedger
from .market import SOURCE, Member, PackedRules

CURRENCY_SHIFT = 5  # above its flags, a leaf's state holds the three letters of its currency
_NEEDS_LEDGER = IN_DOUBT | BLURRED  # a result that reads such a cell is worked out from the company's own ledger
_FOR_NOW = -1  # the stamp of a row made without a damaged filing. No company has it, so the row is made again.
_SMALLEST, _LARGEST = 1e-20, 1e20  # outside this range, arithmetic in doubles is not trusted

Task: TypeAlias = tuple[Member, tuple[tuple[int, tuple[int, ...]], ...]]  # which columns of which views it lacks
LeafRow: TypeAlias = tuple[tuple[object, ...], Any, Any]  # its headings, values and states


class LeafView(Struct, frozen=True):
    """A period as it was known at one time. Each has a table of its own."""

    period: PeriodSpec
    as_of: AsOf = None

    @property
    def name(self) -> str:
        folder = "dated" if isinstance(self.as_of, date) else "leaves"
        return f"screens/{folder}/{self.period}-{self.as_of or 'reported'}.parquet".lower().replace(" ", "-")


def currency_of(code: int) -> str | None:
    return code.to_bytes(3).decode() if code > 0 else None


def code_of(currency: str | None) -> int:
    return int.from_bytes(currency.encode("ascii", "replace")[:3]) if currency else 0


def resolve(
    rules: PackedRules, views: Sequence[LeafView], columns: Sequence[SqlColumn], batch: list[Task]
) -> list[list[LeafRow] | str]:
    source, results = CalendarYearSource(rules.open().source(SOURCE)), list[list[LeafRow] | str]()
    for member, gaps in batch:
        try:
            results.append([_row(source, member, views[view], [columns[n] for n in wanted]) for view, wanted in gaps])
        except RatiobookError as error:
            results.append(str(error))
    return results


def absence_in(flags: int) -> Status:
    """The status of a cell that has no number."""
    if flags & NOT_APPLICABLE:
        return Status.NOT_APPLICABLE
    return Status.MISSING if flags & MISSING else Status.NOT_MEANINGFUL


def value_in(column: SqlColumn, number: float, state: int) -> Value:
    """The value that a cell stands for. It is exact unless the state has the flag `BLURRED`."""
    if not isnan(number):
        return Value(Decimal(repr(number).removesuffix(".0")), currency_of(state >> CURRENCY_SHIFT))
    return Value(None, status=absence_in(state), reasons=(column.lacking,), omitted=bool(state & OMITTED))


def _row(source: Source, member: Member, view: LeafView, columns: Sequence[SqlColumn]) -> LeafRow:
    check()
    ledger = source.open(member.company.key, [view.period], view.as_of)
    periods = {
        where: locate(where, {None: ledger}, view.period).period for where in {column.where for column in columns}
    }
    later = {where: _on_the_way(ledger, view.period, where) - {period} for where, period in periods.items()}
    # Several places often lead to one period: for a fiscal year, the twelve months are the year itself.
    cells: dict[tuple[Leaf, Period], tuple[float, int]] = {}
    row = []
    for column in columns:
        check()
        leaf, period = column.leaf, periods[column.where]
        if isinstance(period, NoPeriod):
            row.append((np.nan, MISSING))
        elif leaf is None:
            row.append((period.span.per_year, 0))
        else:
            if (leaf, period) not in cells:
                cells[leaf, period] = _cell(ledger.read(leaf, period), column)
            number, state = cells[leaf, period]
            if not isnan(number) and _moves_when_compared(ledger, leaf, period, later[column.where]):
                state |= _NEEDS_LEDGER
            row.append((number, state))
    own = ledger.period(view.period)
    days = (day.toordinal() if day else 0 for day in (own.start, own.end, ledger.vantage))
    values, states = np.array([value for value, _ in row], np.float64), np.array([s for _, s in row], np.int32)
    stamp = _FOR_NOW if is_damaged(ledger) else member.stamp
    return (stamp, own.label, *days, INDUSTRIES[ledger.industry]), values, states


def is_damaged(ledger: Ledger) -> bool:
    """Whether a filing of the company could not be read, so that what the ledger gives holds only for now."""
    statements = statements_of(ledger)
    return isinstance(statements, SecLedger) and statements.history.inventory.is_damaged


def _on_the_way(ledger: Ledger, asked: PeriodSpec, where: Where) -> set[Period]:
    """The period asked, and those that the same moves lead to when they go less far back."""
    counts = ([move.count] if move.to == "ttm" else range(move.count + 1) for move in where.moves)
    ways = (tuple(Move(m.to, n) for m, n in zip(where.moves, each, strict=True) if n) for each in product(*counts))
    found = (locate(replace(where, moves=moves), {None: ledger}, asked).period for moves in ways)
    return {period for period in (ledger.period(asked), *found) if isinstance(period, Period)}


def _moves_when_compared(ledger: Ledger, leaf: Leaf, period: Period, later: Collection[Period]) -> bool:
    """Whether a recast lies between it and a later period, so that a recipe that reads both gets other figures."""
    if not later or not isinstance(ledger, RevisedLedger):
        return False
    for other in later:
        check()
        pair = [(leaf, period), (leaf, other)]
        notes = (note for value in ledger.read_together(pair, pair).values() for note in (*value.notes, *value.reasons))
        if any(note.is_a(BasisRemark.STEPPED_BACK, BasisRemark.PERIODS_NOT_COMPARABLE) for note in notes):
            return True
    return False


def _cell(value: Value, column: SqlColumn) -> tuple[float, int]:
    """The value as a double, and its state."""
    if value.number is None:
        return np.nan, flags_of(value)
    number = float(value.number)
    if column.is_whole:
        fits = abs(number) <= LARGEST_WHOLE and value.number == int(number)
    else:
        fits = not value.number or _SMALLEST < abs(number) < _LARGEST
    flags = 0 if fits else IN_DOUBT
    if not (fits and column.is_whole) and not survives(value.number):
        flags |= BLURRED
    return number, code_of(value.currency) << CURRENCY_SHIFT | flags
