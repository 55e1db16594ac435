"""Finds the tables of quarterly results, in annual reports, that do not show what the income statement does.

Such a table may give another line under a like tag, such as income to common holders, or carry the dates of another
year. Its quarters then do not add up to the year, and are set aside for those of the quarterly reports.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ...engine.core.periods import Span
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
    def __init__(self, record: Record, findings: Callable[[str], Findings]) -> None:
        self._record, self._findings = record, findings

    def stray(self, findings: Findings) -> set[int]:
        """The columns of one line's quarters that miss its year. A small gap counts only if they are another line."""
        return {
            quarter.column
            for year, quarters in self._tables(findings)
            if not _add_up(quarters, year.amount, _ROUNDED)
            and (not _add_up(quarters, year.amount, _REVISED) or self._is_another_line(year, quarters))
            for quarter in quarters
        }

    @cached_property
    def misdated(self) -> set[int]:
        """The columns of tables that miss the year at both top and bottom. No line of those can be trusted."""
        stray = self.stray(self._findings("revenue"))
        return stray and stray & self.stray(self._findings("net_income"))

    def _is_another_line(self, year: _Cell, quarters: Sequence[_Cell]) -> bool:
        layers = self._findings("net_income_to_common").layers
        to_common = (layer.values[year.column] for layer in layers if year.column in layer.values)
        has_other_tags = all(quarter.origin != year.origin for quarter in quarters)
        return has_other_tags or any(_add_up(quarters, amount, _ROUNDED) for amount in to_common)

    def _tables(self, findings: Findings) -> Iterator[tuple[_Cell, list[_Cell]]]:
        """Each year that a report prints together with all four of its quarters."""
        record, by_filing = self._record, dict[int, dict[Dates, _Cell]]()
        for layer in findings.layers:
            for number, amount in layer.values.items():
                column = record.columns[number]
                filing = record.filings[column.filing]
                # An analyst's columns, which have no date filed, are all meant.
                if filing.filed and filing.base_form != "10-Q" and number not in findings.refused:
                    shown = by_filing.setdefault(column.filing, {})
                    shown[column.start, column.end] = _Cell(number, amount, layer.origin)
        grades = record.grades.get("income", {})
        for shown in by_filing.values():
            for dates, year in shown.items():
                is_year = _days(dates) in YEAR_DAYS and grades.get(year.column) == Grade.WHOLE
                if is_year and (quarters := _four_quarters(shown, dates)):
                    yield year, quarters


def _four_quarters(shown: Mapping[Dates, _Cell], year: Dates) -> list[_Cell]:
    inside = [dates for dates in shown if year[0] <= dates[0] and dates[1] <= year[1] and _days(dates) in QUARTER_DAYS]
    is_whole = len(inside) == len({end for _, end in inside}) == Span.QUARTER.per_year
    return [shown[dates] for dates in inside] if is_whole else []


def _days(dates: Dates) -> int:
    return dates[1] - dates[0] + 1


def _add_up(quarters: Sequence[_Cell], year: Amount, tolerance: float) -> bool:
    amounts = [quarter.amount for quarter in quarters]
    return abs(sum(amounts) - year) <= tolerance * sum(map(abs, amounts))
