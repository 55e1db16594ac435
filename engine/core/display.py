"""Numbers as an analyst reads them. They are rounded for display only, never for further arithmetic."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

from .units import Unit
from .values import Value

_ROUNDING = Context(prec=500, rounding=ROUND_HALF_UP)
_MILLION = 10**6
_MOST_EXTRA_PLACES = 4


def fixed(number: Decimal, places: int) -> str:
    rounded = number.quantize(Decimal(1).scaleb(-places, _ROUNDING), context=_ROUNDING)
    return f"{rounded if rounded else rounded.copy_abs():,f}"


def _visible(number: Decimal, places: int) -> str:
    """At least `places` decimals, and more for a small number that would otherwise show as zero."""
    if number:
        places = min(max(places, -number.adjusted()), places + _MOST_EXTRA_PLACES)
    return fixed(number, places)


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def _amount(number: Decimal) -> str:
    """Large amounts in millions, as statements print them."""
    if number.copy_abs() < _MILLION:
        return _trimmed(fixed(number, 2))
    millions = number.scaleb(-6, _ROUNDING)
    return f"{_trimmed(fixed(millions, 1 if millions.copy_abs() >= 100 else 3))} million"


def amount_text(amount: int | float) -> str:
    """An amount of money in a sentence, such as "457 million"."""
    return _amount(Decimal(str(amount)))


def in_millions(amounts: Iterable[Decimal]) -> bool:
    """Whether amounts that stand together read best in millions: so they do if the largest keeps three digits."""
    return any(amount.copy_abs() >= 100 * _MILLION for amount in amounts)


def on_scale(amount: Decimal, currency: str | None, *, millions: bool) -> str:
    """Money on a scale that it shares with other amounts. One that is small for the scale keeps its digits."""
    if not millions:
        shown = _trimmed(fixed(amount, 2 if amount.copy_abs() < _MILLION else 0))
    elif amount.copy_abs() < _MILLION:
        places = min(max(8 - amount.adjusted(), 3), 8)  # three significant digits, down to a hundredth of a unit
        shown = f"{_trimmed(fixed(amount.scaleb(-6, _ROUNDING), places))} million"
    else:
        shown = _amount(amount)
    return f"{shown} {currency or ''}".rstrip()


def display_value(value: Value, unit: Unit | None, *, points: bool = False) -> str:
    """The number or, where there is none, the status in words. `points` is for a difference of percentages."""
    if value.number is None:
        return value.status.replace("_", " ")
    return shown_change(value.number, unit) if points else display(value.number, unit, value.currency)


def shown_change(number: Decimal, unit: Unit | None, currency: str | None = None) -> str:
    """A difference with its sign. One between percentages is in points."""
    sign = "+" if number > 0 else ""
    if unit is Unit.PERCENT:
        return f"{sign}{display(number.scaleb(2, _ROUNDING), None)} points"
    return sign + display(number, None if unit is Unit.SCORE else unit, currency)


def display(number: Decimal, unit: Unit | None, currency: str | None = None) -> str:
    match unit:
        case Unit.PERCENT:
            return f"{_visible(number.scaleb(2, _ROUNDING), 1)}%"
        case Unit.MONEY:
            return f"{_amount(number)} {currency or ''}".rstrip()
        case Unit.MONEY_PER_SHARE:
            return " ".join(filter(None, [_visible(number, 2), currency, "per share"]))
        case Unit.SHARES:
            return f"{_amount(number)} shares"
        case Unit.DAYS | Unit.YEARS:
            return f"{fixed(number, 1)} {unit}"
        case Unit.COUNT | Unit.SCORE:
            return _trimmed(fixed(number, 2))
        case _:
            return _visible(number, 2)
