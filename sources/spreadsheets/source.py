"""Imported spreadsheets as a source of statements."""

import time
from collections.abc import Sequence
from functools import lru_cache

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ...engine.core.periods import AsOf, PeriodSpec
from ...metrics.ledger import StatementLedger
from ...metrics.rules.rulebook import Rulebook
from ..companies.match import as_query
from ..registry import SourceContext
from ..sec.source import COMPANIES_KEPT, RECHECK_SECONDS
from ..store.store import Store
from . import shelf
from .ledger import SpreadsheetHistory, SpreadsheetLedger
from .records import SheetReading
from .shelf import Holding


class SpreadsheetSource:
    def __init__(self, context: SourceContext) -> None:
        self._store, self._rulebook = context.store, context.rulebook
        self._history = lru_cache(COMPANIES_KEPT)(self._load)
        self._recent: dict[str, tuple[float, SpreadsheetHistory]] = {}

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        checked, history = self._recent.get(company, (0.0, None))
        if history is None or time.monotonic() - checked > RECHECK_SECONDS:
            history = self._history(find_holding(self._store, company))
            if len(self._recent) >= COMPANIES_KEPT:
                self._recent.clear()
            self._recent[company] = (time.monotonic(), history)
        return SpreadsheetLedger(history, periods, as_of)

    def forget(self) -> None:
        self._recent.clear()

    def _load(self, holding: Holding) -> SpreadsheetHistory:
        return SpreadsheetHistory(stored_reading(self._store, self._rulebook, holding), self._rulebook)


def find_holding(store: Store, text: str) -> Holding:
    held, text = shelf.holdings(store), as_query(text)
    found = shelf.matches(held, text)
    if len(found) > 1:
        names = [holding.company for holding in found]
        cause = f'"{text}" could be {" or ".join(names)}'
        raise AmbiguousCompanyError(cause, list(map(Company, names)), "give the whole name")
    if not found:
        shelf.require_sound(store, text)
        remedy = shelf.suggestion(held, text) or Action.IMPORT_STATEMENTS()
        raise UnknownCompanyError(f'no statements have been imported for "{text}"', remedy)
    return found[0]


def stored_reading(store: Store, rulebook: Rulebook, holding: Holding) -> SheetReading:
    """Read again only when the files or the rules have changed."""

    def read() -> SheetReading:
        from .figures import read_holding  # brings YAML and pydantic, and openpyxl for a workbook

        return read_holding(store, holding, rulebook, unsaved={})

    return shelf.SHELF.parsed(store, shelf.name_key(holding.company), f"{rulebook.digest} {holding}", read)
