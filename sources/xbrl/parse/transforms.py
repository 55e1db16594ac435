"""Inline transformation formats: from the text on the page to the value that it stands for.

Text that does not fit its format raises ValueError, and the reader leaves that fact out.
"""

import re
from datetime import date
from decimal import Decimal

from ....engine.text.amounts import SCALE_NAMES
from ....engine.text.dates import MONTH_NAMES, full_year, month_number
from ..names import local_name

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
_DATE_PART = re.compile(rf"\d{{1,4}}|\b(?:{'|'.join(name[:3] for name in MONTH_NAMES)})")
_BOXES = {"☐": "false", "☑": "true", "☒": "true"}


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
            return plain_number(re.sub(r"[,\s'’]", "", text))
        case "numcommadecimal" | "numcommadecimalapos" | "numdotcomma" | "numspacecomma" | "numcomma":
            return plain_number(re.sub(r"[.\s'’]", "", text).replace(",", "."))
        case "numunitdecimal" if parts := re.fullmatch(r"(\d[\d,. ]*+)[^\d,.]\D*(\d{1,2})\D*", text):
            return plain_number(re.sub(r"\D", "", parts[1]) + "." + parts[2].zfill(2))
        case "numwordsen":
            return plain_number(str(_spelled_number(text)))
    raise ValueError(f"cannot read {text[:40]!r} in the format {format_name!r}")


def short_text(text: str, format_name: str | None) -> str:
    """Dates become ISO dates and ticks become booleans. Durations and names of places stay as printed."""
    key = _key(format_name)
    if key == "boolballotbox":
        return _BOXES.get(text, text)
    if key.startswith("date") and "year" in key and "day" in key:
        return _date(text, order=re.findall("day|month|year", key)).isoformat()
    return _FIXED.get(key, text)


def _key(format_name: str | None) -> str:
    """One spelling for a format. Editions of the registry of formats differ mostly in their hyphens."""
    return local_name(format_name or "").replace("-", "").strip()


def _spelled_number(text: str) -> int:
    total = group = 0
    for word in re.findall(r"[^\s,-]+", text[:200].casefold()) or [""]:
        if word in _NUMBERS:
            group += _NUMBERS[word]
        elif word == "hundred":
            group *= 100
        elif word in SCALE_NAMES:
            total, group = total + group * 10 ** SCALE_NAMES[word], 0
        elif word != "and":
            raise ValueError(f"{text[:40]!r} is not a number in words")
    return total + group


def _date(text: str, order: list[str]) -> date:
    tokens = _DATE_PART.findall(text.casefold())
    if len(tokens) != 3 or len(set(order)) != len(order):
        raise ValueError(f"{text[:40]!r} is not a date")
    parts = dict(zip(order, tokens, strict=True))
    # Inline XBRL puts every year of two digits in this century.
    return date(full_year(int(parts["year"]), latest=2099), month_number(parts["month"]), int(parts["day"]))
