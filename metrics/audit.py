"""Checks a company's reports: which metrics were found in them, what does not tie, and what was restated."""

from collections.abc import Iterator, Mapping
from datetime import date

from msgspec import Struct, field

from ..engine.core.company import Company
from ..engine.core.periods import Period, PeriodSpec, Span
from ..engine.core.values import Status, Value
from .facts.resolved import failures
from .facts.table import ANNUAL_FORMS
from .history.history import History
from .ledger import StatementLedger
from .remarks import FigureAbsence, FigureNote
from .restatements import Restatement, restatements
from .statement_audit import StatementAudit

_NO_DAY = 400  # the ordinal of a day on which no period ends, for a report that has no statements


class Finding(Struct, frozen=True):
    company: Company
    period: str
    end: date
    kind: str  # "does not tie", "withheld" or "unsettled"
    metrics: tuple[str, ...]
    detail: str
    size: float  # as a share of the figure; 1 where that is unknown
    location: str


class Coverage(Struct):
    found: int = 0
    missing: int = 0
    not_applicable: int = 0

    @property
    def share(self) -> float:
        return self.found / (self.found + self.missing or 1)


class Audit(Struct):
    companies: int = 0
    reports: int = 0
    coverage: dict[str, Coverage] = {}
    findings: list[Finding] = []
    statements: StatementAudit = field(default_factory=StatementAudit)
    restatements: list[Restatement] = []

    def add(self, history: History, years: range) -> None:
        """Counts every annual report filed for these years, even one too empty to give a fiscal year."""
        self.companies += 1
        self.statements.add_printed(history, years)
        self.restatements += restatements(history, years)
        rules = {name: rule for name, rule in history.rulebook.rules.items() if rule.metric.statement != "market"}
        for asked in _annual_reports(history, years):
            self.reports += 1
            ledger = StatementLedger(history, [asked], None)
            period = ledger.calendar.find(asked)
            values = {name: ledger.figures.metric(name, period) for name in rules} if period else {}
            for name in rules:
                tally = self.coverage.setdefault(name, Coverage())
                status = values[name].status if period else Status.MISSING
                tally.found += status is Status.OK
                tally.not_applicable += status is Status.NOT_APPLICABLE
                tally.missing += status is Status.MISSING
            if period:
                self.findings += _findings(history, period, values)
                self.statements.add_standard(history, values)
        self.findings.sort(key=lambda finding: -finding.size)


def _annual_reports(history: History, years: range) -> Iterator[PeriodSpec]:
    named = {period.end.toordinal(): period for period in history.calendar().periods(Span.YEAR)}
    seen: set[int] = set()
    for filing in history.filings:
        if filing.form in ANNUAL_FORMS and (filing.end not in seen or not filing.end):
            seen.add(filing.end)
            period = named.get(filing.end)
            if (period.year if period else filing.fiscal_year) in years:
                yield (
                    PeriodSpec(year=period.year) if period else PeriodSpec(end=date.fromordinal(filing.end or _NO_DAY))
                )


def _findings(history: History, period: Period, values: Mapping[str, Value]) -> Iterator[Finding]:
    def finding(kind: str, metrics: tuple[str, ...], detail: str, size: float) -> Finding:
        figure = next((value.input for name in (*metrics, "total_assets") if (value := values[name]).input), None)
        return Finding(
            history.company, period.label, period.end, kind, metrics, detail, size, figure.location if figure else ""
        )

    # The identities are tested on a table of one column.
    numbers = {name: {0: float(value.number)} for name, value in values.items() if value.number is not None}
    for identity, _, gap in failures(history.rulebook.identities, numbers):
        size = abs(gap) / max(abs(numbers[name][0]) for name in identity.metrics if name in numbers)
        yield finding("does not tie", identity.metrics, f"{identity} is off by {gap:,.0f}", size)
    for name, value in values.items():
        for remark in (*value.reasons, *value.notes):
            if remark.is_a(FigureAbsence.FIGURE_WITHHELD):
                yield finding("withheld", (name,), str(remark), 1)
            elif remark.is_a(FigureNote.CANDIDATES_UNSETTLED) and remark.get("subject") == name:
                yield finding("unsettled", (name,), str(remark), 0)
