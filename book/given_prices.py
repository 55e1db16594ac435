"""Share prices that come with a request: one for its company, or one for each company named."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import TypeAlias

from ..engine.core.company import Company
from ..engine.core.errors import RequestError

Quote: TypeAlias = Decimal | float | str
Price: TypeAlias = Quote | Mapping[str, Quote] | None
# None stands for the company of the request.
GivenPrices: TypeAlias = Mapping[Company | None, Decimal]

_SMALLEST, _LARGEST = Decimal("1e-12"), 10**12
_AFTER_A_PRICE = re.compile(r"(?<=\d) *,")  # a name may have a comma of its own, as "Tesla, Inc." does


def given_prices(price: Price, find: Callable[[str], Company]) -> GivenPrices:
    """From a number, a mapping, or text such as "AAPL=174,MSFT=316.88"."""
    if price is None:
        return {}
    if isinstance(price, Mapping):
        named = list(price.items())
    elif "=" in str(price):
        named = [_named(part) for part in _AFTER_A_PRICE.split(str(price)) if part.strip()]
    else:
        return {None: _as_price(price)}
    prices: dict[Company | None, Decimal] = {}
    for name, written in named:
        company, number = find(str(name)), _as_price(written)
        if prices.setdefault(company, number) != number:
            raise RequestError(f"{company} is given two prices", "keep one")
    return prices


def require_used(prices: GivenPrices, companies: Collection[Company]) -> None:
    """A price for another company, or another class of its shares, would otherwise be dropped in silence."""
    for company in prices:
        if company is not None and company not in companies:
            raise RequestError(f"a price is given for {company}, which is not asked for", "add it, or drop the price")


def _named(text: str) -> tuple[str, str]:
    name, _, number = (part.strip() for part in text.partition("="))
    if not name or not number:
        raise RequestError(f'"{text.strip()[:40]}" is not a company and its price', "write AAPL=174.00,MSFT=316.88")
    return name, number


def _as_price(written: object) -> Decimal:
    with suppress(InvalidOperation):
        if _SMALLEST < (number := Decimal(str(written))) < _LARGEST:
            return number
    raise RequestError(f'"{str(written)[:40]}" is not a price; give a positive number, such as 171.21')
