"""Every version of every figure as Parquet files, for people's own queries: a row per metric, dates and filing."""

import glob
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import duckdb
from msgspec import json

from ...engine.core.errors import RatiobookError
from ...engine.core.values import Basis
from ...metrics.history.absence import zero_versions
from ...metrics.history.versions import Version
from ...metrics.rules.rulebook import Rulebook
from ...sources.sec.history import FactsHistory
from ...sources.sec.source import SecSource
from ...sources.sql_tables.database import add_rows, connect
from ...sources.sql_tables.tables import SqlTableColumn
from ...sources.store.store import Store
from ...sources.workers import in_order
from ..screens.leaf_cache import Progress
from ..screens.market import SOURCE, Member, PackedRules, members
from ..workspace import Workspace
from .version_columns import COLUMNS

LAYOUT = 3  # raise it when the files change form
PARTS = 251  # a prime, so that CIKs spread evenly; all of EDGAR puts about 70 companies in each
_WRITE = """
    COPY versions TO $file (FORMAT parquet, COMPRESSION zstd, KV_METADATA {definitions: $definitions, stamps: $stamps})
"""


def version_files(
    workspace: Workspace, executor: Executor | None = None, progress: Progress | None = None
) -> list[Path]:
    """Brings the table up to date, reading only the companies that have changed, and returns its files."""
    store, digest, parts = workspace.store, _definitions(workspace.library.rulebook), dict[int, list[Member]]()
    for member in members(workspace):
        parts.setdefault(member.cik % PARTS, []).append(member)
    outdated = [(part, own) for part, own in parts.items() if _stamps(store, part, digest) != _current_stamps(own)]
    size = sum(len(own) for _, own in outdated)
    for done, _ in enumerate(in_order(partial(_write_part, PackedRules.of(workspace)), outdated, executor, size), 1):
        if progress:
            progress(done, len(outdated))
    for part in range(PARTS):
        if part not in parts:
            store.drop_cache(store.cache_path(_name(part)))
    return [store.cache_path(_name(part)) for part in sorted(parts)]


def left_out(workspace: Workspace) -> list[Member]:
    """Once the table is up to date, the companies that it lacks since their documents cannot be read."""
    digest, everyone = _definitions(workspace.library.rulebook), members(workspace)
    parts = {member.cik % PARTS for member in everyone}
    held = {cik for part in parts for cik in _stamps(workspace.store, part, digest)}
    return [member for member in everyone if member.cik not in held]


def read(files: Iterable[str | Path]) -> duckdb.DuckDBPyRelation:
    return _database().cursor().read_parquet([*map(_pattern, files)], hive_partitioning=False)


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """One for the process, since a new one costs more than a part. Each use has a cursor, with tables of its own."""
    return connect({"threads": 1, "enable_external_file_cache": False})


def _pattern(file: str | Path) -> str:
    """DuckDB reads brackets and stars in a path as a pattern."""
    return glob.escape(str(file))


def _definitions(rulebook: Rulebook) -> str:
    return f"{LAYOUT} {rulebook.digest}"


def _name(part: int) -> str:
    return f"versions/{part:03}.parquet"


def _current_stamps(own: Sequence[Member]) -> dict[int, int]:
    return {member.cik: member.stamp for member in own}


def _stamps(store: Store, part: int, digest: str) -> dict[int, int]:
    """By CIK, the stamp of the documents from which a file's rows were made. Empty if it is outdated or damaged."""
    if path := store.sound_cache(_name(part)):
        with suppress(duckdb.Error), _database().cursor() as database:
            found = database.execute("SELECT key, value FROM parquet_kv_metadata(?)", [_pattern(path)])
            metadata = dict(found.fetchall())
            if metadata.get(b"definitions") == digest.encode():
                return json.decode(metadata[b"stamps"], type=dict[int, int])
    return {}


def _write_part(kit: PackedRules, task: tuple[int, list[Member]]) -> None:
    (part, own), workspace, digest = task, kit.open(), _definitions(kit.rulebook)
    store, source = workspace.store, cast(SecSource, workspace.source(SOURCE))
    stamps = dict(_stamps(store, part, digest).items() & _current_stamps(own).items())
    with _database().cursor() as database:
        _append(database, [])
        if stamps:
            try:
                unchanged = "FROM read_parquet(?, hive_partitioning = false) WHERE cik IN ?"
                file = _pattern(store.cache_path(_name(part)))
                database.execute(f"INSERT INTO versions {unchanged}", [file, list(stamps)])
            except duckdb.Error:
                stamps = {}
        for member in own:
            if member.cik not in stamps:
                with suppress(RatiobookError):  # it stays outdated, and `left_out` names it
                    history = source.history(member.company.key)
                    if not history.inventory.is_damaged:
                        _append(database, list(_rows(history)))
                        stamps[member.cik] = member.stamp
            source.forget()
        with store.writing_cache(_name(part)) as draft:
            try:
                database.execute(_WRITE, {"file": str(draft), "definitions": digest, "stamps": json.encode(stamps)})
            except duckdb.IOException as error:
                raise OSError(str(error)) from error  # which the store explains, as for any other file


def _append(database: duckdb.DuckDBPyConnection, rows: list[tuple[Any, ...]]) -> None:
    columns = [SqlTableColumn(name, kind, [row[n] for row in rows]) for n, (name, kind) in enumerate(COLUMNS.items())]
    add_rows(database, "versions", columns)


@cache
def _iso(day: int) -> str:
    """DuckDB takes in a date as text ten times as fast."""
    return date.fromordinal(day).isoformat()


def _rows(history: FactsHistory) -> Iterator[tuple[Any, ...]]:
    cik = history.company.cik
    for name in dict.fromkeys([*history.record.findings, *history.record.zeros]):
        money = history.rulebook.rules[name].metric.unit.dimension.money
        for (start, end), versions in {**history.versions(name), **zero_versions(history, name)}.items():
            dates = _iso(start) if start else None, _iso(end)
            for version in versions:
                filing = history.filings[version.filing]
                receipt = filing.accession, filing.form, filing.filed and _iso(filing.filed.toordinal())
                if filing.accession in history.undated:
                    receipt = history.stored[filing.accession].accession, filing.form, None
                amount = float(version.value), filing.currency if money else None
                refusal = version.refusal and str(version.refusal)
                yield cik, name, *dates, *amount, *receipt, str(version.layer.origin), refusal, _basis(version)


def _basis(version: Version) -> str:
    if version.printed:
        return Basis.PRINTED.value
    return (Basis.DERIVED if version.layer.origin.derived else Basis.FACTS).value
