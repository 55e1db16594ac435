"""What every source of statements provides, and the list of them."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Protocol

from msgspec import Struct

from ..engine.core.errors import RequestError, did_you_mean
from ..engine.core.periods import AsOf, PeriodSpec
from ..metrics.ledger import StatementLedger
from ..metrics.rules.rulebook import Rulebook
from .edgar.edgar import Edgar
from .settings import Settings
from .store.store import Store


class SourceContext(Struct, frozen=True):
    """What a source is built from."""

    store: Store
    settings: Settings
    rulebook: Rulebook
    edgar: Edgar


class StatementSource(Protocol):
    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger: ...

    def forget(self) -> None:
        """Drop what is held in memory, because the store has changed."""
        ...


# Name, then module and class. Modules load on first use, so a source costs nothing until it is chosen.
SOURCES = {
    "auto": ".auto:AutoSource",
    "spreadsheet": ".spreadsheets.source:SpreadsheetSource",
    "sec": ".sec.source:SecSource",
    "filing": ".sec.source:FilingSource",
    "lseg": ".lseg.source:LsegSource",
}


def make_source(name: str, context: SourceContext) -> StatementSource:
    if name not in SOURCES:
        remedy = did_you_mean(name, SOURCES) or f"choose from {', '.join(SOURCES)}"
        raise RequestError(f'no source is called "{name[:60]}"; {remedy}')
    module, _, attribute = SOURCES[name].partition(":")
    factory: Callable[[SourceContext], StatementSource] = getattr(import_module(module, __package__), attribute)
    return factory(context)
