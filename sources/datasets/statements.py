"""A filing's three statements, from the pages of lines that a data set gives for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from operator import attrgetter

from ...engine.core.units import Unit
from ...metrics.facts.table import unit_of
from ...metrics.statements.members import lines_by_member
from ...metrics.statements.tree import Line, Members, Statement, StatementKind, is_column
from ..xbrl.names import readable
from .dates import DatasetDates
from .rows import LineRow, Month, NumberRow

Page = list[LineRow]
RoundedPeriod = tuple[Month, int]  # its last month, and its quarters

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
_HEADING = re.compile(r"Abstract$")
_OPENING = re.compile(r"beginning|\bstart\b|opening", re.IGNORECASE)


class StatementPages:
    """`numbers` are those of the reporting entity, in its reporting currency."""

    def __init__(self, lines: Sequence[LineRow], numbers: Sequence[NumberRow], dates: DatasetDates) -> None:
        self._pages = [list(page) for _, page in groupby(lines, attrgetter("page", "mark"))]
        self._dates = dates
        self._numbers: dict[str, list[NumberRow]] = defaultdict(list)
        for number in numbers:
            self._numbers[number.concept].append(number)

    def statements(self) -> Iterator[Statement]:
        for kind in _MARKS:
            page = self._page(kind)
            periods = self._periods(page, kind)
            lines = self._lines(page, periods) if periods else []
            if any(line.is_summable for line in lines):
                yield Statement(kind, [self._dates.span(*period) for period in periods], lines)

    def _page(self, kind: StatementKind) -> Page:
        """Of several whole statements, the consolidated one has the most amounts: the others are co-registrants'."""
        marked = {mark: [page for page in self._pages if page[0].mark == mark] for mark in _MARKS[kind]}
        own = marked[_MARKS[kind][0]]
        halves = [first + second for first, second in pairwise(own)]
        for pages in (own, halves, *list(marked.values())[1:]):
            if whole := [page for page in pages if self._is_whole(page, kind)]:
                return max(whole, key=self._filled)
        return max(own, key=self._filled, default=[])

    def _is_whole(self, page: Page, kind: StatementKind) -> bool:
        if kind == "income" and self._is_whole(page, "cashflow"):
            return False
        concepts = "\n".join(line.concept for line in page if line.concept in self._numbers)
        return all(re.search(pattern, concepts, re.MULTILINE) for pattern in _HALLMARKS[kind])

    def _filled(self, page: Page) -> int:
        return sum(line.concept in self._numbers for line in page)

    def _periods(self, page: Page, kind: StatementKind) -> list[RoundedPeriod]:
        """The periods that the page prints, the latest and longest first."""
        concepts = {line.concept for line in page}
        cells = {(c, number.month, number.quarters) for c in concepts for number in self._numbers.get(c, ())}
        filled = Counter([(month, quarters) for _, month, quarters in cells if (not quarters) == (kind == "balance")])
        most = max(filled.values(), default=0)
        return sorted((period for period, count in filled.items() if is_column(count, most)), reverse=True)

    def _lines(self, page: Page, periods: list[RoundedPeriod]) -> list[Line]:
        lines: list[Line] = []
        own = {period: column for column, period in enumerate(periods)}
        seen: dict[str, list[Line]] = {}
        for row in page:
            numbers = self._numbers.get(row.concept)
            if not numbers:
                lines += [Line(row.label)] if _HEADING.search(row.concept) else []
            elif periods[0][1] and not any(number.quarters for number in numbers):
                lines += self._balance_among_flows(row, numbers, periods)
            elif not _repeats(row, seen.get(row.concept, [])):
                seen[row.concept] = _lines_of(row, numbers, own)
                lines += seen[row.concept]
        return lines

    def _balance_among_flows(self, row: LineRow, numbers: list[NumberRow], periods: list[RoundedPeriod]) -> list[Line]:
        """Opening and closing cash have one concept, and only their labels tell them apart."""
        opening = _OPENING.search(row.label)
        amounts = {number.month: number.value for number in numbers if not number.members}
        values = tuple(amounts.get(self._dates.opening(*period) if opening else period[0]) for period in periods)
        line = Line(row.label, values, row.concept, (), _unit(numbers[0].unit), row.negated, memo=True)
        return [line] if any(value is not None for value in values) else []


def _repeats(row: LineRow, earlier: list[Line]) -> bool:
    """Rows for several members, such as classes of shares, have one concept. The first has given them all."""
    return any(line.members or line.label == row.label for line in earlier)


def _lines_of(row: LineRow, numbers: list[NumberRow], columns: dict[RoundedPeriod, int]) -> list[Line]:
    amounts: dict[Members, list[int | float | None]] = {}
    for number in numbers:
        if (column := columns.get((number.month, number.quarters))) is not None:
            if number.members not in amounts:
                amounts[number.members] = [None] * len(columns)
            amounts[number.members][column] = number.value
    line = Line(row.label or readable(row.concept), (), row.concept, (), _unit(numbers[0].unit), row.negated)
    if len(amounts) == 1 and () in amounts:
        line.values = tuple(amounts[()])
        return [line]
    return lines_by_member(line, {members: tuple(amounts[members]) for members in sorted(amounts)}, _member_names)


def _member_names(members: Members) -> str:
    return ", ".join(readable(member) for _, member in members)


@cache
def _unit(written: str) -> Unit:
    return unit_of(written)[0]
