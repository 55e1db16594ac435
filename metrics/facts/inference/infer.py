"""Runs each inference over a company's filings."""

from collections.abc import Sequence

from ...rules.evidence import INCOME_STATEMENT
from ...rules.rulebook import Rulebook
from ..printed import PrintedColumn
from ..record import Proofs
from ..resolved import Resolved
from ..table import FactTable
from .banks import add_nonaccrual_columns, derive_net_revenue, roll_allowance_forward
from .income.cost_of_revenue import derive_cost_of_revenue
from .income.gross_profit import drop_partial_gross_profit
from .income.operating_income import derive_operating_income
from .income.segment_totals import drop_segment_totals
from .insurers import deduct_claims, net_fees_against_overheads
from .retagged import follow_retagged
from .sums import add_up_lines
from .untagged import withhold_unseen_investments, withhold_untagged
from .witnesses import find_mistagged_dividends, turn_negative_interest
from .zeros import prove_zeros

_RECOVERIES = {
    "revenue": derive_net_revenue,
    "interest_expense": turn_negative_interest,
    "dividends_paid": find_mistagged_dividends,
    "nonaccrual_loans": add_nonaccrual_columns,
    "net_charge_offs": roll_allowance_forward,
    "underwriting_expenses": net_fees_against_overheads,
}


def recover_lines(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """Finds lines under unusual tags, before anything is derived. A user who names concepts means just those."""
    follow_retagged(table, resolved, rulebook)
    for name, recover in _RECOVERIES.items():
        if rulebook.rules[name].by_lines:
            recover(table, resolved, rulebook.groups)
    add_up_lines(table, resolved, rulebook)
    if rulebook.rules["gross_profit"].by_lines:
        drop_partial_gross_profit(table, resolved, rulebook.evidence.income)


def complete_income(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> set[str]:
    """Puts the income statements' subtotals right, before they are checked. Returns the metrics that gained figures."""
    lines, rules, grown = rulebook.evidence.income, rulebook.rules, set[str]()
    if rules["operating_income"].by_lines:
        drop_segment_totals(table, resolved, lines)
    if rules["cost_of_revenue"].by_lines:
        grown |= derive_cost_of_revenue(table, resolved, lines)
    return grown | deduct_claims(resolved)


def infer(
    table: FactTable, resolved: Resolved, rulebook: Rulebook, printed: Sequence[PrintedColumn]
) -> dict[str, Proofs]:
    """Adds the derived figures to `resolved`, and returns the proofs of zero by metric.

    A zero is kept apart from the figures, so that it never replaces one that another filing tags.
    """
    untaxed = derive_operating_income(table, resolved, rulebook, printed)
    no_tax: Proofs = dict.fromkeys(untaxed, (INCOME_STATEMENT,))
    zeros = prove_zeros(table, resolved, rulebook)
    withhold_untagged(table, resolved, rulebook, zeros)
    if rulebook.rules["short_term_investments"].by_lines:
        withhold_unseen_investments(table, resolved, rulebook.groups)
    return zeros | {"income_tax": no_tax}
