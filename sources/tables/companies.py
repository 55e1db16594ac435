"""The built-in table: what the SEC's ticker lists and filing indexes say about each company."""

from collections.abc import Callable, Sequence

from ..sec.index import Profile
from .records import SqlTable, SqlTableColumn, Type

_COLUMNS: dict[str, tuple[Type, Callable[[Profile], object]]] = {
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


def companies_table(profiles: Sequence[Profile], own: Sequence[str] = ()) -> SqlTable:
    """`own` names the companies imported from spreadsheets."""
    profiles = [*profiles, *(Profile(0, name, has_facts=True) for name in own)]
    columns = [SqlTableColumn(name, kind, list(map(read, profiles))) for name, (kind, read) in _COLUMNS.items()]
    notes = []
    known, placed = sum(p.sic is not None for p in profiles), sum(p.state is not None for p in profiles)
    if min(known, placed) < len(profiles):
        notes.append(
            f"industry and state come from stored filing indexes: {known:,} of {len(profiles):,} companies have an "
            f"industry and {placed:,} a state, and a filter on these columns leaves out those without"
        )
    return SqlTable("companies", "SEC", columns, notes)
