"""Finds which of a column's tagged amounts add up to a total, where that cannot well be an accident."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, islice
from math import comb, gcd

from ...rules.evidence import Lines
from ...rules.rulebook import SignedName
from ..resolved import Resolved
from ..table import Amount, FactTable, Origin, Series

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
        return self._concepts.get(name) or self._resolved.values.get(name, {})

    def amount(self, name: str, column: int) -> Amount | None:
        """None also for a figure that is withheld."""
        series = self._concepts.get(name) or self._resolved.values.get(name)
        return series.get(column) if series and column not in self._resolved.refused.get(name, ()) else None

    def in_use(self, lines: Lines) -> Lines:
        """Those that the company has ever tagged, which are few."""
        concepts, metrics = self._concepts, self._resolved.values
        return {name: sign for name, sign in lines.items() if name in concepts or metrics.get(name)}

    def amounts(self, lines: Lines, column: int) -> Amounts:
        """Two names with the same amount are one line, tagged twice."""
        names: dict[Amount, str] = {}
        concepts, metrics, refused = self._concepts, self._resolved.values, self._resolved.refused
        for name, sign in lines.items():
            series = concepts.get(name) or metrics.get(name)
            if series and (amount := series.get(column)) and column not in refused.get(name, ()):
                names.setdefault(sign * amount, name)
        return {name: amount for amount, name in names.items()}

    def origin(self, lines: Lines, column: int) -> Origin:
        """The sum of these lines, in terms of the concepts behind them."""
        return Origin(tuple(term for name, sign in lines.items() for term in self._terms(name, sign, column)))

    def _terms(self, name: str, sign: int, column: int) -> Iterator[SignedName]:
        if name in self._concepts:
            yield SignedName(name, sign)
        elif layer := self._resolved.layer_of(name, column):
            for term in layer.origin.terms:
                yield from self._terms(term.name, sign * term.sign, column)


def tie(total: Amount, lines: Mapping[str, Amount], luck: float = _LUCK) -> Amounts | None:
    """As many of the lines as add up to the total."""
    left_out = _left_out(total, tuple(lines.values()), luck)
    if left_out is None:
        return None
    return {name: amount for place, (name, amount) in enumerate(lines.items()) if place not in left_out}


@lru_cache(256)  # later reports repeat a statement, most often with the very same lines
def _left_out(total: Amount, amounts: tuple[Amount, ...], luck: float) -> tuple[int, ...] | None:
    """The places of the fewest amounts without which the rest add up to the total."""
    if not (excess := sum(amounts) - total):
        return ()
    unit, sizes = _rounding_unit([total, *amounts]), [abs(total), *map(abs, amounts)]
    slack = unit if unit <= _NEGLIGIBLE * max(sizes) else 0
    spread = sum(sizes) / len(sizes)  # how far apart the sums of different combinations lie
    tries, least, most = 0, excess - slack, excess + slack
    for size in range(len(amounts) + 1):
        tries += comb(len(amounts), size)
        if size and (tries > _MOST_TRIES or tries * (unit + 2 * slack) > luck * spread):
            break
        for passed, surplus in enumerate(map(sum, combinations(amounts, size))):
            if least <= surplus <= most:
                return next(islice(combinations(range(len(amounts)), size), passed, None))
    return None


def _rounding_unit(amounts: Iterable[Amount]) -> int:
    divisor, unit = gcd(*map(round, amounts)), _COARSEST_UNIT
    while divisor % unit:
        unit //= 10
    return unit
