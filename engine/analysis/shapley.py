"""Shares a change among its causes: each gets its mean effect over the orders in which they could change."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import sha256
from itertools import combinations
from math import comb
from typing import TypeAlias

from ..core.values import EXACT, ZERO

MAX_EXACT_CAUSES = 10
SAMPLED_ORDERS = 64
_SPARE_DIGITS = 3
_UNROUNDED = Context(prec=1000)

# The result when these causes have changed and the others have not.
Outcome: TypeAlias = Callable[[frozenset[str]], Decimal]


def evaluations(causes: int) -> int:
    return 2**causes if causes <= MAX_EXACT_CAUSES else SAMPLED_ORDERS * causes


def shares(causes: Sequence[str], outcome: Outcome) -> dict[str, Decimal]:
    """Largest first. Their sum is the outcome with every cause less the outcome with none, to the last digit."""
    exact = cache(lambda changed: Fraction(outcome(changed)))
    method = _over_all_orders if len(causes) <= MAX_EXACT_CAUSES else _over_some_orders
    whole = EXACT.subtract(outcome(frozenset(causes)), outcome(frozenset()))
    return _rounded({cause: method(cause, sorted(causes), exact) for cause in causes}, whole)


def _over_all_orders(cause: str, causes: Sequence[str], outcome: Callable[[frozenset[str]], Fraction]) -> Fraction:
    others, total = [other for other in causes if other != cause], Fraction()
    for size in range(len(causes)):
        earlier = map(frozenset, combinations(others, size))
        total += Fraction(sum(outcome(some | {cause}) - outcome(some) for some in earlier), comb(len(others), size))
    return total / len(causes)


def _over_some_orders(cause: str, causes: Sequence[str], outcome: Callable[[frozenset[str]], Fraction]) -> Fraction:
    earlier = [frozenset(order[: order.index(cause)]) for order in _orders(tuple(causes))]
    return Fraction(sum(outcome(some | {cause}) - outcome(some) for some in earlier), len(earlier))


@lru_cache(maxsize=8)
def _orders(causes: tuple[str, ...]) -> list[list[str]]:
    """Orders that look random but are repeatable. Each is also reversed, which splits a pair's joint effect evenly."""
    drawn = [
        sorted(causes, key=lambda cause: sha256(f"{draw} {cause}".encode()).digest())
        for draw in range(SAMPLED_ORDERS // 2)
    ]
    return [*drawn, *(order[::-1] for order in drawn)]


def _rounded(parts: Mapping[str, Fraction], whole: Decimal) -> dict[str, Decimal]:
    """Rounds the parts so that 28-digit arithmetic adds them exactly. The smallest is what remains of the whole."""
    order = sorted(parts, key=lambda cause: (-abs(parts[cause]), cause))
    rounded, moving = dict.fromkeys(order, ZERO), [cause for cause in order if parts[cause]]
    if not moving:
        return rounded
    gross = sum(map(abs, parts.values()), Fraction())
    exponent = EXACT.divide(gross.numerator, gross.denominator).adjusted() - EXACT.prec + _SPARE_DIGITS
    for cause in moving[:-1]:
        rounded[cause] = Decimal(round(parts[cause] / Fraction(10) ** exponent)).scaleb(exponent, EXACT)
        whole = _UNROUNDED.subtract(whole, rounded[cause])
    rounded[moving[-1]] = whole
    return {cause: Decimal(f"{part.normalize(_UNROUNDED):f}") for cause, part in rounded.items()}
