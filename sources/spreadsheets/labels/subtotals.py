"""Which lines a subtotal is made of, as shown by its sum in every column."""

from collections.abc import Sequence
from decimal import Decimal

from ..layout.tables import SheetLine, SheetTable

LINES_SEARCHED = 50  # above a subtotal, for its parts
_LOOSEST = Decimal("0.005")  # of a total, by which its parts may miss it


def position_of(table: SheetTable, *metrics: str) -> int | None:
    """Of the first line with figures that has one of these metrics."""
    found = (at for at, line in enumerate(table.lines) if line.metric in metrics and line.values and not line.stand_in)
    return next(found, None)


def line_of(table: SheetTable, *metrics: str) -> SheetLine | None:
    position = position_of(table, *metrics)
    return None if position is None else table.lines[position]


def first_lines(lines: Sequence[SheetLine]) -> dict[str, SheetLine]:
    """The first line that has each metric."""
    return {line.metric: line for line in reversed(lines) if line.metric}


def adds_up(total: SheetLine, parts: Sequence[SheetLine]) -> bool:
    """Whether the sum holds roughly. It is looser than `ties`, which allows only half a unit for each line."""
    return bool(total.values) and all(
        abs(value - sum(part.values.get(at, 0) for part in parts)) <= abs(value) * _LOOSEST
        for at, value in total.values.items()
    )


def ties(total: SheetLine, added: Sequence[SheetLine], costs: Sequence[SheetLine] = ()) -> bool:
    """Whether the sum holds but for rounding. `costs` are taken away, whichever sign they are printed with."""

    def holds(at: int, value: Decimal) -> bool:
        result = sum(line.values.get(at, 0) for line in added) - sum(abs(line.values.get(at, 0)) for line in costs)
        return abs(value - result) <= min(abs(value) * _LOOSEST, Decimal(len(added) + len(costs) + 1) / 2)

    return total.has_amounts and all(holds(at, value) for at, value in total.values.items())


def parts_of(table: SheetTable, position: int | None, besides: SheetLine | None = None) -> list[SheetLine]:
    """The lines just above a subtotal that add up to it, together with `besides`. Empty if none do."""
    if position is None:
        return []
    total, parts, more = table.lines[position], [], [besides] if besides else []
    for line in reversed(table.lines[max(position - LINES_SEARCHED, 0) : position]):
        tied = ties(total, [*parts, *more])
        if line is besides or (tied and (not line.cells or line.has_amounts)):
            break
        if line.cells and not line.is_total:
            parts.insert(0, line)
    return parts if ties(total, [*parts, *more]) else []
