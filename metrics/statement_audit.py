"""How many printed statements add up, and how much of each total the standard lines leave in "other"."""

from collections.abc import Mapping
from datetime import date
from statistics import median
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from ..engine.core.company import Company
from ..engine.core.periods import Span
from ..engine.core.values import Value
from .facts.table import PERIODIC_FORMS, Amount, Filing
from .history.history import History
from .standard_statements import standard_statement
from .statements.standard import metrics_placed
from .statements.standard_layout import SUMS
from .statements.sums import adds_up
from .statements.tree import STATEMENT_NAMES, Statement, StatementKind

_A_TENTH = 0.1


class StatementTally(Struct):
    add_up: int = 0
    do_not: int = 0
    unread: int = 0  # the filing is at hand, but its lines could not be found or put in order

    @property
    def share_of_read(self) -> float:
        return self.add_up / (self.add_up + self.do_not or 1)

    @property
    def share_of_all(self) -> float:
        return self.add_up / (self.add_up + self.do_not + self.unread or 1)


class AuditedFiling(Struct, frozen=True):
    company: Company
    form: str
    end: date | None
    accession: str


class TotalGap(Struct, frozen=True):
    label: str
    total: Amount
    gap: Amount  # the total less its lines


class FailedStatement(Struct, frozen=True):
    filing: AuditedFiling
    kind: StatementKind
    gaps: tuple[TotalGap, ...]  # none if the main totals themselves were not found
    size: float  # the largest gap as a share of its total; 1 where that is unknown


class OtherShare(Struct, frozen=True):
    reports: int
    median: float
    over_a_tenth: float  # the share of the reports


class StatementAudit(Struct):
    """A printed statement is judged by its first column, which is the report's own period."""

    filings: int = 0
    tags_only: int = 0  # reports that are known only from company facts, and are counted nowhere else
    amendments_without_figures: int = 0  # likewise counted only here
    tallies: dict[StatementKind, StatementTally] = field(
        default_factory=lambda: {kind: StatementTally() for kind in STATEMENT_NAMES}
    )
    failures: list[FailedStatement] = []  # the worst first
    unread: list[AuditedFiling] = []  # with none of the three statements
    shares_in_other: dict[str, list[float]] = {}  # by total, one for each annual report

    @property
    def all(self) -> StatementTally:
        counts = ((tally.add_up, tally.do_not, tally.unread) for tally in self.tallies.values())
        return StatementTally(*map(sum, zip(*counts, strict=True)))

    @property
    def other(self) -> dict[str, OtherShare]:
        """Medians, since a profit near zero makes any remainder a huge share of it."""
        ordered = (name for sums in SUMS.values() for name in sums)
        return {
            name: OtherShare(len(shares), median(shares), sum(share > _A_TENTH for share in shares) / len(shares))
            for name in ordered
            if (shares := self.shares_in_other.get(name))
        }

    def add_printed(self, history: History, years: range) -> None:
        """Counts annual and quarterly reports alike."""
        for index, filing in enumerate(history.filings):
            if _year(history, filing) not in years:
                continue
            trees: dict[StatementKind, Statement] = {s.statement.kind: s.statement for s in history.trees(index)}
            form = filing.form or ""
            if not trees and history.printed_report(index) is None:
                self.tags_only += filing.base_form in PERIODIC_FORMS
                continue
            if not trees and not filing.end and form.endswith("/A"):
                self.amendments_without_figures += 1
                continue
            end = date.fromordinal(filing.end) if filing.end else None
            self._add_filing(AuditedFiling(history.company, form, end, filing.accession or ""), trees)
        self.failures.sort(key=lambda failure: -failure.size)

    def _add_filing(self, filing: AuditedFiling, trees: Mapping[StatementKind, Statement]) -> None:
        self.filings += 1
        self.unread += [] if trees else [filing]
        for kind, tally in self.tallies.items():
            if kind not in trees:
                tally.unread += 1
            elif adds_up(trees[kind], 0):
                tally.add_up += 1
            else:
                tally.do_not += 1
                self.failures.append(_failure(filing, trees[kind]))

    def add_standard(self, history: History, values: Mapping[str, Value]) -> None:
        """`values` are those of one annual report."""
        for kind in STATEMENT_NAMES:
            inputs = {name: figure for name in metrics_placed(kind) if (figure := values[name].input)}
            lines = standard_statement(history, kind, inputs)
            for total in (line for line in lines if line.role == "total"):
                parts = [line for line in lines if line.part_of == total.name]
                left = sum(line.amount or 0 for line in parts if line.role == "remainder") if parts else total.amount
                if total.amount:
                    self.shares_in_other.setdefault(total.name, []).append(abs(float(left or 0) / float(total.amount)))

    def to_dict(self) -> dict[str, Any]:
        tallies = {
            name: asdict(tally) | {"share_of_read": tally.share_of_read, "share_of_all": tally.share_of_all}
            for name, tally in {**self.tallies, "all": self.all}.items()
        }
        listed = {"failures": self.failures, "unread": self.unread, "other": self.other}
        counts = {name: getattr(self, name) for name in ("filings", "tags_only", "amendments_without_figures")}
        return {**counts, "tallies": tallies, **listed}


def _year(history: History, filing: Filing) -> int:
    """The fiscal year in which the report's period ends, by the company's own name for it where that is known."""
    end = date.fromordinal(filing.end) if filing.end else None
    years = history.calendar().periods(Span.YEAR) if end else ()
    named = next((year.year for year in years if end and year.start and year.start <= end <= year.end), None)
    return named or filing.fiscal_year or (end or filing.filed or date.min).year


def _failure(filing: AuditedFiling, statement: Statement) -> FailedStatement:
    gaps = tuple(
        TotalGap(line.full_label or line.concept, line.values[0] or 0, gap)
        for position, line in enumerate(statement.lines)
        if position in statement.children and line.gaps and (gap := line.gaps[0])
    )
    size = max((abs(gap.gap / gap.total) if gap.total else 1 for gap in gaps), default=1)
    return FailedStatement(filing, statement.kind, gaps, size)
