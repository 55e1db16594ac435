"""Whose a document is and what period it covers, from its first lines and its file name."""

import re
from datetime import date, timedelta

from ...engine.text.dates import ORDINALS, YEAR, dates_in
from .records import Cover

_COVER_LENGTH = 4000
_TITLE_LENGTH = 500  # characters, within which a ticker or the year's name counts
_CALL_HEADING_LENGTH = 1000  # likewise for the date of a call
_FEWEST_FISCAL_MENTIONS = 10  # for "fiscal 2024" to count as the way that a report names years
_YEAR_END_DRIFT = timedelta(10)  # a year of 52 or 53 weeks may end a few days into the next month
_FISCAL = r"(?:fiscal(?: year)? |FY ?'?)"
_ANY_YEAR = rf"(?P<year>{YEAR}|(?:(?<=FY)|(?<=FY )|(?<=['Q]))\d\d)\b"
_QUARTER = rf"(?P<quarter>F?Q[1-4]|[1-4]Q|(?:{'|'.join(ORDINALS)})(?: fiscal)?[ -]quarter)"
_QUARTERS = (
    rf"\b{_QUARTER}[ ,-]{{0,2}}(?:and (?:full[ -])?(?:fiscal )?(?:year(?:[ -]end)? )?|of )?{_FISCAL}?'?{_ANY_YEAR}",
    rf"\b{_FISCAL}?{_ANY_YEAR}[ ,-]{{0,2}}{_QUARTER}\b",
)
_NAMED_YEAR = rf"annual report (?:for )?({YEAR})(?!\d)|\b({YEAR}) annual report|\b{_FISCAL}({YEAR})\b"
_REGISTRANT = re.compile(r"^(.{2,120}?)\s*\(exact name of (?:the )?(?:registrant|issuer)", re.I | re.M)
_LISTED = re.compile(r"\((?:(?i:NYSE|NASDAQ)\w* ?: ?)([A-Z][A-Z.-]{0,6})\)")
_CALL = re.compile(r"\b(?:earnings|results|conference) (?:call|webcast)\b", re.I)
_SPEECH = re.compile(r"^operator\b|\btranscript\b|^prepared remarks|^questions?[ -](?:and|&)[ -]answer", re.I | re.M)
_AFTER_NAME = re.compile(
    rf"\b(?:(?:FY ?)?{YEAR}|FY ?\d\d|F?Q[1-4]|[1-4]Q|10[ -]?[KQ]|20[ -]?F\b|annual report|earnings|fiscal"
    rf"|(?:{'|'.join(ORDINALS)})[ -]quarter)|\(",
    re.I,
)


def read_cover(text: str, file_name: str) -> Cover:
    head = text[:_COVER_LENGTH]
    flat, stem = " ".join(head.split()), re.sub(r"(?:\.[a-zA-Z]+)+$", "", file_name).replace("_", " ")
    registrant, listed = _REGISTRANT.search(head), _LISTED.search(flat[:_TITLE_LENGTH])
    stated = registrant or listed
    company = stated[1].strip() if stated else None
    guesses = tuple(filter(None, map(_leading_name, (*head.split("\n", 3)[:3], stem))))
    if not registrant and _CALL.search(flat) and _SPEECH.search(text):
        year, quarter = _quarter(flat) or _quarter(stem) or (_year_in_name(stem), None)
        held = _date(flat[:_CALL_HEADING_LENGTH], r"(?<!ended )(?<!ending )")
        return Cover("transcript", company, guesses, year, quarter, held)
    if end := _date(flat, r"for the (?:fiscal |financial )?year ended:? "):
        return Cover("report", company, guesses, _fiscal_year(end, text), date=end)
    end = _date(flat, r"quarterly period ended:? ")
    year = _year_in_name(stem) or _year_in_title(flat) or (end.year if end else None)
    return Cover("report", company, guesses, year, date=end)


def _leading_name(title: str) -> str:
    """The "Acme" of "Acme 2023 10-K". A title with no such ending is not trusted to start with a company."""
    ending = _AFTER_NAME.search(title[:150])
    return title[: ending.start()].strip(" -–—,:|") if ending else ""


def _year_in_title(text: str) -> int | None:
    named = re.search(_NAMED_YEAR, text[:_TITLE_LENGTH], re.I)
    return int(max(named.groups(""))) if named else None


def _year_in_name(stem: str) -> int | None:
    if found := re.search(rf"(?<!\d)({YEAR})(?:[01]\d[0-3]\d)?(?!\d)|\bFY ?(\d\d)\b", stem, re.I):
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
    return year + 2000 if year < 100 else year, ORDINALS.get(word) or int(word.strip("fq"))


def _date(text: str, after: str) -> date | None:
    return next(iter(dates_in(text, after)), None)


def _fiscal_year(end: date, text: str) -> int:
    settled = end - _YEAR_END_DRIFT
    if settled.month > 2:
        return settled.year
    # Companies differ on what to call a year that ends in January. A report names its own year most: as "fiscal 2024"
    # if it uses that phrase, or else anywhere outside a date.
    phrase = r"\bfiscal\s(?:year\s)?"
    before = phrase if len(re.findall(rf"{phrase}\d{{4}}", text, re.I)) >= _FEWEST_FISCAL_MENTIONS else r"(?<!\d,\s)\b"
    return max((settled.year, settled.year - 1), key=lambda year: len(re.findall(rf"{before}{year}\b", text, re.I)))
