"""Periods as people ask for them (`PeriodSpec`), and as a company's calendar dates them (`Period`)."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from itertools import count, takewhile
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..text.dates import full_year
from .errors import LimitError, PeriodError, did_you_mean
from .remarks import Remark

MAX_PERIODS = 400

AsOf: TypeAlias = date | Literal["latest"] | None


class Span(StrEnum):
    YEAR = "FY"
    HALF = "H"
    QUARTER = "Q"
    TTM = "TTM"

    @property
    def per_year(self) -> int:
        return _PER_YEAR.get(self, 1)

    @property
    def numbers(self) -> int:
        """How many periods of this span end in one fiscal year."""
        return 4 if self is Span.TTM else self.per_year

    def counted_back(self, year: int, number: int, count: int) -> tuple[int, int]:
        """The year and number of the period that lies `count` periods before this one."""
        year, place = divmod(year * self.numbers + number - 1 - count, self.numbers)
        return year, place + 1


_PER_YEAR = {Span.QUARTER: 4, Span.HALF: 2}


def period_label(span: Span, year: int, number: int | None, prefix: str = "FY") -> str:
    part = {Span.YEAR: "", Span.HALF: f"H{number} ", Span.QUARTER: f"Q{number} ", Span.TTM: f"TTM Q{number} "}[span]
    return f"{part}{prefix}{year}"


class Period(Struct, frozen=True, cache_hash=True):
    """A stretch of one company's calendar. Without a start it is only a balance sheet date."""

    label: str
    span: Span
    start: date | None
    end: date
    year: int = 0
    number: int = 1  # which quarter or half of the fiscal year; for TTM, the quarter that ends it


class NoPeriod(Struct, frozen=True):
    """A period that the company has not reported."""

    label: str
    why: Remark
    start: None = None
    end: None = None

    @property
    def reason(self) -> str:
        return str(self.why)


class Move(Struct, frozen=True, cache_hash=True):
    """One step through a company's calendar, as the time tools take them."""

    to: Literal["years_back", "quarters_back", "opening", "ttm"]
    count: int = 1


class PeriodSpec(Struct, frozen=True, cache_hash=True):
    """A period by name (`year`), by its last day (`end`), or counted back from the latest reported."""

    span: Span = Span.YEAR
    year: int | None = None
    number: int = 1
    end: date | None = None
    back: int = 0
    calendar: bool = False  # `year` is a calendar year: take the fiscal period that overlaps it most
    calendarized: bool = False  # the calendar year itself, made from the fiscal periods that it falls in

    def __str__(self) -> str:
        if self.calendarized:
            return f"CAL{self.year}"
        if self.year is not None:
            return period_label(self.span, self.year, self.number, "CY" if self.calendar else "FY")
        if self.end is not None:
            return f"{self.span}@{self.end}"
        if self.back:
            return f"{self.span}-{self.back}"
        return {Span.YEAR: "latest", Span.TTM: "TTM"}.get(self.span, f"{self.span}0")


LATEST = PeriodSpec()

_YEAR = r"(?P<basis>FY|CY)? ?'?(?P<year>(?:19|20)\d\d|\d\d)"
_PART = r"(?:F?(?P<span>[QH])(?P<number>\d)|(?P<count>\d)(?P<letter>[QH]))"
# These are compiled when they are first tried, which for most is never.
_NAMED = (_YEAR, rf"(?P<ttm>TTM )?{_PART}[ -]?{_YEAR}", rf"(?P<ttm>TTM )?{_YEAR}[ -]?{_PART}")
_CALENDAR_YEAR = r"CAL ?'?(?P<year>(?:19|20)\d\d|\d\d)"
_BY_END = r"(FY|H|Q|TTM) ?@ ?(.+)"
_COUNTED_BACK = r"F?(Y|H|Q|TTM)(?:0| ?- ?(\d{1,3}))"
_DATE_RANGE = r"([\w-]+) ?\.\. ?([\w-]+)(?:[ :/]+(\w+))?"
_MONTHS_APART = {"monthly": 1, "quarterly": 3, "yearly": 12}
_WORDS = {"LATEST": LATEST, "FY": LATEST, "TTM": PeriodSpec(Span.TTM), "LATEST QUARTER": PeriodSpec(Span.QUARTER)}
_FORMS = "write FY2023, Q3 FY2024, H1 FY2024, TTM, CAL2023, FY-1, FY@2024-02-03 or latest"


@lru_cache(maxsize=1024)
def parse_period(written: str | int | None, on: date | None = None) -> PeriodSpec:
    """A valuation `on` a day sets its price against the newest figures, so there "latest" is the last twelve months."""
    text = " ".join(str("latest" if written is None else written).upper().split()).replace("LTM", "TTM") or "LATEST"
    if on and text == "LATEST":
        return _WORDS["TTM"]
    if text in _WORDS:
        return _WORDS[text]
    if ".." in text or "," in text:
        raise PeriodError(f'"{written}" is several periods', "ask for one, or use a table")
    for pattern in _NAMED:
        if match := re.fullmatch(pattern, text, re.ASCII):
            return _named(match.groupdict(), str(written))
    if match := re.fullmatch(_BY_END, text):
        return PeriodSpec(Span(match[1]), end=parse_date(match[2]))
    if match := re.fullmatch(_COUNTED_BACK, text, re.ASCII):
        return PeriodSpec(Span(match[1].replace("Y", "FY")), back=int(match[2] or 0))
    if match := re.fullmatch(_CALENDAR_YEAR, text, re.ASCII):
        return PeriodSpec(year=full_year(match["year"]), calendarized=True)
    raise PeriodError(f'"{str(written)[:60]}" is not a period', _suggestion(text) or _FORMS)


def _named(parts: dict[str, str | None], written: str) -> PeriodSpec:
    span = Span(parts.get("span") or parts.get("letter") or Span.YEAR)
    number = int(parts.get("number") or parts.get("count") or 1)
    year = full_year(parts["year"] or 0)
    if not 1 <= number <= span.numbers:
        nearest = period_label(span, year, min(max(number, 1), span.numbers))
        raise PeriodError(f'"{written}" is not a period: a year has no {span}{number}', f'did you mean "{nearest}"?')
    if parts.get("ttm"):
        span, number = Span.TTM, number * 4 // span.numbers
    return PeriodSpec(span, year, number, calendar=parts["basis"] == "CY")


def _suggestion(text: str) -> str:
    if day := re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return f'did you mean "FY@{day[0]}" or "Q@{day[0]}"?'
    if year := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", text):
        quarter = re.search(r"Q\D*([1-4])(?!\d)", text)
        meant = f"Q{quarter[1]} FY{year[0]}" if quarter else f"FY{year[0]}"
        return f'did you mean "{meant}"?'
    return did_you_mean(text, ["latest", "latest quarter", "TTM"])


def parse_periods(written: str | int | Iterable[str | int] | None, on: date | None = None) -> list[PeriodSpec]:
    """Lists with commas and ranges with two dots: "FY2019..FY2021, TTM"."""
    items = [written] if written is None or isinstance(written, str | int) else written
    parts = [part for item in items for part in str("latest" if item is None else item).split(",") if part.strip()]
    periods: dict[PeriodSpec, None] = {}
    for part in parts:
        periods |= dict.fromkeys(_range(part) if ".." in part else [parse_period(part, on)])
        if len(periods) > MAX_PERIODS:
            raise LimitError(f"more than {MAX_PERIODS} periods were asked for", "ask for fewer at a time")
    return list(periods) or [parse_period(None, on)]


def _range(text: str) -> list[PeriodSpec]:
    ends = text.split("..")
    if len(ends) != 2 or not all(end.strip() for end in ends):
        raise PeriodError(f'"{text[:60]}" is not a range', "give both ends, as in FY2021..FY2023")
    first, last = map(parse_period, ends)
    kinds = {(end.span, end.calendar, end.calendarized, end.year is None) for end in (first, last)}
    if len(kinds) > 1 or first.end or last.end:
        raise PeriodError(f'the ends of "{text}" differ in kind; write FY2021..FY2023, Q1 2023..Q4 2024 or FY-4..FY0')
    if first.year is None or last.year is None:
        oldest, newest = max(first.back, last.back), min(first.back, last.back)
        return [replace(first, back=back) for back in range(oldest, newest - 1, -1)]
    size = first.span.numbers
    low, high = sorted((first.year * size + first.number - 1, last.year * size + last.number - 1))
    return [replace(first, year=place // size, number=place % size + 1) for place in range(low, high + 1)]


def parse_date(written: str | date) -> date:
    if isinstance(written, date):
        return written.date() if isinstance(written, datetime) else written
    try:
        day = date.fromisoformat(str(written).strip())
    except ValueError:
        day = date.min
    if not 1900 <= day.year <= 2999:
        raise PeriodError(f'"{str(written)[:60]}" is not a date', "write it as 2024-12-31")
    return day


def parse_dates(written: str | date | Iterable[str | date]) -> list[date]:
    """Days with commas, and ranges: "2021-01-31..2021-06-30" is monthly, and "2021-03-31..2022-12-31:quarterly"."""
    items = [written] if isinstance(written, str | date) else written
    days: set[date] = set()
    for item in items:
        for part in filter(str.strip, item.split(",")) if isinstance(item, str) else [item]:
            days.update(_date_range(part) if isinstance(part, str) and ".." in part else [parse_date(part)])
    return sorted(days)


def _date_range(text: str) -> list[date]:
    """Counted from the first day. If that ends a month, so does every other."""
    match = re.fullmatch(_DATE_RANGE, text.strip().lower())
    if not match or (months := _MONTHS_APART.get(match[3] or "monthly")) is None:
        remedy = 'write 2021-01-31..2021-06-30, and add ":quarterly" for every third month'
        raise PeriodError(f'"{text.strip()[:60]}" is not a range of dates', remedy)
    first, last = sorted(date.today() if end == "today" else parse_date(end) for end in (match[1], match[2]))
    days = (add_months(first, step) for step in count(0, months))
    return list(takewhile(lambda day: day <= last, days))


def add_months(day: date, months: int) -> date:
    """The same day of another month, or its last if `day` is the last of its own."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    length, ends_month = _days_in(year, month + 1), day.day == _days_in(day.year, day.month)
    return date(year, month + 1, length if ends_month else min(day.day, length))


def _days_in(year: int, month: int) -> int:
    """The module `calendar` knows this too, but loads `locale` at every start."""
    return 31 if month == 12 else (date(year, month + 1, 1) - date(year, month, 1)).days


def parse_as_of(written: str | date | None) -> AsOf:
    if written is None or written == "":
        return None
    return "latest" if str(written).strip().lower() == "latest" else parse_date(written)


def parse_on(written: str | date | None) -> date | None:
    """A valuation date."""
    if written is None or written == "":
        return None
    day = date.today() if str(written).strip().lower() == "today" else parse_date(written)
    if day > date.today():
        raise PeriodError(f"nothing can be valued on {day}, which is still to come", 'give an earlier day, or "today"')
    return day


def parse_vantage(as_of: str | date | None, on: date | None) -> AsOf:
    """A valuation date is a vantage too."""
    vantage = parse_as_of(as_of)
    if on and vantage not in (None, on):
        raise PeriodError(f"a valuation on {on} uses what was filed by that day, not as of {vantage}", "give one date")
    return on or vantage


def shared_vantage(as_of: str | None, last: Mapping[str, Any], periods: Iterable[str]) -> str | None:
    """The `as_of` that makes periods asked for one at a time the columns of one report, as a table's are.

    `last` is the result for the last period, as JSON. It lends its vantage unless the user gave `as_of`, or one of
    `periods` is counted back from the latest (FY-1), which would be another period at an earlier vantage.
    """
    if as_of:
        return as_of
    if last["period"]["end"] is None or any(parse_period(period).back for period in periods):
        return None
    return last["as_of"]
