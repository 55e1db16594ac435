"""Whose a document is and what period it covers, from its first lines and its file name."""

import re
from contextlib import suppress
from datetime import date, timedelta

from ...engine.text.dates import MONTHS
from .records import Cover

_COVER_LENGTH = 4000
_HABIT = 10  # uses of a phrase
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_MONTH = rf"\b(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_FISCAL = r"(?:fiscal(?: year)? |FY ?'?)"
_ANY_YEAR = r"(?P<year>(?:19|20)\d\d|(?:(?<=FY)|(?<=FY )|(?<=['Q]))\d\d)\b"
_QUARTER = rf"(?P<quarter>F?Q[1-4]|[1-4]Q|(?:{'|'.join(_ORDINALS)})(?: fiscal)?[ -]quarter)"
_DATES = (
    rf"{_MONTH} {_DAY} ?,? {_YEAR}",
    rf"\b{_DAY}[ -]{_MONTH}[ -]{_YEAR}",
    rf"\b{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)",
)
_QUARTERS = (
    rf"\b{_QUARTER}[ ,-]{{0,2}}(?:and (?:full[ -])?(?:fiscal )?(?:year(?:[ -]end)? )?|of )?{_FISCAL}?'?{_ANY_YEAR}",
    rf"\b{_FISCAL}?{_ANY_YEAR}[ ,-]{{0,2}}{_QUARTER}\b",
)
_NAMED_YEAR = rf"annual report (?:for )?{_YEAR}|\b((?:19|20)\d\d) annual report|\b{_FISCAL}((?:19|20)\d\d)\b"
_REGISTRANT = re.compile(r"^(.{2,120}?)\s*\(exact name of (?:the )?(?:registrant|issuer)", re.I | re.M)
_LISTED = re.compile(r"\((?:(?i:NYSE|NASDAQ)\w* ?: ?)([A-Z][A-Z.-]{0,6})\)")
_CALL = re.compile(r"\b(?:earnings|results|conference) (?:call|webcast)\b", re.I)
_SPEECH = re.compile(r"^operator\b|\btranscript\b|^prepared remarks|^questions?[ -](?:and|&)[ -]answer", re.I | re.M)
_AFTER_NAME = re.compile(
    r"\b(?:(?:FY ?)?(?:19|20)\d\d|FY ?\d\d|F?Q[1-4]|[1-4]Q|10[ -]?[KQ]|20[ -]?F\b|annual report|earnings|fiscal"
    r"|(?:first|second|third|fourth)[ -]quarter)|\(",
    re.I,
)


def read_cover(text: str, file_name: str) -> Cover:
    head = text[:_COVER_LENGTH]
    flat, stem = " ".join(head.split()), re.sub(r"(?:\.[a-zA-Z]+)+$", "", file_name).replace("_", " ")
    registrant, listed = _REGISTRANT.search(head), _LISTED.search(flat[:500])
    company = registrant[1].strip() if registrant else listed[1] if listed else None
    guesses = tuple(filter(None, map(_leading_name, (*head.split("\n", 3)[:3], stem))))
    if not registrant and _CALL.search(flat) and _SPEECH.search(text):
        year, quarter = _quarter(flat) or _quarter(stem) or (_year_in_name(stem), None)
        return Cover("transcript", company, guesses, year, quarter, _date(flat[:1000], r"(?<!ended )(?<!ending )"))
    if end := _date(flat, r"for the (?:fiscal |financial )?year ended:? "):
        return Cover("report", company, guesses, _fiscal_year(end, text), date=end)
    end = _date(flat, r"quarterly period ended:? ")
    named = re.search(_NAMED_YEAR, flat[:500], re.I)
    year = _year_in_name(stem) or (int(max(named.groups(""))) if named else end.year if end else None)
    return Cover("report", company, guesses, year, date=end)


def _leading_name(title: str) -> str:
    """ "Acme" of "Acme 2023 10-K". A title with no such ending is not trusted to start with a company."""
    ending = _AFTER_NAME.search(title[:150])
    return title[: ending.start()].strip(" -–—,:|") if ending else ""


def _year_in_name(stem: str) -> int | None:
    if found := re.search(r"(?<!\d)((?:19|20)\d\d)(?:[01]\d[0-3]\d)?(?!\d)|\bFY ?(\d\d)\b", stem, re.I):
        return int(found[1] or f"20{found[2]}")
    return None


def _quarter(text: str) -> tuple[int, int] | None:
    matches = [match for pattern in _QUARTERS if (match := re.search(pattern, text, re.I))]
    if not matches:
        return None
    # In "May 2, 2024 Q2 2025" both orders match, and the year after the quarter is the quarter's own.
    first = min(matches, key=lambda match: match.start("quarter"))
    word = re.split("[ -]", first["quarter"].lower())[0]
    year = int(first["year"])
    return year + 2000 if year < 100 else year, _ORDINALS.get(word) or int(word.strip("fq"))


def _date(text: str, before: str) -> date | None:
    matches = (match for pattern in _DATES for match in re.finditer(before + pattern, text, re.I))
    for match in sorted(matches, key=lambda match: match.start()):
        month = match["month"].lower()
        with suppress(ValueError):
            number = int(month) if month.isdecimal() else MONTHS.index(month) + 1
            return date(int(match["year"]), number, int(match["day"]))
    return None


def _fiscal_year(end: date, text: str) -> int:
    settled = end - timedelta(days=10)
    if settled.month > 2:
        return settled.year
    # Companies differ on what to call a year that ends in January. A report names its own year most: as "fiscal 2024"
    # if it uses that phrase, or else anywhere outside a date.
    phrase = r"\bfiscal\s(?:year\s)?"
    before = phrase if len(re.findall(rf"{phrase}\d{{4}}", text, re.I)) >= _HABIT else r"(?<!\d,\s)\b"
    return max((settled.year, settled.year - 1), key=lambda year: len(re.findall(rf"{before}{year}\b", text, re.I)))
