"""Figures that a source already gives by metric, such as a spreadsheet or a vendor's feed.

They go through the same resolver as filings, so derivations, identities, quarters and TTM work alike.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ..engine.core.company import Company, Industry
from ..engine.core.remarks import Remark
from ..engine.language.definitions import Kind
from .facts.record import Findings, Grade
from .facts.table import Amount, Column, FactTable, Filing, PrintedFigure, Series
from .history.history import History
from .history.versions import Version, Versions
from .rules.rulebook import Rulebook, SignedName, Sum
from .statements.tree import Line, Statement

# These belong to the cash flow statement, but an income statement that lists them does not make one.
ALSO_EXPENSES = ("depreciation_amortization", "depreciation", "amortization", "share_based_compensation")


class Stated(Struct, frozen=True):
    metric: str
    start: date  # of the period, for balances too: it tells a year-end from a quarter-end
    end: date
    value: Decimal
    location: str
    label: str = ""  # what the source calls it
    fiscal_year: int | None = None  # the name of the year, if this is a whole year and the source names it
    printed: PrintedFigure | None = None  # its lines, if the source has statements


class FiscalYear(Struct, frozen=True):
    name: int
    start: date
    end: date


def plain(value: Decimal) -> Amount:
    return int(value) if value == value.to_integral_value() else float(value)


class StatedHistory(History):
    """Has one version of each figure and no filing dates, so `as_of` hides nothing."""

    def __init__(
        self,
        figures: Iterable[Stated],
        rulebook: Rulebook,
        company: Company,
        source: str,
        *,
        currency: str | None = None,
        industry: Industry | None = None,
        notice: Remark | None = None,
        years: Iterable[FiscalYear] = (),
    ) -> None:
        """`years` place quarters and halves whose whole year is not among the figures."""
        numbers: dict[Column, int] = {}  # each column's number
        series: dict[str, Series] = {}
        self._stated: dict[tuple[str, int], Stated] = {}
        spans: set[int] = set()
        years, cuts = list(years), set[int]()
        for figure in figures:
            span = Column(0, figure.start.toordinal(), figure.end.toordinal())
            # Twelve months across a year-end would pass for a fiscal year. They only mark quarters of two.
            if any(figure.start < year.start <= figure.end and figure.end != year.end for year in years):
                cuts |= {span.start - 1, span.end}
            else:
                spans.add(numbers.setdefault(span, len(numbers)))
            balance = rulebook.rules[figure.metric].metric.kind is Kind.BALANCE
            number = numbers.setdefault(replace(span, start=0) if balance else span, len(numbers))
            series.setdefault(figure.metric, {})[number] = plain(figure.value)
            self._stated[figure.metric, number] = figure
        self._names = {f.end.toordinal(): f.fiscal_year for f in self._stated.values() if f.fiscal_year}
        ends = {column.end for column in numbers}
        ends |= {
            year.end.toordinal()
            for year in years
            if min(cuts, default=0) <= year.end.toordinal() < max(cuts, default=0)
        }
        for year in years:
            start, end = year.start.toordinal(), year.end.toordinal()
            # The part of the year that has figures. The calendar expects an unfinished one to last 365 days.
            if reached := max((day for day in ends if start <= day <= end), default=None):
                for day in (reached, *(cut for cut in cuts if start <= cut <= end)):
                    spans.add(numbers.setdefault(Column(0, start, day), len(numbers)))
                self._names[end if reached == end else start + 364] = year.name
        # Each metric's only candidate is the series of its own name.
        rules = {name: replace(rule, candidates=(Sum((SignedName(name),)),)) for name, rule in rulebook.rules.items()}
        table = FactTable([Filing(None, None, None, currency=currency)], list(numbers), series)
        from .facts.standardise import record_of

        record = record_of(table, replace(rulebook, rules=rules))
        record.core = sorted(spans)
        # An analyst's statement may be short; one that has any line is the statement.
        for name, number in self._stated:
            if (statement := rules[name].metric.statement) in record.grades and name not in ALSO_EXPENSES:
                record.grades[statement][number] = Grade.WHOLE
        if industry:
            record.filings[0].shape = industry
        super().__init__(record, rulebook, company, source, notice=notice)

    def _index(self, name: str, findings: Findings) -> Versions:
        for layer in findings.layers:
            for number, value in () if layer.origin.derived else layer.values.items():
                if printed := self._stated[name, number].printed:
                    findings.printed[number] = replace(printed, tagged=value if printed.parts else None)
        return super()._index(name, findings)

    def year_names(self) -> Mapping[int, int]:
        return self._names

    def location(self, version: Version) -> str:
        return self._stated[version.layer.origin.names[0], version.column].location

    def line_location(self, filing: int, statement: Statement, line: Line, column: int) -> str:
        return statement.title or self.source

    def concepts(self, version: Version) -> tuple[str, ...]:
        label = self._stated[version.layer.origin.names[0], version.column].label
        return (label,) if label else ()
