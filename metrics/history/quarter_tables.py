"""Finds the tables of quarterly results, in annual reports, that do not show what the income statement does.

Such a table may give another line under a like tag, such as income to common holders, or carry the dates of another
year. Its quarters then do not add up to the year, and are set aside for those of the quarterly reports.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ...engine.core.periods import Span
from ...engine.language.definitions import Kind
from ..facts.calendar import QUARTER_DAYS, YEAR_DAYS
from ..facts.record import Findings, Grade, Record
from ..facts.table import Amount, Dates, Origin

# The share of their size by which four quarters may miss the year: by rounding, and by that or a small revision.
_ROUNDED, _REVISED = 0.002, 0.01


class _Cell(NamedTuple):
    column: int
    amount: Amount
    origin: Origin


class QuarterTables:
    def __init__(self, record: Record) -> None:
        self._record = record
        # An analyst's columns, which have no date filed, are all meant.
        annual = [bool(filing.filed) and filing.base_form != "10-Q" for filing in record.filings]
        self.quarters = {  # the columns that such a table may be made of
            number
            for number, column in enumerate(record.columns)
            if annual[column.filing] and column.end - column.start + 1 in QUARTER_DAYS
        }

    def unsound(self, findings: Findings, kind: Kind) -> set[int]:
        """The columns to set aside for one line of the income statement."""
        if all(self.quarters.isdisjoint(layer.values) for layer in findings.layers):
            return set()
        return self._misdated | self._stray(findings) if kind is Kind.FLOW else self._misdated

    def _stray(self, findings: Findings) -> set[int]:
        """The columns of one line's quarters that miss its year. A small gap counts only if they are another line."""
        return {
            quarter.column
            for year, quarters in self._tables(findings)
            if not _add_up(quarters, year.amount, _ROUNDED)
            and (not _add_up(quarters, year.amount, _REVISED) or self._is_another_line(year, quarters))
            for quarter in quarters
        }

    @cached_property
    def _misdated(self) -> set[int]:
        """The columns of tables that miss the year at both top and bottom. No line of those can be trusted."""
        stray = self._stray(self._record.unpacked("revenue"))
        return stray and stray & self._stray(self._record.unpacked("net_income"))

    def _is_another_line(self, year: _Cell, quarters: Sequence[_Cell]) -> bool:
        layers = self._record.unpacked("net_income_to_common").layers
        to_common = (layer.values[year.column] for layer in layers if year.column in layer.values)
        has_other_tags = all(quarter.origin != year.origin for quarter in quarters)
        return has_other_tags or any(_add_up(quarters, amount, _ROUNDED) for amount in to_common)

    def _tables(self, findings: Findings) -> Iterator[tuple[_Cell, list[_Cell]]]:
        """Each year that a report prints together with all four of its quarters."""
        columns, grades = self._record.columns, self._record.grades.get("income", {})
        quarters, years = dict[int, dict[Dates, _Cell]](), dict[tuple[int, Dates], _Cell]()
        for layer in findings.layers:
            for number, amount in layer.values.items():
                if number in findings.refused:
                    continue
                column = columns[number]
                if number in self.quarters:
                    shown = quarters.setdefault(column.filing, {})
                    shown[column.start, column.end] = _Cell(number, amount, layer.origin)
                elif column.end - column.start + 1 in YEAR_DAYS:
                    years[column.filing, (column.start, column.end)] = _Cell(number, amount, layer.origin)
        for (filing, dates), year in years.items():
            if grades.get(year.column) == Grade.WHOLE and (four := _four_quarters(quarters.get(filing, {}), dates)):
                yield year, four


def _four_quarters(shown: Mapping[Dates, _Cell], year: Dates) -> list[_Cell]:
    inside = [dates for dates in shown if year[0] <= dates[0] and dates[1] <= year[1]]
    is_whole = len(inside) == len({end for _, end in inside}) == Span.QUARTER.per_year
    return [shown[dates] for dates in inside] if is_whole else []


def _add_up(quarters: Sequence[_Cell], year: Amount, tolerance: float) -> bool:
    amounts = [quarter.amount for quarter in quarters]
    return abs(sum(amounts) - year) <= tolerance * sum(map(abs, amounts))
