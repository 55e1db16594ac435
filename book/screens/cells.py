"""Works out the cells of the tables that screens read: one company in, a row of values and states for each view out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from math import isnan, nan
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.steps import Where
from ...engine.core.budget import check
from ...engine.core.errors import RatiobookError
from ...engine.core.ledger import Leaf, Ledger, Source, Wanted
from ...engine.core.periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from ...engine.core.values import Value
from ...engine.evaluation.columns import INDUSTRIES, MISSING, RECAST, LeafLayout, cell_of
from ...engine.evaluation.error_bounds import Array
from ...engine.evaluation.exact import locate, reader_for
from ...metrics.calendar_years import CalendarYearLedger, CalendarYearSource
from ...metrics.history.basis import is_recast_between, on_one_basis
from ...metrics.history.gist import Gist
from ...metrics.ledger import StatementLedger
from ...metrics.overlay import statements_of
from ...metrics.remarks import BasisRemark
from ...sources.sec.ledger import SecLedger
from .market import SOURCE, Member, PackedRules

_FOR_NOW = -1  # the stamp of a row made without a damaged filing. No company has it, so the row is made again.

Task: TypeAlias = tuple[Member, tuple[int, ...]]  # the views that it lacks
_Cell: TypeAlias = tuple[float, int]  # a number and its state
_Content = TypeVar("_Content", Gist, Value)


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


class _Read(dict[Leaf, _Content]):
    """The leaves of one period, each read when it is first needed."""

    def __init__(self, read: Callable[[Leaf, Period], _Content], period: Period) -> None:
        self._read, self.period = read, period

    def __missing__(self, leaf: Leaf) -> _Content:
        found = self[leaf] = self._read(leaf, self.period)
        return found


class _GistReader:
    """Reads each figure of a ledger once, and only its gist."""

    def __init__(self, ledger: StatementLedger) -> None:
        self.ledger, self._vantage, self._periods = ledger, ledger.figures.vantage, dict[Period, _Read[Gist]]()

    def at(self, period: Period) -> _Read[Gist]:
        return self._periods.setdefault(period, _Read(self.ledger.gist, period))

    def is_recast(self, leaf: Leaf, own: _Read[Gist], later: _Read[Gist]) -> bool:
        """Whether a recast lies between the two, so that a recipe that reads both may get other figures."""
        one, other = own[leaf], later[leaf]
        return one.filing != other.filing and is_recast_between(
            self._vantage, self.ledger.gists_at, leaf, (own.period, one), (later.period, other)
        )

    def together(self, wanted: Mapping[Wanted, bool]) -> Mapping[Wanted, Gist]:
        """Each comes with whether it is compared."""
        found = {(leaf, period): self.at(period)[leaf] for leaf, period in wanted}
        compared = [each for each, is_compared in wanted.items() if is_compared]
        return on_one_basis(self._vantage, self.ledger.gists_at, found, compared)


class _CalendarYearReader:
    """A calendar year is made up of several of a company's periods, which are read in full."""

    def __init__(self, ledger: CalendarYearLedger) -> None:
        self.ledger, self._periods = ledger, dict[Period, _Read[Value]]()

    def at(self, period: Period) -> _Read[Value]:
        return self._periods.setdefault(period, _Read(self.ledger.read, period))

    def is_recast(self, leaf: Leaf, own: _Read[Value], later: _Read[Value]) -> bool:
        pair = [(leaf, own.period), (leaf, later.period)]
        values = self.ledger.read_together(pair, pair).values()
        return any(said.is_a(*BasisRemark) for value in values for said in (*value.notes, *value.reasons))

    def together(self, wanted: Mapping[Wanted, bool]) -> Mapping[Wanted, Value]:
        reader = reader_for(self.ledger, wanted)
        return {each: reader.read(*each) for each in wanted}


_Reader: TypeAlias = _GistReader | _CalendarYearReader


def resolve(
    rules: PackedRules, views: Sequence[LeafView], layout: LeafLayout, batch: list[Task]
) -> list[list[LeafRow] | str]:
    source, places, results = rules.open().source(SOURCE), _Places(layout), list[list[LeafRow] | str]()
    for member, lacking in batch:
        try:
            results.append(list(_rows(CalendarYearSource(source), member, [views[view] for view in lacking], places)))
        except RatiobookError as error:
            results.append(str(error))
        source.forget()  # it is not read again, and would only give the garbage collector more to go through
    return results


class _Places:
    """The places in a calendar that a layout reads, by number. They are the same for every row."""

    def __init__(self, layout: LeafLayout) -> None:
        numbers, self.layout = {Where(): 0}, layout
        self.of_columns = [numbers.setdefault(column.where, len(numbers)) for column in layout.columns]
        # By place, the later ones that a recipe may set against it.
        self.later = [[numbers.setdefault(way, len(numbers)) for way in _on_the_way(where)] for where in [*numbers]]
        self.wheres = list(numbers)


def _on_the_way(where: Where) -> list[Where]:
    """The period asked, and those that the same moves lead to when they go less far back."""
    counts = ([move.count] if move.to == "ttm" else range(move.count + 1) for move in where.moves)
    ways = (tuple(Move(m.to, n) for m, n in zip(where.moves, each, strict=True) if n) for each in product(*counts))
    return [way for way in dict.fromkeys([Where(), *(replace(where, moves=moves) for moves in ways)]) if way != where]


def _rows(source: Source, member: Member, views: Sequence[LeafView], places: _Places) -> Iterator[LeafRow]:
    """Views with the same filings behind them share their figures and, if they ask for one period, their row."""
    readers: dict[object, _Reader] = {}
    made: dict[tuple[_Reader, PeriodSpec], LeafRow] = {}
    for view in views:
        check()
        ledger = source.open(member.company.key, [view.period], view.as_of)
        statements = statements_of(ledger)
        vantage = statements.figures.vantage
        behind = type(ledger), vantage.history, vantage.known, vantage.horizon
        if (reader := readers.get(behind)) is None:
            reader = _CalendarYearReader(ledger) if isinstance(ledger, CalendarYearLedger) else _GistReader(statements)
            readers[behind] = reader
        if (row := made.get((reader, view.period))) is None:
            row = made[reader, view.period] = _row(reader, member, view.period, places)
        yield replace(row, vantage=_ordinal(ledger.vantage))


def _row(reader: _Reader, member: Member, asked: PeriodSpec, places: _Places) -> LeafRow:
    ledger, layout = reader.ledger, places.layout
    periods = [locate(where, {None: ledger}, asked).period for where in places.wheres]
    reads: list[_Read[Any] | None] = [reader.at(each) if isinstance(each, Period) else None for each in periods]
    # Several places often lead to one period: for a fiscal year, the twelve months are the year itself.
    later = [
        list({id(other): other for way in ways if (other := reads[way]) is not None and other is not own}.values())
        for own, ways in zip(reads, places.later, strict=False)
    ]
    row: list[_Cell] = []
    for column, place in zip(layout.columns, places.of_columns, strict=True):
        check()
        leaf, own = column.leaf, reads[place]
        if own is None:
            row.append((nan, MISSING))
        elif leaf is None:
            row.append((own.period.span.per_year, 0))
        else:
            number, state = cell_of(own[leaf], column)
            for other in () if isnan(number) else later[place]:
                if reader.is_recast(leaf, own, other):
                    state |= RECAST
                    break
            row.append((number, state))
    numbers, states = np.array([number for number, _ in row], np.float64), np.array([s for _, s in row], np.int32)
    rebased = list(_rebased(reader, layout, [periods[place] for place in places.of_columns], row))
    own, stamp = periods[0], _FOR_NOW if is_damaged(ledger) else member.stamp
    start, end, vantage = map(_ordinal, (own.start, own.end, ledger.vantage))
    return LeafRow(stamp, own.label, start, end, vantage, INDUSTRIES[ledger.industry], numbers, states, rebased)


def _rebased(
    reader: _Reader, layout: LeafLayout, periods: Sequence[Period | NoPeriod], row: Sequence[_Cell]
) -> Iterator[RebasedCell]:
    """What changes for the readings that span a recast, when each is read as the exact evaluator reads it."""
    recast = {place for place, (_, state) in enumerate(row) if state & RECAST}
    for number, reading in enumerate(layout.readings if recast else ()):
        if recast.isdisjoint(reading.columns):
            continue
        located = ((place, layout.columns[place].leaf, periods[place]) for place in reading.columns)
        reads = {place: (leaf, period) for place, leaf, period in located if leaf and isinstance(period, Period)}
        compared = {reads.get(place) for place in reading.compared}
        together = reader.together({read: read in compared for read in reads.values()})
        for place, read in reads.items():
            (figure, state), (alone, state_alone) = cell_of(together[read], layout.columns[place]), row[place]
            if state != state_alone & ~RECAST or not (isnan(figure) or figure == alone):
                yield RebasedCell(figure, state, number, place)


def _ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0


def is_damaged(ledger: Ledger) -> bool:
    """Whether a filing of the company could not be read, so that what the ledger gives holds only for now."""
    statements = statements_of(ledger)
    return isinstance(statements, SecLedger) and statements.history.inventory.is_damaged
