"""Which line items move with which, for adjustments and what-ifs."""

from ..engine.changes.ties import Ties
from .rules.rulebook import Rulebook, Sum
from .statements.standard_layout import DETAILS, SUMS

_OPERATING_COSTS = """research_and_development sga staff_costs depreciation_amortization restructuring impairment
    noninterest_expense operations_and_maintenance"""
# Subtotals that a standard statement has no row for, and further terms of those that it has.
_MORE_TERMS = {
    "operating_expenses": _OPERATING_COSTS,
    "total_costs_and_expenses": "cost_of_revenue operating_expenses claims_incurred underwriting_expenses",
    "impairment": "goodwill_impairment",
    "unusual_items": "-restructuring -impairment",
    "operating_income": "-total_costs_and_expenses unusual_items",
    "underwriting_income": "premiums_earned -claims_incurred -underwriting_expenses",
    "net_interest_expense": "interest_expense -interest_income",
    "nonoperating_income": "other_nonoperating_income -net_interest_expense",
    "pretax_income": "nonoperating_income",
    "total_debt": "short_term_debt long_term_debt finance_lease_liabilities",
    "operating_lease_liabilities": "current_operating_lease_liabilities noncurrent_operating_lease_liabilities",
    "noncurrent_assets": "long_term_investments ppe_net goodwill intangible_assets other_noncurrent_assets",
    "noncurrent_liabilities": "long_term_debt noncurrent_operating_lease_liabilities other_noncurrent_liabilities",
    "total_assets": "noncurrent_assets",
    "total_liabilities": "total_debt operating_lease_liabilities noncurrent_liabilities",
}
# The other lines above operating cash flow are income and what is added back to it, and those move no cash.
_OPERATING_CASH = {"operating_cash_flow": "change_in_working_capital"}
_NEVER_PRINTED = ("total_debt", "short_term_debt")


def ties_of(rulebook: Rulebook) -> Ties:
    standard = {total: each.parts for sums in SUMS.values() for total, each in sums.items()} | _OPERATING_CASH
    subtotals: dict[str, dict[str, int]] = {}
    for sums in (standard, *DETAILS.values(), _MORE_TERMS):
        for total, terms in sums.items():
            signs = {term.strip("-?"): -1 if term.startswith("-") else 1 for term in terms.split()}
            subtotals.setdefault(total, {}).update(signs)
    rules = rulebook.rules
    return Ties(
        {name: rule.metric for name, rule in rules.items()},
        subtotals,
        {
            name: [{term.name: term.sign for term in way.terms} for way in rule.derivations]
            for name, rule in rules.items()
        },
        _NEVER_PRINTED,
        {name: rule.per for name, rule in rules.items() if rule.per},
        {name for name, rule in rules.items() if rule.never_negative},
    )


def _signs(way: Sum) -> dict[str, int]:
    return {term.name: term.sign for term in way.terms}
