"""The date formats of inline XBRL, in every edition of its registry. A format's name gives the order of its parts."""

import re
import unicodedata
from calendar import isleap
from datetime import date, timedelta
from functools import cache

from ....engine.text.dates import MONTH_NAMES, full_year

_LEAP_YEAR = 2000  # in which to check a day that has no year
_LATEST_SHORT_YEAR = 2099  # inline XBRL puts every year of two digits in this century
# The first edition names a country's habit in place of the parts.
_BY_COUNTRY = {"us": ["month", "day", "year"], "uk": ["day", "month", "year"], "eu": ["day", "month", "year"]}
_LANGUAGES = {"dk": "da", "in": "hi", "no": "nb", "us": "en", "uk": "en", "eu": "en", "": "en"}
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()
_SHORTEST_NAME = 3
_YEAR_BEFORE_ERA = {"明": 1867, "大": 1911, "昭": 1925, "平": 1988, "令": 2018}
_ERA_NAMES = re.compile(r"(明治?|大正?|昭和?|平成?|令和?)\s*(\d\d?|元)")
# India's national calendar: each month in Devanagari, and the ways in which it begins in Latin letters.
_SAKA_MONTHS = (
    "चैत्र|chait|cait", "वैशाख|बैसाख|vai", "ज्येष्ठ|jy", "आषाढ|ash?adh", "श्रावण|सावन|sh?ravan", "भाद्र|भादो|bhadra|prosth",
    "आश्विन|as[hvw]+in", "कार्तिक|karti", "मार्गशीर्ष|अगहन|marga|agra", "पौष|pau", "माघ|magh", "फाल्गुन|phalg",
)  # fmt: skip
_SAKA_YEARS_BEHIND = 78


def read_date(text: str, key: str) -> str:
    """As XML Schema writes it: 2023-12-31, 2023-12 or --12-31. `key` is the format's name without hyphens."""
    order = re.findall("day|month|year", key) or _BY_COUNTRY.get(key[-2:], [])
    text = unicodedata.normalize("NFKC", text).casefold()
    if "era" in key:
        text = _ERA_NAMES.sub(lambda era: str(_YEAR_BEFORE_ERA[era[1][0]] + int(era[2].replace("元", "1"))), text)
    numbers = re.findall(r"\d+", text)
    if len(numbers) == len(order) - 1 and "month" in order:
        numbers.insert(order.index("month"), str(_month_named(text, key)))
    if len(numbers) != len(order) or "month" not in order or any(len(number) not in (1, 2, 4) for number in numbers):
        raise ValueError(f"{text[:40]!r} is not a date")
    parts = dict(zip(order, numbers, strict=True))
    month, day = int(parts["month"]), int(parts.get("day", 1))
    if "year" not in parts:
        return f"{date(_LEAP_YEAR, month, day):--%m-%d}"
    if _is_saka(key):
        return _from_saka(int(parts["year"]), month, day).isoformat()
    written = date(full_year(parts["year"], _LATEST_SHORT_YEAR), month, day).isoformat()
    return written if "day" in parts else written[:7]


def _is_saka(key: str) -> bool:
    return key.startswith(("calin", "dateind"))


def _month_named(text: str, key: str) -> int:
    words = re.findall(r"[^\s\d.,;:/()'’-]+", _plain(text))
    if _is_saka(key):
        found = {n for n, names in enumerate(_SAKA_MONTHS, 1) for word in words if re.match(names, word)}
    elif "roman" in key:
        found = {_ROMAN.index(word) + 1 for word in words if word in _ROMAN}
    else:
        suffix = re.split("day|month(?:name)?|year|long|short", key)[-1]
        names = _month_names(_LANGUAGES.get(suffix, suffix))
        found = {number for word in words for number in _months_meant(word, names)}
    if len(found) != 1:
        raise ValueError(f"{text[:40]!r} names no one month")
    return found.pop()


def _months_meant(word: str, names: dict[str, int]) -> set[int]:
    """Those whose names share the longest start with the word, which may be shortened or have a case ending."""
    if word in names:
        return {names[word]}
    for length in range(len(word), _SHORTEST_NAME - 1, -1):
        if fitting := {number for name, number in names.items() if name.startswith(word[:length])}:
            return fitting
    return set()


@cache
def _month_names(language: str) -> dict[str, int]:
    if language == "en":
        return {name: number for number, name in enumerate(MONTH_NAMES, 1)}
    from babel import Locale, UnknownLocaleError  # slow to import, and filings to the SEC are in English

    try:
        forms = Locale(language).months
    except UnknownLocaleError:
        raise ValueError(f"no months are known in the language {language[:10]!r}") from None
    lists = (forms[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
    return {_plain(name.casefold()).rstrip("."): number for names in lists for number, name in names.items()}


def _plain(text: str) -> str:
    """Without the accents of Latin and Greek letters, which capitals often lack."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def _from_saka(year: int, month: int, day: int) -> date:
    if year < 100:  # the one that puts the day in this century
        early = _from_saka(1900 + year, month, day)
        return early if early.year > _LATEST_SHORT_YEAR - 100 else _from_saka(2000 + year, month, day)
    year += _SAKA_YEARS_BEHIND
    lengths = [31 if isleap(year) else 30, *[31] * 5, *[30] * 6]
    if not (1 <= month <= len(lengths) and 1 <= day <= lengths[month - 1]):
        raise ValueError("there is no such day in India's national calendar")
    return date(year, 3, 21 if isleap(year) else 22) + timedelta(sum(lengths[: month - 1]) + day - 1)
