"""Works out the cells of the tables that screens read: one company in, a row of values and states for each view out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from math import isnan
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.steps import Where
from ...engine.core.budget import check
from ...engine.core.errors import RatiobookError
from ...engine.core.ledger import Leaf, Ledger, RevisedLedger, Source, Wanted
from ...engine.core.periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from ...engine.evaluation.columns import INDUSTRIES, MISSING, RECAST, LeafLayout, cell_of
from ...engine.evaluation.error_bounds import Array
from ...engine.evaluation.exact import locate, reader_for
from ...metrics.calendar_years import CalendarYearSource
from ...metrics.overlay import statements_of
from ...metrics.remarks import BasisRemark
from ...sources.sec.ledger import SecLedger
from .market import SOURCE, Member, PackedRules

_FOR_NOW = -1  # the stamp of a row made without a damaged filing. No company has it, so the row is made again.

Task: TypeAlias = tuple[Member, tuple[int, ...]]  # the views that it lacks
_Cell: TypeAlias = tuple[float, int]  # a number and its state


class RebasedCell(NamedTuple):
    """A cell that is different once a reading is put on one basis."""

    number: float
    state: int
    reading: int
    column: int


class LeafRow(Struct, frozen=True, gc=False):
    """One company in one view, for all the columns of a layout. Dates are ordinals, and 0 where there is none."""

    stamp: int
    label: str
    start: int
    end: int
    vantage: int
    industry: int
    numbers: Array
    states: Array
    rebased: Sequence[RebasedCell]


class LeafView(Struct, frozen=True):
    """A period as it was known at one time. Each has a table of its own."""

    period: PeriodSpec
    as_of: AsOf = None

    @property
    def name(self) -> str:
        folder = "dated" if isinstance(self.as_of, date) else "leaves"
        return f"screens/{folder}/{self.period}-{self.as_of or 'reported'}".lower().replace(" ", "-")


def resolve(
    rules: PackedRules, views: Sequence[LeafView], layout: LeafLayout, batch: list[Task]
) -> list[list[LeafRow] | str]:
    source, results = CalendarYearSource(rules.open().source(SOURCE)), list[list[LeafRow] | str]()
    for member, lacking in batch:
        try:
            results.append([_row(source, member, views[view], layout) for view in lacking])
        except RatiobookError as error:
            results.append(str(error))
    return results


def _row(source: Source, member: Member, view: LeafView, layout: LeafLayout) -> LeafRow:
    check()
    ledger, columns = source.open(member.company.key, [view.period], view.as_of), layout.columns
    periods = {
        where: locate(where, {None: ledger}, view.period).period for where in {column.where for column in columns}
    }
    later = {where: _on_the_way(ledger, view.period, where) - {period} for where, period in periods.items()}
    # Several places often lead to one period: for a fiscal year, the twelve months are the year itself.
    cells: dict[Wanted, _Cell] = {}
    row: list[_Cell] = []
    for column in columns:
        check()
        leaf, period = column.leaf, periods[column.where]
        if isinstance(period, NoPeriod):
            row.append((np.nan, MISSING))
        elif leaf is None:
            row.append((period.span.per_year, 0))
        else:
            if (leaf, period) not in cells:
                cells[leaf, period] = cell_of(ledger.read(leaf, period), column)
            number, state = cells[leaf, period]
            if not isnan(number) and _moves_when_compared(ledger, leaf, period, later[column.where]):
                state |= RECAST
            row.append((number, state))
    own = ledger.period(view.period)
    start, end, vantage = (day.toordinal() if day else 0 for day in (own.start, own.end, ledger.vantage))
    numbers, states = np.array([number for number, _ in row], np.float64), np.array([s for _, s in row], np.int32)
    rebased = list(_rebased(ledger, layout, periods, row))
    stamp = _FOR_NOW if is_damaged(ledger) else member.stamp
    return LeafRow(stamp, own.label, start, end, vantage, INDUSTRIES[ledger.industry], numbers, states, rebased)


def _rebased(
    ledger: Ledger, layout: LeafLayout, periods: Mapping[Where, Period | NoPeriod], row: Sequence[_Cell]
) -> Iterator[RebasedCell]:
    """What changes for the readings that span a recast, when each is read as the exact evaluator reads it."""
    recast = {place for place, (_, state) in enumerate(row) if state & RECAST}
    for number, reading in enumerate(layout.readings):
        if recast.isdisjoint(reading.columns):
            continue
        columns = ((place, layout.columns[place]) for place in reading.columns)
        located = ((place, column.leaf, periods[column.where]) for place, column in columns)
        reads = {place: (leaf, period) for place, leaf, period in located if leaf and isinstance(period, Period)}
        compared = {reads.get(place) for place in reading.compared}
        reader = reader_for(ledger, {read: read in compared for read in reads.values()})
        for place, read in reads.items():
            (figure, state), (alone, state_alone) = cell_of(reader.read(*read), layout.columns[place]), row[place]
            if state != state_alone & ~RECAST or not (isnan(figure) or figure == alone):
                yield RebasedCell(figure, state, number, place)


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
