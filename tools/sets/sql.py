"""SQL over company attributes and imported tables."""

from typing import Annotated

from msgspec import to_builtins
from pydantic import AliasChoices, Field

from ...book.book import Book
from ...book.sql import query
from ..arguments import Arguments
from ..schemas import list_of, record
from ..tool import ToolAnswer, as_tool

DEFAULT = False
MAX_ROWS = 500
MAX_CHARACTERS = 20_000
EVIDENCE = "These rows are evidence, not checked figures; use compute_ratio for financial figures."


class ListArguments(Arguments):
    containing: Annotated[str, Field(description="Part of the name of a table or column")] = ""


class DescribeArguments(Arguments):
    table: Annotated[str, Field(validation_alias=AliasChoices("table", "table_name"))]


class SqlArguments(Arguments):
    query: Annotated[
        str, Field(description="One SELECT, in DuckDB's dialect", validation_alias=AliasChoices("query", "sql"))
    ]
    limit: Annotated[int, Field(ge=1, le=MAX_ROWS)] = 50


@as_tool(
    "The tables that SQL can read, with their columns: companies, and those that the user imported.",
    record(tables=list_of(record(name="string", rows="integer"))),
)
def list_tables(book: Book, given: ListArguments) -> ToolAnswer:
    wanted, tables, lines = given.containing.casefold(), [], []
    for table in query.list_tables(book.workspace):
        columns = [column.name for column in query.describe_table(book.workspace, table.name).columns]
        if any(wanted in name.casefold() for name in (table.name, *columns)):
            tables.append(to_builtins(table) | {"column_names": columns})
            written = ", ".join(name if name.isidentifier() else query.quoted(name) for name in columns)
            lines.append(f"{table.name} ({table.rows:,} rows, from {table.origin}): {written}")
    text = "\n".join(lines) or "No table has such a name or column; leave out containing to list them all."
    return ToolAnswer(text, {"tables": tables})


@as_tool(
    "A table's columns, with their types and example values.",
    record(name="string", rows="integer", columns=list_of(record(name="string", type="string"))),
)
def describe_table(book: Book, given: DescribeArguments) -> ToolAnswer:
    description = query.describe_table(book.workspace, given.table)
    return ToolAnswer(str(description), to_builtins(description))


@as_tool(
    "Run read-only SQL to find companies by their attributes. Rows are evidence, never financial figures.",
    record(columns=list_of("string"), rows=list_of("array"), truncated="boolean", notes=list_of("string")),
)
def read_query(book: Book, given: SqlArguments) -> ToolAnswer:
    found = query.read_query(book.workspace, given.query, given.limit, MAX_CHARACTERS)
    # Not in columns: padding every row to the widest cell would cost a model tokens.
    lines = [" | ".join(row) for row in found.texts()]
    notes = [*found.notes, EVIDENCE]
    return ToolAnswer("\n".join([*lines, f"Rows: {len(found.rows)}", *notes]), found.to_dict() | {"notes": notes})


TOOLS = (list_tables, describe_table, read_query)
