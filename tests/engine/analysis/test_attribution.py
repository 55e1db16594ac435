from decimal import Decimal
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratiobook import Book
from ratiobook.engine.analysis.attribution import attribute
from ratiobook.engine.analysis.shapley import shares
from ratiobook.engine.core.values import EXACT
from support.algebra import case


@pytest.fixture(scope="module")
def catalogue():
    return Book().catalogue


def split(catalogue, name, by="item", **figures):
    return attribute(*(case(catalogue, name, year, **figures).actual() for year in (2022, 2023)), by)


def effects(attribution):
    return {part.name: part.effect for part in attribution.parts}


def test_each_input_gets_its_mean_effect_over_both_orders(catalogue):
    # Profit: (20/100 + 20/200) / 2. Revenue: (-5% at a profit of 10 and -15% at 30) / 2.
    found = split(catalogue, "net_margin", net_income=[10, 30], revenue=[100, 200])
    assert effects(found) == {"net_income": Decimal("0.15"), "revenue": Decimal("-0.1")}
    assert found.change == Decimal("0.05")


def test_opening_and_closing_balances_move_together(catalogue):
    # Average equity goes from 100 to 200.
    found = split(catalogue, "return_on_equity", net_income=[10, 30], equity=[50, 150, 250])
    assert effects(found) == {"net_income": Decimal("0.15"), "equity": Decimal("-0.1")}
    assert [figure.label for figure in found.parts[1].figures] == ["equity", "opening equity"]


def test_the_base_of_a_growth_rate_is_an_input_of_its_own(catalogue):
    # Revenue: (50/100 + 50/200) / 2. Base: (200/200 - 200/100 + 250/200 - 250/100) / 2.
    found = split(catalogue, "revenue_growth", revenue=[100, 200, 250])
    assert effects(found) == {"revenue": Decimal("0.375"), "prior revenue": Decimal("-1.125")}


def test_dupont_splits_by_its_factors(catalogue):
    # Margin 0.1 to 0.2 and turnover 0.5 to 1, with a multiplier of 2 throughout.
    figures = {"net_income": [10, 40], "revenue": [100, 200], "total_assets": 200, "equity": 100}
    found = split(catalogue, "dupont_three_step", "factor", **figures)
    assert effects(found) == {"net_margin": Decimal("0.15"), "asset_turnover": Decimal("0.15"), "equity_multiplier": 0}


def test_a_line_that_appears_counts_from_zero(catalogue):
    found = split(catalogue, "net_debt", total_debt=100, cash=[10, 15], short_term_investments=[None, 20])
    assert effects(found) == {"short_term_investments": -20, "cash": -5, "total_debt": 0}


def test_a_mixture_that_trips_a_guard_is_not_split(catalogue):
    figures = {"total_debt": 100, "operating_income": [-40, 50], "depreciation_amortization": [60, 10]}
    refused = split(catalogue, "debt_to_ebitda", **figures)
    assert (refused.status, refused.parts) == ("not_meaningful", [])
    assert "EBITDA is not positive" in refused.reason
    assert round(effects(split(catalogue, "debt_to_ebitda", "factor", **figures))["ebitda"], 6) == Decimal("-3.333333")


def test_a_period_without_a_value_is_named(catalogue):
    found = split(catalogue, "net_margin", net_income=[None, 30], revenue=100)
    assert (found.status, found.change, found.reason) == ("missing", None, "FY2022: net_income is not reported")


def quotient(pairs):
    def outcome(changed):
        above, *below = (pair[str(n) in changed] for n, pair in enumerate(pairs))
        return EXACT.divide(above, prod(below))

    return outcome


@given(st.lists(st.tuples(st.integers(1, 10**6), st.integers(1, 10**6)), min_size=1, max_size=4))
def test_parts_sum_exactly_in_any_order_of_inputs(pairs):
    names, outcome = [str(n) for n in range(len(pairs))], quotient(pairs)
    parts, whole = shares(names, outcome), outcome(set(names)) - outcome(set())
    assert sum(parts.values()) == whole
    assert sum(map(Fraction, parts.values())) == Fraction(whole)
    assert shares(names[::-1], outcome) == parts


def test_many_inputs_still_share_joint_effects_of_pairs_evenly():
    names = [f"x{n}" for n in range(14)]
    parts = shares(names, lambda changed: Decimal(len(changed) + 6 * ({"x0", "x1"} <= changed)))
    assert parts == dict.fromkeys(names, 1) | {"x0": 4, "x1": 4}
