"""Runs the checks. A figure that its own filing contradicts is withheld, never corrected."""

from collections.abc import Iterator
from itertools import chain

from ...remarks import FigureFault
from ...rules.rulebook import Rulebook
from ..resolved import Refusal, Resolved
from ..table import FactTable
from . import banks, dividends, fragments, maturities, scales, shares, signs, totals
from .remnants import remnants


def withhold_implausible(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """A figure keeps the first fault that is found in it."""
    # Lines set against another figure that should be of much the same size.
    contradictions = (
        totals.remainder_nets_a_gain(resolved),
        totals.smaller_than_a_part(resolved),
        fragments.token_capex(resolved),
        fragments.token_depreciation(resolved),
        fragments.depreciation_from_a_note(resolved, rulebook.groups),
        fragments.notes_leave_out_more(table, resolved, rulebook.groups),
        maturities.ladder_a_year_early(table, resolved),
        shares.shares_of_a_shell(resolved),
        signs.reversed_interest(resolved),
        signs.reversed_tax_expense(resolved),
        totals.discontinued_operations_untagged(resolved),  # which passes over a tax that was just withheld
        signs.reversed_tax_paid(resolved),
        signs.reversed_changes(resolved),
        banks.assets_unaccounted_for(resolved),
        banks.revenue_before_interest(resolved),
        banks.capital_as_risk_weighted_assets(resolved),
        banks.capital_ratio_out_of_line(resolved),
    )
    # Where the printed line has a concept of the company's own, a standard one may hold only a part of it.
    partial_lines = (
        fragments.fees_as_revenue(table, resolved, rulebook.groups),
        fragments.token_cost_of_revenue(resolved),
        fragments.cost_without_claims(resolved),
        fragments.one_of_many_costs(resolved),
        fragments.cost_of_a_side_business(resolved),
        fragments.depreciation_without_amortization(resolved, rulebook.groups),
        fragments.interest_on_some_debt(resolved, rulebook.groups),
        fragments.equity_with_minorities(resolved),
    )
    counts = (
        shares.income_out_of_scale(resolved),
        shares.shares_out_of_scale(resolved),
        shares.eps_contradicts_income(resolved),
    )
    # Figures that were not filed are an analyst's own, and may be as unusual as they like.
    found = (*(contradictions if table.is_filed else ()), signs.wrong_sign(resolved, rulebook), *partial_lines, *counts)
    for refusal in chain(*found, remnants(resolved, rulebook) if len(table.filings) > 1 else ()):
        if refusal[1] not in resolved.printed.get(refusal[0], ()):  # these checks guess at what a statement would show
            resolved.refuse(*refusal)
    for name, number, fault in shares.shares_not_outstanding(resolved):  # this fault alone replaces an earlier one
        resolved.refused.setdefault(name, {})[number] = fault
    if table.is_filed:
        _cross_check(resolved, rulebook)
    while inherited := list(_derived_from_withheld(resolved)):
        for refusal in inherited:
            resolved.refuse(*refusal)


def _cross_check(resolved: Resolved, rulebook: Rulebook) -> None:
    """These faults hold for printed figures too. A doubt is a note beside a figure that is still given."""
    faults = (
        scales.beyond_the_company(resolved, rulebook),
        scales.repeated_in_another_scale(resolved, rulebook),
        dividends.dividends_out_of_line(resolved),
    )
    for refusal in chain(*faults):
        resolved.refuse(*refusal)
    doubts = (
        dividends.dividends_in_doubt(resolved),
        maturities.due_but_not_current(resolved),
        fragments.other_direct_costs(resolved),
        fragments.total_is_depreciation(resolved),
        fragments.sum_of_notes(resolved, rulebook.groups),
    )
    for name, number, doubt in chain(*doubts):
        if number not in resolved.printed.get(name, ()):
            resolved.note(name, number, doubt)


def _derived_from_withheld(resolved: Resolved) -> Iterator[Refusal]:
    """A figure that is not yet withheld rests on one that is.

    CenterPoint Energy, FY2024 (0001130310-25-000040), would have its fuel and power among its operating expenses.
    """
    for name, layers in resolved.layers.items() if resolved.refused else ():
        for layer in layers:
            for term in filter(resolved.refused.__contains__, layer.origin.names) if layer.origin.derived else ():
                faults = resolved.refused[term]
                for number in (faults.keys() & layer.values.keys()) - resolved.refused.get(name, {}).keys():
                    yield name, number, FigureFault.RESTS_ON_WITHHELD(term=term, cause=faults[number])
