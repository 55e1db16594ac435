"""Searching passages: a question becomes several queries, each is ranked by BM25, and the rankings are fused."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from typing import Any, TypeVar

import msgspec

from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ..companies.names import words
from ..store.atomic import WriteError
from ..store.store import Store
from .passages import passages
from .records import Content

RANK_CONSTANT = 60
_COMMON = (
    "a about an and are as at be been between by did do does during for from had has have how if in is it its many "
    "much of on or our s than that the their there these this to us was we were what when which who will with would"
)
# These say what to do with the figures, and are seldom printed beside them.
_WORKING = (
    "amount average billion billions calculate change compare compared decline decrease difference dollars growth "
    "increase million millions percent percentage percentual portion proportion rate ratio sum thousands total value "
    "year years"
)
_STOP_WORDS, _WORKING_WORDS = frozenset(_COMMON.split()), frozenset(_WORKING.split())
_AS_PRINTED = {
    "aoci": "accumulated other comprehensive income",
    "buyback": "repurchase",
    "buybacks": "repurchases",
    "capex": "capital expenditures",
    "cashflow": "cash flow",
    "cogs": "cost of sales",
    "d&a": "depreciation and amortization",
    "ebit": "operating income",
    "eps": "earnings per share",
    "fcf": "free cash flow",
    "fx": "foreign currency exchange",
    "headcount": "employees",
    "opex": "operating expenses",
    "pp&e": "property plant and equipment",
    "ppe": "property plant and equipment",
    "q1": "first quarter",
    "q2": "second quarter",
    "q3": "third quarter",
    "q4": "fourth quarter",
    "r&d": "research and development",
    "revenue": "revenue sales",
    "revenues": "revenues sales",
    "sbc": "stock-based compensation",
    "sg&a": "selling general and administrative",
}

_CACHE = "passages.sqlite"
_TOKENIZER = "porter unicode61"
_SCHEMA = f"""
    CREATE TABLE built (stamp TEXT);
    CREATE TABLE passages (row INTEGER PRIMARY KEY, document TEXT, page INT, part INT, text TEXT);
    CREATE INDEX by_document ON passages (document);
    CREATE VIRTUAL TABLE words USING fts5(text, content=passages, content_rowid=row, tokenize='{_TOKENIZER}');
"""
_IN_SCOPE = """(
    document IN (SELECT value FROM json_each(:whole))
    OR document IN (SELECT value FROM json_each(:later)) AND instr(passages.text, :year)
)"""

Item = TypeVar("Item")


def keywords(text: str) -> list[str]:
    text = re.sub(r"\bfy(?=\d{4})", "", text.lower())
    return [word for word in re.findall(r"[^\W_]+(?:&[^\W_]+)?", text) if word not in _STOP_WORDS]


def subject(text: str) -> list[str]:
    """The words that name what is asked about."""
    return [word for word in keywords(text) if word not in _WORKING_WORDS and not word.isdecimal()]


def as_printed(text: str) -> str:
    return re.sub(r"[\w&]+", lambda word: _AS_PRINTED.get(word[0].lower(), word[0]), text)


def rewrite(question: str, company: Company | None = None) -> list[str]:
    """The question, the same in the words of a report, and its subject alone.

    The name of `company` is left out: within that company's documents it would only favour the cover pages.
    """
    if company and (name := words(company.name)):
        pattern = r"\W+".join(map(re.escape, name))
        shorter = re.sub(rf"\b{pattern}\b(?:,? (?:inc|corp|corporation|co|company)\b)?", "", question, flags=re.I)
        question = shorter if subject(shorter) else question
    spelled = as_printed(question)
    return list(dict.fromkeys(filter(str.strip, (question, spelled, " ".join(subject(spelled))))))


def lacking(wanted: Sequence[str], text: str) -> tuple[str, ...]:
    """The words that the text has in no inflection, and not as a report would print them either."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE VIRTUAL TABLE words USING fts5(text, tokenize='{_TOKENIZER}')")
        database.execute("INSERT INTO words VALUES (?)", (text,))

        def has(word: str) -> bool:
            forms = " OR ".join(f'"{form}"' for form in (word, *keywords(as_printed(word))))
            return bool(database.execute("SELECT 1 FROM words WHERE words MATCH ?", (forms,)).fetchone())

        return tuple(word for word in wanted if not has(word))


def fuse(rankings: Iterable[Sequence[Item]]) -> list[Item]:
    """Reciprocal rank fusion. Ties keep the order in which items were first seen."""
    scores: dict[Item, float] = defaultdict(float)
    for ranking in rankings:
        for rank, item in enumerate(ranking, 1):
            scores[item] += 1 / (RANK_CONSTANT + rank)
    return sorted(scores, key=lambda item: -scores[item])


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
    """Every passage in SQLite's FTS5. The file is a cache, built again when stale or damaged."""

    def __init__(self, store: Store, stamp: str, contents: Callable[[], Iterable[tuple[str, Content]]]) -> None:
        self._store, self._stamp, self._contents = store, stamp, contents

    def ranked(self, query: str, scope: SearchScope, depth: int) -> list[PassageRow]:
        """Any of the query's words may match. Neighbours also count as a phrase, which rewards the exact term."""
        terms = keywords(query)
        if not terms:
            return []
        phrases = dict.fromkeys((*terms, *map(" ".join, pairwise(terms))))
        return self._rows(
            f"""SELECT document, page, part, passages.text FROM words CROSS JOIN passages ON row = words.rowid
                WHERE words MATCH :match AND {_IN_SCOPE} ORDER BY bm25(words), row LIMIT :depth""",
            scope.parameters() | {"match": " OR ".join(f'"{phrase}"' for phrase in phrases), "depth": depth},
        )

    def within(self, scope: SearchScope) -> list[PassageRow]:
        sql = f"SELECT document, page, part, text FROM passages WHERE {_IN_SCOPE} ORDER BY row"
        return self._rows(sql, scope.parameters())

    def _rows(self, sql: str, parameters: dict[str, Any]) -> list[PassageRow]:
        # No connection is held, so that threads can share an index and Windows lets another process replace it.
        if path := self._store.sound_cache(_CACHE):
            address = f"{path.absolute().as_uri()}?mode=ro"
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
                if database.execute("SELECT stamp FROM built").fetchone() == (self._stamp,):
                    return [PassageRow(*row) for row in database.execute(sql, parameters)]
        try:
            with closing(sqlite3.connect(":memory:")) as database:
                self._build(database)
                self._save(database)
                return [PassageRow(*row) for row in database.execute(sql, parameters)]
        except sqlite3.OperationalError as error:
            raise SourceError(f"cannot index the documents ({error}); use a Python whose SQLite has FTS5") from None

    def _build(self, database: sqlite3.Connection) -> None:
        rows = (
            (document, page, part, passage)
            for document, content in self._contents()
            for page, text in content.pages.items()
            for part, passage in enumerate(passages(text), 1)
        )
        database.executescript(_SCHEMA)
        with database:
            database.executemany("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)", rows)
            database.execute("INSERT INTO words (words) VALUES ('rebuild')")
            database.execute("INSERT INTO built VALUES (?)", (self._stamp,))

    def _save(self, database: sqlite3.Connection) -> None:
        with (
            suppress(WriteError, sqlite3.OperationalError),  # without its cache a search is only slower
            self._store.writing_cache(_CACHE) as path,
            closing(sqlite3.connect(path)) as file,
        ):
            database.backup(file)
