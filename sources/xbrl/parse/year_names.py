"""What a report's own words call a year that ends in January or February. The tag on its cover is often wrong."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date

from ....engine.text.dates import MONTH_NAMES, make_date
from ....metrics.facts.calendar import base_name
from .markup import Element

_HABIT = 10  # mentions of "fiscal 2024" that show it to be the report's way of naming its year
_MONTHS = MONTH_NAMES[:3]  # a year of 52 or 53 weeks may spill into March

_NAME = r"\bfiscal (?:years? )?(?P<name>20\d\d)\b"
_FURTHER_NAMES = r"(?:(?:,|,? and) (?:fiscal (?:year )?)?20\d\d)*"
_MEANS = r"(?:,? for example,)?(?:,? which)?(?: (?:refers? to|means|is|was) (?:the|our)(?: [\w-]+){1,4})?"
_ENDED = rf"\bend(?:ed|ing|s) (?:on )?(?P<month>{'|'.join(_MONTHS)}) (?P<day>\d\d?),? (?P<year>20\d\d)"
_DEFINITIONS = (re.compile(f"{_NAME}{_FURTHER_NAMES}{_MEANS} {_ENDED}"), re.compile(rf"{_ENDED} \( ?{_NAME} ?\)"))


def names_years_by_start(documents: list[Element], end: date, *, annual: bool) -> bool | None:
    """Whether the year to January 2024 is called 2023. None if the words leave it open."""
    year, varies = base_name(end.toordinal())
    if annual and not varies:
        return None
    text = _prose(documents)
    if defined := set(_definitions(text)):
        return defined.pop() if len(defined) == 1 else None
    if not annual:  # a quarterly report may speak more of the last year than of its own
        return None
    mentions = Counter(map(int, re.findall(_NAME, text)))
    fewer, more = sorted((year - 1, year), key=lambda name: mentions[name])
    # A report compares its own year with the one before. If that one is never named, the mentions are of an outlook.
    habitual = mentions[more] >= max(_HABIT, 2 * mentions[fewer]) and mentions[more - 1]
    return more < year if habitual else None


def _definitions(text: str) -> Iterator[bool]:
    """From "fiscal 2023 ended on February 3, 2024" and its like."""
    for match in (match for pattern in _DEFINITIONS for match in pattern.finditer(text)):
        first = make_date(match["year"], match["month"], 1)
        year, varies = base_name(first.toordinal() + int(match["day"]) - 1)
        if varies and int(match["name"]) in (year - 1, year):
            yield int(match["name"]) < year


def _prose(documents: list[Element]) -> str:
    """In lower case, without quotation marks. An instance holds its notes as escaped HTML."""
    text = " ".join(str(piece) for document in documents for piece in document.itertext())
    text = html.unescape(re.sub(r"<[^<>]*>", " ", text))
    return " ".join(re.sub('["“”]', " ", text).lower().split()).replace(" ,", ",")
