"""Every passage in SQLite, ranked by FTS5's BM25. The file is a cache, built again when stale or damaged."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import pairwise
from typing import Any
from zlib import crc32

import msgspec

from ...engine.errors import SourceError
from ..files import WriteError
from ..store import Store
from .layout import passages
from .queries import keywords
from .records import Content

_CACHE = "passages.sqlite"
_SCHEMA = """
    CREATE TABLE built (stamp TEXT);
    CREATE TABLE passages (row INTEGER PRIMARY KEY, document TEXT, page INT, part INT, text TEXT, crc INT);
    CREATE INDEX by_document ON passages (document);
    CREATE VIRTUAL TABLE words USING fts5(text, content=passages, content_rowid=row, tokenize='porter unicode61');
"""
_IN_SCOPE = """(
    document IN (SELECT value FROM json_each(:whole))
    OR document IN (SELECT value FROM json_each(:later)) AND instr(passages.text, :year)
)"""


class SearchScope(msgspec.Struct, frozen=True):
    """All of some documents, and of `later` ones the passages that mention `year`."""

    whole: list[str]
    later: list[str] = []
    year: int | None = None

    def parameters(self) -> dict[str, str]:
        return {name: msgspec.json.encode(value).decode() for name, value in msgspec.structs.asdict(self).items()}


class PassageRow(msgspec.Struct, frozen=True):
    document: str
    page: int
    part: int
    text: str


class SearchIndex:
    def __init__(self, store: Store, stamp: str, contents: Callable[[], Iterable[tuple[str, Content]]]) -> None:
        self._store, self._stamp, self._contents = store, stamp, contents

    def ranked(self, query: str, scope: SearchScope, depth: int) -> list[PassageRow]:
        """Any of the query's words may match. Neighbours also count as a phrase, which rewards the exact term."""
        terms = keywords(query)
        if not terms:
            return []
        phrases = dict.fromkeys((*terms, *map(" ".join, pairwise(terms))))
        return self._rows(
            f"""SELECT crc, document, page, part, passages.text FROM words CROSS JOIN passages ON row = words.rowid
                WHERE words MATCH :match AND {_IN_SCOPE} ORDER BY bm25(words), row LIMIT :depth""",
            scope.parameters() | {"match": " OR ".join(f'"{phrase}"' for phrase in phrases), "depth": depth},
        )

    def within(self, scope: SearchScope) -> list[PassageRow]:
        sql = f"SELECT crc, document, page, part, text FROM passages WHERE {_IN_SCOPE} ORDER BY row"
        return self._rows(sql, scope.parameters())

    def _rows(self, sql: str, parameters: dict[str, Any]) -> list[PassageRow]:
        # No connection is held, so that threads can share an index and Windows lets another process replace it.
        address = f"{self._store.cache_path(_CACHE).absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
            if database.execute("SELECT stamp FROM built").fetchone() == (self._stamp,):
                found = database.execute(sql, parameters).fetchall()
                if all(crc == _checksum(*row) for crc, *row in found):  # SQLite would not notice a changed digit
                    return [PassageRow(*row) for _, *row in found]
        try:
            with closing(sqlite3.connect(":memory:")) as database:
                self._build(database)
                self._save(database)
                return [PassageRow(*row) for _, *row in database.execute(sql, parameters)]
        except sqlite3.OperationalError as error:
            raise SourceError(f"cannot index the documents ({error}); use a Python whose SQLite has FTS5") from None

    def _build(self, database: sqlite3.Connection) -> None:
        rows = (
            (document, page, part, passage, _checksum(document, page, part, passage))
            for document, content in self._contents()
            for page, text in content.pages.items()
            for part, passage in enumerate(passages(text), 1)
        )
        database.executescript(_SCHEMA)
        with database:
            database.executemany("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)", rows)
            database.execute("INSERT INTO words (words) VALUES ('rebuild')")
            database.execute("INSERT INTO built VALUES (?)", (self._stamp,))

    def _save(self, database: sqlite3.Connection) -> None:
        with (
            suppress(WriteError, sqlite3.OperationalError),  # without its cache a search is only slower
            self._store.writing_cache(_CACHE) as path,
            closing(sqlite3.connect(path)) as file,
        ):
            database.backup(file)


def _checksum(*row: object) -> int:
    return crc32(msgspec.msgpack.encode(row))
