"""Finds the tables of quarterly results, in annual reports, that do not show what the income statement does.

Such a table may give another line under a like tag, such as income to common holders, or carry the dates of another
year. Its quarters then do not add up to the year, and are set aside for those of the quarterly reports.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct

from ...engine.core.periods import Span
from ...engine.language.definitions import Kind
from ..facts.calendar import QUARTER_DAYS, YEAR_DAYS
from ..facts.record import Findings, Grade, Record
from ..facts.table import Amount, Dates, Origin

# The share of their size by which four quarters may miss the year: by rounding, and by that or a small revision.
_ROUNDED, _REVISED = 0.002, 0.01


class _Cell(Struct, frozen=True, gc=False):
    column: int
    amount: Amount
    origin: Origin


class QuarterTables:
    """Each report is looked at only when one of its quarters is read."""

    def __init__(self, record: Record) -> None:
        self._record, self._unpacked = record, cache(record.unpacked)
        self._misdated: dict[int, set[int]] = {}

    def unsound(self, findings: Findings, kind: Kind, filing: int) -> set[int]:
        """The columns of one report to set aside for one line of the income statement."""
        if not (quarters := self._quarters.get(filing)):
            return set()
        if filing not in self._misdated:
            # No line can be trusted of a table that misses the year at both top and bottom.
            stray = self._stray(self._unpacked("revenue"), filing, quarters)
            self._misdated[filing] = stray and stray & self._stray(self._unpacked("net_income"), filing, quarters)
        misdated = self._misdated[filing]
        return misdated | self._stray(findings, filing, quarters) if kind is Kind.FLOW else misdated

    @cached_property
    def _quarters(self) -> dict[int, list[int]]:
        """By report, its columns for a quarter, if there are enough for a table."""
        # An analyst's columns, which have no date filed, are all meant.
        annual = [bool(filing.filed) and filing.base_form != "10-Q" for filing in self._record.filings]
        found: dict[int, list[int]] = {}
        for number, column in enumerate(self._record.columns):
            if annual[column.filing] and column.end - column.start + 1 in QUARTER_DAYS:
                found.setdefault(column.filing, []).append(number)
        return {filing: numbers for filing, numbers in found.items() if len(numbers) >= Span.QUARTER.per_year}

    @cached_property
    def _years(self) -> dict[int, list[int]]:
        """By report, its columns for a year."""
        found: dict[int, list[int]] = {}
        for number, column in enumerate(self._record.columns):
            if column.start and column.end - column.start + 1 in YEAR_DAYS:
                found.setdefault(column.filing, []).append(number)
        return found

    def _stray(self, findings: Findings, filing: int, numbers: list[int]) -> set[int]:
        """The columns of one line's quarters that miss its year. A small gap counts only if they are another line."""
        return {
            quarter.column
            for year, quarters in self._tables(findings, filing, numbers)
            if not _add_up(quarters, year.amount, _ROUNDED)
            and (not _add_up(quarters, year.amount, _REVISED) or self._is_another_line(year, quarters))
            for quarter in quarters
        }

    def _is_another_line(self, year: _Cell, quarters: Sequence[_Cell]) -> bool:
        layers = self._unpacked("net_income_to_common").layers
        to_common = (layer.values[year.column] for layer in layers if year.column in layer.values)
        has_other_tags = all(quarter.origin != year.origin for quarter in quarters)
        return has_other_tags or any(_add_up(quarters, amount, _ROUNDED) for amount in to_common)

    def _tables(self, findings: Findings, filing: int, numbers: list[int]) -> Iterator[tuple[_Cell, list[_Cell]]]:
        """Each year that the report prints together with all four of its quarters."""
        quarters, grades = self._cells(findings, numbers), self._record.grades.get("income", {})
        for dates, year in self._cells(findings, self._years.get(filing, ())).items() if quarters else ():
            if grades.get(year.column) == Grade.WHOLE and (four := _four_quarters(quarters, dates)):
                yield year, four

    def _cells(self, findings: Findings, numbers: Sequence[int]) -> dict[Dates, _Cell]:
        columns = self._record.columns
        return {
            (columns[number].start, columns[number].end): _Cell(number, layer.values[number], layer.origin)
            for layer in findings.layers
            for number in numbers
            if number in layer.values and number not in findings.refused
        }


def _four_quarters(shown: Mapping[Dates, _Cell], year: Dates) -> list[_Cell]:
    inside = [dates for dates in shown if year[0] <= dates[0] and dates[1] <= year[1]]
    is_whole = len(inside) == len({end for _, end in inside}) == Span.QUARTER.per_year
    return [shown[dates] for dates in inside] if is_whole else []


def _add_up(quarters: Sequence[_Cell], year: Amount, tolerance: float) -> bool:
    amounts = [quarter.amount for quarter in quarters]
    return abs(sum(amounts) - year) <= tolerance * sum(map(abs, amounts))
