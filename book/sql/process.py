"""The process that runs one query. It has the tables in memory and nothing else, and is ended if it oversteps."""

import faulthandler
import math
import os
import signal
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from msgspec import Struct, json, msgpack

from ...sources.sql_tables.tables import SqlTable

MAX_CELL_CHARACTERS = 1000
MAX_RESULT_COLUMNS = 1000

_CONFIGURATION = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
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
_ONLY_SELECT = "a query must be one SELECT statement; nothing can be changed"
_ARROW_TYPES = {"VARCHAR": "string", "BIGINT": "int64", "DOUBLE": "float64", "BOOLEAN": "bool", "DATE": "string"}
_WHOLE = frozenset(
    ("tinyint", "smallint", "integer", "bigint", "hugeint", "utinyint", "usmallint", "uinteger", "ubigint")
)


class QueryRequest(Struct, frozen=True):
    sql: str
    tables: list[SqlTable]
    rows: int
    characters: int
    seconds: float
    memory_bytes: int
    parquet: dict[str, list[str]] = {}  # tables too large to send, which Arrow reads on DuckDB's behalf


class QueryReply(Struct, frozen=True):
    columns: list[str] = []
    rows: list[list[str | int | float | bool | None]] = []
    more_rows: bool = False
    cut_cells: bool = False
    error: str | None = None
    out_of_memory: bool = False


def _answer(request: QueryRequest) -> QueryReply:
    import duckdb

    try:
        database = duckdb.connect(config={"memory_limit": f"{request.memory_bytes}B", **_CONFIGURATION})
        for table in request.tables:
            database.register(table.name, _arrow(table))
        for name, files in request.parquet.items():
            database.register(name, import_module("pyarrow.dataset").dataset(files, format="parquet"))
        database.execute(_LOCK_DOWN)
        if refusal := _refusal(database, request.sql):
            return QueryReply(error=refusal)
        return _fetch(database.sql(_without_semicolons(request.sql)), request.rows, request.characters)
    except (duckdb.OutOfMemoryException, MemoryError):
        return QueryReply(out_of_memory=True)
    except duckdb.PermissionException:
        return QueryReply(error="a query cannot use files or the network; import the file with `recipe import PATH`")
    except duckdb.Error as error:
        return QueryReply(error=" ".join(str(error).partition("\n\nLINE ")[0].split())[:600])


def _arrow(table: SqlTable) -> Any:
    import pyarrow as pa

    arrays = {column.name: pa.array(column.values, _ARROW_TYPES[column.type]) for column in table.columns}
    return pa.table(arrays | {c.name: arrays[c.name].cast("date32") for c in table.columns if c.type == "DATE"})


def _refusal(database: Any, sql: str) -> str | None:
    """DuckDB's own parser decides what the text is: it writes out the tree of a SELECT, and of nothing else."""
    [(text,)] = database.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    tree = json.decode(text)
    if tree.get("error_type") == "parser":
        return f"the query cannot be read: {' '.join(tree['error_message'].split())[:300]}"
    if tree["error"] or len(tree["statements"]) != 1:
        return _ONLY_SELECT
    for node in _nodes(tree):
        kind = node["type"] if isinstance(node.get("type"), str) else ""
        if kind.endswith("_NODE") and kind not in _READING_NODES:  # WITH can hold a statement that writes
            return _ONLY_SELECT
        if kind == "TABLE_FUNCTION" and (name := node["function"]["function_name"].lower()) not in _TABLE_FUNCTIONS:
            return f"{name[:60]}() is not available; a query reads only tables, so import files with `recipe import`"
    return None


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        if isinstance(node := pending.pop(), list):
            pending += node
        elif isinstance(node, dict):
            pending += node.values()
            yield node


def _without_semicolons(sql: str) -> str:
    """The query is about to become part of another."""
    import duckdb

    text = bytearray(sql.encode())
    for start, _ in duckdb.tokenize(sql):
        if text[start : start + 1] == b";":
            text[start : start + 1] = b" "
    return text.decode() + "\n"


def _fetch(relation: Any, most: int, characters: int) -> QueryReply:
    if len(relation.columns) > MAX_RESULT_COLUMNS:
        return QueryReply(error=f"the result has more than the limit of {MAX_RESULT_COLUMNS:,} columns; select fewer")
    # What JSON has no type for becomes text inside DuckDB, where it is cut before Python has to hold it.
    cells = (
        f"#{n}" if kind.id in {*_WHOLE, "double", "boolean"} else f"left(#{n}::VARCHAR, {MAX_CELL_CHARACTERS + 1})"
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
    beyond_json = not math.isfinite(cell) if isinstance(cell, float) else isinstance(cell, int) and abs(cell) > 2**53
    return str(cell) if beyond_json else cell


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle
    request = msgpack.decode(sys.stdin.buffer.read(), type=QueryRequest)
    # The caller keeps the time. This is for when the caller itself has been killed.
    faulthandler.dump_traceback_later(2 * request.seconds + 1, exit=True)
    sys.stdout.buffer.write(msgpack.encode(_answer(request)))
    sys.stdout.buffer.flush()
    os._exit(0)  # quicker than unloading DuckDB


if __name__ == "__main__":
    _serve()
