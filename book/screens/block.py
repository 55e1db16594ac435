"""All the rows of one company at once: a grid decides the plain cells, and readers the rest."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from math import isnan, nan
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.steps import Where
from ...engine.core.budget import check, checked
from ...engine.core.ledger import Leaf
from ...engine.core.periods import Move, NoPeriod, Period, PeriodSpec
from ...engine.evaluation.columns import CURRENCY_SHIFT, INDUSTRIES, MISSING, RECAST, LeafLayout, cell_of, code_of
from ...engine.evaluation.error_bounds import LARGEST_WHOLE, Array
from ...engine.evaluation.exact import locate
from ...metrics.history.grid import UNDECIDED, Amounts, Grid
from ...metrics.history.history import History
from .readers import CellReader

_NOWHERE = 0  # the spot of a period that the company has not reported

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


class LayoutPlaces:
    """The places in a calendar that a layout reads, by number. They are the same for every row."""

    def __init__(self, layout: LeafLayout) -> None:
        numbers, self.layout = {Where(): 0}, layout
        of_columns = [numbers.setdefault(column.where, len(numbers)) for column in layout.columns]
        # By place, the later ones that a recipe may set against it.
        later = [[numbers.setdefault(way, len(numbers)) for way in _on_the_way(where)] for where in [*numbers]]
        self.wheres = list(numbers)
        # A probe is a leaf at a place: first the columns, and then whatever else they may be set against.
        own = [(column.leaf, place) for column, place in zip(layout.columns, of_columns, strict=True)]
        probes = {probe: number for number, probe in enumerate(own)}
        pairs = [
            (number, probes.setdefault((leaf, way), len(probes)))
            for number, (leaf, place) in enumerate(own)
            for way in (later[place] if leaf else ())
        ]
        # For each pair, the column in the first row and the later probe in the second.
        self.pairs = np.array(pairs, np.intp).reshape(-1, 2).T
        self.leaves, self.of_probes = [leaf for leaf, _ in probes], np.array([place for _, place in probes], np.intp)
        first: dict[Leaf | None, int] = {}
        self.first_of_leaf = np.array([first.setdefault(leaf, n) for n, (leaf, _) in enumerate(own)], np.intp)
        # The names of the probes that are metrics in money, and so may be in a grid.
        self.amounts = [leaf.name if leaf and leaf == Leaf("metric", leaf.name) else None for leaf in self.leaves]


def _on_the_way(where: Where) -> list[Where]:
    """The period asked, and those that the same moves lead to when they go less far back."""
    counts = ([move.count] if move.to == "ttm" else range(move.count + 1) for move in where.moves)
    ways = (tuple(Move(m.to, n) for m, n in zip(where.moves, each, strict=True) if n) for each in product(*counts))
    return [way for way in dict.fromkeys([Where(), *(replace(where, moves=moves) for moves in ways)]) if way != where]


class RowBlock:
    """A spot is a period as one reader sees it. Several places often lead to one, and so share their figures."""

    def __init__(self, asked: Sequence[tuple[CellReader, PeriodSpec]], places: LayoutPlaces) -> None:
        self._places, self._readers = places, [reader for reader, _ in asked]
        self._periods = [
            [locate(where, {None: reader.ledger}, spec).period for where in places.wheres]
            for reader, spec in checked(asked)
        ]
        spots: dict[tuple[CellReader, Period] | None, int] = {None: _NOWHERE}
        by_place = [
            [spots.setdefault((reader, each) if isinstance(each, Period) else None, len(spots)) for each in periods]
            for reader, periods in zip(self._readers, self._periods, strict=True)
        ]
        self._spots = np.array(by_place)[:, places.of_probes]  # by row and probe
        self._reads: list[Any] = [spot and spot[0].at(spot[1]) for spot in spots]
        self._outlooks = [spot and spot[0].outlook(spot[1]) for spot in spots]
        self._numbers = np.full((len(asked), len(places.layout.columns)), nan)
        self._states = np.full(self._numbers.shape, MISSING, np.int32)

    def rows(self) -> list[LeafRow]:
        """Without their stamps and vantages, since views that share a row differ in those."""
        places, own, later = self._places, *self._in_pairs(self._spots)
        suspect = (own != later) & (later != _NOWHERE)
        if any(self._outlooks):
            grid = Grid(places.amounts, self._outlooks)
            found = grid.amounts(np.arange(len(places.leaves)), self._spots)
            self._take(found, grid.history)
            pairs = Amounts(*map(self._in_pairs, found))
            suspect &= ~grid.on_one_basis(places.pairs[0], self._in_pairs(self._spots), pairs)
        self._read_the_rest()
        self._mark_recasts(suspect & ~np.isnan(self._numbers[:, places.pairs[0]]))
        flags = np.bitwise_or.reduce(self._states, axis=1).tolist()
        return [self._row(row, bool(state & RECAST)) for row, state in enumerate(flags)]

    def _in_pairs(self, by_probe: Array) -> Array:
        """By side, row and pair."""
        return by_probe[:, self._places.pairs].swapaxes(0, 1)

    def _row(self, row: int, has_recast: bool) -> LeafRow:
        reader, periods, numbers, states = self._readers[row], self._periods[row], self._numbers[row], self._states[row]
        own, rebased = periods[0], list[RebasedCell]()
        if has_recast:
            located = [periods[place] for place in self._places.of_probes.tolist()]
            cells = list(zip(numbers.tolist(), states.tolist(), strict=True))
            rebased += _rebased(reader, self._places.layout, located, cells)
        start, end, industry = ordinal(own.start), ordinal(own.end), INDUSTRIES[reader.ledger.industry]
        return LeafRow(0, own.label, start, end, 0, industry, numbers, states, rebased)

    def _take(self, found: Amounts, history: History) -> None:
        amount, filing = (values[:, : self._numbers.shape[1]] for values in found)
        states = np.array([code_of(each.currency) << CURRENCY_SHIFT for each in history.filings], np.int32)
        taken = (filing != UNDECIDED) & (np.abs(amount) <= LARGEST_WHOLE)
        self._numbers[taken], self._states[taken] = amount[taken], states[filing[taken]]

    def _read_the_rest(self) -> None:
        """Each leaf once for each spot."""
        columns = self._places.layout.columns
        spots = self._spots[:, : len(columns)]
        left, cells = np.isnan(self._numbers) & (spots != _NOWHERE), list[_Cell]()
        distinct, again = np.unique((spots * len(columns) + self._places.first_of_leaf)[left], return_inverse=True)
        for each in distinct.tolist():
            check()
            read, column = self._reads[each // len(columns)], columns[each % len(columns)]
            cells.append(cell_of(read[column.leaf], column) if column.leaf else (read.period.span.per_year, 0))
        self._numbers[left] = np.array([number for number, _ in cells])[again]
        self._states[left] = np.array([state for _, state in cells], np.int32)[again]

    def _mark_recasts(self, suspect: Array) -> None:
        """`suspect` is by row and pair."""
        rows, pairs = np.nonzero(suspect)
        columns, probes = self._places.pairs[:, pairs]
        cases = np.array([rows, columns, self._spots[rows, columns], self._spots[rows, probes]]).T.tolist()
        for row, column, own, later in checked(dict.fromkeys(map(tuple, cases))):
            leaf = self._places.leaves[column]
            if leaf and self._readers[row].is_recast(leaf, self._reads[own], self._reads[later]):
                self._states[row, column] |= RECAST


def _rebased(
    reader: CellReader, layout: LeafLayout, periods: Sequence[Period | NoPeriod], row: Sequence[_Cell]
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


def ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0
