"""Builds a period that was not reported from those that were: a fourth quarter, a half, twelve months."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ...engine.core.values import EXACT, ZERO, Input
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import DAYS_PER_QUARTER
from ..facts.record import Grade
from ..facts.table import Dates, close
from .vantage import RECAST, Vantage, newest
from .versions import Version, Versions

_MOST_TILES = 4
_SAME_RECAST = 0.25  # an earlier recast of at least this share of a later one's size is taken for the same event
_STEADY_RATE = 2  # the most that a steady line's daily rate varies between periods, as a multiple


class Tile(NamedTuple):
    """A reported span that is added or subtracted."""

    sign: int
    dates: Dates
    version: Version


class Recast(NamedTuple):
    """A filing that changed a figure of an earlier one."""

    before: int
    after: int
    size: float
    dates: Dates
    change: float  # the amount, without its sign
    retagged: bool  # only the tags changed, so that figures still cannot be joined across it


def tilings(tiles: Mapping[Dates, Version], wanted: Dates) -> list[list[Tile]]:
    """Every way to add and subtract reported spans that leaves exactly the wanted days.

    Those from the fewest filings come first, since figures of one filing stand on one basis; then the shortest.
    """
    steps: dict[int, list[tuple[int, Tile]]] = {}  # from a day, each day that a tile leads forward or back to
    for dates, version in sorted(tiles.items()):
        steps.setdefault(dates[0] - 1, []).append((dates[1], Tile(1, dates, version)))
        steps.setdefault(dates[1], []).append((dates[0] - 1, Tile(-1, dates, version)))
    paths: list[tuple[list[int], list[Tile]]] = [([wanted[0] - 1], [])]
    found: list[list[Tile]] = []
    for _ in range(_MOST_TILES):
        longer = [
            ([*days, day], [*path, tile])
            for days, path in paths
            for day, tile in steps.get(days[-1], ())
            if day not in days
        ]
        found += (sorted(path, key=_reading_order) for days, path in longer if days[-1] == wanted[1])
        paths = [(days, path) for days, path in longer if days[-1] != wanted[1]]
    return sorted(found, key=lambda path: len({tile.version.filing for tile in path}))


def _reading_order(tile: Tile) -> tuple[int, int]:
    return -tile.sign, tile.dates[1]


def recasts(vantage: Vantage, metric: Metric, versions: Versions, since: int) -> list[Recast]:
    """Every change that the known filings made to the metric, for periods that end on the day `since` or later."""
    found = []
    for dates, all_versions in versions.items():
        if dates[1] >= since and len(all_versions) > 1:
            usable = [v for v in all_versions if v.filing < vantage.known and v.grade > Grade.NOTE and not v.refusal]
            for one, other in pairwise(usable):
                if vantage.differ(metric, one, other) and newest((one, other), vantage.known, metric) is other:
                    before, after = vantage.amount(metric, one), vantage.amount(metric, other)
                    change, retagged = abs(after - before), vantage.retagged(metric, dates, one, other)
                    size = change / max(abs(before), abs(after))
                    found.append(Recast(one.filing, other.filing, size, dates, change, retagged))
    return found


def break_between(path: Sequence[Tile], known: Sequence[Recast]) -> Recast | None:
    """The largest recast that one of the tiles' filings reflects and another does not."""
    filings = [tile.version.filing for tile in path]
    return max(unreflected(known, min(filings), max(filings)), key=lambda recast: recast.size, default=None)


def unreflected(known: Sequence[Recast], earliest: int, latest: int) -> list[Recast]:
    """The recasts that the latest of two filings reflects and the earliest does not."""
    return [
        recast
        for recast in known
        if earliest < recast.after <= latest
        and not any(recast.before < seen.after <= earliest and seen.size > _SAME_RECAST * recast.size for seen in known)
    ]


def alike(path: Sequence[Tile], versions: Versions, known: int, *, steady: bool) -> bool:
    """False if the tiles use concepts that some period shows to measure different things.

    Where no period has both, a `steady` line must at least run at much the same daily rate under each.
    """
    origins = {tile.version.layer.origin for tile in path}
    if len(origins) == 1:
        return True
    verdicts = [
        close(one.value, other.value, RECAST)
        for found in versions.values()
        for one, other in pairwise(v for v in found if v.filing < known and v.layer.origin in origins)
        if one.layer.origin != other.layer.origin
    ]
    if verdicts:
        return any(verdicts)
    rates = [tile.version.value / (tile.dates[1] - tile.dates[0] + 1) for tile in path]
    return not steady or max(rates) <= _STEADY_RATE * min(rates)


def combine(kind: Kind, path: Sequence[Tile], parts: Sequence[Input]) -> tuple[Decimal, str]:
    """The value, and how it was got. Averages are weighted by their days; all else adds up."""
    total, days, words = ZERO, 0, []
    for tile, part in zip(path, parts, strict=True):
        weight = tile.dates[1] - tile.dates[0] + 1 if kind is Kind.AVERAGE else 1
        total, days = EXACT.add(total, EXACT.multiply(part.value, tile.sign * weight)), days + tile.sign * weight
        words += ("plus" if tile.sign > 0 else "less", f"{_months(tile.dates)} months to {part.end}")
    wording = " ".join(words[1:])  # the first tile is always added
    return (EXACT.divide(total, days), f"{wording}, weighted by days") if kind is Kind.AVERAGE else (total, wording)


def _months(dates: Dates) -> int:
    """In whole quarters, so that 16 weeks are three months; a shorter span is in months."""
    return 3 * round((dates[1] - dates[0]) / DAYS_PER_QUARTER) or round((dates[1] - dates[0]) / 30.4)
