"""Amounts and dates in cells. Where one cell is ambiguous, the rest of its file or column decides."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from ...engine.core.errors import SourceError
from ...engine.text.amounts import MAX_DIGITS, Amount, parse_amount
from ...engine.text.dates import parse_day
from .grid import Cell

_BLANK = re.compile(r"n/?\.?a\.?|#n/a|n/?\.?m\.?|nan|null|none|tb[dc]|\.{1,3}|\?", re.I)
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")


def is_blank(cell: Cell) -> bool:
    """Whether it holds a mark for "no figure", such as n/a."""
    return bool(_BLANK.fullmatch(cell.text))


def amount_in(cell: Cell) -> Amount | None:
    if cell.number is None:
        return parse_amount(cell.text)
    return Amount.exactly(cell.number) if abs(cell.number.adjusted()) < MAX_DIGITS else None


def decimal_mark(cells: Iterable[Cell], delimiter: str) -> str | None:
    """The mark that a file's own numbers show it to use, or None if they leave that open."""
    typed = [(cell.text, amount) for cell in cells if cell.number is None and (amount := parse_amount(cell.text))]
    votes = Counter(mark for _, amount in typed if len(amount.readings) == 1 for mark in amount.readings)
    if votes:
        return None if votes["."] == votes[","] else max(votes, key=lambda mark: votes[mark])
    if delimiter != ",":
        return None
    # Between commas, "1,234" is taken to be grouped. "1.234" stays open, unless a number such as 5000 shows that the
    # file does not group digits.
    ambiguous = [text for text, amount in typed if amount.value(None) is None]
    ungrouped = any(re.search(r"\d{4}", text) for text, _ in typed)
    return "." if ungrouped or not any("." in text for text in ambiguous) else None


def read_days(cells: Sequence[Cell], day_first: bool | None) -> list[date | None]:
    """A column of dates, with None for a cell that holds none. If no order is given, the one that reads more wins."""
    if day_first is not None:
        return [parse_day(cell.text, day_first) for cell in cells]
    by_month = [parse_day(cell.text, day_first=False) for cell in cells]
    by_day = [
        parse_day(cell.text, day_first=True) if _YEAR_LAST.match(cell.text) else day
        for cell, day in zip(cells, by_month, strict=True)
    ]
    if by_month == by_day:
        return by_month
    if by_month.count(None) != by_day.count(None):
        return min(by_month, by_day, key=lambda days: days.count(None))
    cell, one, other = next(row for row in zip(cells, by_month, by_day, strict=True) if row[1] != row[2])
    problem = f"is ambiguous: {one} or {other}" if one and other else "does not fit the order of the other dates"
    raise SourceError(
        f'{cell.address} holds "{cell.text}", which {problem}', 'put "# dates: mdy" or "dmy" above the header'
    )
