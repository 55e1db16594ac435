"""A table as columns of one type each."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from ...engine.errors import LimitError
from ..sec.names import one_line

MAX_CELLS = 2_000_000
MAX_COLUMNS = 1000
LONGEST_NAME = 120

Type: TypeAlias = Literal["VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE"]


class SqlTableColumn(Struct, frozen=True):
    name: str
    type: Type
    values: list[Any]  # a date is ISO text


class SqlTable(Struct, frozen=True):
    name: str
    origin: str
    columns: list[SqlTableColumn]
    notes: list[str] = []

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)


def column_names(written: Iterable[str]) -> list[str]:
    """As written, but printable, never blank, and distinct even where case is ignored, as it is in SQL."""
    names: dict[str, str] = {}
    for position, text in enumerate(written, 1):
        name = one_line(text)[:LONGEST_NAME] or f"column_{position}"
        while name.casefold() in names:
            name += f"_{position}"
        names[name.casefold()] = name
    return list(names.values())


def check_size(cells: int, columns: int) -> None:
    if cells > MAX_CELLS or columns > MAX_COLUMNS:
        limit = f"{MAX_CELLS:,} cells" if cells > MAX_CELLS else f"{MAX_COLUMNS:,} columns"
        raise LimitError(f"has more than the limit of {limit}; save only the rows and columns that you need")
