"""Imported spreadsheets as a source of statements."""

import time
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache, partial

import msgspec
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ...engine.core.ledger import Leaf
from ...engine.core.periods import AsOf, NoPeriod, Period, PeriodSpec
from ...engine.core.values import Input, Value, missing
from ...engine.language.definitions import Kind
from ...metrics.ledger import StatementLedger
from ...metrics.rules.rulebook import Rulebook, Sum, parse_sum
from ...metrics.stated import StatedHistory
from ..companies.names import one_line
from ..registry import SourceContext
from ..sec.source import COMPANIES_KEPT, RECHECK_SECONDS
from ..store.store import Store
from . import shelf
from .labels.debt import LIKE_DEBT
from .records import Doubt, Entry, SheetReading
from .shelf import Holding

# MERGED An analyst's figures as the engine sees them, with every doubt and assumption attached.

SOURCE = "spreadsheet"
# Filings tag these totals. A spreadsheet lists their parts, and leaves out those that the company does not have.
_DEBT = {
    "short_term_debt": "short_term_borrowings? + commercial_paper? + current_portion_of_long_term_debt?",
    "total_debt": "short_term_debt? + long_term_debt? + finance_lease_liabilities?",
}
_LABELS_SHOWN = 3


class SpreadsheetHistory(StatedHistory):
    def __init__(self, reading: SheetReading, rulebook: Rulebook) -> None:
        rules = rulebook.rules | {
            name: replace(rulebook.rules[name], derivations=(Sum(parse_sum(parts)),)) for name, parts in _DEBT.items()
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
        self.unmapped = [entry for entry in reading.entries if not (entry.metric or entry.ignored)]
        # Lines that were not understood, by the metric that they may be. That metric must not pass for zero.
        self.suspects = dict(reading.lookalikes)
        for entry in self.unmapped:
            if entry.statement in ("balance", None) and not entry.remark and LIKE_DEBT.search(entry.label):
                for name in ("short_term_borrowings", "long_term_debt", "finance_lease_liabilities", *_DEBT):
                    self.suspects.setdefault(name, entry)


class SpreadsheetLedger(StatementLedger):
    history: SpreadsheetHistory

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        reading = self.history.reading
        if asked.year is None and asked.end is None:  # "latest" is the last period that is not a forecast
            periods = self.calendar.periods(asked.span)
            actual = [number for number, period in enumerate(periods, 1) if period.end not in reading.forecasts]
            if actual and (found := self.calendar.find(replace(asked, back=asked.back + len(periods) - actual[-1]))):
                return found
        found = super().period(asked)
        if isinstance(found, NoPeriod) and reading.problems:
            return replace(found, reason=f"{found.reason}; {reading.problems[0]}")
        return found

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = super().read(leaf, period)
        if leaf.tool != "metric":
            return value
        if reason := self._withheld(leaf.name, period, value.input):
            return missing(f"{leaf.name} for {period.label} is withheld: {reason}")
        if value.input:
            notes = self.history.reading.notes
            added = [note for figure in _printed(value.input) for note in notes.get(figure.location, ())]
        else:
            added = self._unmapped_note(leaf.name) if value.omitted else []
        if self._as_of:
            added.append("a spreadsheet has no filing dates, so as_of hides nothing")
        return replace(value, notes=tuple(dict.fromkeys((*value.notes, *added))))

    def _withheld(self, name: str, period: Period, figure: Input | None) -> str | None:
        if figure and not figure.parts:
            return None
        start = period.start or period.end
        own = [doubt for doubt in self.history.doubts.get(name, ()) if self._touches(doubt, start, period.end)]
        if figure is None:
            reasons = [doubt.reason for doubt in own] or self._gaps(name, start, period.end, set(), optional_only=False)
        else:
            reasons = [
                doubt.reason for doubt in own if not doubt.blank and doubt.end == period.end and doubt.start == start
            ]
            reasons += (reason for part in _derived(figure) for reason in self._assumed_zero(part))
        return next(iter(reasons), None)

    def _assumed_zero(self, figure: Input) -> Iterator[str]:
        """Doubts about the terms that a derivation went without."""
        present = {part.metric for part in figure.parts}
        if figure.metric in _DEBT and (entry := self.history.suspects.get(figure.metric)):
            yield _may_be_part(entry)
        for way in self.history.rulebook.rules[figure.metric].derivations:
            if present <= {term.name for term in way.terms}:
                for term in way.terms:
                    if term.name not in present:
                        yield from self._gaps(
                            term.name, figure.start or figure.end, figure.end, {figure.metric}, optional_only=True
                        )

    def _gaps(self, name: str, start: date, end: date, seen: set[str], *, optional_only: bool) -> Iterator[str]:
        """Why the metric, or one that it could be derived from, may be in the file after all."""
        seen.add(name)
        yield from (doubt.reason for doubt in self.history.doubts.get(name, ()) if self._touches(doubt, start, end))
        if entry := self.history.suspects.get(name):
            yield _may_be_part(entry)
        for way in self.history.rulebook.rules[name].derivations:
            if all(term.optional for term in way.terms) or not optional_only:
                for term in way.terms:
                    if term.name not in seen:
                        yield from self._gaps(term.name, start, end, seen, optional_only=True)

    def _touches(self, doubt: Doubt, start: date, end: date) -> bool:
        if self.history.rulebook.rules[doubt.metric].metric.kind is Kind.BALANCE:
            return doubt.end == end
        return doubt.start <= end and doubt.end >= start

    def _unmapped_note(self, name: str) -> list[str]:
        statement = self.history.rulebook.rules[name].metric.statement
        entries = [
            entry for entry in self.history.unmapped if entry.statement in (statement, None) and not entry.remark
        ]
        more = f" and {len(entries) - _LABELS_SHOWN} more" if len(entries) > _LABELS_SHOWN else ""
        listed = ", ".join(map(_cited, entries[:_LABELS_SHOWN]))
        return [f"a line taken as absent could be among those that are not mapped: {listed}{more}"] if entries else []


def _cited(entry: Entry) -> str:
    return f'"{entry.label}" ({entry.file}, {entry.cell})'


def _may_be_part(entry: Entry) -> str:
    return f"{_cited(entry)} is not mapped and may be part of it; map or ignore it in a mapping file"


def _printed(figure: Input) -> Iterator[Input]:
    if not figure.parts:
        yield figure
    for part in figure.parts:
        yield from _printed(part)


def _derived(figure: Input) -> Iterator[Input]:
    if any(part.metric != figure.metric for part in figure.parts):
        yield figure
    for part in figure.parts:
        yield from _derived(part)


_VERSION = "3"  # raise it when the same files would be read differently


class SpreadsheetSource:
    def __init__(self, surroundings: SourceContext) -> None:
        self._store, self._rulebook = surroundings.store, surroundings.rulebook
        self._history = lru_cache(COMPANIES_KEPT)(self._load)
        self._recent: dict[str, tuple[float, SpreadsheetHistory]] = {}

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        checked, history = self._recent.get(company, (0.0, None))
        if history is None or time.monotonic() - checked > RECHECK_SECONDS:
            history = self._history(find_holding(self._store, company))
            if len(self._recent) >= COMPANIES_KEPT:
                self._recent.clear()
            self._recent[company] = (time.monotonic(), history)
        return SpreadsheetLedger(history, periods, as_of)

    def forget(self) -> None:
        self._recent.clear()

    def _load(self, holding: Holding) -> SpreadsheetHistory:
        return SpreadsheetHistory(stored_reading(self._store, self._rulebook, holding), self._rulebook)


def find_holding(store: Store, text: str) -> Holding:
    held, text = shelf.holdings(store), one_line(text[:200])
    found = shelf.matches(held, text)
    if len(found) > 1:
        names = [holding.company for holding in found]
        message = f'"{text}" could be {" or ".join(names)}; give the whole name'
        raise AmbiguousCompanyError(message, list(map(Company, names)))
    if not found:
        hint = shelf.suggestion(held, text) or "import them with `recipe import FILE --company NAME`"
        raise UnknownCompanyError(f'no statements have been imported for "{text}"; {hint}')
    return found[0]


def stored_reading(store: Store, rulebook: Rulebook, holding: Holding) -> SheetReading:
    """Read again only when the files or the rules have changed."""

    def build() -> bytes:
        from .figures import read_holding  # brings YAML and pydantic, and openpyxl for a workbook

        return msgspec.msgpack.encode(read_holding(holding, partial(shelf.content_of, store), rulebook))

    stamp = f"{_VERSION} {rulebook.digest} {holding}"
    return msgspec.msgpack.decode(
        store.cached(f"statements/{shelf.name_key(holding.company)}", stamp, build), type=SheetReading
    )
