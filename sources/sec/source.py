"""The SEC as a source: company facts and XBRL filings, and the built-in sample only when there is neither."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache

import msgspec

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import UnknownCompanyError
from ...engine.core.periods import AsOf, PeriodSpec
from ...metrics.facts.record import Record, standardise
from ...metrics.ledger import StatementLedger
from ...metrics.rules.rulebook import Rulebook
from ...metrics.statements.tree import PrintedReport
from .. import sample
from ..companies.json_shapes import FACTS, FILING_LISTS, StoredFiling, stored_filings
from ..registry import SourceContext
from ..store.store import Store
from .history import FactsHistory, accession_of, stand_in_date
from .ledger import SecLedger, UndatedLedger
from .reports import Reports, dated

COMPANIES_KEPT = 64
RECHECK_SECONDS = 2.0  # how soon an import by another process is noticed

_Documents = Callable[[], list[bytes]]


class SecSource:
    name = "sec"

    def __init__(self, context: SourceContext) -> None:
        self._store, self._edgar, self._rulebook = context.store, context.edgar, context.rulebook
        self._reports = Reports(self._store, self._edgar)
        self._load = lru_cache(COMPANIES_KEPT)(self._history)
        self._recent: dict[tuple[str, bool], tuple[float, FactsHistory]] = {}

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        history = self.history(company)
        if history.undated:
            ledger = UndatedLedger(self.history(company, dated_only=isinstance(as_of, date)), periods, as_of)
        else:
            ledger = SecLedger(history, periods, as_of)
        ledger.reports = self._reports
        return ledger

    def forget(self) -> None:
        self._recent.clear()
        self._load.cache_clear()

    def history(self, text: str, dated_only: bool = False) -> FactsHistory:
        checked, history = self._recent.get((text, dated_only), (0.0, None))
        if history is None or time.monotonic() - checked > RECHECK_SECONDS:
            company = self._edgar.find(text)
            cik = company.cik or 0
            stamps = self._facts_stamp(cik), self._store.stamp(FILING_LISTS, str(cik))
            history = self._load(company, *stamps, self._edgar.profile(cik).sic, dated_only)
            if len(self._recent) >= COMPANIES_KEPT:
                self._recent.clear()
            self._recent[text, dated_only] = (time.monotonic(), history)
        return history

    def _facts_stamp(self, cik: int) -> str | None:
        return self._edgar.facts_stamp(cik)

    def _history(
        self, company: Company, facts: str | None, filings: str | None, sic: int | None, dated_only: bool
    ) -> FactsHistory:
        """`facts` and `filings` are the stamps of the company's facts and list of filings, or None if it has none."""
        cik, rulebook = company.cik or 0, self._rulebook.for_company(company)
        self._require_data(company, facts, filings)

        def served() -> list[bytes]:
            if facts:
                return [self._edgar.facts(cik)]
            return [sample.facts(cik)] if cik in sample.CIKS else []

        record = stored_record(self._store, rulebook, cik, facts or sample.stamp(), served)
        stored = dated(stored_filings(self._store, cik), record.filings, self._store, cik) if filings else []
        left_out = [filing for filing in stored if dated_only and not filing.filed]
        stored = [filing for filing in stored if filing not in left_out]
        # Imported filings displace the sample, which has then served only to date them.
        uses_served = bool(facts and self.name == "sec") or not filings
        known, documents = (record.filings, served) if uses_served else ([], list)
        # Filings that the served facts lack are added to them, and the whole is standardised again.
        accessions = {filing.accession for filing in known} if stored else ()
        extra = {s: s.filed or stand_in_date(s, known, stored) for s in stored if s.accession not in accessions}
        if stored or not uses_served:
            documents = self._joined(documents, extra)
            receipts = [(s.key, s.detail, s.accession, extra.get(s)) for s in stored]
            name = f"{cik}-{self.name}-dated" if dated_only else f"{cik}-{self.name}"
            record = stored_record(self._store, rulebook, name, f"{facts} {receipts}", documents, self._printed(stored))
        source, notice = (self.name, None) if facts or filings else ("sample", sample.NOTICE)
        history = FactsHistory(record, rulebook, company, source, sic=sic, notice=notice)
        history.documents, history.left_out = documents, left_out
        history.stored = {accession_of(filing): filing for filing in stored}
        history.printed = lambda accession: next(self._printed([history.stored[accession]]))
        history.wordings = lambda: (self._reports.read(s).filing.names_years_by_start for s in reversed(stored))
        history.notice = history.notice or history.naming.note
        return history

    def _require_data(self, company: Company, facts: str | None, filings: str | None) -> None:
        if not (facts or filings or (company.cik in sample.CIKS and not self._edgar.fetching)):
            raise self._edgar.no_facts_error(company)

    def _joined(self, first: _Documents, dates: dict[StoredFiling, date]) -> _Documents:
        def documents() -> list[bytes]:
            from ..xbrl.company_facts import as_company_facts

            read = self._reports.read
            return [*first(), *(as_company_facts(read(s).filing, accession_of(s), day) for s, day in dates.items())]

        return documents

    def _printed(self, stored: list[StoredFiling]) -> Iterator[PrintedReport]:
        from ..xbrl.trees import printed_report

        for filing in stored:
            yield printed_report(self._reports.read(filing).filing, accession_of(filing))


class FilingSource(SecSource):
    """Stored filings alone. Stored company facts serve only to date them, and no figures are fetched."""

    name = "filing"

    def _facts_stamp(self, cik: int) -> str | None:
        return self._store.stamp(FACTS, str(cik))

    def _require_data(self, company: Company, facts: str | None, filings: str | None) -> None:
        if not filings:
            raise UnknownCompanyError(f"no filing of {company} is stored", Action.IMPORT_FILINGS(what="one"))


def stored_record(
    store: Store,
    rulebook: Rulebook,
    cik: int | str,
    stamp: str,
    documents: _Documents,
    printed: Iterable[PrintedReport] = (),
) -> Record:
    """The company's standardised figures, worked out again only when its facts or the rules have changed."""

    def build() -> bytes:
        return msgspec.msgpack.encode(standardise(documents(), rulebook, printed))

    packed = store.cached(f"records/{cik}", f"{stamp} {rulebook.digest}", build)
    return msgspec.msgpack.decode(packed, type=Record)
