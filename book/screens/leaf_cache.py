"""A cache of the line items that screens read: a Parquet file for each period and vantage, a row for each company.

A table is filled in only as far as screens have needed it. A cell is worked out again when its company's documents
change, and the whole table when the rules do.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import product
from math import isnan
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.steps import Where
from ...engine.core.budget import check, expect, narrowing, untimed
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
from ...sources.store.atomic import WriteError
from ...sources.store.store import Store
from ...sources.workers import in_order
from ..workspace import Workspace
from .market import SOURCE, Member, PackedRules

LAYOUT = 2  # raise it when the files change form
DATED_TABLES_KEPT = 500
CURRENCY_SHIFT = 5  # above its flags, a leaf's state holds the three letters of its currency
UNKNOWN = -1  # the state of a cell that has not been worked out
NARROW_SCREEN = "screen fewer periods, dates, companies or names"
_ASK_AGAIN = f"{NARROW_SCREEN}; or ask again, since the figures that were read are kept"
_NEEDS_LEDGER = IN_DOUBT | BLURRED  # a result that reads such a cell is worked out from the company's own ledger
_FOR_NOW = -1  # the stamp of a row made without a damaged filing. No company has it, so the row is made again.
_BATCH = 25  # companies in one task for a worker
_READERS = 4
_ORDINARY_VIEWS, _ORDINARY_COLUMNS = 5, 200
_SMALLEST, _LARGEST = 1e-20, 1e20  # outside this range, arithmetic in doubles is not trusted
_FOR_SPEED: dict[str, Any] = {"compression": "none", "use_dictionary": False, "write_statistics": False}
# Dates are ordinals, and 0 where there is none.
_HEADINGS = {"cik": np.int64, "stamp": np.int64, "label": object} | dict.fromkeys(
    ("start", "end", "vantage", "industry"), np.int32
)

Arrays: TypeAlias = dict[str, Any]
Progress: TypeAlias = Callable[[int, int], object]
_Task: TypeAlias = tuple[Member, tuple[tuple[int, tuple[int, ...]], ...]]  # which columns of which views it lacks
_Row: TypeAlias = tuple[tuple[object, ...], Any, Any]  # its headings, values and states


class LeafView(Struct, frozen=True):
    """A period as it was known at one time. Each has a table of its own."""

    period: PeriodSpec
    as_of: AsOf = None

    @property
    def name(self) -> str:
        folder = "dated" if isinstance(self.as_of, date) else "leaves"
        return f"screens/{folder}/{self.period}-{self.as_of or 'reported'}.parquet".lower().replace(" ", "-")


def state_name(column: SqlColumn) -> str:
    """A column's numbers are stored under its own text, and their states under this."""
    return f"{column}: state"


def currency_of(code: int) -> str | None:
    return code.to_bytes(3).decode() if code > 0 else None


def code_of(currency: str | None) -> int:
    return int.from_bytes(currency.encode("ascii", "replace")[:3]) if currency else 0


def load_leaves(
    workspace: Workspace,
    members: Sequence[Member],
    views: Sequence[LeafView],
    columns: Sequence[SqlColumn],
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> tuple[Arrays, dict[int, str]]:
    """Arrays with a row for each view and, within it, each member; and by CIK, why a company could not be read."""
    # The first ordinary screen of a large store is slow whatever it asks, and is not to be refused for that.
    ordinary = len(views) <= _ORDINARY_VIEWS and len(columns) <= _ORDINARY_COLUMNS
    with untimed() if ordinary else narrowing(_ASK_AGAIN):
        tables, failures = fill_tables(workspace, members, views, columns, executor, progress)
    ciks = np.array([member.cik for member in members], np.int64)
    places = [table.places(ciks) for table in tables]
    names = [*_HEADINGS, *map(str, columns), *map(state_name, columns)]
    joined = {n: np.concatenate([t.arrays[n][rows] for t, rows in zip(tables, places, strict=True)]) for n in names}
    return joined, failures


def fill_tables(
    workspace: Workspace,
    members: Sequence[Member],
    views: Sequence[LeafView],
    columns: Sequence[SqlColumn],
    executor: Executor | None,
    progress: Progress | None,
) -> tuple[list["_Table"], dict[int, str]]:
    """Works out and saves the cells that the tables lack."""
    ciks, stamps = (np.array([getattr(m, field) for m in members], np.int64) for field in ("cik", "stamp"))
    definitions = f"{LAYOUT} {workspace.library.rulebook.digest}".encode()
    names = [(str(column), state_name(column)) for column in columns]
    with ThreadPoolExecutor(_READERS) as readers:
        tables = list(readers.map(lambda view: _Table(workspace.store, view, definitions, names), views))
    lacking: dict[int, list[tuple[int, tuple[int, ...]]]] = {}
    for number, table in enumerate(tables):
        check()
        for place, gaps in table.gaps(ciks, stamps):
            lacking.setdefault(place, []).append((number, gaps))
    failures: dict[int, str] = {}
    if not lacking:
        return tables, failures

    expect(NARROW_SCREEN, steps=sum(len(wanted) for gaps in lacking.values() for _, wanted in gaps))
    tasks = [(members[place], tuple(gaps)) for place, gaps in sorted(lacking.items())]
    batches = [tasks[start : start + _BATCH] for start in range(0, len(tasks), _BATCH)]
    results = in_order(partial(_resolve, PackedRules.of(workspace), views, columns), batches, executor, len(tasks))
    try:
        for done, ((member, gaps), rows) in enumerate(zip(tasks, (r for rs in results for r in rs), strict=True), 1):
            if isinstance(rows, str):
                failures[member.cik] = rows
            else:
                for (number, wanted), row in zip(gaps, rows, strict=True):
                    tables[number].put(member, wanted, row)
            if progress:
                progress(done, len(tasks))
    finally:  # an interrupted run keeps what it has worked out
        for table in tables:
            table.save()
        _drop_oldest_dated(workspace.store)
    return tables, failures


class _Table:
    def __init__(self, store: Store, view: LeafView, definitions: bytes, names: Sequence[tuple[str, str]]) -> None:
        self._store, self._view, self._definitions, self._names = store, view, definitions, names
        self._changed = False
        self.arrays = self._read({*_HEADINGS, *(name for pair in names for name in pair)})

    def _read(self, only: Collection[str] | None = None) -> Arrays:
        if path := self._store.sound_cache(self._view.name):
            with suppress(OSError, pa.ArrowException), pq.ParquetFile(path, page_checksum_verification=True) as file:
                schema = file.schema_arrow
                if (schema.metadata or {}).get(b"definitions") == self._definitions:
                    names = [name for name in schema.names if only is None or name in only]
                    table = file.read(names, use_threads=False)
                    return {name: column.to_numpy() for name, column in zip(names, table.columns, strict=True)}
        return {name: np.zeros(0, kind) for name, kind in _HEADINGS.items()}

    def places(self, ciks: Any) -> Any:
        held = self.arrays["cik"]
        return slice(None) if np.array_equal(held, ciks) else np.searchsorted(held, ciks)

    def gaps(self, ciks: Any, stamps: Any) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The members that lack something, by their place, with the columns that they lack."""
        if self._is_complete(ciks, stamps):
            return
        self._make_room(ciks, stamps)
        places = self.places(ciks)
        unknown = [self.arrays[state][places] == UNKNOWN for _, state in self._names]
        matrix = np.column_stack([*unknown, self.arrays["stamp"][places] != stamps])
        shared: dict[bytes, tuple[int, ...]] = {}  # most members lack the same columns, so they share one tuple
        for place in np.flatnonzero(matrix.any(axis=1)).tolist():
            if (key := matrix[place].tobytes()) not in shared:
                shared[key] = tuple(np.flatnonzero(matrix[place, :-1]).tolist())
            yield place, shared[key]

    def _is_complete(self, ciks: Any, stamps: Any) -> bool:
        if not np.isin(ciks, self.arrays["cik"]).all() or any(state not in self.arrays for _, state in self._names):
            return False
        places = self.places(ciks)
        current = np.array_equal(self.arrays["stamp"][places], stamps)
        return current and all(self.arrays[state][places].min(initial=0) != UNKNOWN for _, state in self._names)

    def _make_room(self, ciks: Any, stamps: Any) -> None:
        """Adds the rows and columns that are wanted, and empties the rows of companies that have changed."""
        old = self._read()
        wanted = dict(zip(ciks.tolist(), stamps.tolist(), strict=True))
        pairs = zip(old["cik"].tolist(), old["stamp"].tolist(), strict=True)
        kept = np.array([wanted.get(cik, stamp) == stamp for cik, stamp in pairs], bool)
        everyone = np.union1d(old["cik"], ciks)
        places = np.searchsorted(everyone, old["cik"][kept])
        self.arrays = {}
        for name in dict.fromkeys([*old, *(name for pair in self._names for name in pair)]):
            self.arrays[name] = array = _blank(name, len(everyone))
            if name in old:
                array[places] = old[name][kept]
        self.arrays["cik"] = everyone

    def put(self, member: Member, wanted: Sequence[int], row: _Row) -> None:
        arrays, (headings, values, states) = self.arrays, row
        place = int(np.searchsorted(arrays["cik"], member.cik))
        for name, heading in zip(_HEADINGS, (member.cik, *headings), strict=True):
            arrays[name][place] = heading
        for number, value, state in zip(wanted, values, states, strict=True):
            value_column, state_column = self._names[number]
            arrays[value_column][place], arrays[state_column][place] = value, state
        self._changed = True

    def save(self) -> None:
        if self._changed:
            table = pa.table(self.arrays, metadata={"definitions": self._definitions})
            with suppress(WriteError), self._store.writing_cache(self._view.name) as draft:  # it is only a cache
                pq.write_table(table, draft, write_page_checksum=True, **_FOR_SPEED)


def _blank(name: str, size: int) -> Any:
    if name in _HEADINGS:
        return np.full(size, "" if name == "label" else 0, _HEADINGS[name])
    return np.full(size, UNKNOWN, np.int32) if name.endswith(": state") else np.full(size, np.nan)


def _drop_oldest_dated(store: Store) -> None:
    with suppress(OSError):
        dated = sorted(store.cache_path("screens/dated").glob("*.parquet"), key=lambda path: path.stat().st_mtime)
        for path in dated[:-DATED_TABLES_KEPT]:
            store.drop_cache(path)


def _resolve(
    rules: PackedRules, views: Sequence[LeafView], columns: Sequence[SqlColumn], batch: list[_Task]
) -> list[list[_Row] | str]:
    source, results = CalendarYearSource(rules.open().source(SOURCE)), list[list[_Row] | str]()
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


def _row(source: Source, member: Member, view: LeafView, columns: Sequence[SqlColumn]) -> _Row:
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
