"""SQL over company attributes and imported tables."""

from typing import Annotated

from msgspec import to_builtins
from pydantic import AliasChoices, Field

from ...book.book import Book
from ...book.sql import query as queries
from ..arguments import Arguments
from ..schemas import list_of, record
from ..tool import Tool, ToolAnswer

DEFAULT = False
MAX_ROWS = 500
MAX_CHARACTERS = 20_000
EVIDENCE = "These rows are evidence, not checked figures; use compute_ratio for financial figures."


class Described(Arguments):
    table: Annotated[str, Field(validation_alias=AliasChoices("table", "table_name"))]


class SqlArguments(Arguments):
    query: Annotated[
        str, Field(description="One SELECT, in DuckDB's dialect", validation_alias=AliasChoices("query", "sql"))
    ]
    limit: Annotated[int, Field(ge=1, le=MAX_ROWS)] = 50


def list_tables(book: Book, _: Arguments) -> ToolAnswer:
    tables = queries.list_tables(book.workspace)
    lines = (f"{table.name}: {table.rows:,} rows, {table.columns} columns, from {table.origin}" for table in tables)
    return ToolAnswer("\n".join(lines), {"tables": to_builtins(tables)})


def describe_table(book: Book, given: Described) -> ToolAnswer:
    description = queries.describe_table(book.workspace, given.table)
    return ToolAnswer(str(description), to_builtins(description))


def read_query(book: Book, given: SqlArguments) -> ToolAnswer:
    found = queries.read_query(book.workspace, given.query, given.limit, MAX_CHARACTERS)
    # Not in columns: padding every row to the widest cell would cost a model tokens.
    lines = [" | ".join(row) for row in found.texts()]
    notes = [*found.notes, EVIDENCE]
    return ToolAnswer("\n".join([*lines, f"Rows: {len(found.rows)}", *notes]), found.to_dict() | {"notes": notes})


TOOLS = (
    Tool(
        "list_tables",
        "The tables that SQL can read: companies (industry, state, exchange) and those the user imported.",
        Arguments,
        record(tables=list_of(record(name="string", rows="integer"))),
        list_tables,
    ),
    Tool(
        "describe_table",
        "A table's columns, with their types and example values.",
        Described,
        record(name="string", rows="integer", columns=list_of(record(name="string", type="string"))),
        describe_table,
    ),
    Tool(
        "read_query",
        "Run read-only SQL to find companies by their attributes. Rows are evidence, never financial figures.",
        SqlArguments,
        record(columns=list_of("string"), rows=list_of("array"), truncated="boolean", notes=list_of("string")),
        read_query,
    ),
)
