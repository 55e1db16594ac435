"""Periods written from a start to an end: "Jan - Dec 24", "Apr 23 - Mar 24", "01.01. - 31.12.2024"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from ....engine.text.dates import DAY_SUFFIX, MONTH, YEAR, full_year, month_number

# The months that so many weeks stand for, in a year of 52 or 53 weeks.
MONTHS_OF_WEEKS = {12: 3, 13: 3, 14: 3, 16: 3, 17: 3, 24: 6, 26: 6, 27: 6, 28: 6, 36: 9, 39: 9, 40: 9, 52: 12, 53: 12}

_Y, _M, _D = rf"'?(?P<y>{YEAR}|\d\d)", rf"(?P<m>{MONTH})\.?", rf"(?P<d>\d\d?){DAY_SUFFIX}"
_FORMS = (
    rf"(?P<y>{YEAR})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
    rf"(?P<d>\d\d?)[-/.](?P<m>\d\d?)[-/.]{_Y}",
    r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.",
    rf"{_D}[-. ]*{_M}(?:[-, ]*{_Y})?",
    rf"{_M} ?{_D},? {_Y}",
    rf"{_M} ?(?P<d>0?[1-9]|3[01]){DAY_SUFFIX}",
    rf"{_M}(?:[-/, ]*{_Y})?",
    rf"(?P<m>\d\d?)[/.](?P<y>{YEAR})",
)
_POINTS = [re.compile(form) for form in _FORMS]
_POINT = "|".join(re.sub(r"\?P<\w>", "?:", form) for form in _FORMS)
_RANGE = re.compile(rf"(?<![\w'./])(?P<first>{_POINT})(?: ?- ?| to:? )(?P<last>{_POINT})(?![\d/])")
# A month that is named once: "Jan 1 - 15, 2024" and "1-31 Jan 2024".
_WITHIN_MONTH = (
    (re.compile(rf"({MONTH}) (\d\d?)(?: ?- ?| to )(\d\d?)(?=, ?\d)"), r"\1 \2 - \1 \3"),
    (re.compile(rf"(?<![\w/.-])(\d\d?)(?: ?- ?| to )(\d\d?) ({MONTH})"), r"\1 \3 - \2 \3"),
)


class DateRange(NamedTuple):
    months: int | None  # None unless it is whole months or a usual number of weeks
    month: int  # of the end
    day: int | None
    year: int | None


class _Point(NamedTuple):
    year: int | None
    month: int
    day: int | None


def take_range(text: str) -> tuple[DateRange | None, str]:
    """The first range in a text in lower case, and the words that are left."""
    spelt = text
    for pattern, in_full in _WITHIN_MONTH:
        spelt = spelt if _RANGE.search(spelt) else pattern.sub(in_full, spelt)
    if not (match := _RANGE.search(spelt)):
        return None, text
    found = list(_readings(match["first"], match["last"]))
    if not found:
        return None, text
    # 01/04/2023 to 01/03/2024 is whole months in neither order, while a real period is in just one.
    whole = {each for each in found if each.months}
    best = whole.pop() if len(whole) == 1 else found[0]._replace(months=None)
    return best, f"{spelt[: match.start()]} {spelt[match.end() :]}"


def _readings(first: str, last: str) -> Iterator[DateRange]:
    for day_first in (True, False):
        with suppress(ValueError):
            start, end = _point(first, day_first), _point(last, day_first)
            if end.day and re.fullmatch(rf"{MONTH}\.? \d\d", first):  # "Dec 10" is a day if the end is one
                start = _Point(None, start.month, int(first[-2:]))
            yield _between(start, end)


def _point(text: str, day_first: bool) -> _Point:
    parts = next(match for form in _POINTS if (match := form.fullmatch(text))).groupdict()
    year, month, day = parts.get("y"), parts["m"], parts.get("d")
    if day and not day_first and re.match(r"\d\d?[-/]\d", text):
        month, day = day, month
    point = _Point(full_year(year) if year else None, month_number(month), int(day) if day else None)
    date(point.year or 2000, point.month, point.day or 1)  # raises if there is no such day
    return point


def _between(first: _Point, last: _Point) -> DateRange:
    year = last.year or first.year or 2001
    start = date(first.year or year - (first.month > last.month), first.month, first.day or 1)
    end = date(year, last.month, last.day or monthrange(year, last.month)[1])
    if end < start:
        raise ValueError("it ends before it starts")
    after = end + timedelta(1)
    weeks, odd_days = divmod((after - start).days, 7)
    if after.day == start.day:
        months = 12 * (after.year - start.year) + after.month - start.month
    else:
        months = None if odd_days else MONTHS_OF_WEEKS.get(weeks)
    return DateRange(months, last.month, last.day, last.year)
