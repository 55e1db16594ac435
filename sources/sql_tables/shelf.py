"""Imported tables in the store: each file whole, and the names that its tables go by."""

import re
import unicodedata
from hashlib import sha256
from itertools import chain, count

from msgspec import Struct, json, msgpack, structs

from ...engine.core.errors import LimitError, RequestError, SourceError, did_you_mean
from ..companies.names import one_line
from ..files.incoming import File
from ..store.store import Kept, Store
from .importers import SQLITE_MAGIC
from .tables import SqlTable

FILES, NAMES = "table-files", "table-names"
BUILT_IN = frozenset({"companies", "metric_versions"})
MAX_BYTES = 64 * 2**20
_VERSION = "1"  # raise it when files would be read differently


class TableFile(Struct, frozen=True):
    """Names are settled on import, so that a later file never changes what a query means."""

    file: str
    names: dict[str, str]  # in SQL, by the name in the file


def keep(store: Store, file: File) -> Kept:
    """A file takes the place of an earlier one of the same name."""
    if len(file.content) > MAX_BYTES:
        raise LimitError(f"larger than the limit of {MAX_BYTES // 2**20} MB for tables; save only what you need")
    if file.path and (log := file.path.with_name(f"{file.path.name}-wal")).exists() and log.stat().st_size:
        raise SourceError(f"has changes that are still in {log.name}; close the program that is using it")
    name = one_line(file.name).removesuffix(".gz")
    tables, key = _read(name, file.content), _key(name)
    with store.lock(NAMES, "all"):
        entries = _entries(store)
        earlier = entries.pop(key, None)
        taken = {*BUILT_IN, *(given for entry in entries.values() for given in entry.names.values())}
        names = {t.name: earlier.names[t.name] for t in tables if earlier and t.name in earlier.names}
        for table in tables:
            names.setdefault(table.name, _free_name(table, {*taken, *names.values()}))
        changed = store.put(FILES, key, file.content, gzipped=file.gzipped)
        changed |= store.put(NAMES, key, json.encode(TableFile(name, names)))
    notes = [f"replaces the earlier {name}"] if earlier else []
    notes += [f"its table is called {given}" for own, given in names.items() if given != _identifier(own)]
    notes += [note for table in tables for note in table.notes]
    return Kept(changed, warning="; ".join(notes) if changed and notes else None)


def imported_tables(store: Store) -> list[SqlTable]:
    return [
        structs.replace(table, name=entry.names[table.name])
        for key, entry in _entries(store).items()
        for table in _stored(store, key, entry)
        if table.name in entry.names
    ]


def remove(store: Store, file: str) -> list[str]:
    """Forget an imported file, and return the names of its tables."""
    with store.lock(NAMES, "all"):
        entries, key = _entries(store), _key(file)
        if key not in entries:
            hint = did_you_mean(file, (entry.file for entry in entries.values())) or "`recipe sql` lists the files"
            raise RequestError(f'no table was imported from "{file[:80]}"; {hint}')
        store.delete(NAMES, key)
        store.delete(FILES, key)
    return list(entries[key].names.values())


def _entries(store: Store) -> dict[str, TableFile]:
    return {key: json.decode(entry, type=TableFile) for key in store.keys(NAMES) if (entry := store.get(NAMES, key))}


def _stored(store: Store, key: str, entry: TableFile) -> list[SqlTable]:
    def build() -> bytes:
        content = store.get(FILES, key)
        return msgpack.encode([] if content is None else _read(entry.file, content))

    packed = store.cached(f"tables/{key}", f"{_VERSION} {store.stamp(FILES, key)} {entry.file}", build)
    return msgpack.decode(packed, type=list[SqlTable])


def _read(file: str, content: bytes) -> list[SqlTable]:
    if content.startswith(SQLITE_MAGIC):
        from .sqlite import read_tables

        return read_tables(file, content)
    from .csv_tables import read_table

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
