"""Every version of every figure of one company: what each filing said, and when."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import TypeAlias

import msgspec
from msgspec import Struct

from ...engine.core.company import Company, Industry
from ...engine.core.periods import Period, Span
from ...engine.core.units import Unit
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import Calendar, Naming, naming
from ..facts.industry import industry_of
from ..facts.record import DATE_SLACK, Findings, Grade, Record
from ..facts.table import (
    ANNUAL_FORMS,
    PERIODIC_FORMS,
    Amount,
    Column,
    Dates,
    FactTable,
    Filing,
    Layer,
    read_facts,
    units_reported,
)
from ..rules.rulebook import Rule, Rulebook


class Version(Struct, frozen=True, gc=False):
    filing: int
    grade: int
    column: int
    value: Amount
    layer: Layer
    note: str | None
    refusal: str | None
    interim: bool = False  # from a quarterly report, whose statements are condensed


Versions: TypeAlias = Mapping[Dates, list[Version]]  # each list oldest first

_unpack = msgspec.msgpack.Decoder(Findings).decode


class History:
    def __init__(
        self,
        record: Record,
        rulebook: Rulebook,
        company: Company,
        source: str,
        *,
        sic: int | None = None,
        notice: str | None = None,
    ) -> None:
        """`notice` is a note for every answer, such as that the figures are only a sample."""
        self.record, self.rulebook, self.company, self.source, self.notice = record, rulebook, company, source, notice
        self.filings, self._sic = record.filings, sic
        self._dates_filed = [filing.filed or date.min for filing in self.filings]
        self._versions: dict[str, Versions] = {}
        self._calendars: dict[int, Calendar] = {}
        self._vantages: dict[Period, date | None] = {}

    def versions(self, name: str) -> Versions:
        if name not in self._versions:
            packed = self.record.findings.get(name)
            self._versions[name] = self.index(_unpack(packed), self.rulebook.rules[name]) if packed else {}
        return self._versions[name]

    def index(self, findings: Findings, rule: Rule) -> Versions:
        columns, grades = self.record.columns, self.record.grades.get(rule.metric.statement)
        versions: dict[Dates, list[Version]] = {}
        for layer in findings.layers:
            for number, value in layer.values.items():
                column = columns[number]
                filing = self.filings[column.filing]
                if filing.end or filing.base_form not in ("8-K", "6-K"):
                    grade = Grade.WHOLE if grades is None else grades.get(number, Grade.NOTE)
                    remarks = findings.notes.get(number), findings.refused.get(number)
                    version = Version(column.filing, grade, number, value, layer, *remarks, filing.base_form == "10-Q")
                    versions.setdefault((column.start, column.end), []).append(version)
        for found in versions.values():
            found.sort(key=lambda version: (version.filing, version.grade, -version.column))
        return versions

    def filed_by(self, day: date | None) -> int:
        """How many of the filings had been filed by then."""
        return len(self.filings) if day is None else bisect_right(self._dates_filed, day)

    def calendar(self, known: int | None = None) -> Calendar:
        """As the first `known` filings show it. Only the naming of years draws on all, so that names never drift."""
        known = len(self.filings) if known is None else known
        if known not in self._calendars:
            spans = [column for column in self._spans if column.filing < known]
            self._calendars[known] = Calendar(self.filings, spans, self.naming.by_start, self.year_names())
        return self._calendars[known]

    def year_names(self) -> Mapping[int, int]:
        """Fiscal years by the ordinal of their last day, for sources that name them."""
        return {}

    @cached_property
    def _spans(self) -> list[Column]:
        return [self.record.columns[number] for number in self.record.core]

    def wording(self) -> bool | None:
        """Whether the text of the company's reports names years by their start, for sources that have the text."""
        return None

    @cached_property
    def naming(self) -> Naming:
        early_in_year = any(f.end and date.fromordinal(f.end - 10).month <= 2 for f in self.filings)
        return naming(self.filings, self._spans, self.wording) if early_in_year else Naming(False)

    def vantage(self, period: Period) -> date | None:
        """When the period's own report, or its last amendment with statements, was filed; else the first to show it."""
        if period not in self._vantages:
            end = period.end.toordinal()
            forms = ANNUAL_FORMS | {"10-KT"} if period.span is Span.YEAR else PERIODIC_FORMS
            reports = [i for i, filing in enumerate(self.filings) if filing.end == end and filing.base_form in forms]
            # A foreign filer's interim report is a 6-K, but so is a recast of it; only an amendment counts.
            amended = [i for i, filing in enumerate(self.filings) if filing.end == end and filing.form == "6-K/A"]
            self._vantages[period] = self.filings[(reports or amended or [self._first_showing(period)])[-1]].filed
        return self._vantages[period]

    def _first_showing(self, period: Period) -> int:
        start, end = period.start and period.start.toordinal(), period.end.toordinal()
        exact = [column.filing for column in self._spans if (column.start, column.end) == (start, end)]
        ending = [column.filing for column in self._spans if column.end == end]
        return min(exact or ending, default=-1)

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
        shapes = (self.filings[index].shape for index in range(known - 1, -1, -1))
        return industry_of(self._sic, next(filter(None, shapes), None))

    @cached_property
    def statements(self) -> Mapping[str, Mapping[Dates, int]]:
        """By statement and dates, the first filing that presents all of it."""
        shown: dict[str, dict[Dates, int]] = {}
        for statement, grades in self.record.grades.items():
            columns = [self.record.columns[number] for number, grade in grades.items() if grade == Grade.WHOLE]
            newest_first = sorted(columns, key=lambda column: -column.filing)
            shown[statement] = {(column.start, column.end): column.filing for column in newest_first}
        return shown

    def location(self, version: Version) -> str:
        accession = self.filings[version.filing].accession or ""
        folder = f"https://www.sec.gov/Archives/edgar/data/{self.company.cik}/{accession.replace('-', '')}"
        return f"{folder}/{accession}-index.htm"

    def concepts(self, version: Version) -> tuple[str, ...]:
        return tuple(word.lstrip("-") for word in version.layer.origin.split() if ":" in word)


# MERGED Any raw concept, with the same versions, vantage and quarters as a metric.


def read_concept(history: History, documents: Sequence[bytes], concept: str, unit: Unit) -> tuple[Rule, Versions] | str:
    """A rule and versions for the concept, or why there are none."""
    table = read_facts(documents, {concept: unit})
    series = table.series.get(concept)
    if not series:
        other = next((found for document in documents for found in units_reported(document, concept)), None)
        if other and other.dimension != unit.dimension:
            return f'{concept} is in {other}, not {unit}; write concept("{concept}", unit="{other}")'
        return f"{history.company.name} has not reported {concept} for the company as a whole"
    flows = sum(table.columns[number].start > 0 for number in series)
    kind = Kind.BALANCE if 2 * flows < len(series) else _kind_of_duration(concept, unit)
    return Rule(Metric(name=concept, title=concept, kind=kind, unit=unit)), _versions(history, table, concept)


def _kind_of_duration(concept: str, unit: Unit) -> Kind:
    if "Average" in concept or unit in (Unit.RATIO, Unit.PERCENT):
        return Kind.AVERAGE
    return Kind.PER_SHARE if unit is Unit.MONEY_PER_SHARE else Kind.FLOW


def _versions(history: History, table: FactTable, concept: str) -> Versions:
    order = {filing.accession: index for index, filing in enumerate(history.filings)}
    spans = {(column.start, column.end) for column in history.record.columns if column.start}
    layer = Layer(concept, table.series[concept])
    versions: dict[Dates, list[Version]] = {}
    for number, value in layer.values.items():
        column = table.columns[number]
        filing = order.get(table.filings[column.filing].accession)
        if filing is not None:
            dates = (column.start, column.end)
            if column.start and dates not in spans:
                dates = min((span for span in spans if _near(span, dates)), default=dates)
            versions.setdefault(dates, []).append(Version(filing, Grade.WHOLE, number, value, layer, None, None))
    return {dates: sorted(found, key=lambda version: version.filing) for dates, found in versions.items()}


def _near(one: Dates, other: Dates) -> bool:
    return abs(one[0] - other[0]) <= DATE_SLACK and abs(one[1] - other[1]) <= DATE_SLACK
