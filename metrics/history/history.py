"""A company's record, indexed: its metrics by date, and its calendar as it stood after each filing."""

from bisect import bisect_right
from collections.abc import Hashable, Mapping
from datetime import date
from functools import cached_property
from itertools import accumulate, chain
from operator import attrgetter
from typing import TYPE_CHECKING

from ...engine.core.company import Company, Industry
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import Value
from ..facts.calendar import Calendar, Naming, ReportedSpans, base_name, naming
from ..facts.industry import industry_of
from ..facts.record import Findings, Grade, Record
from ..facts.table import ANNUAL_FORMS, PERIODIC_FORMS, Column, Dates, Filing, Layer, Origin
from ..rules.rulebook import Rulebook
from ..statements.tree import Line, PrintedReport, Statement
from .quarter_tables import QuarterTables
from .timeline import Timeline
from .versions import ColumnIndex, RecordedVersions, Version, Versions

if TYPE_CHECKING:
    from ..statements.classify import Classified


_FILING = attrgetter("filing")


class History:
    """A company's `Record`, indexed by metric and dates. Sources override the methods that say where a figure is."""

    def __init__(
        self,
        record: Record,
        rulebook: Rulebook,
        company: Company,
        source: str,
        *,
        sic: int | None = None,
        notice: Remark | None = None,
    ) -> None:
        """`notice` is a note for every answer, such as that the figures are only a sample."""
        self.record, self.rulebook, self.company, self.source, self.notice = record, rulebook, company, source, notice
        self.filings, self._sic = record.filings, sic
        self._dates_filed = [filing.filed or date.min for filing in self.filings]
        self._timelines: dict[str, Timeline] = {}
        self.cited: dict[Hashable, Value] = {}  # for `Figures`, which lasts only as long as a request
        self._trees: dict[int, list[Classified]] = {}
        self._calendars: dict[int, Calendar] = {}
        self._first_to_present: dict[str, dict[int, int]] = {}
        self._holding: dict[int, list[int]] = {}
        self._vantages: dict[Period, date | None] = {}

    def timeline(self, name: str) -> Timeline:
        if (found := self._timelines.get(name)) is None:
            versions = self._index(name, self.record.unpacked(name)) if name in self.record.findings else {}
            found = self._timelines[name] = Timeline(self.rulebook.rules[name], versions)
        return found

    def versions(self, name: str) -> Versions:
        return self.timeline(name).versions if name in self.record.findings else {}

    def _index(self, name: str, findings: Findings) -> Versions:
        metric = self.rulebook.rules[name].metric
        return RecordedVersions(metric, findings, self.record, self.columns, self._quarter_tables)

    @cached_property
    def columns(self) -> ColumnIndex:
        return ColumnIndex(self.record)

    @cached_property
    def _quarter_tables(self) -> QuarterTables:
        return QuarterTables(self.record)

    def columns_ending(self, day: int) -> list[int]:
        """The numbers of the columns for a balance on that day."""
        return self.columns.by_dates.get((0, day), [])

    def columns_holding(self, day: int) -> list[int]:
        """The numbers of the columns for a period that has that day."""
        if day not in self._holding:
            spans = (each for (start, end), each in self.columns.by_dates.items() if 0 < start <= day <= end)
            self._holding[day] = sorted(chain(*spans))
        return self._holding[day]

    def printed_report(self, filing: int) -> PrintedReport | None:
        """A filing's statements as its source gives them, not yet summed, if they are at hand."""
        return None

    def trees(self, filing: int) -> "list[Classified]":
        """A filing's printed statements as trees. Empty if only its tags are at hand."""
        if filing not in self._trees:
            report = self.printed_report(filing)
            from ..statements.figures import classified

            self._trees[filing] = classified(report.statements, self.rulebook.lines) if report else []
        return self._trees[filing]

    @cached_property
    def by_accession(self) -> Mapping[str | None, int]:
        """The number of each filing that has an accession."""
        return {filing.accession: number for number, filing in enumerate(self.filings) if filing.accession}

    def filed_by(self, day: date | None) -> int:
        """How many of the filings had been filed by then."""
        return len(self.filings) if day is None else bisect_right(self._dates_filed, day)

    def calendar(self, known: int | None = None) -> Calendar:
        """As the first `known` filings show it. Only the naming of years draws on all, so that names never drift."""
        known = len(self.filings) if known is None else known
        if known not in self._calendars:
            self._calendars[known] = Calendar(self._reported, self.naming.by_start, self.year_names(), known)
        return self._calendars[known]

    @cached_property
    def _spans(self) -> list[Column]:
        return [self.record.columns[number] for number in self.record.core]

    @cached_property
    def _reported(self) -> ReportedSpans:
        return ReportedSpans(self.filings, self._spans)

    @cached_property
    def naming(self) -> Naming:
        ambiguous = any(filing.end and base_name(filing.end)[1] for filing in self.filings)
        return naming(self.filings, self._reported, self.wording) if ambiguous else Naming(False)

    def vantage(self, period: Period) -> date | None:
        """When the period's own report, or its last amendment with statements, was filed; else the first to show it."""
        if (filed := self._vantages.get(period)) is None:
            end = period.end.toordinal()
            forms = ANNUAL_FORMS | {"10-KT"} if period.span is Span.YEAR else PERIODIC_FORMS
            reports = [filing for filing in self.filings if filing.end == end and filing.base_form in forms]
            # A foreign filer's interim report is a 6-K, but so is a recast of it; only an amendment counts.
            reports = reports or [filing for filing in self.filings if filing.end == end and filing.form == "6-K/A"]
            filed = self._vantages[period] = (reports[-1] if reports else self._first_showing(period)).filed
        return filed

    def _first_showing(self, period: Period) -> Filing:
        start, end = period.start and period.start.toordinal(), period.end.toordinal()
        exact = [column.filing for column in self._spans if (column.start, column.end) == (start, end)]
        ending = [column.filing for column in self._spans if column.end == end]
        return self.filings[min(exact or ending, default=-1)]

    def latest(self, known: int) -> Filing | None:
        """Of the first `known` filings, the one with the most recent statements. It sets the share basis."""
        return self._latest[known - 1] if known else None

    @cached_property
    def _latest(self) -> list[Filing]:
        latest: list[Filing] = []
        bases: set[float] = set()
        for filing in self.filings:
            newer = not latest or filing.end >= latest[-1].end or filing.share_basis not in bases
            latest.append(filing if newer else latest[-1])
            bases.add(filing.share_basis)
        return latest

    def industry(self, known: int) -> Industry:
        return self._industries[known]

    @cached_property
    def _industries(self) -> list[Industry]:
        """By the number of filings known. The last of them to have a shape counts."""
        shapes = [None, *accumulate((filing.shape for filing in self.filings), lambda last, shape: shape or last)]
        industries = {shape: industry_of(self._sic, shape) for shape in set(shapes)}
        return [industries[shape] for shape in shapes]

    @cached_property
    def last_days(self) -> list[int]:
        """By the number of filings known, the last day for which they have any figure."""
        days = [0] * len(self.filings)
        for column in self.record.columns:
            if column.end > days[column.filing]:
                days[column.filing] = column.end
        return [0, *accumulate(days, max)]

    @cached_property
    def statements(self) -> Mapping[str, Mapping[Dates, int]]:
        """By statement and dates, the first filing that presents all of it."""
        return {
            statement: {(column.start, column.end): column.filing for column in self._whole(statement)}
            for statement in self.record.grades
        }

    def first_to_present(self, statement: str, end: int) -> int | None:
        """The first filing that presents all of the statement, for any period that ends on this day."""
        if (first := self._first_to_present.get(statement)) is None:
            whole = self._whole(statement)
            first = self._first_to_present[statement] = {column.end: column.filing for column in whole}
        return first.get(end)

    def _whole(self, statement: str) -> list[Column]:
        """The columns that present all of it, the newest first."""
        columns, grades, whole = self.record.columns, self.record.grades.get(statement, {}), Grade.WHOLE
        return sorted([columns[n] for n, grade in grades.items() if grade == whole], key=_FILING, reverse=True)

    def year_names(self) -> Mapping[int, int]:
        """Fiscal years by the ordinal of their last day, for sources that name them."""
        return {}

    def wording(self) -> bool | None:
        """Whether the text of the company's reports names years by their start, for sources that have the text."""
        return None

    def when_filed(self, filing: int, verb: str = "filed on") -> str:
        """The words that date a filing in a remark. A source that does not know every date says so here."""
        return f"{verb} {self.filings[filing].filed}"

    def location(self, version: Version) -> str:
        """Where a reader can see the figure: a link, or a file and cell."""
        accession = self.filings[version.filing].accession or ""
        folder = f"https://www.sec.gov/Archives/edgar/data/{self.company.cik}/{accession.replace('-', '')}"
        return f"{folder}/{accession}-index.htm"

    def line_location(self, filing: int, statement: Statement, line: Line, column: int) -> str:
        """Where a reader can see one amount of a statement from `trees`."""
        return self.location(Version(filing, Grade.WHOLE, 0, 0, Layer(Origin(), {})))

    def concepts(self, version: Version) -> tuple[str, ...]:
        """What the source calls the figure."""
        return version.layer.origin.concepts
