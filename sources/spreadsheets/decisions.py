"""What was decided about each table, in the words of the import's report."""

from collections import Counter
from collections.abc import Sequence

from ...engine.core.units import Unit
from ...metrics.statements.tree import STATEMENT_NAMES
from .claims import DatedColumns, currency_at
from .labels.tree import SheetTree
from .layout.periods import Dated
from .layout.scales import scale_name, units_at
from .records import Decision

_LENGTHS = {1: "month", 3: "quarter", 6: "half", 12: "year"}


def decision_of(tree: SheetTree, columns: DatedColumns, currency: str | None) -> Decision:
    table = tree.table
    money = [(line, at) for line in table.lines if line.metric and line.unit is Unit.MONEY for at in line.values]
    scales = Counter(scale_name(line.scale) for line, _ in money)
    is_stated = table.mapping.scale or table.mapping.scales or any(units_at(table, *cell).scale for cell in money)
    scale = " and ".join(scales) + ("" if is_stated else " (no scale is stated)") if scales else "no known scale"
    currencies = filter(None, (currency_at(table, line, at, currency) for line, at in money))
    first = next(iter(table.columns.values())).cell
    return Decision(
        table.sheet.file,
        table.sheet.address(first),
        [STATEMENT_NAMES[kind] for kind in tree.sheets],
        _periods([when for _, when in columns], balances_only=tree.sheets.keys() == {"balance"}),
        scale,
        next(currencies, None),
        [line.label for line in table.lines if tree.terms(line)],
        [line.cited for line in tree.untied],
    )


def _periods(columns: Sequence[Dated], *, balances_only: bool) -> list[str]:
    """Columns of one kind are told together, as in "12 months, ending 2024-01-31 to 2024-12-31"."""
    ends: dict[str, list[str]] = {}
    for when in sorted(columns, key=lambda when: when.end):
        kind = "trailing year" if len(when.years) > 1 else _LENGTHS.get(when.months, f"{when.months}-month period")
        kind = "balance" if balances_only or when.no_flows else kind
        ends.setdefault(f"forecast {kind}" if when.forecast else kind, []).append(str(when.end))
    told = []
    for kind, days in ends.items():
        days = list(dict.fromkeys(days))
        counted = f"{len(days)} {kind.replace('half', 'half-year')}{'s' if len(days) > 1 else ''}"
        at = "at" if kind.endswith("balance") else "ending"
        told.append(f"{counted} {at} {' and '.join(days) if len(days) < 3 else f'{days[0]} to {days[-1]}'}")
    return told
