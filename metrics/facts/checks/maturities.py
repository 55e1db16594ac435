"""The table of debt maturities against the balance sheet, and against the table of the year before."""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.core.display import amount_text
from ..calendar import YEAR_DAYS
from ..resolved import Refusal, Resolved
from ..table import ANNUAL_FORMS, Amount, FactTable
from .remarks import CheckDoubt, CheckFault

_LADDER = (*(f"debt_due_year_{year}" for year in range(1, 6)), "debt_due_after_year_5")
_BEYOND_CURRENT = 1.5  # the table's first year, as a multiple of current debt, which is net of discounts
_MATERIAL = 0.01  # of total debt
_AS_FORESEEN = 0.9  # last year's third year, as a multiple of this table's first; debt may have been repaid early


class _Excess(NamedTuple):
    column: int
    due: Amount
    current: Amount


def ladder_a_year_early(table: FactTable, resolved: Resolved) -> Iterator[Refusal]:
    """No debt is current, as last year's table foresaw, and this table's first year was that table's third.

    Macy's, FY2025 (0001628280-26-021721), has nothing due within a year, and starts its table with the year after.
    """
    columns, second, third = resolved.columns, resolved.of(_LADDER[1]), resolved.of(_LADDER[2])
    for number, due, current in _excesses(resolved):
        now = columns[number]
        before = (n for n in second.keys() & third.keys() if now.end - columns[n].end in YEAR_DAYS)
        last = max((n for n in before if columns[n].filing < now.filing), key=lambda n: columns[n].filing, default=None)
        # Debt that is to be refinanced is not current either, but last year's table would have shown it coming.
        if last is None or current or second[last] or table.filings[now.filing].base_form not in ANNUAL_FORMS:
            continue
        if third[last] >= _AS_FORESEEN * due:
            fault = CheckFault.LADDER_A_YEAR_EARLY(amount=due)
            yield from ((name, number, fault) for name in _LADDER if number in resolved.of(name))


def due_but_not_current(resolved: Resolved) -> Iterator[Refusal]:
    """More matures within a year than the balance sheet shows as current.

    Waste Management, FY2024 (0001558370-25-001132), classes what it means to refinance as long-term.
    """
    for number, _, current in _excesses(resolved):
        yield _LADDER[0], number, CheckDoubt.DUE_BUT_NOT_CURRENT(other=amount_text(current))


def _excesses(resolved: Resolved) -> Iterator[_Excess]:
    due, current, total = map(resolved.of, (_LADDER[0], "short_term_debt", "total_debt"))
    for number in due.keys() & current.keys() & total.keys():
        if (
            due[number] > _BEYOND_CURRENT * current[number]
            and due[number] - current[number] > _MATERIAL * total[number]
        ):
            yield _Excess(number, due[number], current[number])
