"""Every formula shared with FinanceToolkit, fed the same figures: each agrees, or differs for a stated reason.

Only its pure model functions are called. They take averages and subtotals ready-made, so this compares the
arithmetic and not the choice of line items.
"""

from importlib import import_module

import pytest

from ratiobook.engine.core.values import Status
from support.invented_company import FIGURES, before, mean, now, ours, outcome

pytest.importorskip("financetoolkit", reason="financetoolkit, a development dependency, is not installed")
pd = pytest.importorskip("pandas")

FCF = now.operating_cash_flow - now.capex
TAX_RATE = now.income_tax / now.pretax_income
NOPAT = now.operating_income * (1 - TAX_RATE)
EBITDA_PARTS = (now.operating_income, now.depreciation_amortization)
LIQUID = (now.cash, now.short_term_investments)
INTANGIBLE = now.goodwill + now.intangible_assets
WORKING_CAPITAL = now.current_assets - now.current_liabilities
ALTMAN = [x / now.total_assets for x in (WORKING_CAPITAL, now.retained_earnings, now.operating_income, now.revenue)]
TIED_UP = (3530 - 830 - 370 - (1970 - 310)) - (3110 - 690 - 410 - (1810 - 270))  # the rise in operating working capital
DIO = mean.inventory / now.cost_of_revenue * 365
DSO = mean.receivables / now.revenue * 365
DPO = mean.accounts_payable / now.cost_of_revenue * 365
CAP = now.price * now.shares_outstanding
CLAIMS = (now.total_debt, now.minority_interest, now.preferred_equity)
EV = CAP + sum(CLAIMS) - sum(LIQUID)
BOOK_PER_SHARE = (now.equity - now.preferred_equity) / now.shares_outstanding
PAYOUT = now.dividends_paid / now.net_income


RATIO_MODULES = ("efficiency", "liquidity", "profitability", "solvency", "valuation")


def module(name):
    package = "ratios" if name in RATIO_MODULES else name if name in ("performance", "risk") else "models"
    return import_module(f"financetoolkit.{package}.{name}_model")


def theirs(function, *arguments):
    where, name = function.split(".")
    return getattr(module(where), f"get_{name}")(*arguments)


def one(value):
    return pd.Series([float(value)])


def history(metric, back=0):
    """Two years, the older first, as their functions that look back want them."""
    return pd.DataFrame([FIGURES[metric][back : back + 2][::-1]], dtype=float)


def last(values):
    return float(pd.Series(values).iloc[-1] if not isinstance(values, pd.DataFrame) else values.iloc[-1, -1])


def same(value):
    return pytest.approx(value, rel=1e-12)


# Their function: our recipe, then their arguments.
AGREE = {
    "efficiency.asset_turnover_ratio": ("asset_turnover", now.revenue, mean.total_assets),
    "efficiency.inventory_turnover_ratio": ("inventory_turnover", now.cost_of_revenue, mean.inventory),
    "efficiency.days_of_inventory_outstanding": ("days_inventory_outstanding", mean.inventory, now.cost_of_revenue),
    "efficiency.days_of_sales_outstanding": ("days_sales_outstanding", mean.receivables, now.revenue),
    "efficiency.operating_cycle": ("operating_cycle", DIO, DSO),
    "efficiency.accounts_payables_turnover_ratio": ("payables_turnover", now.cost_of_revenue, mean.accounts_payable),
    "efficiency.days_of_accounts_payable_outstanding": (
        "days_payables_outstanding",
        now.cost_of_revenue,
        mean.accounts_payable,
    ),
    "efficiency.cash_conversion_cycle": ("cash_conversion_cycle", DIO, DSO, DPO),
    "efficiency.receivables_turnover": ("receivables_turnover", mean.receivables, now.revenue),
    "efficiency.sga_to_revenue_ratio": ("sga_to_revenue", now.sga, now.revenue),
    "efficiency.fixed_asset_turnover": ("fixed_asset_turnover", now.revenue, mean.ppe_net),
    "efficiency.operating_margin": ("operating_margin", now.operating_income, now.revenue),
    "efficiency.operating_ratio": ("operating_ratio", now.operating_expenses, now.cost_of_revenue, now.revenue),
    "efficiency.cash_conversion_efficiency": ("operating_cash_flow_margin", now.operating_cash_flow, now.revenue),
    "efficiency.research_and_development_ratio": (
        "research_and_development_to_revenue",
        now.research_and_development,
        now.revenue,
    ),
    "efficiency.selling_and_marketing_ratio": (
        "selling_and_marketing_to_revenue",
        now.selling_and_marketing,
        now.revenue,
    ),
    "efficiency.general_and_administrative_ratio": (
        "general_and_administrative_to_revenue",
        now.general_and_administrative,
        now.revenue,
    ),
    "efficiency.stock_based_compensation_ratio": (
        "share_based_compensation_to_revenue",
        now.share_based_compensation,
        now.revenue,
    ),
    "efficiency.working_capital_turnover_ratio": (
        "working_capital_turnover",
        now.revenue,
        mean.current_assets - mean.current_liabilities,
    ),
    "efficiency.deferred_revenue_ratio": ("deferred_revenue_to_revenue", now.deferred_revenue, now.revenue),
    "liquidity.current_ratio": ("current_ratio", now.current_assets, now.current_liabilities),
    "liquidity.quick_ratio": ("quick_ratio", *LIQUID, now.receivables, now.current_liabilities),
    "liquidity.cash_ratio": ("cash_ratio", *LIQUID, now.current_liabilities),
    "liquidity.defensive_interval_ratio": (
        "defensive_interval",
        *LIQUID,
        now.receivables,
        (now.total_costs_and_expenses - now.depreciation_amortization) / 365,
    ),
    "liquidity.working_capital": ("working_capital", now.current_assets, now.current_liabilities),
    "liquidity.operating_cash_flow_ratio": (
        "operating_cash_flow_ratio",
        now.operating_cash_flow,
        now.current_liabilities,
    ),
    "liquidity.operating_cash_flow_sales_ratio": ("operating_cash_flow_margin", now.operating_cash_flow, now.revenue),
    "liquidity.short_term_coverage_ratio": ("short_term_debt_coverage", now.operating_cash_flow, now.short_term_debt),
    "profitability.gross_margin": ("gross_margin", now.revenue, now.cost_of_revenue),
    "profitability.operating_margin": ("operating_margin", now.operating_income, now.revenue),
    "profitability.net_profit_margin": ("net_margin", now.net_income, now.revenue),
    "profitability.ebitda_margin": ("ebitda_margin", *EBITDA_PARTS, now.revenue),
    "profitability.interest_burden_ratio": ("interest_burden", now.pretax_income, now.operating_income),
    "profitability.income_before_tax_profit_margin": ("pretax_margin", now.pretax_income, now.revenue),
    "profitability.effective_tax_rate": ("effective_tax_rate", now.income_tax, now.pretax_income),
    "profitability.return_on_assets": ("return_on_assets", now.net_income, mean.total_assets),
    "profitability.cash_return_on_assets": ("cash_return_on_assets", now.operating_cash_flow, mean.total_assets),
    "profitability.return_on_equity": ("return_on_equity", now.net_income, mean.equity),
    "profitability.return_on_invested_capital": (
        "roic",
        now.operating_income,
        now.income_tax,
        now.pretax_income,
        mean.total_equity,
        mean.total_debt,
    ),
    "profitability.income_quality_ratio": ("cash_conversion", now.operating_cash_flow, now.net_income),
    "profitability.return_on_tangible_assets": (
        "return_on_tangible_assets",
        now.net_income,
        mean.total_assets,
        mean.goodwill + mean.intangible_assets,
    ),
    "profitability.return_on_capital_employed": (
        "return_on_capital_employed:closing",
        now.operating_income,
        now.total_assets,
        now.current_liabilities,
    ),
    "profitability.free_cash_flow_operating_cash_flow_ratio": (
        "free_cash_flow_to_operating_cash_flow",
        FCF,
        now.operating_cash_flow,
    ),
    "profitability.free_cash_flow_margin": ("free_cash_flow_margin", FCF, now.revenue),
    "profitability.tax_burden_ratio": ("tax_burden", now.net_income, now.pretax_income),
    "profitability.EBT_to_EBIT": ("interest_burden", now.pretax_income, now.operating_income),
    "profitability.EBIT_to_revenue": ("ebit_margin", now.operating_income, now.revenue),
    "profitability.cash_tax_rate": ("cash_tax_rate", now.income_taxes_paid, now.pretax_income),
    "profitability.tax_rate_divergence": ("tax_rate_gap", now.income_taxes_paid / now.pretax_income, TAX_RATE),
    "solvency.debt_to_assets_ratio": ("debt_to_assets", now.total_debt, now.total_assets),
    "solvency.debt_to_equity_ratio": ("debt_to_equity", now.total_debt, now.equity),
    "solvency.interest_coverage_ratio": ("interest_coverage", now.operating_income, now.interest_expense),
    "solvency.debt_service_coverage_ratio": (
        "debt_service_coverage",
        *EBITDA_PARTS,
        now.interest_expense,
        now.short_term_debt,
    ),
    "solvency.equity_multiplier": ("equity_multiplier", mean.total_assets, mean.equity),
    "solvency.free_cash_flow_yield": ("free_cash_flow_yield", FCF, CAP),
    "solvency.net_debt_to_ebitda_ratio": ("net_debt_to_ebitda", *EBITDA_PARTS, now.total_debt - sum(LIQUID)),
    "solvency.gross_debt_to_ebitda_ratio": ("debt_to_ebitda", now.total_debt, *EBITDA_PARTS),
    "solvency.asset_coverage_ratio": (
        "asset_coverage",
        now.total_assets,
        INTANGIBLE,
        now.current_liabilities,
        now.short_term_debt,
        now.total_debt,
    ),
    "solvency.cash_flow_coverage_ratio": ("cash_flow_coverage", now.operating_cash_flow, now.total_debt),
    "solvency.capex_coverage_ratio": ("capex_coverage", now.operating_cash_flow, -now.capex),
    "solvency.dividend_capex_coverage_ratio": (
        "capex_coverage:with_dividends",
        now.operating_cash_flow,
        -now.capex,
        -now.dividends_paid,
    ),
    "solvency.debt_to_capital_ratio": ("debt_to_capital", now.total_debt, now.equity),
    "solvency.preferred_dividend_coverage_ratio": (
        "preferred_dividend_coverage",
        now.net_income,
        now.preferred_dividends,
    ),
    "solvency.interest_paid_to_expense_ratio": ("interest_paid_to_expense", now.interest_paid, now.interest_expense),
    "valuation.earnings_per_share": (
        "eps_diluted_computed",
        now.net_income,
        now.preferred_dividends,
        now.shares_diluted,
    ),
    "valuation.revenue_per_share": ("revenue_per_share", now.revenue, now.shares_diluted),
    "valuation.price_to_earnings_ratio": ("price_to_earnings", now.price, now.eps_diluted),
    "valuation.price_to_earnings_growth_ratio": (
        "peg_ratio",
        now.price / now.eps_diluted,
        (now.eps_diluted / before.eps_diluted - 1) * 100,
    ),
    "valuation.book_value_per_share": (
        "book_value_per_share",
        now.equity,
        now.preferred_equity,
        now.shares_outstanding,
    ),
    "valuation.price_to_book_ratio": ("price_to_book", now.price, BOOK_PER_SHARE),
    "valuation.interest_debt_per_share": (
        "interest_and_debt_per_share",
        now.interest_expense,
        now.total_debt,
        now.shares_outstanding,
    ),
    "valuation.capex_per_share": ("capex_per_share", now.capex, now.shares_diluted),
    "valuation.dividend_yield": ("dividend_yield", now.dividends_per_share, now.price),
    "valuation.weighted_dividend_yield": ("dividend_yield:cash", now.dividends_paid, now.shares_outstanding, now.price),
    "valuation.price_to_cash_flow_ratio": ("price_to_cash_flow", CAP, now.operating_cash_flow),
    "valuation.price_to_free_cash_flow_ratio": ("price_to_free_cash_flow", CAP, FCF),
    "valuation.price_to_sales_ratio": ("price_to_sales", CAP, now.revenue),
    "valuation.market_cap": ("market_capitalization", now.price, now.shares_outstanding),
    "valuation.enterprise_value": ("enterprise_value", CAP, *CLAIMS, sum(LIQUID)),
    "valuation.ev_to_sales_ratio": ("ev_to_sales", EV, now.revenue),
    "valuation.ev_to_ebitda_ratio": ("ev_to_ebitda", EV, *EBITDA_PARTS),
    "valuation.ev_to_operating_cashflow_ratio": ("ev_to_operating_cash_flow", EV, now.operating_cash_flow),
    "valuation.earnings_yield": ("earnings_yield", now.eps_diluted, now.price),
    "valuation.dividend_payout_ratio": ("payout_ratio", -now.dividends_paid, now.net_income),
    "valuation.reinvestment_ratio": ("retention_ratio", PAYOUT),
    "valuation.ev_to_ebit": ("ev_to_ebit", EV, now.operating_income),
    "valuation.ev_to_free_cash_flow_ratio": ("ev_to_free_cash_flow", EV, FCF),
    "valuation.buyback_yield": ("buyback_yield:net", -now.share_repurchases, now.share_issuance, CAP),
    "valuation.shareholder_yield": ("shareholder_yield", now.dividends_paid / CAP, now.share_repurchases / CAP),
    "valuation.sbc_adjusted_free_cash_flow": ("free_cash_flow:less_share_based_pay", FCF, now.share_based_compensation),
    "enterprise.enterprise_value_breakdown": ("enterprise_value", now.price, now.shares_outstanding, *CLAIMS, *LIQUID),
    "eva.net_operating_profit_after_taxes": ("nopat", now.operating_income, TAX_RATE),
    "eva.invested_capital": ("invested_capital", now.total_equity, now.total_debt),
    "growth.sustainable_growth_rate": ("sustainable_growth_rate", now.net_income / mean.equity, 1 - PAYOUT),
    "growth.internal_growth_rate": ("internal_growth_rate", now.net_income / mean.total_assets, 1 - PAYOUT),
    "intrinsic.graham_number": ("graham_number", now.eps_diluted, BOOK_PER_SHARE),
    "intrinsic.free_cash_flow_to_firm": (
        "free_cash_flow_to_firm:from_nopat",
        NOPAT,
        now.depreciation_amortization,
        now.capex,
        TIED_UP,
    ),
    "altman.altman_z_score": ("altman_z_score", *ALTMAN[:3], CAP / now.total_liabilities, ALTMAN[3]),
    "springate.springate_score": (
        "springate_score",
        ALTMAN[0],
        ALTMAN[2],
        now.pretax_income / now.current_liabilities,
        ALTMAN[3],
    ),
    "grover.grover_score": ("grover_score", ALTMAN[0], ALTMAN[2], now.net_income / now.total_assets),
    "wacc.cost_of_debt": ("cost_of_debt:closing", now.interest_expense, now.total_debt),
    "wacc.corporate_tax_rate": ("bounded_tax_rate", now.income_tax, now.pretax_income),
}


@pytest.mark.parametrize("function", AGREE)
def test_agrees(function):
    recipe, *arguments = AGREE[function]
    assert ours(recipe) == same(last(theirs(function, *map(one, arguments))))


# Their function: why we differ, our recipe, their arguments, and what turns their value into ours.
DIFFER = {
    "profitability.net_income_per_ebt": (
        "They rebuild pre-tax income from net income and tax, which loses the minorities' share. We read it.",
        "tax_burden",
        (now.net_income, now.income_tax),
        lambda value: value * (now.net_income + now.income_tax) / now.pretax_income,
    ),
    "valuation.net_current_asset_value": (
        "Preferred stock ranks ahead of common shareholders, so we deduct it as Graham did.",
        "net_current_asset_value",
        (now.current_assets, now.total_liabilities),
        lambda value: value - now.preferred_equity,
    ),
    "valuation.tangible_asset_value": (
        "Assets less liabilities includes minority interests. Ours is the parent's equity.",
        "tangible_equity",
        (now.total_assets, now.total_liabilities, INTANGIBLE),
        lambda value: value - now.minority_interest,
    ),
    "enterprise.tobins_q_ratio": (
        "Preferred stock and minorities are claims on the assets too, so we count them with the liabilities.",
        "tobins_q",
        (CAP, now.total_liabilities, now.total_assets),
        lambda value: value + (now.preferred_equity + now.minority_interest) / now.total_assets,
    ),
    "eva.market_value_added": (
        "They deduct the book value of preferred stock and minorities but add no value for them. We leave both out.",
        "market_value_added",
        (CAP, now.total_debt, now.total_equity + now.total_debt),
        lambda value: value + now.preferred_equity + now.minority_interest,
    ),
    "zmijewski.zmijewski_score": (
        "Sources differ on the sign of the liquidity weight. We take +0.004, as YCharts and TradingView do.",
        "zmijewski_score",
        (
            now.net_income / now.total_assets,
            now.total_liabilities / now.total_assets,
            now.current_assets / now.current_liabilities,
        ),
        lambda value: value + 0.008 * now.current_assets / now.current_liabilities,
    ),
    "intrinsic.free_cash_flow_to_equity": (
        "We start from reported operating cash flow. They rebuild it from three lines and miss the others.",
        "free_cash_flow_to_equity",
        (now.net_income, now.depreciation_amortization, now.capex, TIED_UP, now.total_debt - before.total_debt),
        lambda value: value + now.operating_cash_flow - (now.net_income + now.depreciation_amortization - TIED_UP),
    ),
}


@pytest.mark.parametrize("function", DIFFER)
def test_differs_on_purpose(function):
    why, recipe, arguments, reconciled = DIFFER[function]
    value = theirs(function, *arguments)
    assert ours(recipe) != same(value), f"no longer differs: {why}"
    assert ours(recipe) == same(reconciled(value)), why


@pytest.mark.parametrize(
    ("function", "arguments", "recipe", "changed"),
    [
        ("profitability.return_on_equity", (-90, -50), "return_on_equity", {"net_income": [-90], "equity": [-50, -50]}),
        ("profitability.return_on_equity", (now.net_income, 5), "return_on_equity", {"equity": [110, -100]}),
        ("profitability.effective_tax_rate", (now.income_tax, -40), "effective_tax_rate", {"pretax_income": [-40]}),
        ("solvency.debt_to_equity_ratio", (now.total_debt, -50), "debt_to_equity", {"equity": [-50]}),
        ("solvency.net_debt_to_ebitda_ratio", (-900, 470, 1450), "net_debt_to_ebitda", {"operating_income": [-900]}),
        ("valuation.price_to_earnings_ratio", (now.price, -2), "price_to_earnings", {"eps_diluted": [-2]}),
        ("valuation.dividend_payout_ratio", (now.dividends_paid, -90), "payout_ratio", {"net_income": [-90]}),
    ],
)
def test_a_negative_base_gives_them_a_number_and_us_a_reason(function, arguments, recipe, changed):
    assert abs(theirs(function, *arguments)) > 0
    assert outcome(recipe, changed).status is Status.NOT_MEANINGFUL


@pytest.mark.parametrize(("tax", "pretax"), [(-30, 120), (150, 120), (-6, -40), (6, -40)])
def test_tax_rate_is_bounded_alike(tax, pretax):
    changed = {"income_tax": [tax], "pretax_income": [pretax]}
    assert ours("bounded_tax_rate", changed) == theirs("wacc.corporate_tax_rate", tax, pretax)


def test_dupont():
    shared = [one(value) for value in (now.net_income, now.revenue, mean.total_assets, mean.equity)]
    three = theirs("dupont.dupont_analysis", *shared)
    five = theirs("dupont.extended_dupont_analysis", one(now.operating_income), one(now.pretax_income), *shared)
    assert list(three[0]) == same(
        [*map(ours, ("net_margin", "asset_turnover", "equity_multiplier", "dupont_three_step"))]
    )
    factors = (
        "interest_burden",
        "tax_burden",
        "ebit_margin",
        "asset_turnover",
        "equity_multiplier",
        "dupont_five_step",
    )
    assert list(five[0]) == same([*map(ours, factors)])


def test_economic_value_added():
    value = theirs("eva.economic_value_added", NOPAT, 0.09, mean.total_debt + mean.total_equity)
    assert ours("economic_value_added", discount_rate="9%") == same(value)


def test_accruals_ratio():
    balances = map(history, ("current_assets", "cash", "current_liabilities", "short_term_debt"))
    flows = (now.depreciation_amortization, now.net_income, now.operating_cash_flow, now.investing_cash_flow)
    no_tax_payable = history("cash") * 0
    ratios = theirs("quality.accruals_ratios", *balances, no_tax_payable, *flows, history("total_assets"))
    assert ours("accruals_ratio:with_investing") == same(last(ratios["Cash Flow Accruals Ratio"]))


def test_forecast_eps_growth():
    value = theirs("valuation.estimated_eps_growth_rate", 6.9, now.eps_diluted, 3)
    assert ours("forecast_eps_growth", forecast_eps=6.9, years=3) == same(value)


def test_every_ratio_of_theirs_is_accounted_for():
    offered = {
        f"{where}.{name.removeprefix('get_')}"
        for where in RATIO_MODULES
        for name in vars(module(where))
        if name.startswith("get_")
    }
    assert offered - AGREE.keys() - DIFFER.keys() == {"valuation.estimated_eps_growth_rate"}  # tested above
