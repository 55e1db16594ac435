"""`recipe sql`."""

from typing import Annotated

from ...book.sql.query import DEFAULT_ROWS, damage, describe_table, list_tables, read_query
from ...engine.core.errors import RequestError
from ...sources.sql_tables import shelf
from .. import options, output
from ..parameters import Argument, Option


def command(
    query: Annotated[str | None, Argument(metavar="QUERY", help="One SELECT statement, in quotes.")] = None,
    describe: Annotated[str | None, Option("--describe", metavar="TABLE", help="Show its columns.")] = None,
    remove: Annotated[str | None, Option("--remove", metavar="FILE", help="Forget an imported file.")] = None,
    limit: Annotated[int, Option("--limit", metavar="N", help="The most rows to show.")] = DEFAULT_ROWS,
    as_json: options.Json = False,
    home: options.Home = None,
) -> None:
    """Query company attributes and your imported tables.

    With no query, lists the tables. Add your own, from CSV or SQLite files, with `recipe import`. Queries are
    read-only and in DuckDB's dialect.

    Examples:
      recipe sql
      recipe sql --describe companies
      recipe sql "SELECT ticker, name FROM companies WHERE name ILIKE '%corp%'"
    """
    if sum(given is not None for given in (query, describe, remove)) > 1:
        raise RequestError("give only one of a query, --describe and --remove")
    workspace = options.open_book(home).workspace
    if query is not None:
        found = read_query(workspace, query, limit)
    elif describe is not None:
        found = describe_table(workspace, describe)
    elif remove is not None:
        found = shelf.remove(workspace.store, remove)
        if not as_json:
            found = f"Removed {', '.join(found) or remove}."
    else:
        found = tables = list_tables(workspace)
        for error in damage(workspace):
            output.warn(str(error))
        if not as_json:
            rows = [(table.name, table.origin, f"{table.rows:,}", str(table.columns)) for table in tables]
            output.grid(("table", "from", "rows", "columns"), rows, left=2)
            return
    output.json_or_text(as_json, found, found)
