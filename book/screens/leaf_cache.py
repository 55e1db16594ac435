"""A cache of the line items that screens read: a file of arrays for each period and vantage, a row for each company.

A table is filled in only as far as screens have needed it. A row is worked out again when its company's documents
change, and the whole table when the rules do.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct, msgpack

from ...engine.core.budget import checked, expect, narrowing, untimed
from ...engine.evaluation.columns import RECAST, LeafLayout, Reading
from ...engine.evaluation.error_bounds import Array
from ...engine.evaluation.leaf_arrays import REBASED, LeafArrays, LeafBlock, currencies_of, narrowed
from ...sources.store.store import Store
from ...sources.workers import in_order
from ..workspace import Workspace
from .block import LeafRow, RebasedCell
from .cells import LeafView, resolve
from .market import Member, PackedRules

FORM = 4  # raise it when the files change form
DATED_TABLES_KEPT = 500
NARROW_SCREEN = "screen fewer periods, dates, companies or names"
_ASK_AGAIN = f"{NARROW_SCREEN}; or ask again, since the figures that were read are kept"
_UNKNOWN = 255  # the state of a cell that has not been worked out
_READINGS_KEPT = 500  # typed formulas are endless in number, so past this many a table forgets those not in use
_BATCH = 25  # companies in one task for a worker
_ORDINARY_VIEWS, _ORDINARY_COLUMNS = 5, 200

# Dates are ordinals, and 0 where there is none.
_HEADINGS = np.dtype(
    [
        *((name, "<i8") for name in ("cik", "stamp")),
        *((name, "<i4") for name in ("start", "end", "vantage", "industry")),
        ("currencies", "<i4", 2),
    ]
)
_NUMBER, _STATE = np.dtype("<f8"), np.dtype("u1")

Progress: TypeAlias = Callable[[int, int], object]


class LoadedLeaves(NamedTuple):
    """With a row for each view and, within it, each member."""

    headings: Array
    labels: Array  # of the periods
    arrays: LeafArrays
    failures: dict[int, str]  # by CIK, why a company could not be read


def load_leaves(
    workspace: Workspace,
    members: Sequence[Member],
    views: Sequence[LeafView],
    layout: LeafLayout,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> LoadedLeaves:
    size = len(members) * len(views)
    headings, labels = np.empty(size, _HEADINGS), np.empty(size, object)
    blocks, rebased = dict[int, LeafBlock](), list[Array]()

    def join(view: int, table: _Table) -> None:
        rows = slice(view * len(members), (view + 1) * len(members))
        headings[rows], labels[rows] = table.headings[_sliced(table.rows)], table.labels[_sliced(table.rows)]
        blocks[view] = LeafBlock(table.wanted(table.numbers), table.wanted(table.states))
        rebased.append(table.wanted_rebased(rows.start))

    # The first ordinary screen of a large store is slow whatever it asks, and is not to be refused for that.
    ordinary = len(views) <= _ORDINARY_VIEWS and len(layout.columns) <= _ORDINARY_COLUMNS
    with untimed() if ordinary else narrowing(_ASK_AGAIN):
        failures = fill_tables(workspace, members, views, layout, executor, progress, join)
    ordered = [blocks[view] for view in range(len(views))]
    arrays = LeafArrays(ordered, headings["industry"], headings["currencies"], np.concatenate(rebased))
    return LoadedLeaves(headings, labels, arrays, failures)


def fill_tables(
    workspace: Workspace,
    members: Sequence[Member],
    views: Sequence[LeafView],
    layout: LeafLayout,
    executor: Executor | None,
    progress: Progress | None,
    ready: Callable[[int, "_Table"], object] = lambda view, table: None,
) -> dict[int, str]:
    """Works out and saves the rows that the tables lack. Gives, by CIK, why a company could not be read.

    Each table goes to `ready` as soon as it is complete, and is then let go, so that only what is wanted of it stays.
    """
    wanted, definitions = _Wanted.of(members, layout), f"{FORM} {workspace.library.rulebook.digest}"
    tables, lacking, failures = dict[int, _Table](), dict[int, list[int]](), dict[int, str]()
    for number, view in enumerate(checked(views)):
        table = _Table(workspace.store, view, definitions, wanted)
        for place in table.gaps():
            tables[number] = table
            lacking.setdefault(place, []).append(number)
        if number not in tables:
            ready(number, table)
    if not lacking:
        return failures

    expect(NARROW_SCREEN, steps=sum(map(len, lacking.values())) * len(layout.columns))
    places = sorted(lacking)
    batches = [places[start : start + _BATCH] for start in range(0, len(places), _BATCH)]
    tasks = [[(members[place], tuple(lacking[place])) for place in batch] for batch in batches]
    results = in_order(partial(resolve, PackedRules.of(workspace), views, layout), tasks, executor, len(places))
    try:
        for done, batch, outcomes in zip(accumulate(map(len, batches)), batches, results, strict=True):
            by_view = dict[int, dict[int, LeafRow]]()
            for place, rows in zip(batch, outcomes, strict=True):
                if isinstance(rows, str):
                    failures[members[place].cik] = rows
                else:
                    for view, row in zip(lacking[place], rows, strict=True):
                        by_view.setdefault(view, {})[place] = row
            for view, by_place in by_view.items():
                tables[view].put(by_place)
            if progress:
                progress(done, len(places))
    finally:  # an interrupted run keeps what it has worked out
        for table in tables.values():
            table.save()
        _drop_unneeded(workspace.store)
    while tables:
        ready(*tables.popitem())
    return failures


class _Wanted(NamedTuple):
    """What a screen asks of each table, by the names under which tables keep it."""

    ciks: Array
    stamps: Array
    columns: list[str]
    readings: list[str]

    @classmethod
    def of(cls, members: Sequence[Member], layout: LeafLayout) -> "_Wanted":
        columns = list(map(str, layout.columns))

        def name(reading: Reading) -> str:
            return ", ".join(sorted(columns[n] + " compared" * (n in reading.compared) for n in reading.columns))

        ciks, stamps = np.array([m.cik for m in members], np.int64), np.array([m.stamp for m in members], np.int64)
        return cls(ciks, stamps, columns, list(map(name, layout.readings)))


class _File(Struct):
    """A table as it is stored. Each array is its own bytes, so reading one copies nothing."""

    columns: list[str] = []
    readings: list[str] = []
    labels: list[str] = []
    headings: memoryview = memoryview(b"")
    numbers: memoryview = memoryview(b"")
    states: memoryview = memoryview(b"")
    checked: memoryview = memoryview(b"")
    rebased: memoryview = memoryview(b"")


class _Table:
    """One view. Its rows are in order of CIK, and `rows` says which of them the screen's members have.

    `numbers` and `states` are by column and row. `checked` says, by reading and row, whether the reading has been put
    on one basis, and `rebased` lists the cells that this changed.
    """

    def __init__(self, store: Store, view: LeafView, definitions: str, wanted: _Wanted) -> None:
        self._store, self._view, self._definitions, self._wanted = store, view, definitions, wanted
        packed = store.recall(view.name, definitions)
        file = msgpack.decode(packed, type=_File) if packed else _File()
        self.labels, self.headings = np.array(file.labels, object), np.frombuffer(file.headings, _HEADINGS)
        self._column_names, self._reading_names = file.columns, file.readings
        self.numbers = np.frombuffer(file.numbers, _NUMBER).reshape(len(file.columns), len(file.labels))
        self.states = np.frombuffer(file.states, _STATE).reshape(self.numbers.shape)
        self._checked = np.frombuffer(file.checked, bool).reshape(len(file.readings), len(file.labels))
        self._rebased = np.frombuffer(file.rebased, REBASED)
        self._put: dict[int, Sequence[RebasedCell]] = {}  # by row, until it is saved

        if len({*file.readings, *wanted.readings}) > max(_READINGS_KEPT, len(file.readings)):
            self._reading_names, self._checked, self._rebased = [], self._checked[:0], self._rebased[:0]
        self._columns = _places(wanted.columns, self._column_names)
        self._readings = _places(wanted.readings, self._reading_names)
        ciks = self.headings["cik"]
        everyone = ciks if np.array_equal(ciks, wanted.ciks) else np.union1d(ciks, wanted.ciks)
        self.rows = np.searchsorted(everyone, wanted.ciks)
        if (len(everyone), len(self._column_names), len(self._reading_names)) != self._extent:
            self._make_room(everyone)

    @property
    def _extent(self) -> tuple[int, int, int]:
        return len(self.headings), len(self.numbers), len(self._checked)

    def wanted(self, matrix: Array) -> Array:
        """The screen's own columns and rows of the numbers or the states."""
        return matrix[_sliced(self._columns)][:, _sliced(self.rows)]

    def wanted_rebased(self, first_row: int) -> Array:
        """Those that the screen reads, by its own numbers for rows, readings and columns."""
        cells = self._rebased.copy()
        for field, places, size in zip(
            ("row", "column", "reading"), (self.rows, self._columns, self._readings), self._extent, strict=True
        ):
            own = np.full(size, -1)
            own[places] = np.arange(len(places))
            cells[field] = own[cells[field]]
        cells = cells[(cells["row"] >= 0) & (cells["reading"] >= 0)]
        cells["row"] += first_row
        return cells

    def gaps(self) -> list[int]:
        """The places of the members whose rows must be worked out. Those of companies that changed are emptied."""
        states = self.wanted(self.states)
        is_recast = np.bitwise_or.reduce(states, axis=0) & RECAST != 0
        unchecked = is_recast & ~self._checked[self._readings][:, _sliced(self.rows)].all(axis=0)
        changed = self.headings["stamp"][self.rows] != self._wanted.stamps
        places = np.flatnonzero(changed | unchecked | (states.max(axis=0, initial=0) == _UNKNOWN)).tolist()
        if places:
            self._make_room(self.headings["cik"], emptied=self.rows[changed])
        return places

    def _make_room(self, ciks: Array, emptied: Array = ()) -> None:
        """Copies the arrays into new ones, with a row for each of these companies and with all that has a name."""
        kept = np.delete(np.arange(len(self.headings)), emptied)
        moved = np.searchsorted(ciks, self.headings["cik"])

        def copied(old: Array, blank: object, *names: int) -> Array:
            new = np.full((*names, len(ciks)), blank, old.dtype)
            new[(*map(slice, old.shape[:-1]), moved[kept])] = old[..., kept]
            return new

        self.headings, self.labels = copied(self.headings, 0), copied(self.labels, "")
        self.headings["cik"] = ciks
        self.numbers = copied(self.numbers, np.nan, len(self._column_names))
        self.states = copied(self.states, _UNKNOWN, len(self._column_names))
        self._checked = copied(self._checked, False, len(self._reading_names))
        self._rebased = self._rebased[np.isin(self._rebased["row"], kept)]
        self._rebased["row"] = moved[self._rebased["row"]]

    def put(self, by_place: Mapping[int, LeafRow]) -> None:
        """Several companies at a time, since a call to NumPy costs more than one row's worth of its work."""
        own, rows = self.rows[list(by_place)], by_place.values()
        states = np.array([row.states for row in rows])
        currencies = list(map(currencies_of, states, self.headings["currencies"][own].tolist()))
        for number, cik, row, codes in zip(own.tolist(), self.headings["cik"][own], rows, currencies, strict=True):
            self.headings[number] = cik, row.stamp, row.start, row.end, row.vantage, row.industry, codes
            self.labels[number], self._put[number] = row.label, row.rebased
        cells = np.ix_(self._columns, own)
        self.numbers[cells] = np.transpose([row.numbers for row in rows])
        self.states[cells] = narrowed(states.T, *np.transpose(currencies))

    def save(self) -> None:
        if not self._put:
            return
        rows, old = list(self._put), self._rebased
        self._checked[np.ix_(self._readings, rows)] = True
        new = np.array([(row, *cell) for row, cells in self._put.items() for cell in cells], REBASED)
        new["reading"], new["column"] = self._readings[new["reading"]], self._columns[new["column"]]
        new["state"] = narrowed(new["state"], *self.headings["currencies"][new["row"]].T)
        redone = np.isin(old["row"], rows) & np.isin(old["reading"], self._readings)
        self._rebased = np.concatenate([old[~redone], new])
        arrays = self.headings, self.numbers, self.states, self._checked, self._rebased
        buffers = (array.reshape(-1).view(np.uint8).data for array in arrays)
        file = _File(self._column_names, self._reading_names, self.labels.tolist(), *buffers)
        self._store.remember(self._view.name, self._definitions, msgpack.encode(file))


def _places(wanted: Sequence[str], held: list[str]) -> Array:
    """Where each name is among those held, to which new ones are added."""
    places = {name: place for place, name in enumerate(held)}
    found = np.array([places.setdefault(name, len(places)) for name in wanted], np.intp)
    held[:] = places
    return found


def _sliced(places: Array) -> Array | slice:
    """A slice picks the same items with no copy, if they are the first ones in order."""
    return slice(len(places)) if np.array_equal(places, np.arange(len(places))) else places


def _drop_unneeded(store: Store) -> None:
    """The dated tables that were written longest ago, and the Parquet tables of earlier versions."""
    with suppress(OSError):
        folder = store.cache_path("screens")
        for path in list(folder.glob("*/*.parquet")):
            store.drop_cache(path)
        for path in sorted(folder.glob("dated/*"), key=lambda path: path.stat().st_mtime)[:-DATED_TABLES_KEPT]:
            store.drop_cache(path)
