"""Reads debt from every balance sheet of a company."""

from ...engine.core.remarks import Remark
from ..rules.rulebook import DebtConcepts, SignedName, Sum
from .checks.debt import Debts, against_annual_reports, against_interest, check_ifrs_debt
from .debt import Debt, DebtReader
from .record import DEBT_METRICS
from .resolved import Resolved
from .table import Amount, FactTable, Layer, Origin, columns_of, signed_origin, totals

_YEARS_DUE = (*(f"debt_due_year_{year}" for year in range(1, 6)), "debt_due_after_year_5")
_MATURITIES = Sum(tuple(SignedName(name, optional=True) for name in _YEARS_DUE))

_Fact = tuple[str, Amount]


def add_debt(table: FactTable, resolved: Resolved, concepts: DebtConcepts) -> None:
    """Fills the columns in which the metric's own candidates, such as a user's, found nothing."""
    if table.is_filed:
        check_ifrs_debt(resolved, concepts)
    debts = _read_balance_sheets(table, resolved, concepts)
    debts |= dict(against_interest(debts, resolved, concepts))
    debts |= dict(against_annual_reports(debts, table, resolved))
    layers: dict[tuple[str, Origin, Remark | None], Layer] = {}
    for column, debt in debts.items():
        for name, parts in zip(DEBT_METRICS, (debt.short_term, debt.long_term, debt.total), strict=True):
            if not parts or column in resolved.values.setdefault(name, {}):
                continue
            origin = signed_origin(*[(concept, amount < 0) for concept, amount in parts.items()])
            if (layer := layers.get((name, origin, debt.note))) is None:
                layer = layers[name, origin, debt.note] = Layer(origin, {}, debt.note)
                resolved.layers.setdefault(name, []).append(layer)
            layer.values[column] = sum(parts.values())
            if debt.refusal:
                resolved.refused.setdefault(name, {})[column] = debt.refusal
            else:
                resolved.values[name][column] = layer.values[column]


def _read_balance_sheets(table: FactTable, resolved: Resolved, concepts: DebtConcepts) -> Debts:
    sheets: dict[int, list[_Fact]] = {}
    for concept in filter(table.series.__contains__, concepts.names):
        series = table.series[concept]
        for column in resolved.whole["balance"].intersection(series):
            sheets.setdefault(column, []).append((concept, series[column]))
    current, total = resolved.of("current_liabilities"), resolved.of("total_liabilities")
    due = totals(_MATURITIES.terms, resolved.values, columns_of(_MATURITIES, resolved.values))

    # The next year's reports repeat a balance sheet, most often with the very same tags.
    read: dict[object, Debt | None] = {}
    debts: Debts = {}
    for number in sorted(sheets):
        sizes = current.get(number), total.get(number), due.get(number, 0)
        if (sheet := (*sheets[number], sizes)) not in read:
            read[sheet] = DebtReader(concepts, dict(sheets[number]), *sizes).read()
        if debt := read[sheet]:
            debts[number] = debt
    return debts
