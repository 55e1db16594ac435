"""Dates as people write them.

`parse_day` reads text that is one date, and `dates_in` finds dates in prose. A reader with a grammar of its own builds
it from `MONTH`, `DAY_SUFFIX`, `YEAR` and `ORDINALS`, and hands what it matched to `make_date`, `month_number` or
`full_year`. The patterns have no capturing groups, and are in lower case.
"""

import re
from contextlib import suppress
from datetime import date, timedelta

MONTH_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:size]: number for number, name in enumerate(MONTH_NAMES, 1) for size in (3, 4, None)}
_MONTHS |= {"mär": 3, "mrz": 3, "mai": 5, "okt": 10, "dez": 12, "déc": 12, "dic": 12}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

# A month's name or abbreviation, with no other letter beside it.
MONTH = rf"(?<![^\W\d])(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![^\W\d])"
DAY_SUFFIX = r"(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"

_LATEST_SHORT_YEAR = 2079
_EXCEL_EPOCH = date(1899, 12, 30)
_TIME_OR_WEEKDAY = r"(?:T|,? )\d\d?:\d\d.*|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_SHORT_OR_FULL_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY_FIRST = rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_SHORT_OR_FULL_YEAR}"
_MONTH_FIRST = rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_SHORT_OR_FULL_YEAR}"
_UNAMBIGUOUS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?P<year>{YEAR})(?P<month>\d\d)(?P<day>\d\d)",
    rf"(?P<day>\d\d?)\.?[- /]?(?P<month>[a-z]{{3,}})\.?[- /,]*{_SHORT_OR_FULL_YEAR}",
    rf"(?P<month>[a-z]{{3,}})\.?[- ](?P<day>\d\d?)[- ,]+{_SHORT_OR_FULL_YEAR}",
)
_IN_PROSE = (
    rf"\b(?P<month>{MONTH})\.? (?P<day>\d\d?){DAY_SUFFIX} ?,? (?P<year>{YEAR})(?!\d)",
    rf"\b(?P<day>\d\d?){DAY_SUFFIX}[ -](?P<month>{MONTH})\.?[ -](?P<year>{YEAR})(?!\d)",
    rf"\b(?P<year>{YEAR})-(?P<month>\d\d)-(?P<day>\d\d)",
)


def full_year(written: str | int, latest: int = _LATEST_SHORT_YEAR) -> int:
    """Two digits mean the last year that ends in them, up to `latest`: by default 79 is 2079, and 80 is 1980."""
    year = int(written)
    return year if len(str(written)) > 2 else latest - (latest - year) % 100


def month_number(written: str | int) -> int:
    """From a number, or from a name by its first three letters. Raises ValueError for any other word."""
    return _MONTHS.get(str(written)[:3].lower()) or int(written)


def make_date(year: str | int, month: str | int, day: str | int) -> date:
    """From the parts as they were written. Raises ValueError if there is no such day."""
    return date(full_year(year), month_number(month), int(day))


def parse_day(written: str, day_first: bool = False) -> date | None:
    """The day of a record, such as a price. It may have a time or weekday beside it, or be Excel's count of days."""
    text = re.sub(_TIME_OR_WEEKDAY, "", written, flags=re.I).lower()
    for pattern in (*_UNAMBIGUOUS, _DAY_FIRST if day_first else _MONTH_FIRST):
        if match := re.fullmatch(pattern, text, re.ASCII):
            year = full_year(match["year"], latest=date.today().year)  # no record lies in the future
            with suppress(ValueError):
                return make_date(year, match["month"], match["day"]) if 1900 <= year <= 2999 else None
    if re.fullmatch(r"[2-6]\d{4}(?:\.0+)?", text, re.ASCII):
        return _EXCEL_EPOCH + timedelta(int(text[:5]))
    return None


def dates_in(text: str, after: str = "") -> list[date]:
    """Dates such as "May 2, 2024", "2 May 2024" and 2024-05-02, in order. Each must follow the pattern `after`."""
    matches = [match for pattern in _IN_PROSE for match in re.finditer(after + pattern, text, re.I)]
    dates = []
    for match in sorted(matches, key=lambda match: match.start()):
        with suppress(ValueError):
            dates.append(make_date(match["year"], match["month"], match["day"]))
    return dates
