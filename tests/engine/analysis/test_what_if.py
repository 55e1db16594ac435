from decimal import Decimal
from fractions import Fraction
from math import log

import pytest

from ratiobook import Book
from ratiobook.engine.analysis.sensitivity import sensitivities
from ratiobook.engine.analysis.solve import solve_for
from ratiobook.engine.analysis.what_if import with_changes
from ratiobook.engine.core.errors import RequestError
from support.algebra import case

LEVERED = {"total_debt": 700, "operating_income": 300, "depreciation_amortization": 50}


@pytest.fixture(scope="module")
def catalogue():
    return Book().catalogue


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("+10%", 220),
        ("-5%", 190),
        ("=400 billion", 4 * 10**11),
        ("1,500", 1500),
        ("+2 billion", 2 * 10**9 + 200),
        (7, 7),
    ],
)
def test_forms_of_change(catalogue, change, expected):
    assert with_changes(case(catalogue, "revenue", revenue=200), {"sales": change}).value == expected


@pytest.mark.parametrize(("change", "expected"), [("-10%", -110), ("+10%", -90), ("-5", -105), ("=-5", -5), (-5, -5)])
def test_a_minus_always_lowers_a_loss(catalogue, change, expected):
    assert with_changes(case(catalogue, "net_income", net_income=-100), {"net_income": change}).value == expected


def test_a_changed_figure_is_an_assumption_and_subtotals_stay(catalogue):
    result = with_changes(case(catalogue, "gross_margin", revenue=200, gross_profit=100), "revenue=+25%")
    assert result.value == Decimal("0.4")
    assert result.assumptions == [
        "revenue for FY2023 is taken as 250 USD (+25%), in place of 200 USD",
        "unchanged, since no line or subtotal follows another: gross_profit",
    ]
    revenue = next(figure for figure in result.inputs if figure.metric == "revenue")
    assert (revenue.value, revenue.source, revenue.accession, revenue.parts[0].value) == (250, "what-if", None, 200)


def test_comparatives_move_only_when_named(catalogue):
    roe = case(catalogue, "roe", net_income=30, equity=[100, 200])
    assert with_changes(roe, {"equity": "+300"}).value == Decimal("0.1")
    assert with_changes(roe, {"opening equity": "+100"}).value == Decimal("0.15")


def test_a_sub_recipe_can_be_changed_and_its_guards_apply(catalogue):
    leverage = case(catalogue, "debt_to_ebitda", **LEVERED)
    result = with_changes(leverage, ["EBITDA=-20%"])
    assert result.value == Decimal("2.5")
    assert any("ebitda (what-if)" in line for line in result.explain().lines())
    assert with_changes(leverage, ["ebitda=-400"]).reason == "EBITDA is not positive"


def test_an_absent_line_can_be_supplied(catalogue):
    assert with_changes(case(catalogue, "net_debt", cash=10), {"total_debt": "100"}).value == 90
    assert (
        with_changes(case(catalogue, "net_debt", total_debt=50, cash=10), {"short_term_investments": "+5"}).value == 35
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("revenue=+1%", 'does not read "revenue"; it reads total_debt, operating_income, ebit, depreciation'),
        ("pretax_income=+1%", "does not use pretax_income"),
        ("ebitda=10%", "needs its sign"),
        ("ebitda=5 EUR", "in USD, not EUR"),
        ("ebitda=1,5", "not an amount"),
        ("ebitda=__import__('os')", "not a change"),
        ("total_debt=-200%", "cannot be negative"),
        (["ebitda=1", "EBITDA=2"], "twice"),
        ([], "needs a change"),
    ],
)
def test_wrong_changes_are_refused(catalogue, changes, message):
    with pytest.raises(RequestError, match=message):
        with_changes(case(catalogue, "debt_to_ebitda", **LEVERED), changes)


def test_a_percentage_moves_by_points(catalogue):
    taxed = case(catalogue, "1 - effective_tax_rate", income_tax=20, pretax_income=100)
    assert with_changes(taxed, "effective_tax_rate=+5 points").value == Decimal("0.75")
    with pytest.raises(RequestError, match="ambiguous"):
        with_changes(taxed, "effective_tax_rate=+5%")


def slopes(subject):
    return {item.name: (item.derivative, item.elasticity) for item in sensitivities(subject.actual()).inputs}


def test_derivatives_and_elasticities(catalogue):
    # 2n / (a + b) at n = 50, a = 100, b = 300.
    assert slopes(case(catalogue, "roe", net_income=50, equity=[100, 300])) == {
        "net_income": (Decimal("0.005"), 1),
        "equity": (Decimal("-0.000625"), Decimal("-0.75")),
        "opening equity": (Decimal("-0.000625"), Decimal("-0.25")),
    }


def test_one_figure_read_two_ways_is_one_input(catalogue):
    assert slopes(case(catalogue, "opening(cash) + prior(cash)", cash=[5, 9])) == {"opening cash": (2, 1)}


def test_slopes_follow_the_branch_and_stop_at_a_threshold(catalogue):
    assert slopes(case(catalogue, "max(cash, goodwill)", cash=5, goodwill=3)) == {"cash": (1, 1), "goodwill": (0, 0)}
    assert slopes(case(catalogue, "abs(net_income)", net_income=-4)) == {"net_income": (-1, 1)}
    assert slopes(case(catalogue, "max(cash, goodwill)", cash=5, goodwill=5))["cash"] == (None, None)


def test_the_ebitda_at_which_a_covenant_breaks(catalogue):
    solved = solve_for(case(catalogue, "debt_to_ebitda", **LEVERED), "ebitda", "3.5x")
    (solution,) = solved.solutions
    assert (solved.value, solution.headroom, solution.result.value) == (200, -150, Decimal("3.5"))
    assert abs(Fraction(solution.headroom_share) + Fraction(3, 7)) < Fraction(1, 10**27)


def test_solving_from_a_result_that_is_not_meaningful(catalogue):
    assert solve_for(case(catalogue, "debt_to_ebitda", **LEVERED | {"operating_income": -90}), "ebit", 3.5).value == 150


@pytest.mark.parametrize(
    ("name", "unknown", "expected"),
    [("revenue_cagr", "revenue", "133.1"), ("(revenue / prior(revenue)) ^ 0.25 - 1", "revenue", "146.41")],
)
def test_solving_through_a_root(catalogue, name, unknown, expected):
    assert round(solve_for(case(catalogue, name, revenue=100), unknown, "10%").value, 20) == Decimal(expected)


def test_solving_through_a_logistic_curve(catalogue):
    # The curve is at 80% where its argument is ln 4.
    curve = case(catalogue, "1 / (1 + exp(0.137 - 2.518 * net_income / revenue))", net_income=10, revenue=1237)
    assert float(solve_for(curve, "net_income", "0.8").value) == pytest.approx((log(4) + 0.137) * 1237 / 2.518)
    assert solve_for(curve, "net_income", "1.5").reason == "no value of net_income meets the target"


def test_solving_for_a_parameter(catalogue):
    # 2 * 1.05 / (r - 5%) = 42 at r = 10%.
    rates = {"cost_of_equity": "8%", "growth_rate": "5%"}
    gordon = case(catalogue, "gordon_growth_value", params=rates, dividends_per_share=2)
    assert solve_for(gordon, "cost_of_equity", 42).value == Decimal("0.1")


@pytest.mark.parametrize(
    ("unknown", "target", "reason"),
    [
        ("ebitda", -2, "no value of ebitda meets the target; it would take ebitda of -350 USD, at which EBITDA is not"),
        ("ebitda", 0, "no value of ebitda meets the target"),
        ("total_debt", -1, "no value of total_debt meets the target; it would take total_debt of -350 USD, which can"),
    ],
)
def test_no_solution_is_said_plainly(catalogue, unknown, target, reason):
    solved = solve_for(case(catalogue, "debt_to_ebitda", **LEVERED), unknown, target)
    assert (solved.status, solved.solutions) == ("not_meaningful", [])
    assert solved.reason.startswith(reason)


def test_several_solutions_come_nearest_first(catalogue):
    solved = solve_for(case(catalogue, "abs(net_income)", net_income=-4), "net_income", 9)
    assert ([solution.value for solution in solved.solutions], solved.value) == ([-9, 9], None)


def test_a_range_of_solutions_is_described(catalogue):
    solved = solve_for(case(catalogue, "bounded_tax_rate", income_tax=20, pretax_income=100), "income_tax", "100%")
    assert solved.value is None
    assert solved.reason.endswith("income_tax above 100 USD")


def test_a_solution_at_a_single_point_of_a_step(catalogue):
    assert solve_for(case(catalogue, "if(cash == 5, 1, 0)", cash=2), "cash", 1).value == 5


def test_a_bare_percentage_target_is_refused(catalogue):
    with pytest.raises(RequestError, match="write 15%"):
        solve_for(case(catalogue, "net_margin", net_income=1, revenue=10), "revenue", 15)
