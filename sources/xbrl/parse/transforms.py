"""Inline transformation formats: from the text on the page to the value that it stands for.

Text that does not fit its format raises ValueError, and the reader leaves that fact out.
"""

import re
import unicodedata
from decimal import Decimal

from ....engine.text.amounts import SCALE_NAMES
from ..names import local_name
from .transform_dates import read_date

_PLAIN = re.compile(r"[+-]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][+-]?\d{1,2})?", re.ASCII)
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split())} | {"no": 0, "none": 0, "nil": 0}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_FIXED = {"fixedtrue": "true", "booleantrue": "true", "fixedfalse": "false", "booleanfalse": "false"}
_FIXED |= {"fixedempty": "", "nocontent": ""}
_BOXES = {"☐": False, "☑": True, "☒": True}
_APOSTROPHES = "'`´’′＇"
_UNIT_DECIMAL = re.compile(rf"(\d[\d,.\s{_APOSTROPHES}]*?)\s*[^\d,.{_APOSTROPHES}]\D*+(\d\d?)\D*")
_LONGEST_NUMBER = 200
_DAYS_A_MONTH = Decimal("30.4375")
_QUARTER_ENDS = ("03-31", "06-30", "09-30", "12-31")
_QUARTERS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 4, "1": 1, "2": 2, "3": 3, "4": 4}


def plain_number(text: str) -> Decimal:
    if not _PLAIN.fullmatch(text):
        raise ValueError(f"{text[:40]!r} is not a number")
    return Decimal(text)


def number(text: str, format_name: str | None) -> Decimal:
    match _key(format_name):
        case "":
            return plain_number(text)
        case "fixedzero" | "zerodash" | "numdash":
            return Decimal(0)
        case "numdotdecimal" | "numdotdecimalin" | "numdotdecimalapos" | "numcommadot" | "numspacedot":
            return plain_number(re.sub(rf"[,\s{_APOSTROPHES}]", "", text))
        case "numcommadecimal" | "numcommadecimalapos" | "numdotcomma" | "numspacecomma" | "numcomma":
            return plain_number(re.sub(rf"[.\s{_APOSTROPHES}]", "", text).replace(",", "."))
        case "numunitdecimal" | "numunitdecimalin" | "numunitdecimalapos" if len(text) <= _LONGEST_NUMBER:
            # Digits and separators may be those of full width. An acute accent would become a space and a mark.
            if parts := _UNIT_DECIMAL.fullmatch(unicodedata.normalize("NFKC", text.replace("´", "'"))):
                return plain_number(re.sub(r"\D", "", parts[1]) + "." + parts[2].zfill(2))
        case "numwordsen":
            return plain_number(str(_spelled_number(text)))
    raise ValueError(f"cannot read {text[:40]!r} in the format {format_name!r}")


def short_text(text: str, format_name: str | None) -> str:
    """Dates, durations and ticks become what an instance would hold. Names of places and exchanges stay as printed."""
    match key := _key(format_name):
        case "boolballotbox" if text in _BOXES:
            return "true" if _BOXES[text] else "false"
        case "yesnoballotbox" if text in _BOXES:
            return "Yes" if _BOXES[text] else "No"
        case "duryear" | "durmonth" | "durweek" | "durday" | "durhour":
            return _duration(plain_number(text.replace(",", "")), key.removeprefix("dur"))
        case "durwordsen":
            return _spelled_duration(text)
        case "datequarterend":
            return _quarter_end(text)
    return read_date(text, key) if key.startswith(("date", "calin")) else _FIXED.get(key, text)


def _key(format_name: str | None) -> str:
    """One spelling for a format. Editions of the registry of formats differ mostly in their hyphens."""
    return local_name(format_name or "").replace("-", "").strip()


def _spelled_number(text: str) -> int:
    total = group = 0
    for word in re.findall(r"[^\s,-]+", text[:_LONGEST_NUMBER].casefold()) or [""]:
        if word in _NUMBERS:
            group += _NUMBERS[word]
        elif word == "hundred":
            group *= 100
        elif word in SCALE_NAMES:
            total, group = total + group * 10 ** SCALE_NAMES[word], 0
        elif word != "and":
            raise ValueError(f"{text[:40]!r} is not a number in words")
    return total + group


def _duration(length: Decimal, unit: str) -> str:
    """A fraction is carried into the smaller units, as far as days; that of a day, into hours."""
    sign, length = "-" if length < 0 else "", abs(length)
    whole, rest = int(length), length % 1
    match unit:
        case "year":
            written = _spans(Y=whole, M=int(rest * 12), D=int(rest * 12 % 1 * _DAYS_A_MONTH))
        case "month":
            written = _spans(M=whole, D=int(rest * _DAYS_A_MONTH))
        case "week":
            written = _spans(D=int(length * 7))
        case "day":
            written = _spans(D=whole) + (f"T{int(rest * 24)}H" if int(rest * 24) else "")
        case _:
            written = f"T{whole}H"
    return f"{sign}P{written}"


def _spelled_duration(text: str) -> str:
    counts = {}
    for count, unit in re.findall(r"\W*(?:and )?(.+?)[\s-]*(year|month|day)s?", text[:_LONGEST_NUMBER].casefold()):
        counts[unit[0].upper()] = int(count) if count.isdecimal() else _spelled_number(count)
    if not counts:
        raise ValueError(f"{text[:40]!r} is not a length of time")
    return f"P{_spans(**counts)}"


def _spans(**counts: int) -> str:
    return "".join(f"{count}{unit}" for unit, count in counts.items() if count) or f"0{next(iter(counts))}"


def _quarter_end(text: str) -> str:
    tokens = re.findall(r"\d+|[a-z]+", text.casefold())
    years = [token for token in tokens if token.isdecimal() and len(token) == 4]
    quarters = [_QUARTERS[token] for token in tokens if token in _QUARTERS]
    if len(years) != 1 or len(quarters) != 1:
        raise ValueError(f"{text[:40]!r} is not a quarter of a year")
    return f"{years[0]}-{_QUARTER_ENDS[quarters[0] - 1]}"
