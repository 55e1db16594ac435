"""Works out the cells of the tables that screens read: one company in, a row of values and states for each view out."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.budget import checked
from ...engine.core.errors import RatiobookError
from ...engine.core.ledger import Ledger, Source
from ...engine.core.periods import AsOf, PeriodSpec
from ...engine.evaluation.columns import LeafLayout
from ...metrics.calendar_years import CalendarYearLedger, CalendarYearSource
from ...metrics.overlay import statements_of
from ...sources.sec.ledger import SecLedger
from ...sources.store.collector import collector_paused
from .block import LayoutPlaces, LeafRow, RowBlock, ordinal
from .market import SOURCE, Member, PackedRules
from .readers import CalendarYearReader, CellReader, GistReader

_FOR_NOW = -1  # the stamp of a row made without a damaged filing. No company has it, so the row is made again.

Task: TypeAlias = tuple[Member, tuple[int, ...]]  # the views that it lacks


class LeafView(Struct, frozen=True):
    """A period as it was known at one time. Each has a table of its own."""

    period: PeriodSpec
    as_of: AsOf = None

    @property
    def name(self) -> str:
        folder = "dated" if isinstance(self.as_of, date) else "leaves"
        return f"screens/{folder}/{self.period}-{self.as_of or 'reported'}".lower().replace(" ", "-")


def resolve(
    rules: PackedRules, views: Sequence[LeafView], layout: LeafLayout, batch: list[Task]
) -> list[list[LeafRow] | str]:
    source, places, results = rules.open().source(SOURCE), LayoutPlaces(layout), list[list[LeafRow] | str]()
    for member, lacking in batch:
        own = [views[view] for view in lacking]
        with collector_paused():
            try:
                results.append(list(_rows(CalendarYearSource(source), member, own, places)))
            except RatiobookError as error:
                results.append(str(error))
            source.forget()  # it is not read again, and would only give the garbage collector more to go through
    return results


def _rows(source: Source, member: Member, views: Sequence[LeafView], places: LayoutPlaces) -> Iterator[LeafRow]:
    """Views with the same filings behind them share their figures and, if they ask for one period, their row."""
    readers: dict[object, CellReader] = {}
    asked: dict[tuple[CellReader, PeriodSpec], int] = {}
    opened: list[tuple[int, date | None]] = []  # for each view, its row and its vantage
    for view in checked(views):
        ledger = source.open(member.company.key, [view.period], view.as_of)
        statements = statements_of(ledger)
        vantage = statements.figures.vantage
        behind = type(ledger), vantage.history, vantage.known, vantage.horizon
        if (reader := readers.get(behind)) is None:
            reader = CalendarYearReader(ledger) if isinstance(ledger, CalendarYearLedger) else GistReader(statements)
            readers[behind] = reader
        opened.append((asked.setdefault((reader, view.period), len(asked)), ledger.vantage))
    rows = RowBlock(list(asked), places).rows()
    stamp = _FOR_NOW if any(is_damaged(reader.ledger) for reader in readers.values()) else member.stamp
    return (replace(rows[number], stamp=stamp, vantage=ordinal(day)) for number, day in opened)


def is_damaged(ledger: Ledger) -> bool:
    """Whether a filing of the company could not be read, so that what the ledger gives holds only for now."""
    statements = statements_of(ledger)
    return isinstance(statements, SecLedger) and statements.history.inventory.is_damaged
