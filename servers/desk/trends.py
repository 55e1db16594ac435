"""A row of results as the geometry of a small chart."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from ...engine.evaluation.result import Result

WIDTH, HEIGHT, _MARGIN = 88, 22, 3
# The height spans at least this share of the values' size, so that a steady ratio looks steady.
_LEAST_RANGE = 0.1


class Trend(Struct, frozen=True):
    runs: list[list[tuple[float, float]]]  # a period with no value breaks the line
    zero: float | None  # the height of the axis, when the values cross it
    width: int = WIDTH
    height: int = HEIGHT


def trend_of(results: Sequence[Result]) -> Trend | None:
    values = {place: float(result.value) for place, result in enumerate(results) if result.value is not None}
    if len(values) < 2 or len({results[place].currency for place in values}) > 1:
        return None
    low, high = min(values.values()), max(values.values())
    extent = max(high - low, _LEAST_RANGE * max(abs(low), abs(high))) or 1

    def height(value: float) -> float:
        return round(HEIGHT / 2 - (value - (low + high) / 2) / extent * (HEIGHT - 2 * _MARGIN), 1)

    step = (WIDTH - 2 * _MARGIN) / (len(results) - 1)
    runs = [
        [(round(_MARGIN + place * step, 1), height(values[place])) for place in places]
        for present, places in groupby(range(len(results)), values.__contains__)
        if present
    ]
    return Trend(runs, height(0) if low < 0 < high else None)
