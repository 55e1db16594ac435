"""Columns of Python values as a DuckDB table, and from there as a Parquet file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np

from .tables import SqlTableColumn, quoted

_CONFIGURATION = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "pandas_analyze_sample": 0,  # objects are read as text and then cast, so that no type is guessed from a sample
}


def connect(configuration: Mapping[str, Any] | None = None) -> duckdb.DuckDBPyConnection:
    """An empty database in memory, which never downloads an extension."""
    return duckdb.connect(config={**_CONFIGURATION, **(configuration or {})})


def add_rows(database: duckdb.DuckDBPyConnection, table: str, columns: Sequence[SqlTableColumn]) -> None:
    """Makes a temporary table of that name if there is none, and appends to it."""
    heading = ", ".join(f"{quoted(column.name)} {column.type}" for column in columns)
    arrays = {f"c{n}": np.array(c.values, float if c.type == "DOUBLE" else object) for n, c in enumerate(columns)}
    database.execute(f"CREATE TEMPORARY TABLE IF NOT EXISTS {quoted(table)} ({heading})")
    database.register("_new_rows", arrays).execute(f"INSERT INTO {quoted(table)} FROM _new_rows")
    database.unregister("_new_rows")


def parquet_bytes(columns: Sequence[SqlTableColumn]) -> bytes:
    with connect() as database, TemporaryDirectory() as folder:
        add_rows(database, "cells", columns)
        database.table("cells").write_parquet(str(file := Path(folder, "cells.parquet")))
        return file.read_bytes()
