"""Which reports a company has, and from where each is read.

A report's tags come from company facts, else from the whole filing, else from a data set. Its printed statements come
from the whole filing, else from a data set.
Submissions add no figures: they date filings, and show which reports exist that nothing here holds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from ...engine.core.errors import SourceError
from ...engine.core.remarks import Remark
from ...metrics.facts.record import DATE_SLACK, Record
from ...metrics.facts.table import PERIODIC_FORMS, FactTable, FilingFacts
from ...metrics.rules.rulebook import Rulebook
from ...metrics.statements.tree import ROUNDED_DAYS, PrintedReport
from .. import datasets, sample
from ..companies.json_shapes import (
    FACTS,
    FILING_LISTS,
    PAGES,
    SUBMISSIONS,
    Page,
    StoredFiling,
    decode,
    read_submissions,
    stored_filings,
)
from ..companies.succession import Predecessor, facts_before
from ..store.collector import collector_paused
from ..store.shelf import code_version
from ..store.store import DamagedError, Store
from .remarks import SecNote

if TYPE_CHECKING:
    from ..xbrl.filing import XbrlFiling

# What stands between a stored report and its figures. The code in `metrics` is in the rulebook's digest.
_READ_BY = ("sources/sec", "sources/xbrl", "sources/datasets")


class Stamps(NamedTuple):
    """Each changes with one kind of a company's documents, and is None if it has none."""

    facts: str | None
    filings: str | None
    datasets: str | None
    submissions: str | None
    predecessor: Predecessor | None = None  # whose facts and filings count as the company's own

    @classmethod
    def of(cls, store: Store, cik: int, predecessor: Predecessor | None = None) -> "Stamps":
        def stamp_of(kind: str) -> str | None:
            own, earlier = store.stamp(kind, str(cik)), predecessor and store.stamp(kind, str(predecessor.cik))
            return f"{own} {earlier} {predecessor}" if earlier else own

        facts, filings, submissions = stamp_of(FACTS), stamp_of(FILING_LISTS), store.stamp(SUBMISSIONS, str(cik))
        read = (stamp and f"{stamp} {reader_version()}" for stamp in (filings, datasets.stamp(store, cik)))
        return cls(facts, next(read), next(read), submissions, predecessor)

    @property
    def has_figures(self) -> bool:
        return bool(self.facts or self.filings or self.datasets)


class FilingReceipt(Struct, frozen=True, array_like=True, gc=False):
    """What the SEC recorded of a report. XBRL itself does not say when it was filed, or under what number."""

    accession: str
    filed: date
    form: str
    end: int  # the ordinal of the last day that it covers


class _Contents(Struct):
    stored: list[StoredFiling] = []  # with the accession and date that other documents give them
    beyond_facts: dict[str, date] = {}  # by `accession_of`, when each filing that company facts lacks was filed
    submitted: list[FilingReceipt] = []  # the periodic reports with XBRL that company facts and data sets lack


class _Joined(Struct, array_like=True):
    record: Record
    contradicted: list[FilingReceipt]


class Inventory:
    """One company's reports, and the `record` of its figures that they give together."""

    def __init__(
        self,
        store: Store,
        rulebook: Rulebook,
        cik: int,
        stamps: Stamps,
        parsed: "Callable[[StoredFiling], XbrlFiling]",
        *,
        filings_only: bool = False,
        dated_only: bool = False,
    ) -> None:
        """With `filings_only`, other documents only date the filings. `dated_only` leaves out those of unknown date."""
        self._store, self._rulebook, self._cik, self._stamps, self._parsed = store, rulebook, cik, stamps, parsed
        # Any real document displaces the sample, which then serves only to date filings.
        self._uses_facts = not filings_only and bool(stamps.facts or not stamps.has_figures)
        self._uses_datasets = not filings_only and bool(stamps.datasets)
        self.predecessor = stamps.predecessor
        self._name = f"{cik}-{'filing' if filings_only else 'sec'}"
        self.damage: dict[str, str] = {}  # by `accession_of`, why a stored filing cannot be read
        self.notice: Remark | None = None  # that none of them can, since their list is damaged
        self._contents = contents = self._listed()
        self.left_out = [filing for filing in contents.stored if dated_only and not filing.filed]
        self.stored = {accession_of(filing): filing for filing in contents.stored if filing not in self.left_out}
        facts_alone = self._uses_facts and not (self.stored or self._uses_datasets)
        joined = _Joined(self._facts_record(), []) if facts_alone else self._joined()
        self.record = joined.record
        # By accession, the reports whose numbers in a data set cannot be right, and are not used.
        self.contradicted = {receipt.accession: receipt for receipt in joined.contradicted}

    @property
    def is_damaged(self) -> bool:
        """Whether the record was made without a stored filing, and so must not be kept."""
        return bool(self.damage or self.notice)

    def documents(self) -> list[bytes]:
        """All its tagged figures, in the shape of company facts."""
        reports = self._only_in_datasets(self.contradicted)
        return self._exactly_dated() + [report.company_facts() for report in reports]

    def printed_report(self, accession: str) -> PrintedReport | None:
        for _, filing in self._readable([accession]):
            from ..xbrl.member_balances import member_balances
            from ..xbrl.trees import printed_report

            report = printed_report(filing, accession)
            report.by_member = member_balances(filing, self._rulebook.lines.group_members)
            return report
        report = self._in_datasets.get(accession)
        return report and report.checked_report(self._rulebook.lines)

    def wording(self) -> bool | None:
        """Whether years are named by their start, according to the newest stored filing that tells."""
        said = (filing.names_years_by_start for _, filing in self._readable(reversed(self.stored)))
        return next((each for each in said if each is not None), None)

    def lacking(self) -> list[FilingReceipt]:
        """The reports that are known to exist, and whose figures are not in the record."""
        filed, submitted = self._contents.beyond_facts, self._contents.submitted
        lacking = [receipt for receipt in submitted if receipt.accession not in self.stored]
        held = {filing.accession for filing in self.record.filings} if self.damage or self.contradicted else set()
        lacking += [receipt for name, receipt in self.contradicted.items() if name not in held | self.stored.keys()]
        for name in sorted(filed.keys() & self.damage.keys() - held):
            lacking.append(FilingReceipt(name, filed[name], self.stored[name].form, self.stored[name].end.toordinal()))
        return lacking

    def _exactly_dated(self) -> list[bytes]:
        """Company facts, and the whole filings that it lacks."""
        documents, filed = self._facts() if self._uses_facts else [], self._contents.beyond_facts
        for name, filing in self._readable(filed):
            from ..xbrl.company_facts import as_company_facts

            documents.append(as_company_facts(filing, name, filed[name]))
        return documents

    def _only_in_datasets(self, contradicted: Iterable[str]) -> "list[datasets.DatasetReport]":
        if not self._uses_datasets:
            return []
        in_facts = {filing.accession for filing in self._facts_record().filings} if self._uses_facts else set()
        held = in_facts.union(self.stored.keys() - self.damage.keys(), contradicted)
        return [report for name, report in self._in_datasets.items() if name not in held]

    @cached_property
    def _in_datasets(self) -> "dict[str, datasets.DatasetReport]":
        """By accession. Their months' ends are moved to the days that the company's other reports give."""
        if not self._uses_datasets:
            return {}
        exact = self._facts_record() if self._uses_facts else None
        if self._contents.beyond_facts:
            exact = _standardised(self._exactly_dated(), self._rulebook)
        columns = [exact.columns[number] for number in exact.core] if exact else []
        return {report.accession: report for report in datasets.reports(self._store, self._cik, columns)}

    def _readable(self, accessions: Iterable[str]) -> "Iterator[tuple[str, XbrlFiling]]":
        for accession in accessions:
            if accession in self.stored and accession not in self.damage:
                try:
                    yield accession, self._parsed(self.stored[accession])
                except SourceError as error:
                    self.damage[accession] = str(error.cause)

    def _facts(self) -> list[bytes]:
        if not self._stamps.facts:
            return [sample.facts(self._cik)] if self._cik in sample.CIKS else []
        own = self._store.get(FACTS, str(self._cik))
        if self.predecessor:
            return [*filter(None, [own]), facts_before(self._store, self.predecessor)]
        if own is None:
            raise SourceError(f"the stored facts of CIK{self._cik} are gone", "import or fetch them again")
        return [own]

    def _facts_record(self) -> Record:
        return stored_record(self._store, self._rulebook, self._cik, self._stamps.facts or sample.stamp(), self._facts)

    def _joined(self) -> _Joined:
        name = f"records/{self._name}-dated" if self.left_out else f"records/{self._name}"
        receipts = [(filing.key, filing.accession, filing.filed) for filing in self.stored.values()]
        stamp = f"{self._stamps._replace(submissions=None)} {receipts} {self._rulebook.digest}"
        if (packed := self._store.recall(name, stamp)) is not None:
            return msgpack.decode(packed, type=_Joined)
        with collector_paused():
            joined = self._join()
        if not self.is_damaged:
            self._store.remember(name, stamp, msgpack.encode(joined))
        return joined

    def _join(self) -> _Joined:
        printed = {name: self.printed_report(name) for name in {**self.stored, **self._in_datasets}}
        contradicted = {name: _receipt(report) for name, report in self._in_datasets.items() if not printed[name]}
        tagged = [*self._exactly_dated(), *(report.facts() for report in self._only_in_datasets(contradicted))]
        del self._in_datasets  # few requests read these rows again, and they are many times the record's size
        record = _standardised(tagged, self._rulebook, filter(None, printed.values()))
        return _Joined(record, list(contradicted.values()))

    def _listed(self) -> _Contents:
        """Cached, so that a warm request reads neither the submissions nor the record of the facts alone."""
        if not (self._stamps.has_figures and (self._stamps.filings or self._stamps.submissions)):
            return _Contents()
        stamp = f"{self._stamps} {self._store.revision(PAGES)} {self._rulebook.digest}"
        if (packed := self._store.recall(f"reports/{self._name}", stamp)) is None:
            packed = msgpack.encode(self._list())
            if not self.notice:
                self._store.remember(f"reports/{self._name}", stamp, packed)
        return msgpack.decode(packed, type=_Contents)

    def _stored_filings(self) -> list[StoredFiling]:
        try:
            return self._predecessors_filings() + stored_filings(self._store, self._cik)
        except DamagedError as error:
            if not (self._uses_datasets or (self._uses_facts and self._stamps.facts)):
                raise
            self.notice = SecNote.STORED_FILINGS_UNREAD(cause=error.cause)
            return []

    def _predecessors_filings(self) -> list[StoredFiling]:
        """Only those that its company facts shows to be from before the succession."""
        if self.predecessor is None:
            return []
        until, filings = self.predecessor.until, self._facts_record().filings
        known = [FilingReceipt(f.accession or "", f.filed, f.form or "", f.end) for f in filings if f.filed]
        earlier = [receipt for receipt in known if receipt.filed < until]
        dated = (_dated(filing, earlier, DATE_SLACK) for filing in stored_filings(self._store, self.predecessor.cik))
        return [filing for filing in dated if filing.filed and filing.filed < until]

    def _list(self) -> _Contents:
        store, cik = self._store, self._cik
        filings = self._facts_record().filings if self._stamps.facts or cik in sample.CIKS else []
        in_facts = [FilingReceipt(f.accession or "", f.filed or date.min, f.form or "", f.end) for f in filings]
        reports = datasets.reports(store, cik) if self._stamps.datasets else []
        in_datasets = list(map(_receipt, reports))
        submitted, stored = dict(_submitted(store, cik)), self._stored_filings()
        for receipts, slack in ((in_facts, DATE_SLACK), (submitted, DATE_SLACK), (in_datasets, ROUNDED_DAYS)):
            stored = [_dated(filing, receipts, slack) for filing in stored]
        known = in_facts if self._uses_facts else []
        accessions = {receipt.accession for receipt in known}
        more = (filing for filing in stored if filing.accession not in accessions)
        beyond = {accession_of(filing): filing.filed or _stand_in_date(filing, known, stored) for filing in more}
        accessions.update(receipt.accession for receipt in in_datasets if self._uses_datasets)
        # Amendments are left out, since half of them carry no statements.
        tagged = (receipt for receipt, has_xbrl in submitted.items() if has_xbrl and receipt.form in PERIODIC_FORMS)
        return _Contents(stored, beyond, [receipt for receipt in tagged if receipt.accession not in accessions])


def _receipt(report: "datasets.DatasetReport") -> FilingReceipt:
    return FilingReceipt(report.accession, report.filed, report.form, report.end.toordinal())


def _standardised(
    documents: Sequence[bytes | FilingFacts], rulebook: Rulebook, reports: Iterable[PrintedReport] = ()
) -> Record:
    from ...metrics.facts.standardise import standardise

    return standardise(documents, rulebook, reports)


def stored_record(
    store: Store, rulebook: Rulebook, cik: int, stamp: str, documents: Callable[[], list[bytes]]
) -> Record:
    """The figures of company facts alone, worked out again only when they or the rules have changed."""

    def build() -> bytes:
        return msgpack.encode(_standardised(documents(), rulebook))

    return msgpack.decode(store.cached(*_record_cache(rulebook, cik, stamp), build), type=Record)


def remember_record(store: Store, rulebook: Rulebook, cik: int, stamp: str, table: FactTable) -> None:
    """Fills the cache of `stored_record` from the facts that an import has just read."""
    from ...metrics.facts.standardise import record_of

    store.remember(*_record_cache(rulebook, cik, stamp), msgpack.encode(record_of(table, rulebook)))


def _record_cache(rulebook: Rulebook, cik: int, stamp: str) -> tuple[str, str]:
    return f"records/{cik}", f"{stamp} {rulebook.digest}"


def reader_version() -> str:
    """Changes with the code that parses filings and data sets, and builds their statements."""
    return code_version(*_READ_BY)


def accession_of(stored: StoredFiling) -> str:
    return stored.accession or stored.key


def _stand_in_date(stored: StoredFiling, known: Sequence[FilingReceipt], others: Sequence[StoredFiling]) -> date:
    """Puts a filing of unknown date after its period and after other reports on it. It is never shown."""
    same_period = [receipt.filed for receipt in known if receipt.end == stored.end.toordinal()]
    same_period += [other.filed for other in others if other.end == stored.end and other.filed]
    return max([min(stored.end, date.max - timedelta(1)) + timedelta(1), *same_period])


def _dated(filing: StoredFiling, receipts: Iterable[FilingReceipt], slack: int) -> StoredFiling:
    # A period has one original report but any number of amendments, so these are known only by their number.
    if filing.filed or (filing.form.endswith("/A") and not filing.accession):
        return filing
    if filing.accession:
        found = {receipt for receipt in receipts if receipt.accession == filing.accession}
    else:
        found = {r for r in receipts if r.form == filing.form and abs(r.end - filing.end.toordinal()) <= slack}
    if len(found) != 1:
        return filing
    receipt = found.pop()
    return replace(filing, accession=receipt.accession, filed=receipt.filed)


def _submitted(store: Store, cik: int) -> Iterator[tuple[FilingReceipt, bool]]:
    """Each report about a period, and whether it has XBRL."""
    if (document := store.get(SUBMISSIONS, str(cik))) is None:
        return
    index = read_submissions(document).filings
    older = filter(None, (store.get(PAGES, link.name.removesuffix(".json")) for link in index.files))
    for page in (index.recent, *(decode(page, Page, "a page of submissions") for page in older)):
        rows = zip_longest(page.accession_number, page.filing_date, page.form, page.report_date, page.is_xbrl)
        for accession, filed, form, end, has_xbrl in rows:
            if accession and filed and form and end:  # most forms are about no period
                with suppress(ValueError):
                    last_day = date.fromisoformat(end).toordinal()
                    yield FilingReceipt(accession, date.fromisoformat(filed), form, last_day), bool(has_xbrl)
