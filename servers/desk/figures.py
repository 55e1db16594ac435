"""The numbers of one row as text: on one scale, and with the same decimals."""

from collections.abc import Sequence
from decimal import Decimal

from ...book.render.grid import STATUS_WORDS, CellValue, row_texts
from ...engine.core.display import display, fixed
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, Status
from ...engine.evaluation.result import Result

NO_VALUE = STATUS_WORDS | {Status.MISSING: "–"}
NEARLY_ZERO = "≈0"
_MILLION = 10**6
_DIGITS = 3  # that the smallest amount of a row should keep
_MOST_PLACES = 2


def even_texts(cells: Sequence[Result | CellValue]) -> tuple[str, list[str]]:
    """What the numbers share, such as "million USD", and each one's text. Each keeps a currency that differs."""
    values = [cell.value for cell in cells if cell.value is not None]
    unit = cells[0].unit
    if not values or cells[0].in_points or unit not in (Unit.MONEY, Unit.SHARES, Unit.PERCENT, Unit.RATIO):
        return row_texts(cells, NO_VALUE)
    is_amount = unit in (Unit.MONEY, Unit.SHARES)
    in_millions = is_amount and max(map(abs, values)) >= _MILLION
    power = 2 if unit is Unit.PERCENT else -6 if in_millions else 0
    if is_amount:
        places = max(_places_for_digits(value.scaleb(power, EXACT)) for value in values)
    else:
        places = max(len(display(value, unit).rstrip("%").partition(".")[2]) for value in values)
    currencies = {cell.currency for cell in cells if cell.value is not None and unit is Unit.MONEY}

    def text(cell: Result | CellValue) -> str:
        if cell.value is None:
            return NO_VALUE[cell.status]
        number = fixed(cell.value.scaleb(power, EXACT), min(places, _MOST_PLACES))
        number = NEARLY_ZERO if cell.value and not number.strip("0.") else number
        return number + ("%" if unit is Unit.PERCENT else f" {cell.currency or ''}" if len(currencies) > 1 else "")

    shared = "shares" if unit is Unit.SHARES else next(iter(currencies)) if len(currencies) == 1 else None
    return " ".join(filter(None, ["million" if in_millions else None, shared])), list(map(text, cells))


def _places_for_digits(number: Decimal) -> int:
    """Never more than the number has."""
    own = len(f"{number:f}".partition(".")[2].rstrip("0"))
    return min(own, max(_DIGITS - 1 - number.adjusted(), 0))
