"""A column of dates. The whole column decides whether days or months come first."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from ...sources.files.grid import Cell
from ..core.errors import SourceError
from .encoding import MONTHS

_TIME = re.compile(r"(?:T|,? )\d\d?:\d\d.*|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", re.ASCII)
_DAY_MONTH = re.compile(r"(?P<day>\d\d?)\.?[- /]?(?P<month>[a-z]{3})[a-z]*\.?[- /,]*(?P<year>\d{4}|\d\d)", re.ASCII)
_MONTH_DAY = re.compile(r"(?P<month>[a-z]{3})[a-z]*\.?[- ](?P<day>\d\d?)[- ,]+(?P<year>\d{4}|\d\d)", re.ASCII)
_SERIAL = re.compile(r"[2-6]\d{4}(?:\.0+)?", re.ASCII)
_EXCEL_EPOCH = date(1899, 12, 30)


def read_days(cells: Sequence[Cell], day_first: bool | None) -> list[date | None]:
    """None for a cell that holds no date."""
    if day_first is not None:
        return [parse_day(cell.text, day_first) for cell in cells]
    monthly = [parse_day(cell.text, False) for cell in cells]
    daily = [
        parse_day(cell.text, True) if _YEAR_LAST.match(cell.text) else day
        for cell, day in zip(cells, monthly, strict=True)
    ]
    if monthly == daily:
        return monthly
    if monthly.count(None) != daily.count(None):
        return min(monthly, daily, key=lambda days: days.count(None))
    cell, one, other = next(row for row in zip(cells, monthly, daily, strict=True) if row[1] != row[2])
    problem = f"is ambiguous: {one} or {other}" if one and other else "does not fit the order of the other dates"
    raise SourceError(
        f'{cell.address} holds "{cell.text}", which {problem}; put "# dates: mdy" or "dmy" above the header'
    )


def parse_day(written: str, day_first: bool = False) -> date | None:
    text = _TIME.sub("", written).lower()
    try:
        if match := _YEAR_FIRST.fullmatch(text):
            return _day(*filter(None, match.groups()))
        if match := _YEAR_LAST.fullmatch(text):
            return _day(match[3], *((match[2], match[1]) if day_first else (match[1], match[2])))
        if match := _DAY_MONTH.fullmatch(text) or _MONTH_DAY.fullmatch(text):
            return _day(match["year"], str(MONTHS.index(match["month"]) + 1), match["day"])
    except ValueError:
        return None
    return _EXCEL_EPOCH + timedelta(int(text[:5])) if _SERIAL.fullmatch(text) else None


def _day(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:  # no price lies in the future
        number += 2000 if 2000 + number <= date.today().year else 1900
    return date(number, int(month), int(day)) if 1900 <= number <= 2999 else None
