"""The table of metric versions, as SQL sees it. It exists once a sync has written it.

DuckDB is slow to import, so it is imported only by what reads the table.
"""

from collections.abc import Iterator
from typing import Any

from ...sources.sql_tables.tables import quoted
from ...sources.workers import Workers
from ..workspace import Workspace
from .version_columns import COLUMNS

NAME = "metric_versions"
ORIGIN = "SEC filings"
NOTE = (
    f"{NAME} has a row for each filing that showed a figure, so sums count it many times; values are as filed, not "
    "adjusted for splits, and those marked withheld are not used in answers"
)
_ROWS_SAMPLED = 1000
_COMPANIES_NAMED = 10


def exists(workspace: Workspace) -> bool:
    return any(workspace.store.cache_path("versions").glob("*.parquet"))


def current_files(workspace: Workspace) -> list[str]:
    """Companies that have changed since the last sync are redone first, so that no query sees old figures."""
    from ..screens.market import OfflineWorkspace
    from .versions import version_files

    with Workers(workspace.store.home) as workers:
        return list(map(str, version_files(OfflineWorkspace.like(workspace), workers)))


def notes(workspace: Workspace) -> list[str]:
    """For the table as `current_files` has left it."""
    from .versions import left_out

    lacking = [member.company.key for member in left_out(workspace)]
    named = ", ".join(lacking[:_COMPANIES_NAMED]) + (", …" if len(lacking) > _COMPANIES_NAMED else "")
    unread = f"{NAME} lacks companies whose stored documents cannot be read ({named}); a ratio of each says why"
    return [NOTE, unread] if lacking else [NOTE]


def row_count(files: list[str]) -> int:
    from .versions import read

    [(count,)] = read(files).aggregate("count(*)").fetchall()
    return count


def columns(files: list[str]) -> Iterator[tuple[str, str, int, list[Any]]]:
    """Each one's name, SQL type, number of values, and first values."""
    from .versions import read

    table = read(files)
    [filled] = table.aggregate(", ".join(f"count({quoted(name)})" for name in COLUMNS)).fetchall()
    start = table.limit(_ROWS_SAMPLED).fetchall()
    for n, (name, kind) in enumerate(COLUMNS.items()):
        yield name, kind, filled[n], [row[n] for row in start if row[n] is not None]
