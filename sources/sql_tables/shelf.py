"""Imported tables in the store: each file whole, and the names that its tables go by."""

import re
import unicodedata
from hashlib import sha256
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import LimitError, RequestError, SourceError, did_you_mean
from ..files.incoming import Context, File
from ..store.shelf import Shelf
from ..store.store import DamagedError, Kept, Store
from .csv_tables import read_table
from .sqlite import SQLITE_MAGIC, read_tables
from .tables import SqlTable, as_written

BUILT_IN = frozenset({"companies", "metric_versions"})
MAX_BYTES = 64 * 2**20


class TableFile(Struct, frozen=True):
    """Names are settled on import, so that a later file never changes what a query means."""

    file: str
    names: dict[str, str]  # in SQL, by the name in the file


_SHELF = Shelf(
    files="table-files",
    labels="table-names",
    cache="tables",
    label_type=TableFile,
    parsed_type=list[SqlTable],
    parser=("sources/sql_tables",),
    holds="the table",
)


def keep(file: File, context: Context) -> Kept:
    """A file takes the place of an earlier one of the same name."""
    if len(file.content) > MAX_BYTES:
        raise LimitError(f"larger than the limit of {MAX_BYTES // 2**20} MB for tables; save only what you need")
    if file.path and (log := file.path.with_name(f"{file.path.name}-wal")).exists() and log.stat().st_size:
        raise SourceError(f"has changes that are still in {log.name}; close the program that is using it")
    store, name = context.store, as_written(file.name).removesuffix(".gz")
    tables, key = _read(name, file.content), _key(name)
    with store.lock(_SHELF.labels, "all"):
        entries = _SHELF.all_labels(store)
        earlier = entries.pop(key, None)
        taken = {*BUILT_IN, *(given for entry in entries.values() for given in entry.names.values())}
        names = {t.name: earlier.names[t.name] for t in tables if earlier and t.name in earlier.names}
        for table in tables:
            names.setdefault(table.name, _free_name(table, {*taken, *names.values()}))
        changed = _SHELF.keep(store, key, TableFile(name, names), {key: file.content})
    notes = [f"replaces the earlier {name}"] if earlier else []
    notes += [f"its table is called {given}" for own, given in names.items() if given != _identifier(own)]
    notes += [note for table in tables for note in table.notes]
    summary = f"kept for SQL queries as {', '.join(names.values())}" if changed else None
    return Kept(changed, warning="; ".join(notes) if changed and notes else None, summary=summary)


def imported_tables(store: Store) -> list[SqlTable]:
    """Those that can be read."""
    return _survey(store)[0]


def damaged_tables(store: Store) -> list[DamagedError]:
    return _survey(store)[1]


def _survey(store: Store) -> tuple[list[SqlTable], list[DamagedError]]:
    tables, damage = [], [*_SHELF.damaged_labels(store).values()]
    for key, entry in _SHELF.all_labels(store).items():
        try:
            tables += (
                replace(t, name=entry.names[t.name]) for t in _stored(store, key, entry) if t.name in entry.names
            )
        except DamagedError as error:
            damage.append(error)
    return tables, damage


def remove(store: Store, file: str) -> list[str]:
    """Forget an imported file, and return the names of its tables."""
    with store.lock(_SHELF.labels, "all"):
        entries, key = _SHELF.all_labels(store), _key(file)
        if key not in entries and key not in _SHELF.damaged_labels(store):
            hint = did_you_mean(file, (entry.file for entry in entries.values())) or Action.LIST_TABLE_FILES()
            raise RequestError(f'no table was imported from "{file[:80]}"', hint)
        _SHELF.remove(store, key, [key])
    return list(entries[key].names.values()) if key in entries else []


def _stored(store: Store, key: str, entry: TableFile) -> list[SqlTable]:
    def parse() -> list[SqlTable]:
        if store.stamp(_SHELF.files, key) is None:  # another process has just removed it
            return []
        return _read(entry.file, _SHELF.content(store, key, entry.file))

    return _SHELF.parsed(store, key, (store.stamp(_SHELF.files, key), entry.file), parse)


def _read(file: str, content: bytes) -> list[SqlTable]:
    if content.startswith(SQLITE_MAGIC):
        return read_tables(file, content)
    return [read_table(_identifier(file.rpartition(".")[0]), file, content)]


def _key(file: str) -> str:
    """Short in any script, since the store limits the length of a key."""
    return sha256(unicodedata.normalize("NFC", file).casefold().encode(errors="replace")).hexdigest()[:24]


def _free_name(table: SqlTable, taken: set[str]) -> str:
    own, file = _identifier(table.name), _identifier(table.origin)
    longer = file if file.startswith(own) else f"{file}_{own}"
    return next(name for name in chain((own, longer), (f"{longer}_{n}" for n in count(2))) if name not in taken)


def _identifier(text: str) -> str:
    name = "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower()))[:60]
    return name if name[:1].isalpha() else f"table_{name or 1}"
