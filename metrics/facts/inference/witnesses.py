"""Recovers a line that is tagged with the wrong sign or concept, where another figure bears it out."""

from ...rules.rulebook import ConceptGroups
from ..resolved import Resolved
from ..table import FactTable, Origin, close
from .remarks import Inferred
from .ties import Tagged

_SAME_INTEREST = 0.15  # what was charged, and what was paid
_SAME_DIVIDEND = 0.05  # what was declared, and what was paid


def turn_negative_interest(table: FactTable, resolved: Resolved, _: ConceptGroups) -> None:
    """Interest expense that is tagged as a deduction is an expense all the same if about as much was paid.

    LKQ, FY2022 (0001065696-23-000008), tags -78 million, and paid 71.
    """
    name, paid = "interest_expense", resolved.of("interest_paid")
    for number in [number for number, amount in resolved.of(name).items() if amount < 0]:
        if close(expense := -resolved.of(name)[number], paid.get(number, 0), _SAME_INTEREST):
            origin = Tagged(table, resolved).origin({name: -1}, number)
            resolved.replace(name, number, expense, origin, Inferred.SIGN_TURNED())


def find_mistagged_dividends(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """Payments to minorities are the dividends if the company has no minorities, and declared about as much.

    Viatris, FY2023 (0001792044-24-000008), tags 576 million so, and declared 591.
    """
    name, declared = "dividends_paid", resolved.of("dividends_declared")
    for concept in groups.paid_to_minorities:
        paid = table.series.get(concept, {})
        if not (numbers := (paid.keys() & declared.keys()) - resolved.of(name).keys()):
            continue
        minorities = (item for line in ("minority_interest", "minority_income") for item in resolved.of(line).items())
        with_minorities = {resolved.columns[number].filing for number, amount in minorities if amount}
        for number in numbers:
            if resolved.columns[number].filing not in with_minorities and close(
                paid[number], declared[number], _SAME_DIVIDEND
            ):
                resolved.replace(name, number, paid[number], Origin.tagged(concept), Inferred.PAID_TO_NO_MINORITY())
