"""Statistics over a group of companies. Formulas, comparables and screens all take them from here."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import reduce

from msgspec import Struct

from ..core.units import Unit
from ..core.values import EXACT


def quartile(ordered: Sequence[Decimal], number: int) -> Decimal:
    """Interpolated between the two nearest values, as a spreadsheet's QUARTILE is."""
    place, fourths = divmod((len(ordered) - 1) * number, 4)
    if not fourths:
        return ordered[place]
    gap = EXACT.subtract(ordered[place + 1], ordered[place])
    return EXACT.add(ordered[place], EXACT.divide(EXACT.multiply(gap, fourths), 4))


def median(ordered: Sequence[Decimal]) -> Decimal:
    return quartile(ordered, 2)


def mean(ordered: Sequence[Decimal]) -> Decimal:
    return EXACT.divide(reduce(EXACT.add, ordered), len(ordered))


def rank(ordered: Sequence[Decimal], own: Decimal) -> Decimal:
    """1 is the highest, and equal values share a rank."""
    return Decimal(1 + len(ordered) - bisect_right(ordered, own))


def percentile(ordered: Sequence[Decimal], own: Decimal) -> Decimal:
    """The share of the values that are below `own`, counting half of those equal to it, of which it is one."""
    return EXACT.divide(bisect_left(ordered, own) + bisect_right(ordered, own), 2 * len(ordered))


class Statistic(Struct, frozen=True):
    name: str
    summary: str
    compute: Callable[..., Decimal]  # of the numbers in order and, for a standing, the company's own
    sheet: Callable[..., str]  # of the peers' cells and, for a standing, the company's own
    standing: Unit | None = None  # the unit of one that places the company among its peers

    def __reduce__(self) -> tuple[Callable[[str], "Statistic"], tuple[str]]:
        """Its functions cannot be pickled, so it is found again by name."""
        return _named, (self.name,)


def _named(name: str) -> Statistic:
    return STATISTICS[name]


def _how_many(cells: Sequence[str], test: str) -> str:
    """A spreadsheet takes any text to be greater than any number."""
    return " + ".join(f"IF(ISNUMBER({cell}), IF({cell} {test}, 1, 0), 0)" for cell in cells)


def _percentile_of_cells(cells: Sequence[str], own: str) -> str:
    twice_below = f"{_how_many(cells, f'< {own}')} + {_how_many(cells, f'<= {own}')}"
    return f"(({twice_below} + 1) / (2 * (COUNT({', '.join(cells)}) + 1)))"


STATISTICS: Mapping[str, Statistic] = {
    statistic.name: statistic
    for statistic in (
        Statistic("peer_median", "The median over a group.", median, lambda cells: f"(MEDIAN({', '.join(cells)}))"),
        Statistic("peer_mean", "The mean over a group.", mean, lambda cells: f"(AVERAGE({', '.join(cells)}))"),
        Statistic(
            "peer_rank",
            "The company's place among its peers; 1 is the highest value.",
            rank,
            lambda cells, own: f"(1 + {_how_many(cells, f'> {own}')})",
            Unit.COUNT,
        ),
        Statistic(
            "peer_percentile",
            "The share of the group, the company included, that is below it; an equal value counts half.",
            percentile,
            _percentile_of_cells,
            Unit.PERCENT,
        ),
    )
}
