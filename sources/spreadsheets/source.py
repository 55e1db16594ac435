"""Imported spreadsheets as a source of statements."""

import time
from collections.abc import Sequence
from functools import lru_cache, partial

import msgspec

from ...engine.company import Company
from ...engine.errors import AmbiguousCompanyError, UnknownCompanyError
from ...engine.periods import AsOf, PeriodSpec
from ...metrics.ledger import StatementLedger
from ...metrics.rules import Rulebook
from ..sec.names import one_line
from ..sec.source import COMPANIES_KEPT, RECHECK_SECONDS
from ..source import SourceContext
from ..store import Store
from . import shelf
from .ledger import SpreadsheetHistory, SpreadsheetLedger
from .records import SheetReading
from .shelf import Holding

_VERSION = "3"  # raise it when the same files would be read differently


class SpreadsheetSource:
    def __init__(self, surroundings: SourceContext) -> None:
        self._store, self._rulebook = surroundings.store, surroundings.rulebook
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
    held, text = shelf.holdings(store), one_line(text[:200])
    found = shelf.matches(held, text)
    if len(found) > 1:
        names = [holding.company for holding in found]
        message = f'"{text}" could be {" or ".join(names)}; give the whole name'
        raise AmbiguousCompanyError(message, list(map(Company, names)))
    if not found:
        hint = shelf.suggestion(held, text) or "import them with `recipe import FILE --company NAME`"
        raise UnknownCompanyError(f'no statements have been imported for "{text}"; {hint}')
    return found[0]


def stored_reading(store: Store, rulebook: Rulebook, holding: Holding) -> SheetReading:
    """Read again only when the files or the rules have changed."""

    def build() -> bytes:
        from .assembling import read_holding  # brings YAML and pydantic, and openpyxl for a workbook

        return msgspec.msgpack.encode(read_holding(holding, partial(shelf.content_of, store), rulebook))

    stamp = f"{_VERSION} {rulebook.digest} {holding}"
    return msgspec.msgpack.decode(
        store.cached(f"statements/{shelf.name_key(holding.company)}", stamp, build), type=SheetReading
    )
