"""The XBRL behind a company's history: from the store, or fetched into it when first needed."""

import time
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from ...engine.core.errors import RatiobookError
from ...engine.core.remarks import Remark
from ...metrics.facts.record import DATE_SLACK
from ...metrics.facts.table import Dates
from ..companies.json_shapes import StoredFiling
from ..edgar.edgar import Edgar
from ..store.store import Store
from .history import FactsHistory
from .inventory import FilingReceipt
from .remarks import SecAbsence

if TYPE_CHECKING:
    from ..xbrl.filing import XbrlFiling

FILINGS_KEPT = 16
# After a failure, answers that can do without the filing do so for this long, rather than each wait for it to recur.
PAUSE_SECONDS = 60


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
    def __init__(self, store: Store, edgar: Edgar, on_fetch: Callable[[], object]) -> None:
        self._store, self._edgar, self._on_fetch = store, edgar, on_fetch
        self.read = lru_cache(FILINGS_KEPT)(self._read)
        self._paused: dict[str | None, tuple[float, Remark]] = {}  # by accession; None stands for every filing

    def can_fetch(self, history: FactsHistory) -> bool:
        return history.source == "sec" and self._edgar.fetches_filings and self._edgar.fetching

    def get(self, history: FactsHistory, index: int, *, fetch: bool) -> Report | None:
        """For what only the filing can give, so a failed fetch or a damaged copy is an error."""
        filing = history.filings[index]
        accession = filing.accession or ""
        stored = history.stored.get(accession)
        absent = stored is None or (stored.accession and accession in history.inventory.damage)
        if absent and fetch and self.can_fetch(history):
            stored = self._fetch(history.filer_on(filing.filed), accession, filing.filed)
        return stored and self.read(stored)

    def try_fetch(self, cik: int, receipt: FilingReceipt) -> Remark | None:
        """Why the filing did not arrive, or None if it is now stored."""
        from .filings import UnusableFilingError

        for key in (receipt.accession, None):
            until, failure = self._paused.get(key, (0.0, None))
            if time.monotonic() < until:
                return failure
        try:
            stored = self._fetch(cik, receipt.accession, receipt.filed)
        except RatiobookError as error:
            failure = SecAbsence.FETCH_FAILED(cause=error.cause)
            key = receipt.accession if isinstance(error, UnusableFilingError) else None
            self._paused[key] = time.monotonic() + PAUSE_SECONDS, failure
            return failure
        return None if stored else SecAbsence.NO_XBRL_SERVED()

    def why_lacking(self, history: FactsHistory, index: int) -> Remark:
        about = {"report": history.name_of(index), "accession": history.filings[index].accession}
        if self.can_fetch(history):
            return SecAbsence.FILING_NOT_SERVED(**about)
        return SecAbsence.FILING_NOT_STORED(**about, remedy=self.how_to_get())

    def how_to_get(self) -> Remark:
        return self._edgar.how_to_get("it")

    def _read(self, stored: StoredFiling) -> Report:
        from .filings import load_filing

        return Report(load_filing(self._store, stored))

    def _fetch(self, cik: int, accession: str, filed: date | None) -> StoredFiling | None:
        from .filings import fetch_filing

        stored = fetch_filing(self._edgar, self._store, cik, accession, filed)
        if stored:
            self._on_fetch()
        return stored


def _near(one: Dates, other: Dates) -> bool:
    return abs(one[0] - other[0]) <= DATE_SLACK and abs(one[1] - other[1]) <= DATE_SLACK
