"""The process that runs one query. It has the tables in memory and nothing else, and is ended if it oversteps.

The caller imports this module too, so DuckDB is imported only where it is used.
"""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec import Struct, json, msgpack

from ...engine.core.actions import Action
from ...engine.core.child_process import serve
from ...engine.core.errors import RequestError
from ...engine.core.remarks import Remark, Remedy, phrase
from ...engine.text.printable import one_line
from ...sources.sql_tables.tables import SqlTable

MAX_CELL_CHARACTERS = 1000
MAX_RESULT_COLUMNS = 1000

_CONFIGURATION = {
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "threads": 2,
}
# In this order: the folder for spilling stays readable unless it is given up first.
_LOCK_DOWN = """
    SET temp_directory = '';
    SET enable_progress_bar = false;
    SET enable_external_access = false;
    SET lock_configuration = true
"""
# Other table functions have effects even in a SELECT (logging, profiling, checkpoints), or run SQL from a string.
_TABLE_FUNCTIONS = frozenset(("range", "generate_series", "unnest", "json_each", "json_tree"))
_READING_NODES = frozenset(("SELECT_NODE", "SET_OPERATION_NODE", "CTE_NODE", "RECURSIVE_CTE_NODE"))
_ONLY_SELECT = "a query must be one SELECT statement", "nothing can be changed"
_JSON_TYPES = "boolean double tinyint smallint integer bigint hugeint utinyint usmallint uinteger ubigint".split()
_LARGEST_JSON_INTEGER = 2**53  # JavaScript rounds larger ones


class QueryRequest(Struct, frozen=True):
    sql: str
    tables: list[SqlTable]
    rows: int
    characters: int
    memory_bytes: int
    parquet: dict[str, list[str]] = {}  # tables too large to send, with the files that hold them


class QueryReply(Struct, frozen=True):
    columns: list[str] = []
    rows: list[list[str | int | float | bool | None]] = []
    more_rows: bool = False
    cut_cells: bool = False
    error: str | None = None
    remedy: str | Remark | Remedy | None = None
    unknown_table: bool = False
    out_of_memory: bool = False


def _answer(request: QueryRequest) -> QueryReply:
    import duckdb

    try:
        database = _locked_database(request)
        _check_only_reads(database, request.sql)
        return _fetch(database.sql(_without_semicolons(request.sql)), request.rows, request.characters)
    except RequestError as error:
        return QueryReply(error=str(error.cause), remedy=error.remedy)
    except (duckdb.OutOfMemoryException, MemoryError):
        return QueryReply(out_of_memory=True)
    except duckdb.PermissionException:
        return QueryReply(error="a query cannot use files or the network", remedy=Action.IMPORT_TABLE())
    except duckdb.Error as error:
        # DuckDB's errors have no fields. The text ends with a copy of the query, and may suggest its own tables.
        message = one_line(str(error).partition("\n\nLINE ")[0])[:600]
        if message.startswith("Catalog Error: Table with"):
            return QueryReply(error=message.partition("!")[0], unknown_table=True)
        return QueryReply(error=message)


def _locked_database(request: QueryRequest) -> Any:
    from ...sources.sql_tables.database import add_rows, connect

    database = connect({"memory_limit": f"{request.memory_bytes}B", **_CONFIGURATION})
    for table in request.tables:
        add_rows(database, table.name, table.columns)
    if request.parquet:
        from .lent_files import LentFiles

        database.register_filesystem(files := LentFiles())
        addresses = {name: files.lend(paths) for name, paths in request.parquet.items()}
        database.execute("SET allowed_paths = ?", [[*chain(*addresses.values())]])
        for name, own in addresses.items():
            database.read_parquet(own).create_view(name)
    return database.execute(_LOCK_DOWN)


def _check_only_reads(database: Any, sql: str) -> None:
    """DuckDB's own parser decides what the text is: it writes out the tree of a SELECT, and of nothing else."""
    [(text,)] = database.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    tree = json.decode(text)
    if tree.get("error_type") == "parser":
        raise RequestError(f"the query cannot be read: {one_line(tree['error_message'])[:300]}")
    if tree["error"] or len(tree["statements"]) != 1:
        raise RequestError(*_ONLY_SELECT)
    for node in _nodes(tree):
        kind = node["type"] if isinstance(node.get("type"), str) else ""
        if kind.endswith("_NODE") and kind not in _READING_NODES:  # WITH can hold a statement that writes
            raise RequestError(*_ONLY_SELECT)
        if kind == "TABLE_FUNCTION" and (name := node["function"]["function_name"].lower()) not in _TABLE_FUNCTIONS:
            remedy = phrase("a query reads only tables, so {action}", action=Action.IMPORT_TABLES())
            raise RequestError(f"{name[:60]}() is not available", remedy)


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        if isinstance(node := pending.pop(), list):
            pending += node
        elif isinstance(node, dict):
            pending += node.values()
            yield node


def _without_semicolons(sql: str) -> str:
    """The query is about to be wrapped in another, where a semicolon or a last comment would break it."""
    import duckdb

    text = bytearray(sql.encode())
    for start, _ in duckdb.tokenize(sql):
        if text[start : start + 1] == b";":
            text[start : start + 1] = b" "
    return text.decode() + "\n"


def _fetch(relation: Any, most: int, characters: int) -> QueryReply:
    if len(relation.columns) > MAX_RESULT_COLUMNS:
        raise RequestError(f"the result has more than the limit of {MAX_RESULT_COLUMNS:,} columns", "select fewer")
    # What JSON has no type for becomes text inside DuckDB, where it is cut before Python has to hold it.
    cells = (
        f"#{n}" if kind.id in _JSON_TYPES else f"left(#{n}::VARCHAR, {MAX_CELL_CHARACTERS + 1})"
        for n, kind in enumerate(relation.types, 1)
    )
    result, names = relation.limit(most + 1).project(", ".join(cells)), [name[:200] for name in relation.columns]
    rows, size, cut = [], 0, False
    for row in result.fetchall():
        size += sum(len(str(cell)) for cell in row)
        if len(rows) == most or size > characters:
            return QueryReply(names, rows, True, cut)
        cut |= any(isinstance(cell, str) and len(cell) > MAX_CELL_CHARACTERS for cell in row)
        rows.append([_plain(cell) for cell in row])
    return QueryReply(names, rows, False, cut)


def _plain(cell: Any) -> Any:
    if isinstance(cell, str) and len(cell) > MAX_CELL_CHARACTERS:
        return cell[: MAX_CELL_CHARACTERS - 1] + "…"
    too_large = isinstance(cell, int) and abs(cell) > _LARGEST_JSON_INTEGER
    return str(cell) if too_large or (isinstance(cell, float) and not math.isfinite(cell)) else cell


if __name__ == "__main__":
    serve(lambda request: msgpack.encode(_answer(msgpack.decode(request, type=QueryRequest))))
