"""Reading one figure from the filings in force at a vantage date, with the resolver's rules for splits and quarters."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.core.values import Value, missing
from ...engine.language.definitions import Kind
from ...metrics.facts.record import Grade
from ...metrics.facts.table import PERIODIC_FORMS, Column, Dates, Layer, Origin, unit_of
from ...metrics.history.figures import Figures
from ...metrics.history.quarters import tilings
from ...metrics.history.versions import LineSource, Version
from ...metrics.remarks import FigureAbsence
from ...metrics.rules.rulebook import Rule
from ...metrics.statements.classify import Classified
from ...metrics.statements.figures import classified
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import Item
from ..xbrl.trees import printed_report
from .history import FactsHistory
from .remarks import SecAbsence, SecNote
from .reports import Report, Reports

_DAYS_IN_A_YEAR = range(350, 380)
_LONGEST_LOOK_BACK = 370  # days before a period in which one that it is derived from may start


class FilingReading(NamedTuple):
    """What one filing says for one period."""

    item: Item | None = None
    reason: Remark | None = None
    final: bool = False  # the filing has the table and the figure is not in it, so older filings do not count
    note: Remark | None = None
    layout: frozenset[str] = frozenset()  # the table's members; periods are subtracted only if they agree
    printed: bool = False  # it was found by its printed label


Finder: TypeAlias = Callable[[XbrlFiling, date | None, date], FilingReading]


class Concepts(NamedTuple):
    """The concepts under which a filing may break a metric down."""

    chosen: tuple[str, ...]  # the one that the company's total came from, if it came from one
    conditional: tuple[str, ...]  # the metric at some companies and not at others, as a bank's `Revenues` is
    certain: tuple[str, ...]
    total: Decimal | None

    def within(self, filing: XbrlFiling, start: date | None, end: date) -> list[str]:
        """The best first. A conditional concept counts if the filing tags the same total with it."""
        printed = filing.consolidated(self.chosen, start, end)
        total = printed.value if printed else self.total
        wholes = (filing.consolidated([concept], start, end) for concept in self.conditional)
        equal = [whole.concept for whole in wholes if whole and whole.value == total]
        return list(dict.fromkeys([*self.chosen, *equal, *self.certain]))


class InForce:
    """The filings that had been made by the vantage date. Each is known by its index in `history.filings`."""

    def __init__(self, history: FactsHistory, figures: Figures, reports: Reports) -> None:
        self.history, self.figures, self.reports = history, figures, reports
        self._fetched_trees: dict[int, list[Classified]] = {}

    @cached_property
    def columns(self) -> dict[Dates, list[int]]:
        """By period or balance sheet date, the filings that print a whole statement for it, newest first."""
        record, known = self.history.record, self.figures.vantage.known
        whole = (record.columns[n] for grades in record.grades.values() for n in grades if grades[n] == Grade.WHOLE)
        found: dict[Dates, set[int]] = {}
        for column in (*whole, *self._own_columns()):
            if 0 <= column.filing < known and record.filings[column.filing].base_form in PERIODIC_FORMS | {"6-K"}:
                found.setdefault((column.start, column.end), set()).add(column.filing)
        return {dates: sorted(filings, reverse=True) for dates, filings in found.items()}

    def _own_columns(self) -> Iterator[Column]:
        """A report's own period counts even if its statements were not recognised as whole."""
        record = self.history.record
        columns = (record.columns[number] for number in record.core)
        return (
            c for c in columns if c.end == record.filings[c.filing].end and c.end - c.start >= _DAYS_IN_A_YEAR.start
        )

    def showing(self, dates: Dates, *, balances: bool = False) -> list[int]:
        """The filings that print this period and, if asked, those with a balance sheet at its end."""
        closing = self.columns.get((0, dates[1]), ()) if balances else ()
        found = {*self.columns.get(dates, ()), *closing}
        if not dates[0] and not found:  # no balance sheet has this date, so take any report with a period to it
            found = {index for span, filings in self.columns.items() if span[1] == dates[1] for index in filings}
        return sorted(found, reverse=True)

    def report(self, index: int, *, fetch: bool = True) -> Report | None:
        return self.reports.get(self.history, index, fetch=fetch)

    def trees(self, index: int) -> list[Classified]:
        return self.history.trees(index) or self._fetched_trees.get(index, [])

    def newest_for(self, period: Period) -> int | None:
        """The newest filing that prints the period or, failing that, any period that ends with it."""
        dates = dates_of(period)
        ending = (index for span, found in self.columns.items() if span[0] and span[1] == dates[1] for index in found)
        return max(self.showing(dates) or ending, default=None)

    def a_year_before(self, end: int) -> set[int]:
        """These reports show whether the one up to this day recast the figures that they share."""
        indexes = {index for found in self.columns.values() for index in found}
        return {index for index in indexes if end - self.history.filings[index].end in _DAYS_IN_A_YEAR}

    def fetch_statements(self, period: Period) -> None:
        """Brings the period's statements to hand, if they are not and can be fetched."""
        index = self.newest_for(period)
        if index is not None and not self.trees(index) and (report := self.report(index)):
            statements = printed_report(report.filing, self.history.filings[index].accession or "").statements
            self._fetched_trees[index] = classified(statements, self.history.rulebook.lines)

    def lacking(self, index: int) -> Remark:
        return self.reports.why_lacking(self.history, index)

    def value(self, rule: Rule, find: Finder, period: Period, *, fetch: bool = True, timed: bool = True) -> Value:
        """Without `timed`, only the filing can tell whether the figure is a flow or a balance."""
        return _Search(self, rule, find, fetch).value(period, timed)

    def concepts(self, name: str, period: Period) -> Concepts:
        """Those that hold the metric by themselves, with no other concept added."""
        ways, total = self.history.rulebook.rules[name].candidates, self.figures.metric(name, period).input
        conditional, certain = [], []
        for way in ways:
            needed = [term for term in way.terms if not term.optional]
            if len(needed) == 1 and needed[0].sign > 0:
                (conditional if way.unless or way.beside else certain).append(needed[0].name)
        added = {term.name for way in ways for term in way.terms if term.sign > 0}
        chosen = total.concepts if total and len(total.concepts) == 1 and total.concepts[0] in added else ()
        return Concepts(chosen, tuple(conditional), tuple(certain), total.value if total else None)


def dates_of(period: Period, *, balance: bool = False) -> Dates:
    return 0 if balance or period.start is None else period.start.toordinal(), period.end.toordinal()


class _Search:
    """One figure, looked for in as few filings as possible."""

    def __init__(self, filings: InForce, rule: Rule, find: Finder, fetch: bool) -> None:
        self._filings, self._history = filings, filings.history
        self._rule, self._metric, self._find, self._fetch = rule, rule.metric, find, fetch
        self._readings: dict[tuple[int, Dates], FilingReading | None] = {}

    def value(self, period: Period, timed: bool) -> Value:
        dates = dates_of(period, balance=timed and self._metric.kind is Kind.BALANCE)
        candidates = self._filings.showing(dates, balances=not timed)
        index, reading = self._first(candidates, dates)
        if reading and reading.item:
            return self._reported(period, dates, index, reading.item, candidates[0])
        settled = reading is not None and reading.final
        if dates[0] and period.span is not Span.YEAR and not settled and (derived := self._derived(period, dates)):
            return derived
        about = {"subject": self._metric.name, "period": period.label}
        refusals = (found for found in self._readings.values() if found and found.final)
        unread = [index for (index, _), found in self._readings.items() if found is None]
        if refusal := next(refusals, None):
            return missing(SecAbsence.NOT_FOUND_IN_FILING(**about, cause=refusal.reason))
        if unread and (reading is None or period.span is not Span.YEAR):
            return missing(SecAbsence.FILING_NEEDED(**about, cause=self._filings.lacking(unread[0])))
        if reading:
            return missing(SecAbsence.NOT_FOUND_IN_FILING(**about, cause=reading.reason))
        return missing(SecAbsence.IN_NO_FILING(**about))

    def _read(self, index: int, dates: Dates) -> FilingReading | None:
        """None if the filing is not at hand."""
        if (index, dates) not in self._readings:
            report = self._filings.report(index, fetch=self._fetch)
            self._readings[index, dates] = report and self._find(report.filing, *report.own_dates(dates))
        return self._readings[index, dates]

    def _first(self, candidates: list[int], dates: Dates) -> tuple[int, FilingReading | None]:
        """The newest filing to have the figure or to rule it out; failing that, the newest at hand."""
        fruitless: list[tuple[int, FilingReading | None]] = []
        for index in candidates:
            if reading := self._read(index, dates):
                if reading.item or reading.final:
                    return index, reading
                fruitless.append((index, reading))
        return fruitless[0] if fruitless else (-1, None)

    def _reported(self, period: Period, dates: Dates, index: int, item: Item, newest: int) -> Value:
        if refusal := self._wrong_currency(index, item):
            return refusal
        fact = item.facts[0]
        metric = replace(self._metric, kind=Kind.FLOW if fact.start else Kind.BALANCE)
        own = (dates[0] if fact.start else 0, dates[1])
        value = self._filings.figures.value(Rule(metric), {own: [self._version(index, dates, item)]}, period)
        if value.input is None:
            return value
        # An opening balance, or a count on the cover, keeps its own date, which is not the period's end.
        figure = replace(value.input, end=value.input.end if fact.start else fact.end)
        if index != newest and self._readings[newest, dates] is None:
            later = SecNote.MAY_HAVE_BEEN_RECAST(report=self._history.name_of(newest))
            value = replace(value, notes=(*value.notes, later.about(metric.name, period.label)))
        return replace(value, input=figure)

    def _derived(self, period: Period, wanted: Dates) -> Value | None:
        """Flows of money, EPS and its share counts are combined, along spans that leave exactly the wanted days."""
        is_money_flow = self._metric.unit is Unit.MONEY and self._metric.kind is Kind.FLOW
        if not (is_money_flow or self._metric.kind in (Kind.PER_SHARE, Kind.AVERAGE)):
            return None
        # Only the dates matter in choosing spans, so each stands for the same empty version.
        blank = Version(0, Grade.WHOLE, 0, 0, Layer(Origin(), {}))
        near = [
            d
            for d in self._filings.columns
            if wanted[0] - _LONGEST_LOOK_BACK <= d[0] and d[1] <= wanted[1] and d != wanted
        ]
        for path in tilings(dict.fromkeys(near, blank), wanted):
            spans = sorted((tile.dates for tile in path), key=lambda dates: -dates[1])
            if all(self._has_flow(dates) for dates in spans):
                return self._combined(period, spans)
        return None

    def _has_flow(self, dates: Dates) -> bool:
        reading = self._first(self._filings.columns[dates], dates)[1]
        fact = reading.item.facts[0] if reading and reading.item else None
        return bool(fact and fact.start and ("Average" not in fact.concept or self._metric.kind is Kind.AVERAGE))

    def _combined(self, period: Period, spans: list[Dates]) -> Value:
        columns = self._filings.columns
        used = [self._first(columns[dates], dates) for dates in spans]
        if len({reading.layout for _, reading in used if reading}) > 1:
            cause = SecAbsence.SEGMENTS_REDRAWN()
            return missing(FigureAbsence.CANNOT_BE_DERIVED(subject=self._metric.name, period=period.label, cause=cause))
        earlier = self._filings.a_year_before(spans[0][1])
        consulted = {index for index, _ in used} | earlier
        versions: dict[Dates, list[Version]] = {}
        for dates, showing in columns.items():
            if not dates[0]:
                continue
            for index in sorted(consulted.intersection(showing)):
                if (reading := self._read(index, dates)) and reading.item:
                    if refusal := self._wrong_currency(index, reading.item):
                        return refusal
                    versions.setdefault(dates, []).append(self._version(index, dates, reading.item))
        value = self._filings.figures.value(self._rule, versions, period)
        if value.input is None:
            return replace(value, omitted=False)
        if len({index for index, _ in used}) > 1 and not any(self._filings.report(i, fetch=False) for i in earlier):
            doubt = SecNote.RECAST_NOT_CHECKED().about(self._metric.name, period.label)
            return replace(value, notes=(*value.notes, doubt))
        return value

    def _version(self, index: int, dates: Dates, item: Item) -> Version:
        names = (name for f in item.facts for name in (f.concept, *(m for _, m in f.dimensions if " " not in m)))
        amount = int(item.value) if item.value == item.value.to_integral_value() else float(item.value)
        reading = self._readings[index, dates]
        note = reading.note if reading else None
        line = LineSource(item.label, self._history.place_of(index)) if reading and reading.printed else None
        return Version(index, Grade.WHOLE, 0, amount, Layer(Origin.tagged(*dict.fromkeys(names)), {}), note, line=line)

    def _wrong_currency(self, index: int, item: Item) -> Value | None:
        currency, own = unit_of(item.unit or "")[1], self._history.filings[index].currency
        if currency in (None, own):
            return None
        return missing(SecAbsence.LINE_IN_OTHER_CURRENCY(subject=self._metric.name, currency=currency, expected=own))
