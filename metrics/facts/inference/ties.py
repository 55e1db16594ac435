"""Finds which of a column's tagged amounts add up to a total, where that cannot well be an accident."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from math import comb, gcd

from ...rules.evidence import Lines, is_concept
from ..resolved import Resolved
from ..table import Amount, FactTable, Series

Amounts = dict[str, Amount]  # by metric or concept, each as it counts towards a total

# Every further combination that is tried is a further chance to hit the total by luck. The search stops at these odds.
_LUCK = 0.02
_MOST_TRIES = 2_000
_COARSEST_UNIT = 1_000_000  # no statement is rounded further
# Lines that are rounded one by one may miss their total by a unit, which passes where that is this share of it or less.
_NEGLIGIBLE = 0.0005


class Tagged:
    """A company's metrics and concepts under one roof."""

    def __init__(self, table: FactTable, resolved: Resolved) -> None:
        self._concepts, self._resolved = table.series, resolved

    def series(self, name: str) -> Series:
        return self._concepts.get(name, {}) if is_concept(name) else self._resolved.of(name)

    def amount(self, name: str, column: int) -> Amount | None:
        """None also for a figure that is withheld."""
        return None if column in self._resolved.refused.get(name, ()) else self.series(name).get(column)

    def in_use(self, lines: Lines) -> Lines:
        """Those that the company has ever tagged, which are few."""
        return {name: sign for name, sign in lines.items() if self.series(name)}

    def amounts(self, lines: Lines, column: int) -> Amounts:
        """Two names with the same amount are one line, tagged twice."""
        names: dict[Amount, str] = {}
        for name, sign in lines.items():
            if amount := self.amount(name, column):
                names.setdefault(sign * amount, name)
        return {name: amount for amount, name in names.items()}


def tie(total: Amount, lines: Mapping[str, Amount], luck: float = _LUCK) -> Amounts | None:
    """As many of the lines as add up to the total."""
    unit = _rounding_unit([total, *lines.values()])
    sizes = [abs(amount) for amount in (total, *lines.values())]
    slack = unit if unit <= _NEGLIGIBLE * max(sizes) else 0
    spread = sum(sizes) / len(sizes)  # how far apart the sums of different combinations lie
    excess, tries = sum(lines.values()) - total, 0
    for left_out in range(len(lines) + 1):
        tries += comb(len(lines), left_out)
        if left_out and (tries > _MOST_TRIES or tries * (unit + 2 * slack) > luck * spread):
            break
        for names in combinations(lines, left_out):
            if abs(sum(map(lines.__getitem__, names)) - excess) <= slack:
                return {name: amount for name, amount in lines.items() if name not in names}
    return None


def _rounding_unit(amounts: Iterable[Amount]) -> int:
    divisor, unit = gcd(*map(round, amounts)), _COARSEST_UNIT
    while divisor % unit:
        unit //= 10
    return unit
