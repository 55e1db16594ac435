"""Finds the tables of quarterly results, in annual reports, that do not show what the income statement does.

Such a table may give another line under a like tag, such as income to common holders, or carry the dates of another
year. Its quarters then do not add up to the year, and are set aside for those of the quarterly reports.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ...engine.core.periods import Span
from ..facts.calendar import QUARTER_DAYS, YEAR_DAYS
from ..facts.record import Grade
from ..facts.table import Dates

if TYPE_CHECKING:
    from .versions import Version, Versions

# The share of their size by which four quarters may miss the year: by rounding, and by that or a small revision.
_ROUNDED, _REVISED = 0.002, 0.01


def stray_columns(versions: "Versions", to_common: "Callable[[], Versions]") -> set[int]:
    """The columns of such quarters. A small gap counts only if they use other tags, or are the income to common."""
    stray, common = set[int](), cache(to_common)
    for dates, year, quarters in _tables(versions):
        if _add_up(quarters, year, _ROUNDED):
            continue
        if (
            not _add_up(quarters, year, _REVISED)
            or all(quarter.layer.origin != year.layer.origin for quarter in quarters)
            or any(each.column == year.column and _add_up(quarters, each, _ROUNDED) for each in common().get(dates, ()))
        ):
            stray.update(quarter.column for quarter in quarters)
    return stray


def _tables(versions: "Versions") -> "Iterator[tuple[Dates, Version, list[Version]]]":
    """Each year that a report prints together with all four of its quarters."""
    by_filing: dict[int, dict[Dates, Version]] = {}
    for dates, found in versions.items():
        for version in found:
            if not (version.interim or version.refusal):
                by_filing.setdefault(version.filing, {})[dates] = version
    for shown in by_filing.values():
        for dates, year in shown.items():
            if year.grade == Grade.WHOLE and _days(dates) in YEAR_DAYS and (quarters := _four_quarters(shown, dates)):
                yield dates, year, quarters


def _four_quarters(shown: "Mapping[Dates, Version]", year: Dates) -> "list[Version]":
    inside = [dates for dates in shown if year[0] <= dates[0] and dates[1] <= year[1] and _days(dates) in QUARTER_DAYS]
    is_whole = len(inside) == len({end for _, end in inside}) == Span.QUARTER.per_year
    return [shown[dates] for dates in inside] if is_whole else []


def _days(dates: Dates) -> int:
    return dates[1] - dates[0] + 1


def _add_up(quarters: "Sequence[Version]", year: "Version", tolerance: float) -> bool:
    amounts = [quarter.value for quarter in quarters]
    return abs(sum(amounts) - year.value) <= tolerance * sum(map(abs, amounts))
