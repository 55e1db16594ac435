"""Numbers as people type them: (1,234), 1.234,5-, € 12m, a dash for nil."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from ...sources.files.grid import TEXTS_REMEMBERED, Cell
from ...sources.spreadsheets.layout.captions import CURRENCY, POWERS, currency_of

MAX_DIGITS = 24
_BLANK = re.compile(r"n/?\.?a\.?|#n/a|n/?\.?m\.?|nan|null|none|tb[dc]|\.{1,3}|\?", re.I)
_CURRENCY = re.compile(rf"(?<![a-z])(?:{CURRENCY})(?![a-z])")
_AMOUNT = re.compile(
    r"(?P<before>[-+( ]*)(?P<digits>[.,]?\d[\d.,' ]*?)(?:e(?P<exponent>[-+]?\d\d?))? ?"
    r"(?P<suffix>k|m|mm|mn|bn|b|thousand|million|billion)?(?P<after>[-) ]*)\**",
    re.ASCII,
)
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1}


def _shape(point: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<by>[{group}' ])\d{{3}}(?:(?P=by)\d{{3}})*"
    indian = rf"|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}" if group == "," else ""
    return re.compile(rf"(?P<whole>\d*|{grouped}{indian})(?:[{point}](?P<fraction>\d*))?")


_SHAPES = {".": _shape(".", ","), ",": _shape(",", ".")}


class Amount(Struct, frozen=True):
    readings: dict[str, Decimal]  # by the decimal mark that allows each
    currency: str | None = None
    scaled: bool = False  # it carries its own scale, as 1.2m does

    def value(self, mark: str | None) -> Decimal | None:
        if mark:
            return self.readings.get(mark)
        values = set(self.readings.values())
        return values.pop() if len(values) == 1 else None


def is_blank(cell: Cell) -> bool:
    return bool(_BLANK.fullmatch(cell.text))


def amount_in(cell: Cell) -> Amount | None:
    if cell.number is None:
        return parse_amount(cell.text)
    return Amount(dict.fromkeys(_SHAPES, cell.number)) if abs(cell.number.adjusted()) < MAX_DIGITS else None


@lru_cache(TEXTS_REMEMBERED)
def parse_amount(text: str) -> Amount | None:
    text = text.lower()
    symbol = _CURRENCY.search(text)
    currency = currency_of(symbol[0]) if symbol else None
    text = _CURRENCY.sub("", text, count=1).strip()
    if text in ("-", "--", "---", "nil", "-0-"):
        return Amount(dict.fromkeys(_SHAPES, Decimal(0)), currency)
    if len(text) > 2 * MAX_DIGITS or not (match := _AMOUNT.fullmatch(text)):
        return None
    sign = _SIGNS.get((match["before"].replace(" ", ""), match["after"].replace(" ", "")))
    power = int(match["exponent"] or 0) + POWERS.get(match["suffix"], 0)
    readings = {}
    for mark, shape in _SHAPES.items():
        if sign and (parts := shape.fullmatch(match["digits"])):
            whole = re.sub(r"\D", "", parts["whole"]) or "0"
            value = Decimal(f"{'-' * (sign < 0)}{whole}.{parts['fraction'] or ''}e{power}")
            if abs(value.adjusted()) < MAX_DIGITS:
                readings[mark] = value or Decimal(0)
    return Amount(readings, currency, bool(match["suffix"])) if readings else None


def decimal_mark(cells: Iterable[Cell], delimiter: str) -> str | None:
    """The mark that a file's own numbers show it to use, or None if they leave that open."""
    typed = [(cell.text, amount) for cell in cells if cell.number is None and (amount := parse_amount(cell.text))]
    votes = Counter(mark for _, amount in typed if len(amount.readings) == 1 for mark in amount.readings)
    if votes:
        return None if votes["."] == votes[","] else max(votes, key=lambda mark: votes[mark])
    if delimiter != ",":
        return None
    # Where commas part the fields they are hardly decimal marks, and a file that writes 5000 groups no digits.
    open_texts = [text for text, amount in typed if amount.value(None) is None]
    ungrouped = any(re.search(r"\d{4}", text) for text, _ in typed)
    return "." if ungrouped or not any("." in text for text in open_texts) else None


def why_unreadable(cell: Cell, mark: str | None) -> str:
    if cell.fault:
        return cell.fault
    if (amount := amount_in(cell)) is None:
        return f'holds "{cell.text[:40]}", which is not an amount; correct the cell'
    if mark:
        return f'holds "{cell.text}", though the decimal mark in this file is "{mark}"; correct the cell'
    small, large = sorted(amount.readings.values(), key=abs)
    return f'holds "{cell.text}", which is ambiguous: {large:f} or {small:f}; set decimal_mark in a mapping file'
