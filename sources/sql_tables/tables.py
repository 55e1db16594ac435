"""Tables as columns of one type each, and the built-in table of companies."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from ...engine.core.errors import LimitError
from ...engine.text.printable import one_line
from ..companies.index import Profile

MAX_CELLS = 2_000_000
MAX_COLUMNS = 1000
LONGEST_NAME = 120

Type: TypeAlias = Literal["VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE"]

_COMPANY_COLUMNS: dict[str, tuple[Type, Callable[[Profile], object]]] = {
    "name": ("VARCHAR", lambda profile: profile.name),
    "ticker": ("VARCHAR", lambda profile: profile.company.ticker),
    "cik": ("BIGINT", lambda profile: profile.cik or None),
    "sic": ("BIGINT", lambda profile: profile.sic),
    "industry": ("VARCHAR", lambda profile: profile.sic_description),
    "state": ("VARCHAR", lambda profile: profile.state),
    "incorporated_in": ("VARCHAR", lambda profile: profile.state_of_incorporation),
    "exchange": ("VARCHAR", lambda profile: profile.exchange),
    "tickers": ("VARCHAR", lambda profile: " ".join(profile.tickers) or None),
    "has_facts": ("BOOLEAN", lambda profile: profile.has_facts),
}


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


def as_written(name: str) -> str:
    """Printable, but with its inner spaces kept, since queries and stored keys depend on the exact spelling."""
    return name.strip() if name.isprintable() else one_line(name)


def quoted(name: str) -> str:
    """As a query has to write it."""
    return '"{}"'.format(name.replace('"', '""'))


def column_names(written: Iterable[str]) -> list[str]:
    """As written, but printable, never blank, and distinct even where case is ignored, as it is in SQL."""
    names: dict[str, str] = {}
    for position, text in enumerate(written, 1):
        name = as_written(text)[:LONGEST_NAME] or f"column_{position}"
        while name.casefold() in names:
            name += f"_{position}"
        names[name.casefold()] = name
    return list(names.values())


def check_size(cells: int, columns: int = 0) -> None:
    if cells > MAX_CELLS or columns > MAX_COLUMNS:
        limit = f"{MAX_CELLS:,} cells" if cells > MAX_CELLS else f"{MAX_COLUMNS:,} columns"
        raise LimitError(f"has more than the limit of {limit}; save only the rows and columns that you need")


def companies_table(profiles: Sequence[Profile], own: Sequence[str] = ()) -> SqlTable:
    """What the SEC's lists, filing indexes and data sets say of each company. `own` names those from spreadsheets."""
    profiles = [*profiles, *(Profile(0, name, has_facts=True) for name in own)]
    columns = [SqlTableColumn(name, kind, [*map(read, profiles)]) for name, (kind, read) in _COMPANY_COLUMNS.items()]
    notes = []
    known, placed = sum(p.sic is not None for p in profiles), sum(p.state is not None for p in profiles)
    if min(known, placed) < len(profiles):
        notes.append(
            f"industry and state come from stored filing indexes and data sets: {known:,} of {len(profiles):,} "
            f"companies have an industry and {placed:,} a state, and a filter on these columns leaves out those "
            "without"
        )
    return SqlTable("companies", "SEC", columns, notes)
