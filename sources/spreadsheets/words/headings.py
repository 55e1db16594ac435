"""Period headings: FY23, 2024E, Q1 2024, 31/12/2023, Dec-23, and the pieces of those that span several rows."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ....engine.text.amounts import TEXTS_REMEMBERED
from ....engine.text.dates import DAY_SUFFIX, MONTH, ORDINALS, YEAR, full_year, make_date, month_number
from .captions import without_units
from .lexicon import either, phrases, word_lists
from .ranges import MONTHS_OF_WEEKS, take_range

PERIOD_WORDS = word_lists("periods")
_LONGEST_HEADING = 100
_DAY = rf"(\d\d?){DAY_SUFFIX}"
_MONTH = rf"({MONTH})\.?"
_YEAR = rf"({YEAR})"
_ANY_YEAR = rf"'?({YEAR}|\d\d)"
_TIME = r"(?:[ t]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:z| utc|[-+]\d\d:?\d\d)?)?"
_SIGNED_OR_FRACTION = re.compile(r"[-(].*\d\)?|.*\d-|\d{4}[.,]\d*[1-9]\d*")  # (2023) and 2023.5 are amounts
_COUNTS = {word: count for count, word in enumerate(PERIOD_WORDS["counts"], 1)}
_WEEKS = _COUNTS | {word: int(count) for word, count in PERIOD_WORDS["weeks"].items()}
_TRANSLATIONS = [(phrases(others), english) for english, others in PERIOD_WORDS["translations"].items()]
_FILLER = re.compile(rf"\b{either(PERIOD_WORDS['filler'])}\b|[ ,.:()\[\]*/_'-]")
_FIRST_LATE_DAY = 28  # "Sep 28" is a day, while "Sep 24" is a month of 2024


class Heading(Struct, frozen=True):
    """All that a heading says. Any of it may be left to the rows above and below."""

    year: int | None = None  # the year's name
    months: int | None = None  # the period's length
    part: int | None = None  # which quarter or half
    ends: tuple[date, ...] = ()  # two if day and month could be either way round; the day-first reading leads
    month: int | None = None  # of the end, where there is no whole date
    day: int | None = None
    end_year: int | None = None
    order: str | None = None  # "dmy" or "mdy", if its date can be read only that way
    may_be_day: int | None = None  # the 26 of "Jan 26", which is taken for a year unless a year stands below it
    fiscal: bool | None = None  # it says that `year` is a fiscal year
    forecast: bool | None = None
    budget: bool | None = None
    actual: bool | None = None
    parent: bool | None = None  # of the parent company alone
    trailing: bool | None = None  # the last twelve months
    to_date: bool | None = None  # from the start of the fiscal year
    uneven: bool | None = None  # it speaks of a span that is not whole months, or that was not understood
    current: bool | None = None  # "Current year" and "Prior year" count from the period in the title
    prior: bool | None = None
    into_year: int | None = None  # the number of its last month within the fiscal year

    @property
    def names_a_period(self) -> bool:
        return bool(self.year or self.ends or self.end_year)

    @property
    def last_year(self) -> int | None:
        """The year of its date, or else its name."""
        return self.ends[0].year if self.ends else self.end_year or self.year

    @property
    def has_span(self) -> bool:
        return bool(self.months or self.to_date or self.uneven)


def _dated(year: str, month: str, day: str) -> dict[str, Any]:
    return {"ends": (make_date(year, month, day),)}


def _undated(month: str, day: str | None = None, year: str | None = None) -> dict[str, Any]:
    """Part of a date. Another row of the heading may have the rest."""
    parts = {"month": month_number(month), "day": day and int(day), "end_year": year and full_year(year)}
    return {name: value for name, value in parts.items() if value is not None}


def _day_or_year(month: str, mark: str, number: str) -> dict[str, Any]:
    is_last = int(number) in (monthrange(year, month_number(month))[1] for year in (2023, 2024))
    if is_last or (mark != "-" and _FIRST_LATE_DAY <= int(number) <= 31):
        return _undated(month, number)
    return _undated(month, year=number) | ({"may_be_day": int(number)} if mark != "-" and int(number) < 31 else {})


def _weeks(count: str) -> dict[str, Any]:
    months = MONTHS_OF_WEEKS.get(_WEEKS.get(count) or int(count))
    return {"months": months} if months else {"uneven": True}


def _numeric(first: str, separator: str, second: str, year: str) -> dict[str, Any]:
    readings: dict[str, date] = {}
    for order, day, month in (("dmy", first, second), ("mdy", second, first)):
        with suppress(ValueError):
            readings[order] = make_date(year, month, day)
    if not readings:
        raise ValueError("no such day")
    if separator == "." and "dmy" in readings:  # nobody writes the month first with dots
        return {"ends": (readings["dmy"],)}
    return {"ends": tuple(dict.fromkeys(readings.values())), "order": min(readings) if len(readings) == 1 else None}


def _split_year(first: str, second: str) -> dict[str, Any]:
    if (full_year(first) + 1) % 100 != int(second) % 100:
        raise ValueError("not one year and the next")
    return {"year": full_year(first) + 1, "fiscal": True}


def _quarters(first: str, first_year: str | None, last: str, year: str) -> dict[str, Any]:
    """A run of quarters is read only if it starts the year."""
    if first != "1" or first_year not in (None, year):
        return {"year": int(year), "uneven": True}
    return {"year": int(year), "fiscal": True} if last == "4" else {"year": int(year), "months": 3 * int(last)}


def _part(letter: str, number: int | str, year: str | None = None) -> dict[str, Any]:
    if letter == "h" and int(number) > 2:
        raise ValueError("no such half")
    return {"months": 3 if letter == "q" else 6, "part": int(number)} | ({"year": full_year(year)} if year else {})


# Tried in order; each takes its words out of the text. No pattern starts or ends inside a number.
_PIECES: list[tuple[re.Pattern[str], Callable[..., dict[str, Any]]]] = [
    (re.compile(rf"(?<!\d)(?:{pattern})(?!\d)"), meaning)
    for pattern, meaning in (
        (rf"{_YEAR}[-/.](\d\d?)[-/.](\d\d?){_TIME}", _dated),
        (rf"{_YEAR}(0[1-9]|1[0-2])(2[89]|3[01])", _dated),
        (rf"(\d\d?)([-/.])(\d\d?)\2{_ANY_YEAR}{_TIME}", _numeric),
        (rf"\bq([1-4])(?: {_YEAR})?(?: ?- ?| to )q([1-4]) {_YEAR}", _quarters),
        (rf"(?<![-/.])0?1 ?- ?(0?[1-9]|1[0-2])[/. ]{_YEAR}", lambda m, y: _undated(m, year=y) | {"months": int(m)}),
        (r"^(1[3-9]|2\d)/(\d\d)$", _split_year),
        (r"\bltm(?![a-z])", lambda: {"trailing": True, "months": 12}),
        (r"\bytd(?![a-z])", lambda: {"to_date": True}),
        (r"\bcurrent year\b", lambda: {"current": True}),
        (r"\bprior year\b", lambda: {"prior": True}),
        (
            rf"(?<![a-z'])({either(_COUNTS)}|[1-9]|1\d|2[0-4])[ -]?(?:months?|mo\b|m(?![a-z]))",
            lambda n: {"months": _COUNTS.get(n) or int(n)},
        ),
        (r"\b(3|6|9|12)m(\d\d)", lambda n, y: {"months": int(n), "year": full_year(y)}),
        (rf"\b(3|6|9|12)m{_YEAR}", lambda n, y: {"months": int(n), "year": int(y)}),
        (rf"(?<![a-z-])({either(_WEEKS)}|\d\d?)[ -]w(?:ee)?ks?", _weeks),
        (rf"{_MONTH}[-/ ]*{_DAY}[-/, ]+{_YEAR}", lambda m, d, y: _dated(y, m, d)),
        (rf"(?<![a-z']){_DAY}[-/. ]*(?:of )?{_MONTH}[-/, ]*{_ANY_YEAR}", lambda d, m, y: _dated(y, m, d)),
        (rf"{_MONTH}[-/ ]*{_DAY}[-/, ]+{_ANY_YEAR}", lambda m, d, y: _dated(y, m, d)),
        (rf"{_MONTH} ?(\d(?=,|$)|\d\d(?=,)|\d\d?(?=st|nd|rd|th)){DAY_SUFFIX}", _undated),
        (rf"{_MONTH}([- ]?)(\d\d)", _day_or_year),
        (rf"{_MONTH}[-/, ]*{_ANY_YEAR}", lambda m, y: _undated(m, year=y)),
        (rf"{_YEAR}[-/ ]{_MONTH}(?! ?\d)", lambda y, m: _undated(m, year=y)),
        (r"^ *(1\d|2[0-7])-" + _MONTH + " *$", lambda y, m: _undated(m, year=y)),  # how Excel saves "Dec-24"
        (rf"(?<![a-z]){_DAY}[-. ]*{_MONTH}", lambda d, m: _undated(m, d)),
        (_MONTH, _undated),
        (rf"fy ?{_ANY_YEAR}[-/]{_ANY_YEAR}", _split_year),
        (rf"{_YEAR} ?[-/] ?{_ANY_YEAR}(?<![-/]0\d)(?<![-/]1[0-2])", _split_year),
        (rf"{_YEAR}[-/m](0[1-9]|1[0-2])", lambda y, m: _undated(m, year=y)),
        (
            rf"(?<![a-z])(0?[1-9]|1[0-2])[-/]{_YEAR}|(0[1-9]|1[0-2])\.{_YEAR}",
            lambda m, y, m2, y2: _undated(m or m2, year=y or y2),
        ),
        (rf"([1-4])([qh])[ -]?(?:fy)?{_ANY_YEAR}", lambda n, letter, y: _part(letter, n, y)),
        (rf"(?<![a-z])f?([qh])([1-4])[-/ ]?(?:fy ?)?{_ANY_YEAR}", _part),
        (rf"(?:[fc]y ?)?{_ANY_YEAR}[-/ ]?([qh])([1-4])", lambda y, letter, n: _part(letter, n, y)),
        (r"(?<![a-z])f?([qh])(?:uarter|alf|y)? ?([1-4])(?=[aefb]?(?![a-z])|fy)", _part),
        (r"([1-4])(?:st|nd|rd|th|\.)? ?([qh])(?:uarter|alf(?: year)?)?(?![a-z])", lambda n, letter: _part(letter, n)),
        (r"(first|second|third|fourth) ([qh])(?:uarter|alf)", lambda n, letter: _part(letter, ORDINALS[n])),
        (rf"(?:fye?|cy|ye|^f)[ -]?{_ANY_YEAR}", lambda y: {"year": full_year(y), "fiscal": True}),
        (rf"(?<![-(\d][.,]){_YEAR}(?:\.0+)?(?![.,]\d)", lambda y: {"year": int(y)}),
        (r"'(\d\d)|^ *(\d\d)(?=[aefbp]$)", lambda y, bare: {"year": full_year(y or bare)}),
        (r"\b(?:quarters?|quarterly)\b", lambda: {"months": 3}),
        (r"\b(?:half[ -]year|hy)\b", lambda: {"months": 6}),
        (r"\b(?:month|monthly)\b", lambda: {"months": 1}),
        (r"\b(?:(?:full )?years?|yearly|annual|fye?|ye)\b", lambda: {"months": 12}),
    )
]
# In a heading only, where a single letter can mean nothing else.
_MARKS = [
    (re.compile(rf"\b{either([*PERIOD_WORDS['forecast'], '[efp]'])}\b"), "forecast"),
    (re.compile(rf"\b{either([*PERIOD_WORDS['budget'], 'b'])}\b"), "budget"),
    (re.compile(r"\b(?:actual|a)\b"), "actual"),
    (re.compile(rf"\b{either(PERIOD_WORDS['parent'])}\b"), "parent"),
]


def in_english(text: str) -> str:
    """In lower case, with one word for each idea."""
    text = text.lower().replace("_", " ")
    for others, english in _TRANSLATIONS if any(map(str.isalpha, text)) else ():
        text = others.sub(english, text)
    return text


def take_period(text: str) -> tuple[Heading, str]:
    """What a text from `in_english` says of a period, and the words that are left."""
    said: dict[str, Any] = {}
    span, text = take_range(text)
    if span:
        said = {"months": span.months, "uneven": not span.months or None}
        if span.day and span.year:
            said["ends"] = (date(span.year, span.month, span.day),)
        else:
            said |= {"month": span.month, "day": span.day, "end_year": span.year}
    for pattern, meaning in _PIECES:
        if match := pattern.search(text):
            with suppress(ValueError):
                said = meaning(*match.groups()) | said
                text = f"{text[: match.start()]} {text[match.end() :]}"
    return Heading(**said), text


@lru_cache(TEXTS_REMEMBERED)
def parse_heading(text: str) -> Heading | None:
    """None unless every word is about the period or its units: "2023 vs 2022" and "2023 %" head no period."""
    if len(text) > _LONGEST_HEADING or (_SIGNED_OR_FRACTION.fullmatch(text) and not re.search("[a-zA-Z]", text)):
        return None
    if not any(map(str.isalnum, text)) and text.strip("$€£"):  # punctuation, other than a currency sign
        return None
    heading, rest = take_period(in_english(re.sub(r"(?<=.{4})[(\[]\d[)\]]$| 00:00(?::00)?$", "", text)))
    rest = without_units(rest)
    for pattern, mark in _MARKS:
        rest, count = pattern.subn(" ", rest)
        heading = replace(heading, **{mark: True}) if count else heading
    return None if _FILLER.sub("", rest) else heading


def names_a_period(text: str) -> bool:
    heading = parse_heading(text)
    return heading is not None and heading.names_a_period


def merge(pieces: Iterable[Heading]) -> Heading | None:
    """One heading from the rows of a column, top first. None if they contradict each other."""
    said: dict[str, Any] = {}
    for piece in pieces:
        if said.get("may_be_day") and piece.year:
            said |= {"day": said.pop("may_be_day"), "end_year": None}
        if said.get("ends") and piece.ends:  # a date may be repeated in another form
            piece = replace(piece, ends=said["ends"]) if set(piece.ends) & set(said["ends"]) else piece
        for name, value in asdict(piece).items():
            if not value:
                continue
            if name == "months" and said.get(name):
                value = min(value, said[name])  # "Fiscal year" may stand above quarters
            elif (said.get(name) or value) != value:
                return None
            said[name] = value
    heading = replace(Heading(**said), may_be_day=None)
    if heading.ends or not heading.month:
        return heading
    # Beside a month, a lone year belongs to the date. It is the fiscal year's name only if the date has its own.
    year = heading.end_year or heading.year
    if heading.fiscal and not (heading.end_year or heading.day or heading.months):
        return heading  # "FY2024" above "Apr" does not say in which calendar year that April falls
    heading = replace(heading, year=heading.year if heading.end_year else None)
    if not (year and heading.day):
        return replace(heading, end_year=year)
    try:
        return replace(heading, ends=(date(year, said["month"], heading.day),))
    except ValueError:
        return None
