"""Order and standing among peers. Amounts in different currencies never meet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...engine.language.aggregates import median, percentile
from .values import Values, decimal

_DIGITS = 12  # numbers that agree this far are equal: floating point can tell no more


class Standing(NamedTuple):
    percentile: float
    median: Decimal
    peers: int


def ranked(values: Values, plan: int, rows: Sequence[int], ascending: bool) -> list[tuple[int, int | None]]:
    """Rows with their ranks, which equal values share. Each currency is ranked apart, the commonest first."""
    numbers, codes = values.numbers[plan], values.currency_codes(plan)
    present = [(row, int(codes[row]), _rounded(numbers[row])) for row in rows if not np.isnan(numbers[row])]
    counts = Counter(code for _, code, _ in present)
    present.sort(key=lambda item: (-counts[item[1]], item[1], item[2] if ascending else -item[2]))
    ordered: list[tuple[int, int | None]] = []
    for _, alike in groupby(present, lambda item: item[1]):
        ranks: dict[float, int] = {}
        ordered += ((row, ranks.setdefault(number, place)) for place, (row, _, number) in enumerate(alike, 1))
    return ordered + [(row, None) for row in rows if np.isnan(numbers[row])]


def standings(values: Values, plan: int, rows: Sequence[int], group: Callable[[int], Hashable]) -> dict[int, Standing]:
    """Each row among those of its group, period and currency, itself included. A group of None is no group."""
    numbers, codes = values.numbers[plan], values.currency_codes(plan)
    groups: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row in rows:
        if not np.isnan(numbers[row]) and (key := group(row)) is not None:
            groups[row // len(values.members), int(codes[row]), key].append(row)
    found: dict[int, Standing] = {}
    for peers in groups.values():
        own = {row: Decimal(_rounded(numbers[row])) for row in peers}
        ordered = sorted(own.values())
        middle = decimal(float(median([decimal(number) for number in np.sort(numbers[peers]).tolist()])))
        for row, number in own.items():
            found[row] = Standing(round(100 * float(percentile(ordered, number)), 2), middle, len(peers))
    return found


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
