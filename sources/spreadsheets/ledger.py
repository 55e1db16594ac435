"""An analyst's figures as the engine sees them, with every doubt and assumption attached."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import date

from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.ledger import Leaf
from ...engine.core.periods import NoPeriod, Period, PeriodSpec, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import Input, OriginCode, Value, missing
from ...engine.language.definitions import Kind
from ...metrics.ledger import StatementLedger
from ...metrics.rules.rulebook import Rulebook, Sum, parse_sum
from ...metrics.stated import StatedHistory
from ...metrics.statements.tree import Line, PrintedReport, Statement
from .records import Doubt, Entry, SheetReading
from .remarks import SheetAbsence, SheetNote, SheetProblem

SOURCE = "spreadsheet"
# Filings tag these totals. A spreadsheet lists their parts, and leaves out those that the company does not have.
_SUMS = {
    "short_term_debt": "short_term_borrowings? + commercial_paper? + current_portion_of_long_term_debt?",
    "total_debt": "short_term_debt? + long_term_debt? + finance_lease_liabilities?",
    "depreciation_amortization": "depreciation + amortization?",
}
_LABELS_SHOWN = 3


class SpreadsheetHistory(StatedHistory):
    def __init__(self, reading: SheetReading, rulebook: Rulebook) -> None:
        rules = rulebook.rules | {
            name: replace(rulebook.rules[name], derivations=(Sum(parse_sum(parts)),)) for name, parts in _SUMS.items()
        }
        super().__init__(
            reading.figures,
            replace(rulebook, rules=rules),
            Company(reading.company),
            SOURCE,
            currency=reading.currency,
            industry=reading.industry,
            years=reading.years,
        )
        self.reading = reading
        self.doubts: dict[str, list[Doubt]] = {}
        for doubt in reading.doubts:
            self.doubts.setdefault(doubt.metric, []).append(doubt)
        self.unknown_lines = [entry for entry in reading.entries if not (entry.metric or entry.remark)]

    def printed_report(self, filing: int) -> PrintedReport | None:
        return PrintedReport("", deepcopy(self.reading.statements))  # summing changes the lines

    def line_location(self, filing: int, statement: Statement, line: Line, column: int) -> str:
        """The cell of the line's label, if no other line of such a statement has that label."""
        alike = [e for e in self.reading.entries if e.label == line.label and e.statement in (statement.kind, None)]
        return f"{alike[0].file}, the row of {alike[0].cell}" if len(alike) == 1 else statement.title


class SpreadsheetLedger(StatementLedger):
    history: SpreadsheetHistory

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        reading = self.history.reading
        if asked.year is None and asked.end is None:  # "latest" is the last period that is not a forecast
            periods = self.calendar.periods(asked.span)
            if asked.span is Span.TTM and reading.undated_twelve_months and not self.calendar.periods(Span.QUARTER):
                return NoPeriod(str(asked), reading.undated_twelve_months)
            actual = [period for period in periods if period.end not in reading.forecasts]
            if actual and actual[-1] != periods[-1]:
                year, number = asked.span.counted_back(actual[-1].year, actual[-1].number, asked.back)
                asked = replace(asked, year=year, number=number, back=0)
        found = super().period(asked)
        if isinstance(found, NoPeriod) and reading.problems:
            problem = next(iter(reading.unread_years.get(asked.year or 0, reading.problems)))
            reason = SheetAbsence.SHEET_PERIOD_NOT_READ(reason=found.why, problem=problem)
            return replace(found, why=reason)
        return found

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = super().read(leaf, period)
        if leaf.tool != "metric":
            return value
        if why := next(self._objections(leaf.name, period, value.input), None):
            return missing(SheetAbsence.SHEET_FIGURE_WITHHELD(subject=leaf.name, period=period.label, why=why))
        if value.input:
            notes = self.history.reading.notes
            added = [note for figure in _printed(value.input) for note in notes.get(figure.location, ())]
        else:
            added = self._unmapped_note(leaf.name) if value.omitted else []
        if self._as_of:
            added.append(SheetNote.SHEET_HAS_NO_FILING_DATES())
        return replace(value, notes=tuple(dict.fromkeys((*value.notes, *added))))

    def _objections(self, name: str, period: Period, figure: Input | None) -> Iterator[Remark]:
        """Why an absent figure may be in the file after all, or a derived one may be wrong. A printed one stands."""
        start, end = period.start or period.end, period.end
        if figure is None:
            yield from self._gaps(name, start, end, set(), every_derivation=True)
        elif figure.parts:
            for doubt in self._doubts(name, start, end):
                if not doubt.blank and (doubt.start, doubt.end) == (start, end):
                    yield doubt.reason
            for part in _derived(figure):
                yield from self._left_out(part)

    def _left_out(self, figure: Input) -> Iterator[Remark]:
        """Doubts about the terms that a derivation took for zero."""
        if figure.metric in _SUMS:
            yield from self._suspected(figure.metric)
        present = {part.metric for part in figure.parts}
        for way in self.history.rulebook.rules[figure.metric].derivations:
            if present <= {term.name for term in way.terms}:
                for term in way.terms:
                    if term.name not in present:
                        yield from self._gaps(term.name, figure.start or figure.end, figure.end, {figure.metric})

    def _gaps(
        self, name: str, start: date, end: date, seen: set[str], *, every_derivation: bool = False
    ) -> Iterator[Remark]:
        """Doubts about the metric and its parts. By default only sums whose terms are all optional are followed."""
        seen.add(name)
        yield from (doubt.reason for doubt in self._doubts(name, start, end))
        yield from self._suspected(name)
        for way in self.history.rulebook.rules[name].derivations:
            if every_derivation or all(term.optional for term in way.terms):
                for term in way.terms:
                    if term.name not in seen:
                        yield from self._gaps(term.name, start, end, seen)

    def _doubts(self, name: str, start: date, end: date) -> list[Doubt]:
        """Those about a balance at the period's end, or about a flow in any part of the period."""
        doubts = self.history.doubts.get(name, [])
        if doubts and self.history.rulebook.rules[name].metric.kind is Kind.BALANCE:
            return [doubt for doubt in doubts if doubt.end == end]
        return [doubt for doubt in doubts if doubt.start <= end and doubt.end >= start]

    def _suspected(self, name: str) -> Iterator[Remark]:
        if entry := self.history.reading.suspects.get(name):
            yield SheetProblem.SHEET_LINE_MAY_BE_PART(line=_cited(entry))

    def _unmapped_note(self, name: str) -> list[Remark]:
        statement = self.history.rulebook.rules[name].metric.statement
        entries = [entry for entry in self.history.unknown_lines if entry.statement in (statement, None)]
        more = f" and {len(entries) - _LABELS_SHOWN} more" if len(entries) > _LABELS_SHOWN else ""
        listed = ", ".join(map(_cited, entries[:_LABELS_SHOWN]))
        return [SheetNote.SHEET_LINES_NOT_MAPPED(lines=listed + more)] if entries else []


def _cited(entry: Entry) -> str:
    return f'"{entry.label}" ({entry.file}, {entry.cell})'


def _printed(figure: Input) -> Iterator[Input]:
    if not figure.parts or figure.origin_code is OriginCode.SUM_OF_LINES:
        yield figure
    for part in figure.parts:
        yield from _printed(part)


def _derived(figure: Input) -> Iterator[Input]:
    """The figure and those of its parts that are built from other metrics, and not only from other periods."""
    if any(part.metric != figure.metric for part in figure.parts):
        yield figure
    for part in figure.parts:
        yield from _derived(part)
