"""The tables of a SQLite file, read from a copy in memory. Its views and triggers are never run."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing

from ...engine.core.errors import LimitError, SourceError
from .tables import SqlTable, SqlTableColumn, check_size, column_names

SQLITE_MAGIC = b"SQLite format 3\0"
MAX_TABLES = 200
MAX_SECONDS = 30
MAX_CELL_BYTES = 2**20
MAX_TEXT_BYTES = 256 * 2**20  # defaults and computed columns can yield far more than the file holds

_STORED_TABLES = (
    r"SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"
)


def read_tables(origin: str, content: bytes) -> list[SqlTable]:
    deadline = time.monotonic() + MAX_SECONDS
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
            database.deserialize(content[:18] + b"\1\1" + content[20:])
            database.execute("PRAGMA trusted_schema = OFF")
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_CELL_BYTES)
            database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            database.text_factory = lambda text: text.decode(errors="replace")
            return _tables(database, origin)
    except sqlite3.Error as error:
        if time.monotonic() > deadline:
            raise LimitError(f"takes more than the limit of {MAX_SECONDS} seconds to read; export it as CSV") from None
        cause = f"cannot be read as a SQLite database ({error})"
        raise SourceError(cause, "copy it again, or export it as CSV") from None


def _tables(database: sqlite3.Connection, origin: str) -> list[SqlTable]:
    names = [str(name) for (name,) in database.execute(_STORED_TABLES)]
    if not names:
        raise SourceError("is a SQLite database without tables")
    if len(names) > MAX_TABLES:
        raise LimitError(f"has more than the limit of {MAX_TABLES} tables; save only those that you need")
    tables, cells, size = [], 0, 0
    for name in names:
        cursor = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
        titles, rows = column_names(column[0] for column in cursor.description), []
        for row in cursor:
            cells += len(row)
            size += sum(len(value) for value in row if isinstance(value, str | bytes))
            check_size(cells, len(row))
            if size > MAX_TEXT_BYTES:
                raise LimitError(f"holds more than the limit of {MAX_TEXT_BYTES // 2**20} MB of text; save less of it")
            rows.append(row)
        tables.append(SqlTable(name, origin, [_column(t, [row[n] for row in rows]) for n, t in enumerate(titles)]))
    return tables


def _column(name: str, values: Sequence[object]) -> SqlTableColumn:
    """SQLite lets a column hold anything, so its values decide its type, not its declaration."""
    kinds = {type(value) for value in values if value is not None}
    if kinds and kinds <= {int, float}:
        return SqlTableColumn(name, "DOUBLE" if float in kinds else "BIGINT", list(values))
    texts = (value.hex() if isinstance(value, bytes) else value for value in values)
    return SqlTableColumn(name, "VARCHAR", [None if text is None else str(text) for text in texts])
