"""Measures the line items against the filings themselves: derived quarters, look-ahead, year names and splits."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise

import msgspec
from msgspec import Struct

from ..book.book import Book
from ..engine.core.company import Company
from ..engine.core.periods import Period, PeriodSpec, Span
from ..metrics.facts.calendar import QUARTER_DAYS
from ..metrics.facts.company_facts import read_facts
from ..metrics.facts.record import DATE_SLACK
from ..metrics.facts.standardise import record_of, standardise
from ..metrics.history.history import History
from ..metrics.ledger import StatementLedger

_QUARTERLY = ("revenue", "net_income")
_SAMPLED = ("revenue", "net_income", "operating_cash_flow", "eps_diluted", "shares_diluted", "equity", "total_debt")
_PERIODS_SAMPLED = 3
_SEED = 17
_NEAR = 0.01  # a derived quarter is right within this share of the reported one
_ADDS_UP = 0.005  # four reported quarters are trusted if their sum is within this share of the year


class InputChecks(Struct):
    fourth_quarters: Counter[tuple[str, str]] = msgspec.field(default_factory=Counter)  # by metric and outcome
    compared: int = 0
    looked_ahead: list[str] = []
    repeated_names: list[str] = []
    splits: int = 0

    def share(self, metric: str, outcome: str) -> float:
        """Refusals as a share of all years; `right` as a share of the years answered."""
        among = ("right", "wrong", "refused") if outcome == "refused" else ("right", "wrong")
        return self.fourth_quarters[metric, outcome] / (sum(self.fourth_quarters[metric, kind] for kind in among) or 1)

    def lines(self) -> Iterator[str]:
        for metric in _QUARTERLY:
            years = sum(count for (name, _), count in self.fourth_quarters.items() if name == metric)
            right, refused = self.share(metric, "right"), self.share(metric, "refused")
            yield f"Derived Q4 {metric}: {years:,} years, {refused:.1%} refused, {right:.1%} of the rest within 1%"
        yield f"Look-ahead: {len(self.looked_ahead)} of {self.compared:,} answers differ without the later filings"
        yield f"Fiscal years that share a name: {len(self.repeated_names)}"
        yield f"Splits: {self.splits} found"
        yield from (*self.looked_ahead, *self.repeated_names)


def check_inputs(book: Book) -> InputChecks:
    checks, rulebook = InputChecks(), book.workspace.library.rulebook
    for company in book.workspace.edgar.companies():
        document = book.workspace.edgar.facts(company.cik or 0)
        history = History(standardise([document], rulebook), rulebook, company, "sec")
        checks.fourth_quarters.update(_fourth_quarters(history, document))
        for difference in _look_ahead(history, document, random.Random(f"{_SEED} {company.cik}")):
            checks.compared += 1
            if difference:
                checks.looked_ahead.append(difference)
        _check_names_and_splits(company, history, checks)
    return checks


def _check_names_and_splits(company: Company, history: History, checks: InputChecks) -> None:
    for earlier, later in pairwise(history.calendar().periods(Span.YEAR)):
        if later.year <= earlier.year or later.end.year - later.year not in (0, 1):
            checks.repeated_names.append(f"{company}: {earlier.label} is followed by {later.label} ({later.end})")
    checks.splits += sum(after.share_basis != before.share_basis for before, after in pairwise(history.filings))


def _fourth_quarters(history: History, document: bytes) -> Iterator[tuple[str, str]]:
    """Hides every reported fourth quarter, and derives it in the years whose four quarters add up."""
    years, rulebook = history.calendar().periods(Span.YEAR), history.rulebook
    table = read_facts([document], rulebook.concepts_wanted)
    ends = {year.end.toordinal() + off for year in years for off in range(-DATE_SLACK, DATE_SLACK + 1)}
    hidden = {
        n for n, c in enumerate(table.columns) if c.start and c.end in ends and c.end - c.start < QUARTER_DAYS.stop
    }
    table.series = {name: {n: v for n, v in series.items() if n not in hidden} for name, series in table.series.items()}
    blind = History(record_of(table, rulebook), rulebook, history.company, history.source)
    for year in years:
        asked = PeriodSpec(Span.QUARTER, year.year, 4)
        ledger, blinded = StatementLedger(history, [asked], None), StatementLedger(blind, [asked], None)
        for metric in _QUARTERLY:
            if (reported := _reported_fourth_quarter(ledger, metric, year)) is not None:
                period = blinded.calendar.find(asked)
                derived = blinded.figures.metric(metric, period).number if period else None
                if derived is None:
                    yield metric, "refused"
                else:
                    yield metric, "right" if abs(float(derived) - reported) <= abs(reported) * _NEAR else "wrong"


def _reported_fourth_quarter(ledger: StatementLedger, metric: str, year: Period) -> float | None:
    quarters = [ledger.calendar.find(PeriodSpec(Span.QUARTER, year.year, number)) for number in (1, 2, 3, 4)]
    figures = [ledger.figures.metric(metric, period).input if period else None for period in (year, *quarters)]
    printed = [float(f.value) for f in figures if f and all((p.start, p.end) == (f.start, f.end) for p in f.parts)]
    adds_up = len(printed) == len(figures) and abs(sum(printed[1:]) - printed[0]) <= abs(printed[0]) * _ADDS_UP
    return printed[-1] if adds_up else None


def _look_ahead(history: History, document: bytes, chance: random.Random) -> Iterator[str | None]:
    """For each answer at a sampled date, how it differs once every later filing is removed."""
    filed = [filing.filed for filing in history.filings if filing.filed]
    if not filed:
        return
    day = chance.choice(filed) + timedelta(chance.choice((-1, 0, 30)))
    record = standardise([_filed_by(document, day)], history.rulebook)
    full = StatementLedger(history, [], day)
    cut = StatementLedger(History(record, history.rulebook, history.company, history.source), [], "latest")
    for span in Span:
        periods = [period for period in history.calendar().periods(span) if period.end <= day + timedelta(100)]
        for period in periods[-_PERIODS_SAMPLED:] + chance.sample(periods, min(len(periods), _PERIODS_SAMPLED)):
            for metric in _SAMPLED:
                one, other = (_answer(ledger, metric, PeriodSpec(span, end=period.end)) for ledger in (full, cut))
                yield f"{history.company} {metric} {period.label} as of {day}: {one}, {other}" if one != other else None


def _answer(ledger: StatementLedger, metric: str, asked: PeriodSpec) -> tuple[str, object]:
    period = ledger.calendar.find(asked)
    value = ledger.figures.metric(metric, period) if period else None
    return (value.status, value.number) if value else ("missing", None)


def _filed_by(document: bytes, day: date) -> bytes:
    whole, last = msgspec.json.decode(document), day.isoformat()
    for concepts in whole.get("facts", {}).values():
        for concept in concepts.values():
            concept["units"] = {
                unit: [f for f in facts if f["filed"] <= last] for unit, facts in concept["units"].items()
            }
    return msgspec.json.encode(whole)
