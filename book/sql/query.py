"""Read-only SQL over company attributes and imported tables. What it returns is evidence, never a figure."""

import os
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct, msgpack, to_builtins

from ...engine.core.budget import Budget
from ...engine.core.child_process import ChildProcess, NoAnswerError
from ...engine.core.errors import LimitError, RequestError, SourceError, did_you_mean
from ...engine.core.tabular import data_frame, html_table
from ...engine.text.printable import one_line
from ...sources.sql_tables.shelf import damaged_tables, imported_tables
from ...sources.sql_tables.tables import SqlTable, companies_table, quoted
from ...sources.store.store import DamagedError
from .. import companies
from ..render.text import aligned
from ..workspace import Workspace
from . import process, versions_table
from .process import MAX_CELL_CHARACTERS, QueryReply, QueryRequest

if TYPE_CHECKING:
    import pandas

DEFAULT_ROWS = 100
MAX_ROWS = 100_000
MAX_RESULT_CHARACTERS = 20_000_000
MAX_QUERY_CHARACTERS = 20_000
MAX_SECONDS = 15
MAX_MEMORY_BYTES = 2**30
_EXAMPLES = 3
_NARROW = "filter earlier, or join on a key"
_NEEDED_TO_START = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "TZ")
# A query that names the table of companies and one of the columns that its notes are about.
_READS_PROFILES = re.compile(r"(?is)^(?=.*\bcompanies\b).*\b(?:sic|industry|state|incorporated_in)\b")


class TableSummary(Struct, frozen=True):
    name: str
    rows: int
    columns: int
    origin: str


class ColumnSummary(Struct, frozen=True):
    name: str
    type: str
    filled: int  # the rows that have a value
    examples: list[str]


class TableDescription(Struct, frozen=True):
    name: str
    rows: int
    origin: str
    columns: list[ColumnSummary]
    notes: list[str]

    def __str__(self) -> str:
        rows = [(quoted(c.name), c.type, " | ".join(c.examples), f"{c.filled:,}") for c in self.columns]
        lines = aligned([("column", "type", "examples", "filled"), *rows], left=3)
        return "\n".join([f"{self.name}: {self.rows:,} rows, from {self.origin}", *lines, *_noted(self.notes)])


class Rows(Struct, frozen=True):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool  # the query had more rows
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return to_builtins(self)

    def texts(self) -> list[list[str]]:
        """The headings and then the rows, safe to print."""
        return [["NULL" if cell is None else one_line(str(cell)) for cell in row] for row in (self.columns, *self.rows)]

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows that were returned. If the query had more, `truncated` is true in the frame's `attrs` too."""
        frame = data_frame(self.columns, self.rows)
        frame.attrs["truncated"] = self.truncated
        return frame

    @property
    def _count(self) -> str:
        return "1 row" if len(self.rows) == 1 else f"{len(self.rows):,} rows"

    def __str__(self) -> str:
        return "\n".join([*aligned(self.texts(), left=len(self.columns)), f"({self._count})", *_noted(self.notes)])

    def _repr_html_(self) -> str:
        header, *rows = self.texts()
        return html_table(self._count, [header], rows, [("Note", note) for note in self.notes], left=len(header))


def list_tables(workspace: Workspace) -> list[TableSummary]:
    found = [TableSummary(table.name, table.rows, len(table.columns), table.origin) for table in _tables(workspace)]
    if versions_table.exists(workspace):
        rows = versions_table.row_count(versions_table.current_files(workspace))
        found.insert(1, TableSummary(versions_table.NAME, rows, len(versions_table.COLUMNS), versions_table.ORIGIN))
    return found


def describe_table(workspace: Workspace, name: str) -> TableDescription:
    wanted, tables = name.strip().strip('"').lower(), _tables(workspace)
    if wanted == versions_table.NAME and versions_table.exists(workspace):
        files = versions_table.current_files(workspace)
        columns = [_summary(*column) for column in versions_table.columns(files)]
        rows = versions_table.row_count(files)
        return TableDescription(wanted, rows, versions_table.ORIGIN, columns, versions_table.notes(workspace))
    if (table := next((table for table in tables if table.name == wanted), None)) is None:
        _require_no_damage(workspace)
        names = _names(workspace, tables)
        raise RequestError(f'there is no table "{name[:80]}"; {did_you_mean(name, names) or _listed(names)}')
    columns = []
    for column in table.columns:
        values = [value for value in column.values if value is not None]
        columns.append(_summary(column.name, column.type, len(values), values))
    return TableDescription(table.name, table.rows, table.origin, columns, table.notes)


def read_query(
    workspace: Workspace, sql: str, limit: int = DEFAULT_ROWS, characters: int = MAX_RESULT_CHARACTERS
) -> Rows:
    """The first `limit` rows of one SELECT statement, in DuckDB's dialect, or as many as fit in `characters`."""
    if not 1 <= limit <= MAX_ROWS:
        raise LimitError(f"the limit must be from 1 to {MAX_ROWS:,} rows")
    if len(sql) > MAX_QUERY_CHARACTERS:
        raise LimitError(f"the query is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters")
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in sql):
        raise RequestError("the query holds characters that are not text; type it again")
    tables = _tables(workspace)
    # Only when it is named, since bringing it up to date can take a while.
    with_versions = versions_table.NAME in sql.lower() and versions_table.exists(workspace)
    parquet = {versions_table.NAME: versions_table.current_files(workspace)} if with_versions else {}
    reply = _run(QueryRequest(sql, tables, limit, characters, MAX_MEMORY_BYTES // 2, parquet))
    if reply.out_of_memory:
        raise _too_much(f"{MAX_MEMORY_BYTES // 2**20:,} MB of memory")
    if reply.unknown_table:
        _require_no_damage(workspace)
    if reply.error:
        remedy = _listed(_names(workspace, tables)) if reply.unknown_table else reply.remedy
        raise RequestError(one_line(reply.error), remedy)
    notes = [f"only the first {len(reply.rows):,} rows are shown"] if reply.more_rows else []
    notes += [f"cells are cut at {MAX_CELL_CHARACTERS:,} characters"] if reply.cut_cells else []
    if _READS_PROFILES.search(sql):
        notes += (note for table in tables if table.name == "companies" for note in table.notes)
    if with_versions:
        notes += versions_table.notes(workspace)
    return Rows(reply.columns, reply.rows, reply.more_rows, notes)


def damage(workspace: Workspace) -> list[DamagedError]:
    """Why tables are left out."""
    try:
        workspace.edgar.names()
    except DamagedError as error:
        return [error, *damaged_tables(workspace.store)]
    return damaged_tables(workspace.store)


def _require_no_damage(workspace: Workspace) -> None:
    """For a table that was not found, and may be one of those left out."""
    for error in damage(workspace):
        raise DamagedError(f"the table asked for is not among those that can be read: {error.cause}", error.remedy)


def _tables(workspace: Workspace) -> list[SqlTable]:
    own, tables = [company.name for company in companies.own(workspace)], imported_tables(workspace.store)
    with suppress(DamagedError):
        tables.insert(0, companies_table(workspace.edgar.names(), own))
    return tables


def _names(workspace: Workspace, tables: list[SqlTable]) -> list[str]:
    names = [table.name for table in tables]
    return [*names, versions_table.NAME] if versions_table.exists(workspace) else names


def _summary(name: str, kind: str, filled: int, values: list[Any]) -> ColumnSummary:
    examples = list(dict.fromkeys(values))[:_EXAMPLES]
    return ColumnSummary(name, kind, filled, [one_line(str(value)[:40]) for value in examples])


def _run(request: QueryRequest) -> QueryReply:
    """In another process, since DuckDB's own limits miss what one function allocates, and cannot interrupt it."""
    # Without the user's environment, a query has no keys to find there.
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    child = ChildProcess(process.__name__, environment, quiet=True)
    try:
        with closing(child), Budget("the query", _NARROW, memory=MAX_MEMORY_BYTES):
            return msgpack.decode(child.ask(msgpack.encode(request), MAX_SECONDS), type=QueryReply)
    except NoAnswerError as error:
        if error.late:
            raise _too_much(f"{MAX_SECONDS:g} seconds") from None
        cause = one_line(error.last_words[:200]) or "no reason given"
        raise SourceError(f"the query stopped without an answer ({cause})", "try a simpler one") from None


def _too_much(limit: str) -> LimitError:
    return LimitError(f"the query needs more than the limit of {limit}", _NARROW)


def _listed(names: Iterable[str]) -> str:
    return f"the tables are {', '.join(names)}"


def _noted(notes: list[str]) -> list[str]:
    return [f"Note: {note}." for note in notes]
