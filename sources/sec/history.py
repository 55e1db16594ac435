"""A company's history at the SEC, with the way back to the documents that it was worked out from."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.ledger import Leaf
from ...engine.core.periods import Move, Period, PeriodSpec, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import Input, Value
from ...metrics.facts.calendar import YEAR_DAYS, Calendar, ReportedSpans
from ...metrics.facts.record import DATE_SLACK, DEBT_METRICS
from ...metrics.facts.table import ANNUAL_FORMS, Column, Filing
from ...metrics.history.history import History
from ...metrics.history.versions import Version, Versions
from ...metrics.rules.rulebook import Rule, Rulebook
from ...metrics.statements.tree import PrintedReport
from .inventory import FilingReceipt, Inventory
from .remarks import SecNote

# Printed lines change or supply these in under 1% of filings, which is not worth a download.
_NEARLY_ALWAYS_ONE_LINE = {"receivables", "inventory", "ppe_net"}


class FactsHistory(History):
    def __init__(
        self,
        inventory: Inventory,
        rulebook: Rulebook,
        company: Company,
        source: str,
        *,
        sic: int | None = None,
        notice: Remark | None = None,
    ) -> None:
        super().__init__(inventory.record, rulebook, company, source, sic=sic)
        self.inventory, self.stored = inventory, inventory.stored
        self.notice = notice or inventory.notice or self.naming.note
        self._receipts = inventory.lacking()
        self._lacking: dict[tuple[int, int], LackingReports] = {}

    def documents(self) -> list[bytes]:
        """In the shape of company facts."""
        return self.inventory.documents()

    def printed_report(self, filing: int) -> PrintedReport | None:
        return self.inventory.printed_report(self.filings[filing].accession or "")

    def wording(self) -> bool | None:
        return self.inventory.wording()

    def lacking(self, as_of: date | None) -> "LackingReports | None":
        """The reports filed by then whose figures are not at hand, if there are any."""
        if not (receipts := [receipt for receipt in self._receipts if receipt.filed <= (as_of or date.max)]):
            return None
        known = self.filed_by(as_of)
        if (known, len(receipts)) not in self._lacking:
            self._lacking[known, len(receipts)] = LackingReports(self, known, receipts)
        return self._lacking[known, len(receipts)]

    @cached_property
    def sums_of_lines(self) -> frozenset[str]:
        """The metrics that often take several printed lines or none, so that tags alone may get them wrong."""
        rules, names = self.rulebook.rules, {*self.rulebook.lines.sums, *DEBT_METRICS, "operating_expenses"}
        return frozenset(name for name in names - _NEARLY_ALWAYS_ONE_LINE if name in rules and rules[name].by_lines)

    @cached_property
    def resting_on_sums(self) -> frozenset[str]:
        """Those, and the metrics that are derived from them where they are not tagged themselves."""
        return self.sums_of_lines.union(*(self.rulebook.derived_from.get(name, ()) for name in self.sums_of_lines))

    @cached_property
    def raw_concepts(self) -> dict[Leaf, tuple[Rule, Versions] | Remark]:
        return {}

    @cached_property
    def undated(self) -> dict[str, date]:
        """By accession, the date that stands in for that of each filing whose date is unknown."""
        unknown = {accession for accession, stored in self.stored.items() if not stored.filed}
        return {f.accession: f.filed for f in self.filings if f.accession in unknown and f.filed} if unknown else {}

    def location(self, version: Version) -> str:
        return self.place_of(version.filing)

    def place_of(self, filing: int) -> str:
        accession = self.filings[filing].accession or ""
        if (stored := self.stored.get(accession)) and not stored.accession:
            return stored.file
        folder = f"{self.filer_on(self.filings[filing].filed)}/{accession.replace('-', '')}"
        return f"https://www.sec.gov/Archives/edgar/data/{folder}/{accession}-index.htm"

    def filer_on(self, day: date | None) -> int:
        """The CIK under which a report of that day was filed."""
        earlier = self.inventory.predecessor
        return earlier.cik if earlier and day and day < earlier.until else self.company.cik or 0

    def name_of(self, filing: int) -> str:
        report = self.filings[filing]
        if report.accession in self.undated:
            return f"the {report.form} to {date.fromordinal(report.end or 1)} (date filed unknown)"
        return f"the {report.form} filed {report.filed}"

    def when_filed(self, filing: int, verb: str = "filed on") -> str:
        return "of unknown date" if self.filings[filing].accession in self.undated else super().when_filed(filing, verb)

    def without_stand_ins(self, value: Value) -> Value:
        """The value without the made-up dates and accession numbers that only served to put filings in order."""
        figure = value.input and self._cleared(value.input)
        if figure == value.input:
            return value
        return replace(value, input=figure, notes=(*value.notes, SecNote.FILING_DATE_UNKNOWN()))

    def _cleared(self, figure: Input) -> Input:
        figure = replace(figure, parts=tuple(map(self._cleared, figure.parts)))
        if figure.accession is None or figure.accession not in self.undated:
            return figure
        return replace(figure, accession=self.stored[figure.accession].accession, filed=None)


class LackingReports:
    """Reports that exist and are not at hand, and the periods that the company's calendar would have with them."""

    def __init__(self, history: History, known: int, receipts: Sequence[FilingReceipt]) -> None:
        self._history, self._known, self._receipts = history, known, receipts
        self.last_end = max(receipt.end for receipt in receipts)

    def behind(self, asked: PeriodSpec, moves: Sequence[Move] = ()) -> list[FilingReceipt]:
        """Those that the period needs, the newest first."""
        period = self.calendar.find(asked)
        for move in moves:
            period = self.calendar.move(period, move) if isinstance(period, Period) else None
        return self.reporting(period) if isinstance(period, Period) else []

    def reporting(self, period: Period) -> list[FilingReceipt]:
        """Its own report and, unless it is a fiscal year, those that it may be derived from."""
        end = period.end.toordinal()
        before = end if period.span is Span.YEAR or period.start is None else period.start.toordinal() - 1

        def is_needed(receipt: FilingReceipt) -> bool:
            near = min(abs(receipt.end - end), abs(receipt.end - before)) <= DATE_SLACK
            return near or (receipt.form in ANNUAL_FORMS and before < receipt.end < end)

        return sorted(filter(is_needed, self._receipts), key=lambda receipt: -receipt.end)

    @cached_property
    def calendar(self) -> Calendar:
        """Each lacking report is taken to cover the days since the last year-end."""
        history, record = self._history, self._history.record
        filings = list(history.filings)
        spans = [column for number in record.core if (column := record.columns[number]).filing < self._known]
        ends = {column.end for column in spans}
        year_ends = {year.end.toordinal() for year in history.calendar(self._known).periods(Span.YEAR)}
        for receipt in sorted(self._receipts, key=lambda receipt: receipt.end):
            end = next((day for day in ends if abs(day - receipt.end) <= DATE_SLACK), receipt.end)
            before = max((day for day in year_ends if day < end), default=0)
            if receipt.form in ANNUAL_FORMS:
                before = before if end - before in YEAR_DAYS else end - 365
                year_ends.add(end)
            if before > 0 and end - before < YEAR_DAYS.stop:
                spans.append(Column(len(filings), before + 1, end))
                filings.append(Filing(receipt.accession, receipt.form, receipt.filed, end=end))
        return Calendar(ReportedSpans(filings, spans), history.naming.by_start)
