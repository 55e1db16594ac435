"""Figures that are tagged with the wrong sign."""

from collections.abc import Iterator

from ...remarks import FigureFault
from ...rules.rulebook import Rulebook
from ..resolved import DIFFERS, Refusal, Resolved
from ..table import Amount, Series, close

# The cash effect of a change in each balance is this sign times the change.
_WORKING_CAPITAL = {
    "change_in_receivables": ("receivables", -1),
    "change_in_inventory": ("inventory", -1),
    "change_in_payables": ("accounts_payable", 1),
}
_SAME_TAX, _SAME_CHANGE = 0.2, 0.1  # how near a figure with its sign reversed must come to what it should be
_COMPARABLE_INTEREST = 0.5  # the least share of one measure of interest that the next must reach
_MATERIAL_CHANGE = 0.1  # of the closing balance


def wrong_sign(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    """A cost or a balance that cannot be negative is.

    Corteva, FY2022 (0001755672-23-000005), tags its dividends paid as -418 million.
    """
    for name in filter(rulebook.cannot_be_negative.__contains__, resolved.values):
        if (series := resolved.values[name]) and min(series.values()) < 0:
            yield from ((name, n, FigureFault.WRONG_SIGN(amount=value)) for n, value in series.items() if value < 0)


def reversed_interest(resolved: Resolved) -> Iterator[Refusal]:
    """Net interest is tagged as income, yet the company pays about as much, and loses that below operating income.

    LKQ, FY2024 (0001065696-25-000015), tags 243 million of net interest expense as income.
    """
    name, payments, gains = "net_interest_expense", resolved.of("interest_paid"), resolved.of("nonoperating_income")
    for number, expense in resolved.found(name, lambda origin: not origin.derived):
        income, paid, loss = -expense, payments.get(number, 0), -gains.get(number, 0)
        if 0 < _COMPARABLE_INTEREST * income < paid and _COMPARABLE_INTEREST * paid < loss:
            yield name, number, FigureFault.REVERSED_INTEREST(amount=income, other=paid)


def reversed_tax_expense(resolved: Resolved) -> Iterator[Refusal]:
    """Income tax has the opposite sign to the difference between the profits before and after it.

    Walmart, FY2011 (0001193125-11-083157), tags its provision for income taxes as -7,579 million.
    """
    before, after = resolved.of("pretax_income"), resolved.of("income_continuing_operations")
    charged = {number: before[number] - after[number] for number in before.keys() & after.keys()}
    for number, tax in _reversed(resolved.of("income_tax"), charged, DIFFERS):
        yield "income_tax", number, FigureFault.REVERSED_TAX_EXPENSE(amount=tax, other=charged[number])


def reversed_tax_paid(resolved: Resolved) -> Iterator[Refusal]:
    """Taxes paid are tagged as a refund of about the tax due.

    Union Pacific, FY2023 (0001437749-24-003599), tags the 1,486 million that it paid as negative.
    """
    for number, paid in _reversed(resolved.of("income_taxes_paid"), resolved.of("current_income_tax"), _SAME_TAX):
        if paid < 0:
            yield "income_taxes_paid", number, FigureFault.REVERSED_TAX(amount=-paid)


def reversed_changes(resolved: Resolved) -> Iterator[Refusal]:
    """A large change in working capital has the opposite sign to what its opening and closing balances show.

    Tesla, FY2021 (0000950170-22-000796), tags a rise in inventory as a fall of 1,709 million.
    """
    for name, (balance, sign) in _WORKING_CAPITAL.items():
        held, effects, moved = resolved.by_closing(balance), resolved.of(name), Series()
        for number, effect in effects.items():
            column = resolved.columns[number]
            opening, closing = held.get((column.filing, column.start - 1)), held.get(column.closing)
            if opening and closing and abs(effect) > _MATERIAL_CHANGE * closing:
                moved[number] = sign * (closing - opening)
        for number, effect in _reversed(effects, moved, _SAME_CHANGE):
            yield name, number, FigureFault.REVERSED_CHANGE(amount=effect)


def _reversed(tagged: Series, expected: Series, tolerance: float) -> Iterator[tuple[int, Amount]]:
    """The figures that would be as expected if they had the other sign."""
    for number in tagged.keys() & expected.keys():
        if tagged[number] and close(-tagged[number], expected[number], tolerance):
            yield number, tagged[number]
