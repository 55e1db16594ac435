"""Which lines a subtotal is made of, as shown by its sum in every column."""

from collections.abc import Sequence
from decimal import Decimal

from ..layout.tables import SheetLine, SheetTable

_LINES_SEARCHED = 50
_LOOSEST = Decimal("0.005")


def position_of(table: SheetTable, *metrics: str) -> int | None:
    """Of the first line with figures that has one of these metrics."""
    found = (at for at, line in enumerate(table.lines) if line.metric in metrics and line.values and not line.stand_in)
    return next(found, None)


def line_of(table: SheetTable, *metrics: str) -> SheetLine | None:
    position = position_of(table, *metrics)
    return None if position is None else table.lines[position]


def ties(total: SheetLine, added: Sequence[SheetLine], costs: Sequence[SheetLine] = ()) -> bool:
    """Whether the sum holds but for rounding. `costs` are taken away, whichever sign they are printed with."""

    def holds(at: int, value: Decimal) -> bool:
        result = sum(line.values.get(at, 0) for line in added) - sum(abs(line.values.get(at, 0)) for line in costs)
        return abs(value - result) <= min(abs(value) * _LOOSEST, Decimal(len(added) + len(costs) + 1) / 2)

    return any(total.values.values()) and all(holds(at, value) for at, value in total.values.items())


def is_total(line: SheetLine) -> bool:
    return line.label.lower().startswith("total")


def parts_of(table: SheetTable, position: int | None, besides: SheetLine | None = None) -> list[SheetLine]:
    """The lines just above a subtotal that add up to it, together with `besides`. Empty if none do."""
    if position is None:
        return []
    total, parts, more = table.lines[position], [], [besides] if besides else []
    for line in reversed(table.lines[max(position - _LINES_SEARCHED, 0) : position]):
        tied = ties(total, [*parts, *more])
        if line is besides or (tied and (not line.cells or any(line.values.values()))):
            break
        if line.cells and not is_total(line):
            parts.insert(0, line)
    return parts if ties(total, [*parts, *more]) else []
