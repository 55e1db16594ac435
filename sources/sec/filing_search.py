"""Reading one figure from the filings in force at a vantage date, with the resolver's rules for splits and quarters."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine.core.periods import Period, Span
from ...engine.core.remarks import phrase
from ...engine.core.units import Unit
from ...engine.core.values import Value, missing
from ...engine.language.definitions import Kind
from ...metrics.facts.record import Grade
from ...metrics.facts.table import PERIODIC_FORMS, Column, Dates, Layer, Origin, unit_of
from ...metrics.history.figures import Figures
from ...metrics.history.quarters import tilings
from ...metrics.history.versions import Version
from ...metrics.rules.rulebook import Rule
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import Item
from .concepts import Concepts, concepts_of
from .history import FactsHistory
from .reports import Report, Reports

_A_YEAR_EARLIER = range(350, 380)


class FilingReading(NamedTuple):
    """What one filing says for one period."""

    item: Item | None = None
    reason: str | None = None
    final: bool = False  # the filing has the table and the figure is not in it, so older filings do not count
    note: str | None = None
    layout: frozenset[str] = frozenset()  # the table's members; periods are subtracted only if they agree


Finder: TypeAlias = Callable[[XbrlFiling, date | None, date], FilingReading]


class InForce:
    def __init__(self, history: FactsHistory, figures: Figures, reports: Reports) -> None:
        self.history, self.figures, self.reports = history, figures, reports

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
            c for c in columns if c.end == record.filings[c.filing].end and c.end - c.start >= _A_YEAR_EARLIER.start
        )

    def showing(self, dates: Dates, *, balances: bool = False) -> list[int]:
        """The filings that print this period and, if asked, those with a balance sheet at its end."""
        closing = self.columns.get((0, dates[1]), ()) if balances else ()
        found = {*self.columns.get(dates, ()), *closing}
        if not dates[0] and not found:
            found = {index for span, filings in self.columns.items() if span[1] == dates[1] for index in filings}
        return sorted(found, reverse=True)

    def report(self, index: int, *, fetch: bool = True) -> Report | None:
        return self.reports.get(self.history, index, fetch=fetch)

    def lacking(self, index: int) -> str:
        return self.reports.why_lacking(self.history, index)

    def value(self, rule: Rule, find: Finder, period: Period, *, fetch: bool = True, timed: bool = True) -> Value:
        """Without `timed`, only the filing can tell whether the figure is a flow or a balance."""
        return _Search(self, rule, find, fetch).value(period, timed)

    def concepts(self, rule: Rule, period: Period) -> Concepts:
        return concepts_of(rule, self.figures.metric(rule.metric.name, period).input)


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
        subject = f"{self._metric.name} for {period.label}"
        refusals = (found for found in self._readings.values() if found and found.final)
        unread = [index for (index, _), found in self._readings.items() if found is None]
        if refusal := next(refusals, None):
            return missing(f"{subject}: {refusal.reason}")
        if unread and (reading is None or period.span is not Span.YEAR):
            return missing(f"{subject} is only in the filing, and {self._filings.lacking(unread[0])}")
        if reading:
            return missing(f"{subject}: {reading.reason}")
        return missing(f"{subject} is in no filing, and the reported periods do not add up to it")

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
        # An opening balance or a cover's count is dated otherwise than the period.
        figure = replace(value.input, end=value.input.end if fact.start else fact.end)
        if index != newest and self._readings[newest, dates] is None:
            later = f"may have been recast in {self._history.name_of(newest)}, which is not stored"
            value = replace(value, notes=(*value.notes, f"{metric.name} for {period.label} {later}"))
        return replace(value, input=figure)

    def _derived(self, period: Period, wanted: Dates) -> Value | None:
        """Only flows of money are added and subtracted, and only along spans that leave exactly the wanted days."""
        if self._metric.unit is not Unit.MONEY or self._metric.kind is not Kind.FLOW:
            return None
        blank = Version(0, Grade.WHOLE, 0, 0, Layer(Origin(), {}), None, None)
        near = [d for d in self._filings.columns if wanted[0] - 370 <= d[0] and d[1] <= wanted[1] and d != wanted]
        for path in tilings(dict.fromkeys(near, blank), wanted):
            spans = sorted((tile.dates for tile in path), key=lambda dates: -dates[1])
            if all(self._flow(dates) for dates in spans):
                return self._combined(period, spans)
        return None

    def _flow(self, dates: Dates) -> bool:
        reading = self._first(self._filings.columns[dates], dates)[1]
        fact = reading.item.facts[0] if reading and reading.item else None
        return bool(fact and fact.start and "Average" not in fact.concept)

    def _combined(self, period: Period, spans: list[Dates]) -> Value:
        columns, filings = self._filings.columns, self._history.filings
        used = [self._first(columns[dates], dates) for dates in spans]
        if len({reading.layout for _, reading in used if reading}) > 1:
            return missing(f"{self._metric.name} for {period.label} cannot be derived: the segments were redrawn")
        # The report of a year before shows whether the latest one recast the figures that they share.
        earlier = {i for span in columns.values() for i in span if spans[0][1] - filings[i].end in _A_YEAR_EARLIER}
        consulted = {index for index, _ in used} | earlier
        versions: dict[Dates, list[Version]] = {}
        for dates, showing in columns.items():
            for index in sorted(consulted.intersection(showing)) if dates[0] else ():
                if (reading := self._read(index, dates)) and reading.item:
                    if refusal := self._wrong_currency(index, reading.item):
                        return refusal
                    versions.setdefault(dates, []).append(self._version(index, dates, reading.item))
        value = self._filings.figures.value(self._rule, versions, period)
        if (figure := value.input) is None:
            return replace(value, omitted=False)
        if len({index for index, _ in used}) > 1 and not any(self._filings.report(i, fetch=False) for i in earlier):
            doubt = "was not checked for a recast, since the report of a year before is not stored"
            value = replace(value, notes=(*value.notes, f"{self._metric.name} for {period.label} {doubt}"))
        return replace(value, input=figure)

    def _version(self, index: int, dates: Dates, item: Item) -> Version:
        names = (name for f in item.facts for name in (f.concept, *(m for _, m in f.dimensions if " " not in m)))
        amount = int(item.value) if item.value == item.value.to_integral_value() else float(item.value)
        reading = self._readings[index, dates]
        note = phrase("{text}", text=reading.note) if reading and reading.note else None
        return Version(index, Grade.WHOLE, 0, amount, Layer(Origin.tagged(*dict.fromkeys(names)), {}), note, None)

    def _wrong_currency(self, index: int, item: Item) -> Value | None:
        currency, own = unit_of(item.unit or "")[1], self._history.filings[index].currency
        if currency in (None, own):
            return None
        return missing(f"{self._metric.name} is given in {currency}, and the statements are in {own}")
