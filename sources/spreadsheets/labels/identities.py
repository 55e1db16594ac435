"""Finds a table's lines by their metrics, and tests identities between lines that no printed total joins."""

from collections.abc import Sequence
from decimal import Decimal

from ..layout.tables import SheetLine, SheetTable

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


def ties(total: SheetLine, added: Sequence[SheetLine], costs: Sequence[SheetLine] = ()) -> bool:
    """Whether the sum holds but for rounding. `costs` are taken away, whichever sign they are printed with."""

    def holds(at: int, value: Decimal) -> bool:
        result = sum(line.values.get(at, 0) for line in added) - sum(abs(line.values.get(at, 0)) for line in costs)
        return abs(value - result) <= min(abs(value) * _LOOSEST, Decimal(len(added) + len(costs) + 1) / 2)

    return total.has_amounts and all(holds(at, value) for at, value in total.values.items())


def balances(table: SheetTable, *equity: SheetLine | None) -> bool:
    """Whether the liabilities and these lines make up the assets."""
    whole, owed = line_of(table, "total_assets", "total_liabilities_and_equity"), line_of(table, "total_liabilities")
    claims = filter(None, (owed, line_of(table, "temporary_equity"), *equity))
    return bool(whole and owed and ties(whole, list(claims)))
