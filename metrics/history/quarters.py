"""Builds a period that was not reported from those that were: a fourth quarter, a half, twelve months."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ...engine.core.values import EXACT, ZERO
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import DAYS_PER_QUARTER
from ..facts.record import Grade
from ..facts.table import Dates, close
from .vantage import RECAST, Vantage, newest
from .versions import RecordedVersions, Version, Versions

_MOST_TILES = 4
_WAYS_KEPT = 256
_SAME_RECAST = 0.25  # an earlier recast of at least this share of a later one's size is taken for the same event
_STEADY_RATE = 2  # the most that a steady line's daily rate varies between periods, as a multiple

_Step: TypeAlias = tuple[int, Dates]  # a sign and a span


class Tile(Struct, frozen=True):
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
    ways = _ways(frozenset(tiles), wanted)
    found = ([Tile(sign, dates, tiles[dates]) for sign, dates in way] for way in ways)
    return sorted(found, key=lambda path: len({tile.version.filing for tile in path}))


@lru_cache(_WAYS_KEPT)
def _ways(spans: frozenset[Dates], wanted: Dates) -> list[list[_Step]]:
    """Most of a statement's lines are reported for the same spans, so they share this search."""
    steps: dict[int, list[tuple[int, _Step]]] = {}  # from a day, each day that a span leads forward or back to
    for dates in sorted(spans):
        steps.setdefault(dates[0] - 1, []).append((dates[1], (1, dates)))
        steps.setdefault(dates[1], []).append((dates[0] - 1, (-1, dates)))
    paths: list[tuple[list[int], list[_Step]]] = [([wanted[0] - 1], [])]
    found: list[list[_Step]] = []
    for _ in range(_MOST_TILES):
        longer = [
            ([*days, day], [*path, step])
            for days, path in paths
            for day, step in steps.get(days[-1], ())
            if day not in days
        ]
        found += (sorted(path, key=_reading_order) for days, path in longer if days[-1] == wanted[1])
        paths = [(days, path) for days, path in longer if days[-1] != wanted[1]]
    return found


def _reading_order(step: _Step) -> tuple[int, int]:
    sign, (_, end) = step
    return -sign, end


def recasts(vantage: Vantage, metric: Metric, versions: Versions, since: int) -> list[Recast]:
    """Every change that the known filings made to the metric, for periods that end on the day `since` or later."""
    found = []
    for dates in versions.revised if isinstance(versions, RecordedVersions) else versions:
        if dates[1] >= since:
            usable = [v for v in versions[dates] if v.filing < vantage.known and v.grade > Grade.NOTE and not v.refusal]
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


def combine(kind: Kind, path: Sequence[Tile], numbers: Sequence[Decimal]) -> Decimal:
    """Averages are weighted by their days; all else adds up."""
    is_average, total, days = kind is Kind.AVERAGE, ZERO, 0
    for tile, number in zip(path, numbers, strict=True):
        weight = tile.sign * (tile.dates[1] - tile.dates[0] + 1 if is_average else 1)
        total, days = EXACT.add(total, EXACT.multiply(number, weight)), days + weight
    return EXACT.divide(total, days) if is_average else total


def derivation_of(kind: Kind, path: Sequence[Tile]) -> str:
    words: list[str] = []
    for tile in path:
        span = f"{_months(tile.dates)} months to {date.fromordinal(tile.dates[1])}"
        words += ("plus" if tile.sign > 0 else "less", span)
    wording = " ".join(words[1:])  # the first tile is always added
    return f"{wording}, weighted by days" if kind is Kind.AVERAGE else wording


def _months(dates: Dates) -> int:
    """In whole quarters, so that 16 weeks are three months; a shorter span is in months."""
    return 3 * round((dates[1] - dates[0]) / DAYS_PER_QUARTER) or round((dates[1] - dates[0]) / 30.4)
