"""Totals that their own parts contradict."""

from collections.abc import Iterator
from typing import NamedTuple

from ...remarks import FigureFault
from ..resolved import Refusal, Resolved
from ..table import Amount, Series

_AFTER_TAX_GAP = 0.25  # of the income


class _Floor(NamedTuple):
    """A total cannot be below this `multiple` of the sum of these of its `parts`."""

    total: str
    parts: tuple[str, ...]
    multiple: float


_FLOORS = (
    _Floor("depreciation_amortization", ("amortization",), 0.9),
    # Research that is given in a note may be inside the other costs, so it is never added to them.
    _Floor("operating_expenses", ("sga",), 0.9),
    _Floor("operating_expenses", ("research_and_development",), 0.9),
    _Floor("total_costs_and_expenses", ("cost_of_revenue",), 0.9),
    _Floor("total_costs_and_expenses", ("cost_of_revenue", "sga"), 0.95),
    # Net interest may hold fees and other costs of borrowing, so it has more room.
    _Floor("interest_expense", ("net_interest_expense",), 0.8),
    _Floor("interest_expense", ("net_interest_income",), -0.8),
)


def remainder_nets_a_gain(resolved: Resolved) -> Iterator[Refusal]:
    """Costs that are worked out as what lies above operating income are negative, or below their own parts.

    Boeing, FY2025 (0001628280-26-004357), has a gain on a disposal there, which leaves 8 million of operating expenses.
    """
    for floor in _FLOORS:
        for layer in resolved.layers.get(floor.total, ()):
            if "operating_income" in layer.origin.metrics:
                short = {number for number, _ in _below(floor, layer.values, resolved)}
                for n in short.union(n for n, amount in layer.values.items() if amount < 0):
                    yield floor.total, n, FigureFault.REMAINDER_NETS_GAIN(origin=layer.origin, amount=layer.values[n])


def smaller_than_a_part(resolved: Resolved) -> Iterator[Refusal]:
    """A total is well below its own parts, so its concept is on something else.

    Arcosa, FY2025 (0001739445-26-000029), tags 305 million as all costs, beside 2,236 million of cost of revenue.
    """
    for floor in _FLOORS:
        totals, part = resolved.of(floor.total), " + ".join(floor.parts)
        for n, parts in _below(floor, totals, resolved):
            if totals[n] >= 0:  # one that is negative has only the wrong sign
                yield floor.total, n, FigureFault.SMALLER_THAN_PART(amount=totals[n], part=part, other=abs(parts))


def _below(floor: _Floor, totals: Series, resolved: Resolved) -> list[tuple[int, Amount]]:
    """The columns in which the total is below the floor, each with the sum of the parts."""
    sums, *others = map(resolved.of, floor.parts)
    for part in others:
        sums = {number: sums[number] + part[number] for number in sums.keys() & part.keys()}
    return [(n, sums[n]) for n in totals.keys() & sums.keys() if totals[n] < floor.multiple * sums[n]]


def discontinued_operations_untagged(resolved: Resolved) -> Iterator[Refusal]:
    """Net income stands for income from continuing operations, yet is far from pre-tax income less tax.

    CenterPoint Energy, FY2021 (0001130310-22-000023), earned 1,486 million, of which 668 million was continuing.
    """
    name = "income_continuing_operations"
    pretax, taxes, associates = map(resolved.of, ("pretax_income", "income_tax", "equity_method_income"))
    for number, income in resolved.found(name, lambda origin: origin.derived):
        if number in pretax and number in taxes and number not in resolved.refused.get("income_tax", ()):
            after_tax = pretax[number] - taxes[number]
            gap = min(abs(after_tax - income), abs(after_tax + associates.get(number, 0) - income))
            if gap > _AFTER_TAX_GAP * max(abs(pretax[number]), abs(income)):
                yield name, number, FigureFault.NOT_PRETAX_LESS_TAX(amount=income, other=after_tax)
