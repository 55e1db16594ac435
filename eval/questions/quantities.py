"""Numbers as answers write them: with a sign, a scale, and a precision."""

import re
from decimal import Decimal

from msgspec import Struct

from ...engine.text.amounts import SCALE_NAMES, any_of

PERCENT = -2
_POWERS = {"%": PERCENT, "percent": PERCENT} | SCALE_NAMES
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,30})(?:\.[0-9]{1,30})?(?![0-9])"
# The backslash is LaTeX's, which worked answers put before a percent sign.
_QUANTITY = re.compile(
    rf"(?P<minus>(?<![\w%])[-−]\$?)?(?<!\w)(?<![0-9][.,])(?P<digits>{_DIGITS})"
    rf"(?: ?\\?(?P<scale>{'|'.join(_POWERS)})s?(?![a-z]))?",
    re.IGNORECASE,
)
_CURRENCY = re.compile(r"[$€£]|\b(?:usd|dollars?)\b", re.IGNORECASE)
_SCALE_ASKED = re.compile(rf"\b({any_of(SCALE_NAMES)})s\b", re.IGNORECASE)


class Quantity(Struct, frozen=True):
    number: Decimal  # as written, so its exponent is its precision
    power: int | None = None  # of ten; None where no scale is written

    @property
    def value(self) -> Decimal:
        return self.number.scaleb(self.power or 0)

    @property
    def decimals(self) -> int:
        return max(-int(self.number.as_tuple().exponent), 0)

    def agrees(self, number: Decimal, slack: Decimal) -> bool:
        """Whether a number at the same scale rounds to this one, or is within `slack` of it as a share."""
        if not self.number and not self.decimals:
            return not number
        return abs(number - self.number) <= max(Decimal("0.5").scaleb(-self.decimals), abs(self.number) * slack)


def quantities_in(text: str) -> list[Quantity]:
    return [_quantity(match) for match in _QUANTITY.finditer(text)]


def sole_quantity(text: str) -> Quantity | None:
    """The number, if the text is one number and no more."""
    bare = " ".join(_CURRENCY.sub("", text).split()).removesuffix(".")
    match = _QUANTITY.fullmatch(re.sub(r"^\(([^()]+)\)", r"-\1", bare))
    return _quantity(match) if match else None


def powers_asked(question: str) -> tuple[int, ...]:
    return tuple(_POWERS[word.lower()] for word in _SCALE_ASKED.findall(question))


def _quantity(match: re.Match[str]) -> Quantity:
    number = Decimal(match["digits"].replace(",", ""))
    return Quantity(-number if match["minus"] else number, _POWERS.get((match["scale"] or "").casefold()))
