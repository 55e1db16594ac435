"""Every version of every figure of one company: what each filing said, and when."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import accumulate, chain, count
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company, Industry
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import Value
from ...engine.language.definitions import Metric
from ..facts.calendar import QUARTER_DAYS, Calendar, Naming, ReportedSpans, base_name, naming
from ..facts.industry import industry_of
from ..facts.record import Findings, Grade, Record
from ..facts.table import ANNUAL_FORMS, PERIODIC_FORMS, Amount, Column, Dates, Filing, Layer, Origin, PrintedFigure
from ..rules.rulebook import Rulebook
from ..statements.tree import Line, PrintedReport, Statement
from .quarter_tables import QuarterTables

if TYPE_CHECKING:
    from ..statements.classify import Classified
    from .timeline import Timeline


class LineSource(Struct, frozen=True, gc=False):
    """The line that a formula asked for by its label."""

    label: str
    location: str


class Version(Struct, frozen=True, gc=False):
    """One figure as one filing states it."""

    filing: int
    grade: int
    column: int
    value: Amount
    layer: Layer
    note: Remark | None = None
    refusal: Remark | None = None
    interim: bool = False  # from a quarterly report, whose statements are condensed
    printed: PrintedFigure | None = None
    line: LineSource | None = None

    @property
    def corrects_tags(self) -> bool:
        """Whether printed lines gave another figure than the filing's tags alone."""
        return self.printed is not None and self.printed.tagged != self.value


Versions: TypeAlias = Mapping[Dates, list[Version]]  # each list oldest first

_FILING, _OLDEST_FIRST = attrgetter("filing"), attrgetter("filing", "grade")
_NOTE, _WHOLE = Grade.NOTE.value, Grade.WHOLE.value


class _Columns:
    """A record's columns by their dates, which all its metrics share."""

    def __init__(self, record: Record) -> None:
        self.dates: list[Dates] = [(column.start, column.end) for column in record.columns]
        self.filings = [column.filing for column in record.columns]
        self.interim = [filing.base_form == "10-Q" for filing in record.filings]
        # These forms count only if they hold statements.
        counts = [bool(filing.end) or filing.base_form not in ("8-K", "6-K") for filing in record.filings]
        self.by_dates: dict[Dates, list[int]] = {}
        for number, dates, filing in zip(count(), self.dates, self.filings):
            if counts[filing]:
                self.by_dates.setdefault(dates, []).append(number)


class RecordedVersions(Mapping[Dates, list[Version]]):
    """One metric's versions. A request reads few of its dates, so each list is made when it is first asked for."""

    def __init__(
        self, metric: Metric, findings: Findings, record: Record, columns: _Columns, tables: QuarterTables
    ) -> None:
        self._metric, self._findings, self._columns = metric, findings, columns
        self._grades = record.grades.get(metric.statement)
        self._tables = tables if metric.statement == "income" else None
        self._made: dict[Dates, list[Version]] = {}
        self._unsound: dict[int, set[int]] = {}  # by filing

    def get(self, dates: Dates, default: Any = None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        if (found := self._made.get(dates)) is None:
            found = self._made[dates] = self._make(dates)
        return found or default

    def __getitem__(self, dates: Dates) -> list[Version]:
        if found := self.get(dates):
            return found
        raise KeyError(dates)

    def __contains__(self, dates: Any) -> bool:
        return self.get(dates) is not None

    def __iter__(self) -> Iterator[Dates]:
        return filter(self.get, self.held)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def held(self) -> Collection[Dates]:
        """The dates of its columns, including those that are set aside."""
        return dict.fromkeys(self._dates_of(self._findings.layers))

    @cached_property
    def revised(self) -> list[Dates]:
        """Those whose columns do not all have the same amount."""
        layers = self._findings.layers
        figures = list(zip(self._dates_of(layers), chain(*(layer.values.values() for layer in layers)), strict=True))
        last = dict(figures)
        differing = {dates for dates, amount in figures if amount != last[dates]}
        return list(filter(differing.__contains__, last))

    @cached_property
    def retagged(self) -> list[Dates]:
        """Those whose columns are not all in the same layer."""
        counts = Counter(chain(*(set(self._dates_of([layer])) for layer in self._findings.layers)))
        return [dates for dates, layers in counts.items() if layers > 1]

    def _dates_of(self, layers: list[Layer]) -> Iterator[Dates]:
        return map(self._columns.dates.__getitem__, chain(*(layer.values for layer in layers)))

    def _make(self, dates: Dates) -> list[Version]:
        findings, columns, grades, found = self._findings, self._columns, self._grades, list[Version]()
        is_annotated = findings.notes or findings.refused or findings.printed
        # Of two columns in one filing, the first has the last word.
        for number in reversed(columns.by_dates.get(dates, ())):
            for layer in findings.layers:
                if number in layer.values:
                    filing = columns.filings[number]
                    grade = _WHOLE if grades is None else grades.get(number, _NOTE)
                    note = refusal = printed = None
                    if is_annotated:
                        note, refusal = findings.notes.get(number), findings.refused.get(number)
                        printed = findings.printed.get(number)
                    value, interim = layer.values[number], columns.interim[filing]
                    found.append(Version(filing, grade, number, value, layer, note, refusal, interim, printed))
        if self._tables and dates[1] - dates[0] + 1 in QUARTER_DAYS:
            found = [version for version in found if version.interim or self._is_sound(self._tables, version)]
        if len(found) < 2:
            return found
        found.sort(key=_OLDEST_FIRST)
        return _with_verdict_kept(found) if found[0].refusal else found

    def _is_sound(self, tables: QuarterTables, version: Version) -> bool:
        if version.filing not in self._unsound:
            self._unsound[version.filing] = tables.unsound(self._findings, self._metric.kind, version.filing)
        return version.column not in self._unsound[version.filing]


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
        self._versions: dict[str, Versions] = {}
        self.timelines: dict[str, Timeline] = {}  # `Vantage.timeline` makes them
        self.cited: dict[Hashable, Value] = {}  # for `Figures`, which lasts only as long as a request
        self._trees: dict[int, list[Classified]] = {}
        self._calendars: dict[int, Calendar] = {}
        self._first_to_present: dict[str, dict[int, int]] = {}
        self._holding: dict[int, list[int]] = {}
        self._vantages: dict[Period, date | None] = {}

    def versions(self, name: str) -> Versions:
        if (found := self._versions.get(name)) is None:
            found = self._index(name, self.record.unpacked(name)) if name in self.record.findings else {}
            self._versions[name] = found
        return found

    def _index(self, name: str, findings: Findings) -> Versions:
        metric = self.rulebook.rules[name].metric
        return RecordedVersions(metric, findings, self.record, self._columns, self._quarter_tables)

    @cached_property
    def _columns(self) -> _Columns:
        return _Columns(self.record)

    @cached_property
    def _quarter_tables(self) -> QuarterTables:
        return QuarterTables(self.record)

    def columns_ending(self, day: int) -> list[int]:
        """The numbers of the columns for a balance on that day."""
        return self._columns.by_dates.get((0, day), [])

    def columns_holding(self, day: int) -> list[int]:
        """The numbers of the columns for a period that has that day."""
        if day not in self._holding:
            spans = (each for (start, end), each in self._columns.by_dates.items() if 0 < start <= day <= end)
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
        if period not in self._vantages:
            end = period.end.toordinal()
            forms = ANNUAL_FORMS | {"10-KT"} if period.span is Span.YEAR else PERIODIC_FORMS
            reports = [filing for filing in self.filings if filing.end == end and filing.base_form in forms]
            # A foreign filer's interim report is a 6-K, but so is a recast of it; only an amendment counts.
            reports = reports or [filing for filing in self.filings if filing.end == end and filing.form == "6-K/A"]
            self._vantages[period] = (reports[-1] if reports else self._first_showing(period)).filed
        return self._vantages[period]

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

    def last_day(self, known: int) -> int:
        """The first `known` filings have no figure for a later day than this."""
        return self._last_days[known]

    @cached_property
    def _last_days(self) -> list[int]:
        days = [0] * len(self.filings)
        for column in self.record.columns:
            if column.end > days[column.filing]:
                days[column.filing] = column.end
        return [0, *accumulate(days, max)]

    @cached_property
    def statements(self) -> Mapping[str, Mapping[Dates, int]]:
        """By statement and dates, the first filing that presents all of it."""
        shown: dict[str, dict[Dates, int]] = {}
        for statement, grades in self.record.grades.items():
            columns = [self.record.columns[number] for number, grade in grades.items() if grade == Grade.WHOLE]
            newest_first = sorted(columns, key=lambda column: -column.filing)
            shown[statement] = {(column.start, column.end): column.filing for column in newest_first}
        return shown

    def first_to_present(self, statement: str, end: int) -> int | None:
        """The first filing that presents all of the statement, for any period that ends on this day."""
        if (first := self._first_to_present.get(statement)) is None:
            columns, grades = self.record.columns, self.record.grades.get(statement, {})
            whole = sorted([columns[n] for n, grade in grades.items() if grade == _WHOLE], key=_FILING, reverse=True)
            first = self._first_to_present[statement] = {column.end: column.filing for column in whole}
        return first.get(end)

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


def _with_verdict_kept(found: list[Version]) -> list[Version]:
    """A figure that its own report contradicts is not cleared by being repeated where there is less to check it by."""
    first = found[0]
    repeats = (first.value, None, None)
    return [
        replace(each, refusal=first.refusal) if (each.value, each.refusal, each.printed) == repeats else each
        for each in found
    ]
