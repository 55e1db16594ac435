"""The SEC as a source: whatever is stored of a company's reports, and the built-in sample only when nothing is."""

import time
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import UnknownCompanyError
from ...engine.core.periods import AsOf, PeriodSpec
from .. import datasets, sample
from ..companies.json_shapes import DATASET_LISTS
from ..registry import SourceContext
from .history import FactsHistory
from .inventory import Inventory, Stamps
from .ledger import SecLedger, UndatedLedger
from .reports import Reports

COMPANIES_KEPT = 64
RECHECK_SECONDS = 2.0  # how soon an import by another process is noticed


class SecSource:
    name = "sec"

    def __init__(self, context: SourceContext) -> None:
        self._store, self._edgar, self._rulebook = context.store, context.edgar, context.rulebook
        self._load = lru_cache(COMPANIES_KEPT)(self._history)
        self._recent: dict[tuple[str, bool], tuple[float, FactsHistory]] = {}
        self._reports = Reports(self._store, self._edgar, on_fetch=self._recent.clear)

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> SecLedger:
        """Reports on these periods that company facts lacks are fetched first, if they can be."""
        ledger = self._ledger(company, periods, as_of)
        if not (ledger.lacking and self._reports.can_fetch(ledger.history)):
            return ledger
        from .fetching import FilingRequest

        request = FilingRequest()
        if request.fetch(ledger, [receipt for asked in periods for receipt in ledger.lacking.behind(asked)]):
            ledger = self._ledger(company, periods, as_of)
        ledger.unfetched = request.failures
        return ledger

    def forget(self) -> None:
        self._recent.clear()
        self._load.cache_clear()

    def history(self, text: str, dated_only: bool = False) -> FactsHistory:
        checked, history = self._recent.get((text, dated_only), (0.0, None))
        if history is None or time.monotonic() - checked > RECHECK_SECONDS:
            if history and history.inventory.is_damaged:  # mending a document need not change its stamp
                self._load.cache_clear()
            company = self._edgar.find(text)
            stamps, sic = self._stamps_and_sic(company)
            history = self._load(company, stamps, sic, dated_only)
            if len(self._recent) >= COMPANIES_KEPT:
                self._recent.clear()
            self._recent[text, dated_only] = (time.monotonic(), history)
        return history

    def _ledger(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> SecLedger:
        history = self.history(company)
        if not history.undated:
            return SecLedger(history, periods, as_of, self._reports)
        return UndatedLedger(self.history(company, dated_only=isinstance(as_of, date)), periods, as_of, self._reports)

    def _stamps_and_sic(self, company: Company) -> tuple[Stamps, int | None]:
        """Raises if there is nothing to answer from."""
        index = self._edgar.refresh(cik := company.cik or 0)
        stamps = Stamps.of(self._store, cik, self._edgar.predecessor(cik, index))
        if not stamps.has_figures and (company.cik not in sample.CIKS or self._edgar.fetching):
            raise self._edgar.no_facts_error(company)
        for unread in index.unread if stamps.datasets else ():  # their lists give its industry
            if unread.kind == DATASET_LISTS and unread.key in datasets.keys_of(self._store, cik):
                raise unread.error
        return stamps, index.sound_profile(cik).sic

    def _history(self, company: Company, stamps: Stamps, sic: int | None, dated_only: bool) -> FactsHistory:
        rulebook = self._rulebook.for_company(company)
        if sic is None and stamps.predecessor:
            sic = self._edgar.profile(stamps.predecessor.cik).sic
        inventory = Inventory(
            self._store,
            rulebook,
            company.cik or 0,
            stamps,
            lambda stored: self._reports.read(stored).filing,
            filings_only=self.name == "filing",
            dated_only=dated_only,
        )
        source, notice = (self.name, None) if stamps.has_figures else ("sample", sample.NOTICE)
        return FactsHistory(inventory, rulebook, company, source, sic=sic, notice=notice)


class FilingSource(SecSource):
    """Stored filings alone. Stored company facts serve only to date them, and nothing is fetched."""

    name = "filing"

    def _stamps_and_sic(self, company: Company) -> tuple[Stamps, int | None]:
        stamps = Stamps.of(self._store, company.cik or 0)
        if not stamps.filings:
            raise UnknownCompanyError(f"no filing of {company} is stored", Action.IMPORT_FILINGS(what="one"))
        return stamps, self._edgar.profile(company.cik or 0).sic
