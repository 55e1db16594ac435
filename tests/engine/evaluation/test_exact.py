import decimal
import json
from decimal import Decimal

import pytest

from ratiobook import FormulaError, RequestError, UnknownNameError
from ratiobook.engine.core.company import Industry
from ratiobook.engine.core.values import Value, missing
from support.figures import Given, compute

RETURN = """
    name: yield_on_equity
    aliases: [YoE]
    unit: percent
    not_for: [bank]
    nodes:
      capital: average_balance(equity)
      result: annualized(net_income) / capital
    meaningful_when: [{test: capital > 0, otherwise: equity is not positive}]
    variants: {closing: {capital: equity}}
"""
CHARGE = """
    name: charge
    unit: money
    params: {rate: {unit: percent}, years: {unit: years, default: 2}}
    nodes: {result: "rate * sum_over(revenue, years=years)"}
"""


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("prior(revenue)", 110),
        ("prior(prior(revenue))", 100),
        ("growth(revenue)", "0.1"),
        ("change(revenue)", 11),
        ("cagr(revenue, years=2)", "0.1"),
        ("sum_over(revenue, years=3)", 331),
        ("mean_over(revenue, years=2)", "115.5"),
        ("opening(equity)", 30),
        ("average_balance(equity)", 40),
        ("change(equity)", 20),
        ("sum_values(revenue, revenue, revenue)", 363),
        ("difference(revenue, prior(revenue))", 11),
        ("average_list(1, 2, 6)", 3),
        ("min(3, 1, 2) + max(3, 1, 2) + abs(-5) + negate(2) + log(1)", 7),
        ("exp(0)", 1),
        ("exp(1)", "2.718281828459045235360287471"),
        ("percentage(equity, 200 USD)", "0.25"),
        ("percentage_change(80, 100)", "0.25"),
        ('convert_scale(revenue, "thousands")', "0.121"),
        ('convert_scale(5, to="millions", from="billions")', 5000),
        ("get_income_statement(item=revenue, scale=2)", "1.21"),
        ("if(revenue > 100, equity, cash)", 50),
        ("first_of(cash, equity)", 50),
    ],
)
def test_tools(formula, value):
    assert compute(formula, revenue=[121, 110, 100], equity=[50, 30]).value == Decimal(value)


@pytest.mark.parametrize(("period", "value"), [("FY2023", 7), ("TTM", 7), ("H1 2023", 14), ("Q2 2023", 28)])
def test_annualized(period, value):
    assert compute("annualized(revenue)", period=period, revenue=7).value == value


@pytest.mark.parametrize(
    ("figures", "assumptions"), [({}, ["cash has no value for now and is taken as 0"]), ({"equity": 0}, [])]
)
def test_falling_back_to_a_constant_is_an_assumption(figures, assumptions):
    result = compute("first_of(cash, equity, 0)", **figures)
    assert (result.value, list(result.assumptions)) == (0, assumptions)


def test_absence_spreads_and_names_every_input_that_is_lacking():
    result = compute("(cash + inventory) / equity", equity=5)
    assert (result.status, result.value) == ("missing", None)
    assert result.reason == "cash is absent (now); inventory is absent (now)"


def test_a_real_zero_is_a_value_and_a_zero_base_is_not_meaningful():
    assert compute("cash / equity", cash=0, equity=5).value == 0
    assert compute("equity / cash", cash=0, equity=5).reason == "cash is zero"
    for formula in ("growth(revenue)", "cagr(revenue, years=1)", "log(0)", "(-8) ^ 0.5", "10 ^ 10 ^ 10", "exp(1000)"):
        assert compute(formula, revenue=[5, -2]).status == "not_meaningful"


def test_or_zero_is_listed_and_only_covers_a_line_that_was_left_out():
    result = compute("cash + or_zero(inventory)", cash=5)
    assert (result.value, result.assumptions) == (5, ["inventory is not found for now and is taken as zero"])
    assert compute("or_zero(inventory)", inventory=missing("no balance sheet")).status == "missing"
    assert compute("or_zero(cash + inventory)", cash=5).status == "missing"


def test_a_stand_in_is_listed_only_when_it_is_used():
    assert compute("stand_in(cash, equity)", cash=5, equity=7).assumptions == []
    result = compute("2 * stand_in(cash, equity)", equity=7)
    assert (result.value, result.assumptions) == (14, ["cash is not available for now, and equity stands in for it"])
    assert compute("stand_in(cash, equity)").reason == "cash is absent (now); equity is absent (now)"


def test_currencies_are_compared_when_running():
    euros = Value(Decimal(10), "EUR")
    assert "mixes EUR and USD" in compute("cash / equity", cash=euros, equity=5).reason
    converted = compute('convert_currency(cash, 1.5, "EUR", "USD", "a quote") + equity', cash=euros, equity=5)
    assert (converted.value, converted.assumptions) == (20, ["1 EUR = 1.5 USD (a quote)"])
    assert str(converted.money.currency) == "USD"
    assert compute('convert_currency(cash, 1.5, "GBP", "USD", "a quote")', cash=euros).status == "not_meaningful"


def test_recipes_have_aliases_variants_guards_and_industries():
    figures = {"net_income": 150, "equity": [1200, 800]}
    assert compute("yoe", recipes=[RETURN], **figures).display == "15.0%"
    assert compute("yoe", recipes=[RETURN], variant="closing", **figures).display == "12.5%"
    assert compute('yoe - yoe(variant="closing")', recipes=[RETURN], **figures).display == "+2.50 points"
    assert compute("yoe", recipes=[RETURN], net_income=1, equity=[-5, 1]).reason == "equity is not positive"
    assert compute("yoe", Given(Industry.BANK, **figures), recipes=[RETURN]).status == "not_applicable"
    with pytest.raises(UnknownNameError, match='did you mean "closing"'):
        compute("yoe", recipes=[RETURN], variant="closng")


def test_a_company_of_another_industry_is_admitted_by_its_own_lines():
    recipe = "{name: stocked, unit: ratio, industries: [bank], also_when: cash > 0, nodes: {result: equity / revenue}}"
    admitted = compute("stocked", recipes=[recipe], cash=1, equity=6, revenue=3)
    assert (admitted.value, [row["text"] for row in admitted.trace.to_list() if row["used"]].count("cash")) == (2, 0)
    assert compute("stocked", recipes=[recipe], cash=0, equity=6, revenue=3).status == "not_applicable"
    assert compute("stocked", recipes=[recipe], equity=6, revenue=3).status == "not_applicable"
    assert compute("stocked", Given(Industry.BANK, equity=6, revenue=3), recipes=[recipe]).value == 2


def test_parameters():
    result = compute("charge", recipes=[CHARGE], params={"rate": "10%"}, revenue=[30, 20, 10])
    assert (result.value, result.parameters, result.assumptions) == (5, {"rate": "10%", "years": "2"}, ["rate = 10%"])
    assert compute("charge(rate=0.5, years=1 + 2)", recipes=[CHARGE], revenue=[30, 20, 10]).value == 30
    assert "needs a value for rate" in compute("charge", recipes=[CHARGE], revenue=[30, 20]).reason
    with pytest.raises(RequestError, match="write 8%"):
        compute("charge", recipes=[CHARGE], params={"rate": 8})


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        ("revenue + 30 days", "different units"),
        ("revenue - eps", "multiply eps by a share count"),
        ("revenue * revenue", "gives money\\^2"),
        ("ttm(inventory)", "is a balance"),
        ("sum_over(net_income / revenue, years=2)", "ratios do not add up"),
        ("annualized(ttm(revenue))", "takes a flow"),
        ('annualized(at(revenue, period="FY2020"))', "takes a flow"),
        ('growth(at(revenue, period="FY2020"))', "put `at` outside"),
        ("opening(revenue)", "takes a balance"),
        ("revenu / equity", 'did you mean "revenue"'),
        ("cagr(revenue, years=equity)", "whole number"),
    ],
)
def test_a_wrong_formula_is_refused_before_anything_is_read(formula, complaint):
    ledger = Given()
    with pytest.raises(FormulaError, match=complaint):
        compute(formula, ledger)
    assert not ledger.reads


def test_a_formula_on_the_spot_is_warned_of_what_a_recipe_would_guard():
    assert compute("net_income / equity", net_income=1, equity=-4).notes == ["the denominator, equity, is negative"]
    assert "not annualised" in compute("net_income / equity", period="Q1 2023", net_income=1, equity=4).notes[0]


def test_each_figure_is_read_once():
    ledger = Given(revenue=[121, 110, 100])
    compute("growth(growth(revenue)) + revenue / prior(revenue)", ledger)
    assert sorted(ledger.reads) == [("revenue", 0), ("revenue", 1), ("revenue", 2)]


def test_the_callers_decimal_context_changes_nothing():
    def answer():
        return json.dumps(compute("yoe", recipes=[RETURN], net_income=1234567, equity=[7, 2]).to_dict(trace=True))

    usual = answer()
    with decimal.localcontext(prec=2, rounding=decimal.ROUND_UP):
        assert answer() == usual


def test_the_fingerprint_follows_the_definition_and_not_its_wording():
    def fingerprint(text, **options):
        return compute("yoe", recipes=[text], **options).fingerprint

    assert fingerprint(RETURN) == fingerprint(RETURN + "    description: Anything.\n")
    changed = {fingerprint(RETURN), fingerprint(RETURN, variant="closing"), fingerprint(RETURN.replace("> 0", "> 1"))}
    assert len(changed) == 3


def test_an_explanation_keeps_the_authors_words():
    lines = compute("yoe", recipes=[RETURN], net_income=150, equity=[1200, 800]).explain().lines()
    assert list(lines) == [
        "yield_on_equity [now] = 15.0% = annualized(net_income) / capital",
        "  annualized(net_income) [now] = 150 USD",
        "    net_income [now] = 150 USD",
        "  capital [now] = 1,000 USD = average_balance(equity)",
        "    equity [1 back] = 800 USD",
        "    equity [now] = 1,200 USD",
    ]
