"""A cache of the line items that screens read: a Parquet file for each period and vantage, a row for each company.

A table is filled in only as far as screens have needed it. A cell is worked out again when its company's documents
change, and the whole table when the rules do.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...engine.core.budget import check, expect, narrowing, untimed
from ...engine.evaluation.sql import (
    SqlColumn,
)
from ...sources.store.atomic import WriteError
from ...sources.store.store import Store
from ...sources.workers import in_order
from ..workspace import Workspace
from .cells import LeafRow, LeafView, resolve
from .market import Member, PackedRules

LAYOUT = 2  # raise it when the files change form
DATED_TABLES_KEPT = 500
UNKNOWN = -1  # the state of a cell that has not been worked out
NARROW_SCREEN = "screen fewer periods, dates, companies or names"
_ASK_AGAIN = f"{NARROW_SCREEN}; or ask again, since the figures that were read are kept"
_BATCH = 25  # companies in one task for a worker
_READERS = 4
_ORDINARY_VIEWS, _ORDINARY_COLUMNS = 5, 200
_FOR_SPEED: dict[str, Any] = {"compression": "none", "use_dictionary": False, "write_statistics": False}
# Dates are ordinals, and 0 where there is none.
_HEADINGS = {"cik": np.int64, "stamp": np.int64, "label": object} | dict.fromkeys(
    ("start", "end", "vantage", "industry"), np.int32
)

Arrays: TypeAlias = dict[str, Any]
Progress: TypeAlias = Callable[[int, int], object]


def state_name(column: SqlColumn) -> str:
    """A column's numbers are stored under its own text, and their states under this."""
    return f"{column}: state"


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
    results = in_order(partial(resolve, PackedRules.of(workspace), views, columns), batches, executor, len(tasks))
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

    def put(self, member: Member, wanted: Sequence[int], row: LeafRow) -> None:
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
