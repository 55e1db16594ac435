"""Changes as people write them, before any company's figures are read."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Literal, TypeAlias

from msgspec import Struct

from ..core.errors import FormulaError, Place, RequestError
from ..core.periods import PeriodSpec
from ..core.units import PLAIN, Unit
from ..core.values import EXACT
from ..language.syntax import Number

# What a table calls the figures that stand beside a scenario's, with adjustments and without.
BASE, FILED = "base", "filed"

Amount: TypeAlias = str | int | float | Decimal
Changes: TypeAlias = Mapping[str, Amount] | Iterable[str] | str

_POINTS = r"(?i)(?<=[\d ])(pp|pts?|points?)$"
_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])"


class Change(Struct, frozen=True):
    """As people write it: 400 billion is "to", -2 billion and +1.5 points are "by", and +10% is "by_share"."""

    how: Literal["to", "by", "by_share"]
    number: Number
    written: str = ""  # empty for "to"

    def applied(self, old: Decimal) -> Decimal:
        """A share is of the figure's size, so that +10% raises a loss towards zero and -10% deepens it."""
        if self.how == "to":
            return self.number.value
        step = EXACT.multiply(old.copy_abs(), self.number.value) if self.how == "by_share" else self.number.value
        return EXACT.add(old, step)


class SavedAdjustment(Struct, frozen=True):
    """A lasting change to one filed figure, from a recipes folder."""

    company: str
    period: PeriodSpec
    item: str
    change: Change
    reason: str
    flow: bool
    place: Place


class WhatIf(Struct, frozen=True):
    """Changes that are tried together. One that is saved in a recipes folder has a name, and is called a scenario."""

    changes: tuple[tuple[str, str], ...]  # what to change, and how, as `parse_change` reads it
    flow: bool = False
    name: str | None = None
    description: str = ""


def named_changes(changes: Changes) -> tuple[tuple[str, str], ...]:
    """From a mapping, or from texts such as "revenue=+10%". A Python number is a new value, even a negative one."""
    if isinstance(changes, Mapping):
        return tuple((str(name), how if isinstance(how, str) else f"={how}") for name, how in changes.items())
    pairs = []
    for text in map(str, changes if isinstance(changes, Iterable) and not isinstance(changes, str) else [changes]):
        # The name may hold an equals sign of its own, as in ebit(variant="operating").
        start = text.rfind(")") + 1
        name, equals, amount = text[start:].partition("=")
        if not equals or not (text[:start] + name).strip():
            raise RequestError(f'"{text[:60]}" is not a change; write revenue=+10% or revenue=400 billion')
        pairs.append(((text[:start] + name).strip(), amount))
    return tuple(pairs)


def parse_change(text: str, name: str, unit: Unit | None, currency: str | None = None) -> Change:
    """Text with a sign moves the figure, and any other replaces it."""
    written = text.strip().replace("−", "-")
    if not written.startswith(("+", "-")):
        return Change("to", amount_for(written.removeprefix("="), name, unit, currency))
    if not written.endswith("%"):
        return Change("by", amount_for(re.sub(_POINTS, "%", written), name, unit, currency), written)
    if unit is Unit.PERCENT:
        points = f"{written[:-1].strip()} points"
        raise RequestError(f'{name} is a percentage, so "{written}" is ambiguous', f"write {points}, or the new value")
    return Change("by_share", amount_for(written, name, Unit.PERCENT, None), written)


def amount_for(amount: Amount, name: str, unit: Unit | None, currency: str | None) -> Number:
    """A number that is to stand for `name`, and so must be in its unit."""
    from ..language.parser import parse_formula  # most requests change no figure

    written = re.sub(_THOUSANDS, lambda match: match[0].replace(",", ""), str(amount).strip().replace("−", "-"))
    try:
        number = parse_formula(written)
    except FormulaError:
        number = None
    if not isinstance(number, Number):
        raise RequestError(f'"{written[:60]}" is not an amount for {name}', "write one like 3.5, 15% or 400 billion")
    if unit is Unit.PERCENT and number.unit is None and number.value.copy_abs() >= 1:
        raise RequestError(f"{name} is a percentage, so {written} is ambiguous", f"write {written}%")
    priced = unit is Unit.MONEY_PER_SHARE and number.unit is Unit.MONEY
    if number.unit and not priced and number.unit.dimension != (unit.dimension if unit else PLAIN):
        remedy = "a relative change needs its sign, as in +10%" if number.unit is Unit.PERCENT else "give it that unit"
        raise RequestError(f'{name} is in {unit}, and "{written}" is not', remedy)
    if currency and number.currency not in (None, currency):
        raise RequestError(f"{name} is in {currency}, not {number.currency}", f"give the amount in {currency}")
    return number
