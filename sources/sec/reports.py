"""The XBRL behind a company's history: from the store, or fetched into it when first needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ...engine.core.remarks import Remark
from ...metrics.facts.record import DATE_SLACK
from ...metrics.facts.table import Dates, Filing
from ..companies.json_shapes import PAGES, SUBMISSIONS, Page, StoredFiling, decode, read_submissions
from ..edgar.edgar import Edgar
from ..store.store import Store
from .history import FactsHistory
from .remarks import SecAbsence

if TYPE_CHECKING:
    from ..xbrl.filing import XbrlFiling

FILINGS_KEPT = 16
FETCHES_KEPT = 1024


class _Receipt(NamedTuple):
    """What the SEC recorded of a filing. XBRL itself does not say when it was filed, or under what number."""

    accession: str | None
    filed: date | None
    form: str | None
    end: int


class Report:
    def __init__(self, filing: "XbrlFiling") -> None:
        self.filing = filing

    def own_dates(self, dates: Dates) -> tuple[date | None, date]:
        """The dates that this filing gives a period. They may be a few days off those in the company's calendar."""
        start, end = next((own for own in self._periods if _near(own, dates)), dates)
        return date.fromordinal(start) if start else None, date.fromordinal(end)

    @cached_property
    def _periods(self) -> list[Dates]:
        """The most used first."""
        used = Counter((fact.start, fact.end) for fact in self.filing.all_facts() if fact.unit)
        return [(start.toordinal() if start else 0, end.toordinal()) for (start, end), _ in used.most_common()]


class Reports:
    def __init__(self, store: Store, edgar: Edgar) -> None:
        self._store, self._edgar = store, edgar
        self.read = lru_cache(FILINGS_KEPT)(self._read)
        self._fetch = lru_cache(FETCHES_KEPT)(self._fetched)

    def can_fetch(self, history: FactsHistory) -> bool:
        return history.source == "sec" and self._edgar.fetching

    def get(self, history: FactsHistory, index: int, *, fetch: bool) -> Report | None:
        filing = history.filings[index]
        stored = history.stored.get(filing.accession or "")
        if stored is None and fetch and self.can_fetch(history):
            stored = self._fetch(history.company.cik, filing.accession, filing.filed)
        return stored and self.read(stored)

    def why_lacking(self, history: FactsHistory, index: int) -> Remark:
        about = {"report": history.name_of(index), "accession": history.filings[index].accession}
        if self.can_fetch(history):
            return SecAbsence.FILING_NOT_SERVED(**about)
        return SecAbsence.FILING_NOT_STORED(**about, remedy=self._edgar.how_to_get("it"))

    def _read(self, stored: StoredFiling) -> Report:
        from .filings import load_filing

        return Report(load_filing(self._store, stored))

    def _fetched(self, cik: int, accession: str, filed: date | None) -> StoredFiling | None:
        from .filings import fetch_filing

        return fetch_filing(self._edgar, self._store, cik, accession, filed)


def dated(stored: Sequence[StoredFiling], known: Sequence[Filing], store: Store, cik: int) -> list[StoredFiling]:
    """With the accession and date that company facts (`known`) or stored submissions give them."""
    receipts = [_Receipt(filing.accession, filing.filed, filing.form, filing.end) for filing in known]
    filings = [_matched(filing, receipts) for filing in stored]
    if all(filing.filed for filing in filings):
        return filings
    receipts = list(_submitted(store, cik))
    return [_matched(filing, receipts) for filing in filings]


def _near(one: Dates, other: Dates) -> bool:
    return abs(one[0] - other[0]) <= DATE_SLACK and abs(one[1] - other[1]) <= DATE_SLACK


def _matched(filing: StoredFiling, receipts: Sequence[_Receipt]) -> StoredFiling:
    # A period has one original report but any number of amendments, so these are known only by their number.
    if filing.filed or (filing.form.endswith("/A") and not filing.accession):
        return filing
    if filing.accession:
        found = {receipt for receipt in receipts if receipt.accession == filing.accession}
    else:
        found = {r for r in receipts if r.form == filing.form and abs(r.end - filing.end.toordinal()) <= DATE_SLACK}
    if len(found) != 1:
        return filing
    receipt = found.pop()
    return replace(filing, accession=receipt.accession, filed=receipt.filed)


def _submitted(store: Store, cik: int) -> Iterator[_Receipt]:
    if (document := store.get(SUBMISSIONS, str(cik))) is None:
        return
    index = read_submissions(document).filings
    older = filter(None, (store.get(PAGES, link.name.removesuffix(".json")) for link in index.files))
    for page in (index.recent, *(decode(page, Page, "a page of submissions") for page in older)):
        rows = zip(page.accession_number, page.filing_date, page.form, page.report_date, strict=False)
        for accession, filed, form, end in rows:
            with suppress(ValueError):  # most forms are about no period
                yield _Receipt(accession, date.fromisoformat(filed), form, date.fromisoformat(end or "").toordinal())
