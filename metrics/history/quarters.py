"""Builds a period that was not reported from those that were: a fourth quarter, a half, twelve months."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import count, pairwise
from typing import TypeAlias

from msgspec import Struct

from ...engine.core.values import EXACT, ZERO
from ...engine.language.definitions import Kind
from ..facts.calendar import DAYS_PER_QUARTER
from ..facts.record import Grade
from ..facts.table import Dates, close
from .timeline import RECAST, Recast, Timeline, newest
from .vantage import Vantage
from .versions import Version

_MOST_TILES = 4
_PATTERNS_KEPT = 2048
_SAME_RECAST = 0.25  # an earlier recast of at least this share of a later one's size is taken for the same event
_STEADY_RATE = 2  # the most that a steady line's daily rate varies between periods, as a multiple

_Step: TypeAlias = tuple[int, int]  # a sign, and the number of a span
# For each span, the day before it, its last day and its filing. Each is numbered from 0, the days in their order.
_Pattern: TypeAlias = tuple[tuple[int, int, int], ...]


class Tile(Struct, frozen=True):
    """A reported span that is added or subtracted."""

    sign: int
    dates: Dates
    version: Version


def tilings(tiles: Mapping[Dates, Version], wanted: Dates) -> Iterator[list[Tile]]:
    for way in ways({dates: version.filing for dates, version in tiles.items()}, wanted):
        yield [Tile(sign, dates, tiles[dates]) for sign, dates in way]


def ways(filings: Mapping[Dates, int], wanted: Dates) -> Iterator[list[tuple[int, Dates]]]:
    """Every way to add and subtract the spans, each from its filing, that leaves exactly the wanted days.

    Those from the fewest filings come first, since figures of one filing stand on one basis; then the shortest.
    """
    before, spans, sources = wanted[0] - 1, list(filings), dict[int, int]()
    days = sorted({before, wanted[1], *[start - 1 for start, _ in spans], *[end for _, end in spans]})
    place = dict(zip(days, count()))
    pattern = [
        (place[start - 1], place[end], sources.setdefault(filing, len(sources)))
        for (start, end), filing in filings.items()
    ]
    for way in _search(tuple(pattern), place[before], place[wanted[1]]):
        yield [(sign, spans[number]) for sign, number in way]


@lru_cache(_PATTERNS_KEPT)
def _search(pattern: _Pattern, first: int, last: int) -> list[list[_Step]]:
    """Only the order of the days matters, and companies report alike, so a few searches serve a whole market."""
    steps: dict[int, list[tuple[int, _Step]]] = {}  # from a day, each day that a span leads forward or back to
    for number, (before, end, _) in sorted(enumerate(pattern), key=lambda pair: pair[1]):
        steps.setdefault(before, []).append((end, (1, number)))
        steps.setdefault(end, []).append((before, (-1, number)))
    paths: list[tuple[list[int], list[_Step]]] = [([first], [])]
    found: list[list[_Step]] = []
    for _ in range(_MOST_TILES):
        longer = [
            ([*days, day], [*path, step])
            for days, path in paths
            for day, step in steps.get(days[-1], ())
            if day not in days
        ]
        found += (path for days, path in longer if days[-1] == last)
        paths = [(days, path) for days, path in longer if days[-1] != last]
    in_reading_order = (sorted(path, key=lambda step: (-step[0], pattern[step[1]][1])) for path in found)
    return sorted(in_reading_order, key=lambda path: len({pattern[number][2] for _, number in path}))


def recasts(vantage: Vantage, line: Timeline, since: int) -> list[Recast]:
    """Every change that the known filings made to the metric, for periods that end on the day `since` or later."""
    known, basis = vantage.known, vantage.share_basis if line.moves_with_splits else 1.0
    found: list[Recast] = []
    for dates in line.revised:
        if dates[1] >= since:
            if (changes := line.recasts.get((dates, basis))) is None:
                changes = line.recasts[dates, basis] = list(_changes(vantage, line, dates))
            found += changes
    return [recast for recast in found if recast.new.filing < known]


def _changes(vantage: Vantage, line: Timeline, dates: Dates) -> Iterator[Recast]:
    """By any filing, known or not."""
    metric = line.metric
    usable = [each for each in line.versions.get(dates, ()) if each.grade > Grade.NOTE and not each.refusal]
    for old, new in pairwise(usable):
        if vantage.differ(metric, old, new) and newest((old, new), new.filing + 1, metric) is new:
            before, after = vantage.amount(metric, old), vantage.amount(metric, new)
            change = abs(after - before)
            yield Recast(dates, old, new, change / max(abs(before), abs(after)), change)


def break_between(vantage: Vantage, line: Timeline, path: Sequence[Tile], since: int) -> Recast | None:
    """The largest recast that one of the tiles' filings reflects and another does not."""
    filings = [tile.version.filing for tile in path]
    earliest, latest = min(filings), max(filings)
    if earliest == latest or not (known := recasts(vantage, line, since)):
        return None
    return max(unreflected(known, earliest, latest), key=lambda recast: recast.size, default=None)


def unreflected(known: Sequence[Recast], earliest: int, latest: int) -> list[Recast]:
    """The recasts that the latest of two filings reflects and the earliest does not."""

    def was_foreshadowed(recast: Recast) -> bool:
        seen = (each for each in known if recast.old.filing < each.new.filing <= earliest)
        return any(each.size > _SAME_RECAST * recast.size for each in seen)

    return [recast for recast in known if earliest < recast.new.filing <= latest and not was_foreshadowed(recast)]


def alike(path: Sequence[Tile], line: Timeline, known: int) -> bool:
    """False if the tiles use concepts that some period shows to measure different things.

    Where no period has both, a line that is never negative must at least run at much the same daily rate under each.
    """
    origins = frozenset([tile.version.layer.origin for tile in path])
    if len(origins) == 1:
        return True
    if origins not in line.likeness:
        line.likeness[origins] = [
            (other.filing, close(one.value, other.value, RECAST))
            for dates in line.retagged
            for one, other in pairwise(each for each in line.versions.get(dates, ()) if each.layer.origin in origins)
            if one.layer.origin != other.layer.origin
        ]
    if verdicts := [agree for filing, agree in line.likeness[origins] if filing < known]:
        return any(verdicts)
    rates = [tile.version.value / (tile.dates[1] - tile.dates[0] + 1) for tile in path]
    return not line.rule.never_negative or max(rates) <= _STEADY_RATE * min(rates)


def combine(kind: Kind, path: Sequence[Tile], numbers: Sequence[Decimal | int]) -> Decimal | int:
    """Averages are weighted by their days; all else adds up."""
    is_average, total, days = kind is Kind.AVERAGE, ZERO, 0
    whole = [tile.sign * number for tile, number in zip(path, numbers, strict=True) if isinstance(number, int)]
    if len(whole) == len(path) and not is_average:
        return sum(whole)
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
