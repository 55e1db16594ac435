"""Units as exponents of money, shares and days. Percent and millions are scales, not dimensions."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from ..text.amounts import SCALE_NAMES


class Dimension(Struct, frozen=True):
    money: int = 0
    shares: int = 0
    days: int = 0

    def __mul__(self, other: "Dimension") -> "Dimension":
        return Dimension(self.money + other.money, self.shares + other.shares, self.days + other.days)

    def __truediv__(self, other: "Dimension") -> "Dimension":
        return self * other**-1

    def __pow__(self, exponent: int) -> "Dimension":
        return Dimension(self.money * exponent, self.shares * exponent, self.days * exponent)

    def __str__(self) -> str:
        if self == PLAIN:
            return "a plain number"
        powers = (("money", "money", self.money), ("shares", "share", self.shares), ("days", "day", self.days))
        above = [_power(name, exponent) for name, _, exponent in powers if exponent > 0]
        below = [_power(name, -exponent) for _, name, exponent in powers if exponent < 0]
        return " per ".join([" × ".join(above) or "one", *below])


def _power(name: str, exponent: int) -> str:
    return name if exponent == 1 else f"{name}^{exponent}"


PLAIN = Dimension()
MONEY = Dimension(money=1)
SHARES = Dimension(shares=1)
DAYS = Dimension(days=1)


class Unit(StrEnum):
    """How a result is read. Units with one dimension differ only in how they are shown."""

    RATIO = "ratio"
    PERCENT = "percent"
    MONEY = "money"
    MONEY_PER_SHARE = "money_per_share"
    SHARES = "shares"
    DAYS = "days"
    YEARS = "years"
    COUNT = "count"
    SCORE = "score"

    @cached_property
    def dimension(self) -> Dimension:
        return _DIMENSIONS.get(self, PLAIN)

    @staticmethod
    def of(dimension: Dimension) -> "Unit | None":
        """The plainest unit with this dimension; money squared and the like have none."""
        return next((unit for unit in Unit if unit.dimension == dimension), None)


_DIMENSIONS = {Unit.MONEY: MONEY, Unit.MONEY_PER_SHARE: MONEY / SHARES, Unit.SHARES: SHARES, Unit.DAYS: DAYS}

SCALES = {"units": Decimal(1)} | {f"{name}s": Decimal(10**power) for name, power in SCALE_NAMES.items()}
MAX_POWER_OF_TEN = 12


def scale_of(written: str | int) -> Decimal | None:
    """A scale given as a word ("millions") or as a power of ten ("6")."""
    text = str(written).strip().lower()
    if text in map(str, range(MAX_POWER_OF_TEN + 1)):
        return Decimal(10 ** int(text))
    return SCALES.get(text) or SCALES.get(f"{text}s")


def is_currency(code: str) -> bool:
    from moneyed import CURRENCIES  # slow to import, and most runs never need it

    return code in CURRENCIES
