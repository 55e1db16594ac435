"""A filing's three statements, from the pages of lines that a data set gives for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

from msgspec.structs import replace

from ...engine.core.units import Unit
from ...metrics.facts.table import unit_of
from ...metrics.statements.members import lines_by_member
from ...metrics.statements.tree import Amounts, Line, Members, Statement, StatementKind, is_column
from ..xbrl.names import readable
from .dates import DatasetDates
from .rows import PER_QUARTER, NumberSeries, PageRows, RoundedPeriod, month_and_quarters

# Where to look, in order. An income statement that goes on to comprehensive income is often marked CI, and UN is a page
# that the SEC could not classify.
_MARKS: dict[StatementKind, tuple[str, ...]] = {
    "income": ("IS", "CI", "UN"),
    "balance": ("BS", "UN"),
    "cashflow": ("CF", "UN"),
}
# A whole statement has an amount for a concept of each of these patterns.
_HALLMARKS: dict[StatementKind, tuple[str, ...]] = {
    "income": (
        r":(NetIncomeLoss|ProfitLoss)",
        r":(Revenue|SalesRevenue|OperatingIncomeLoss|OperatingExpenses|CostsAndExpenses|IncomeTaxExpense"
        r"|IncomeLossFromContinuingOperationsBefore|ProfitLossBeforeTax|NoninterestExpense|NetInvestmentIncome$)",
    ),
    "balance": (r":Assets$", r":(Liabilities|LiabilitiesAndStockholdersEquity|EquityAndLiabilities)$"),
    "cashflow": (
        r"Cash(ProvidedBy|FlowsFrom)UsedInOperating",
        r"Cash(ProvidedBy|FlowsFrom)UsedIn(Financing|Investing)",
    ),
}
_HALLMARK_SEARCHES = {pattern: re.compile(pattern).search for pattern in chain(*_HALLMARKS.values())}
_OPENING = re.compile(r"beginning|\bstart\b|opening", re.IGNORECASE)


class StatementPages:
    """`numbers` are those of the reporting entity, in its reporting currency."""

    def __init__(self, pages: Sequence[PageRows], numbers: Sequence[NumberSeries], dates: DatasetDates) -> None:
        self._pages, self._dates = pages, dates
        self._numbers: dict[str, list[NumberSeries]] = {}
        for series in numbers:
            self._numbers.setdefault(series.concept, []).append(series)

    def statements(self) -> Iterator[Statement]:
        for kind in _MARKS:
            if (page := self._page(kind)) and (periods := self._periods(page, kind)):
                lines = self._lines(page, periods)
                if any(line.is_summable for line in lines):
                    yield Statement(kind, list(map(self._dates.span, periods)), lines)

    def _page(self, kind: StatementKind) -> PageRows | None:
        """Of several whole statements, the consolidated one has the most amounts: the others are co-registrants'."""
        own, *others = [[page for page in self._pages if page.mark == mark] for mark in _MARKS[kind]]
        if len(own) == 1 and not any(others):
            return own[0]
        halves = (first + second for first, second in pairwise(own))
        for pages in (own, halves, *others):
            if whole := [page for page in pages if self._is_whole(page, kind)]:
                return max(whole, key=self._filled) if len(whole) > 1 else whole[0]
        return max(own, key=self._filled, default=None)

    def _is_whole(self, page: PageRows, kind: StatementKind) -> bool:
        shown = set[str]().union(*map(_hallmarks_of, self._numbers.keys() & page.concepts))
        return shown.issuperset(_HALLMARKS[kind]) and not (
            kind == "income" and shown.issuperset(_HALLMARKS["cashflow"])
        )

    def _filled(self, page: PageRows) -> int:
        return sum(map(self._numbers.__contains__, page.concepts))

    def _periods(self, page: PageRows, kind: StatementKind) -> list[RoundedPeriod]:
        """The periods that the page prints, the latest and longest first."""
        held = filter(None, map(self._numbers.get, set(page.concepts)))
        counts = Counter(chain.from_iterable([own[0].values if len(own) == 1 else _periods_in(own) for own in held]))
        filled = {period: count for period, count in counts.items() if (period < PER_QUARTER) == (kind == "balance")}
        most = max(filled.values(), default=0)
        printed = [period for period, count in filled.items() if is_column(count, most)]
        return sorted(printed, key=month_and_quarters, reverse=True)

    def _lines(self, page: PageRows, periods: list[RoundedPeriod]) -> list[Line]:
        lines: list[Line] = []
        seen: dict[str, Sequence[Line]] = {}
        blank, of_flows = (None,) * len(periods), periods[0] >= PER_QUARTER
        for concept, label, negated in zip(page.concepts, page.labels, page.negated, strict=True):
            if (numbers := self._numbers.get(concept)) is None:
                if concept.endswith("Abstract"):
                    lines.append(Line(label))
                continue
            first = numbers[0]
            values = tuple(map(first.values.get, periods))
            line = Line(label or readable(concept), values, concept, (), _unit(first.unit), negated)
            if values != blank and len(numbers) == 1 and not first.members and concept not in seen:
                seen[concept] = (line,)
                lines.append(line)
            elif of_flows and max(_periods_in(numbers)) < PER_QUARTER:
                lines += self._balance_among_flows(replace(line, label=label), numbers, periods)
            elif not _repeats(label, seen.get(concept, ())):
                seen[concept] = _lines_of(line, numbers, periods)
                lines += seen[concept]
        return lines

    def _balance_among_flows(self, line: Line, numbers: list[NumberSeries], periods: list[RoundedPeriod]) -> list[Line]:
        """Opening and closing cash have one concept, and only their labels tell them apart."""
        opening = _OPENING.search(line.label)
        amounts = {month: value for series in numbers if not series.members for month, value in series.values.items()}
        months = [self._dates.opening(period) if opening else period % PER_QUARTER for period in periods]
        return (
            []
            if amounts.keys().isdisjoint(months)
            else [replace(line, values=tuple(map(amounts.get, months)), memo=True)]
        )


@lru_cache(2**14)
def _hallmarks_of(concept: str) -> tuple[str, ...]:
    return tuple([pattern for pattern, search in _HALLMARK_SEARCHES.items() if search(concept)])


def _periods_in(numbers: list[NumberSeries]) -> set[RoundedPeriod]:
    return set[RoundedPeriod]().union(*[series.values for series in numbers])


def _repeats(label: str, earlier: Sequence[Line]) -> bool:
    """Rows for several members, such as classes of shares, have one concept. The first has given them all."""
    return any(line.members or line.label == label for line in earlier)


def _lines_of(line: Line, numbers: list[NumberSeries], periods: list[RoundedPeriod]) -> list[Line]:
    """For a concept that has members or several units, or that is printed again."""
    by_members: dict[Members, dict[RoundedPeriod, int | float]] = {}
    for series in numbers:
        if not series.values.keys().isdisjoint(periods):
            by_members.setdefault(series.members, {}).update(series.values)
    amounts: dict[Members, Amounts] = {each: tuple(map(by_members[each].get, periods)) for each in sorted(by_members)}
    return lines_by_member(line, amounts, _member_names)


def _member_names(members: Members) -> str:
    return ", ".join(readable(member) for _, member in members)


@cache
def _unit(written: str) -> Unit:
    return unit_of(written)[0]
