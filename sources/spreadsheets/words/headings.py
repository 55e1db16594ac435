"""Period headings: FY23, 2024E, Q1 2024, 31/12/2023, Dec-23, and the pieces of those that span several rows."""

import re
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

_LONGEST_HEADING = 80
_DAY = rf"(\d\d?){DAY_SUFFIX}"
_MONTH = rf"({MONTH})\.?"
_YEAR = rf"({YEAR})"
_ANY_YEAR = rf"'?({YEAR}|\d\d)"
_TIME = r"(?:[ t]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:z| utc|[-+]\d\d:?\d\d)?)?"
_SIGNED_OR_FRACTION = re.compile(r"[-(].*\d\)?|.*\d-|\d{4}[.,]\d*[1-9]\d*")  # (2023) and 2023.5 are amounts
_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_FORECAST = r"est(?:imated?)?|forecast|fcst|budget|plan|proj(?:ected|ection)?|pro ?forma"
_FILLER = re.compile(
    r"\b(?:for|the|as|at|of|on|to|in|end|ends|ended|ending|periods?|fiscal|financial|calendar|date|actuals?|act|a"
    r"|historical|(?:un)?audited|restated|reported|consolidated|total|amount|value|balance)\b|[ ,.:()\[\]*/_'-]"
)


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
    forecast: bool | None = None
    rolling: bool | None = None  # the last twelve months, or the year to date

    @property
    def names_a_period(self) -> bool:
        return bool(self.year or self.ends or self.end_year)


def _dated(year: str, month: str, day: str) -> dict[str, Any]:
    return {"ends": (make_date(year, month, day),)}


def _undated(month: str, day: str | None = None, year: str | None = None) -> dict[str, Any]:
    """Part of a date. Another row of the heading may have the rest."""
    parts = {"month": month_number(month), "day": day and int(day), "end_year": year and full_year(year)}
    return {name: value for name, value in parts.items() if value is not None}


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
    return {"year": full_year(first) + 1}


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
        (rf"(\d\d?)([-/.])(\d\d?)[-/.]{_ANY_YEAR}{_TIME}", _numeric),
        (
            r"(three|six|nine|twelve|3|6|9|12)[ -]?(?:months?|mos?\b|m(?![a-z]))",
            lambda n: {"months": _COUNTS.get(n) or int(n)},
        ),
        (r"(1[2-4]|2[67]|39|40|5[23])[ -]weeks?", lambda weeks: {"months": 3 * round(int(weeks) / 13)}),
        (rf"(?<![a-z]){_DAY}[-/. ]*{_MONTH}[-/, ]*{_ANY_YEAR}", lambda d, m, y: _dated(y, m, d)),
        (rf"{_MONTH}[-/ ]*{_DAY}[-/, ]+{_ANY_YEAR}", lambda m, d, y: _dated(y, m, d)),
        (rf"{_MONTH} ?(2[4-9]|3[01]|\d(?=,|$)|\d\d(?=,))(?:st|th)?", _undated),
        (rf"{_MONTH}[-/, ]*{_ANY_YEAR}", lambda m, y: _undated(m, year=y)),
        (rf"(?<![a-z]){_DAY}[-. ]*{_MONTH}", lambda d, m: _undated(m, d)),
        (_MONTH, _undated),
        (rf"{_YEAR}[-/]{_ANY_YEAR}(?<![-/]0\d)(?<![-/]1[0-2])", _split_year),
        (rf"fy ?{_ANY_YEAR}[-/]{_ANY_YEAR}", _split_year),
        (rf"{_YEAR}[-/](0[1-9]|1[0-2])", lambda y, m: _undated(m, year=y)),
        (
            rf"(?<![a-z])(0?[1-9]|1[0-2])[-/]{_YEAR}|(0[1-9]|1[0-2])\.{_YEAR}",
            lambda m, y, m2, y2: _undated(m or m2, year=y or y2),
        ),
        (rf"([1-4])([qh])[ -]?(?:fy)?{_ANY_YEAR}", lambda n, letter, y: _part(letter, n, y)),
        (rf"f?([qh])([1-4])[-/ ]?(?:fy ?)?{_ANY_YEAR}", _part),
        (rf"(?:[fc]y ?)?{_ANY_YEAR}[-/ ]?([qh])([1-4])", lambda y, letter, n: _part(letter, n, y)),
        (r"f?([qh])(?:uarter|tr|alf)? ?([1-4])", _part),
        (r"([1-4])(?:st|nd|rd|th)? ?([qh])(?:uarter|tr|alf)?", lambda n, letter: _part(letter, n)),
        (r"(first|second|third|fourth) ([qh])(?:uarter|alf)", lambda n, letter: _part(letter, ORDINALS[n])),
        (rf"(?:fye?|cy|ye)[ -]?{_ANY_YEAR}", lambda y: {"year": full_year(y)}),
        (rf"(?<![-(\d][.,]){_YEAR}(?:\.0+)?(?![.,]\d)", lambda y: {"year": int(y)}),
        (r"'(\d\d)|^ *(\d\d)(?=[aefbp]$)", lambda y, bare: {"year": full_year(y or bare)}),
        (r"\b(?:ltm|ttm|ytd|year to date)\b", lambda: {"rolling": True}),
        (r"\b(?:quarters?|quarterly)\b", lambda: {"months": 3}),
        (r"\bhalf[ -]year\b", lambda: {"months": 6}),
        (r"\b(?:(?:full )?years?|annual|fye?|ye)\b", lambda: {"months": 12}),
        (rf"\b(?:{_FORECAST}|[efbp])\b", lambda: {"forecast": True}),
    )
]


def _pieces(text: str) -> tuple[Heading, str]:
    """What the text says of a period, and the words that are left."""
    said: dict[str, Any] = {}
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
    without_footnote = re.sub(r"(?<=.{4})\(\d\)$", "", text.lower())
    heading, rest = _pieces(without_footnote.replace("_", " "))
    return None if _FILLER.sub("", without_units(rest)) else heading


def names_a_period(text: str) -> bool:
    heading = parse_heading(text)
    return heading is not None and heading.names_a_period


def period_in_title(text: str) -> Heading:
    """From a title such as "Income statement for the year ended 30 June 2023"."""
    found = re.search(
        r"(?:\w+[ -](?:months?|weeks?)|years?|quarters?|\bfy)[ -]?end.*|\bfye\b.*|\bquarterly\b|\bannual\b",
        text.lower(),
    )
    return _pieces(found[0])[0] if found else Heading()


def merge(pieces: Iterable[Heading]) -> Heading | None:
    """One heading from the rows of a column, top first. None if they contradict each other."""
    said: dict[str, Any] = {}
    for piece in pieces:
        for name, value in asdict(piece).items():
            if not value:
                continue
            if name == "months" and said.get(name):
                value = min(value, said[name])  # "Fiscal year" may stand above quarters
            elif said.get(name, value) != value:
                return None
            said[name] = value
    heading = Heading(**said)
    if heading.ends or not heading.month:
        return heading
    # Beside a month, a lone year belongs to the date. It is the fiscal year's name only if the date has its own.
    year = heading.end_year or heading.year
    heading = replace(heading, year=heading.year if heading.end_year else None)
    if not (year and heading.day):
        return replace(heading, end_year=year)
    try:
        return replace(heading, ends=(date(year, said["month"], heading.day),))
    except ValueError:
        return None
