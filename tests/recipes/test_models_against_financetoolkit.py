"""FinanceToolkit's models that look back over years, take assumptions or compare companies, fed the same figures.

The last test says where each of its models is compared, or why there is nothing to compare it with.
"""

from math import exp, log

import pytest

from ratiobook import Book
from ratiobook.book import analysis
from ratiobook.book.sync import import_data
from ratiobook.engine.core.values import Status
from support.invented_company import FIGURES, catalogue, now, ours, outcome

models = pytest.importorskip("financetoolkit.models", reason="financetoolkit, a development dependency, is missing")
pd = pytest.importorskip("pandas")
Models = pytest.importorskip("financetoolkit.models.models_controller").Models  # loads most of `models`
peers_model = pytest.importorskip("financetoolkit.models.peers_model")

EARLIER_YEARS = {
    "operating_income": (1490, 1190, 1270),
    "pretax_income": (1381, 1070, 1150),
    "income_tax": (293, 219, 310),
    "operating_cash_flow": (1640, 1530),
    "receivables": (1170, 990, 930),
    "ppe_gross": (6900, 6050),
    "long_term_investments": (280, 190),
    "debt_issued": (0,),
}
HISTORY = FIGURES | EARLIER_YEARS
LIQUID = now.cash + now.short_term_investments
CLAIMS = now.total_debt + now.preferred_equity + now.minority_interest
CAP = now.price * now.shares_outstanding


def years(metric, changed=None):
    """One company's row, with the last three years as columns, the oldest first."""
    figures = (HISTORY | (changed or {}))[metric][:3]
    return pd.DataFrame([dict(zip((2023, 2022, 2021), figures, strict=False))], columns=[2021, 2022, 2023], dtype=float)


def last(frame):
    return float(frame.iloc[-1, -1])


def same(value):
    return pytest.approx(value, rel=1e-11)


@pytest.mark.parametrize("changed", [{}, {"net_income": (-400, -90), "total_liabilities": (11000,)}])
def test_ohlson_differs_by_the_price_index_that_they_leave_out(changed):
    def of(metric):
        return years(metric, changed)

    model, assets, owed = models.ohlson_model, of("total_assets"), of("total_liabilities")
    score = model.get_ohlson_o_score(
        model.get_log_of_total_assets(assets),
        owed / assets,
        (of("current_assets") - of("current_liabilities")) / assets,
        of("current_liabilities") / of("current_assets"),
        model.get_negative_equity_indicator(owed, assets),
        of("net_income") / assets,
        of("operating_cash_flow") / owed,
        model.get_negative_income_indicator(of("net_income")),
        model.get_change_in_net_income_ratio(of("net_income")),
    )
    assert ours("ohlson_o_score", changed, price_index=650) == same(last(score) + 0.407 * log(650))


@pytest.mark.parametrize("price_index", [6.5, 0])
def test_ohlson_refuses_an_index_on_another_base(price_index):
    assert outcome("ohlson_o_score", price_index=price_index).status is Status.NOT_MEANINGFUL


def their_dechow(changed):
    def of(*metrics):
        return [years(metric, changed) for metric in metrics]

    return models.quality_model.get_dechow_f_score(
        *of("total_assets", "current_assets", "current_liabilities", "total_liabilities"),
        sum(of("cash", "short_term_investments")),
        *of("short_term_investments", "long_term_investments", "short_term_debt", "long_term_debt", "preferred_equity"),
        *of("receivables", "inventory", "ppe_net", "revenue", "net_income", "debt_issued", "share_issuance"),
    )


@pytest.mark.parametrize(("shares", "debt"), [(57, 0), (0, 300), (0, 0)])
def test_dechow(shares, debt):
    changed = EARLIER_YEARS | {"share_issuance": (shares,), "debt_issued": (debt,)}
    assert ours("dechow_f_score", changed, assume_issuance=0) == same(last(their_dechow(changed)["F-Score"]))


def test_dechow_differs_in_assuming_an_issue_since_our_lines_leave_out_option_exercises():
    changed = EARLIER_YEARS | {"share_issuance": (0,)}
    odds = exp(last(their_dechow(changed)["Predicted Value"]) + 1.029)
    assert ours("dechow_f_score", changed) == same(odds / (1 + odds) / 0.0037)


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"operating_cash_flow": (2000, 1530)},
        {"receivables": (1000, 990)},
        {"inventory": (900, 860)},
        {"inventory": (0, 0)},
        {"current_assets": (3400, 3110)},
        {"depreciation": (420, 350)},
        {"total_assets": (11000, 9610)},
    ],
)
def test_montier(changed):
    def of(*metrics):
        return [years(metric, changed) for metric in metrics]

    other = years("current_assets", changed) - sum(of("cash", "short_term_investments", "receivables", "inventory"))
    signs = models.quality_model.get_montier_c_score(
        *of("net_income", "operating_cash_flow", "receivables", "revenue", "inventory", "cost_of_revenue"),
        other,
        *of("depreciation", "ppe_gross", "total_assets"),
    )
    assert ours("montier_c_score", EARLIER_YEARS | changed) == last(signs["C-Score"])


@pytest.mark.parametrize("changed", [{}, {"net_income": (-50, 829), "share_issuance": (0,)}])
def test_piotroski(changed):
    def of(*metrics):
        return [years(metric, changed) for metric in metrics]

    model, (income, cash_flow, assets) = models.piotroski_model, of("net_income", "operating_cash_flow", "total_assets")
    opening = assets.shift(1, axis=1)
    score = model.get_piotroski_score(
        model.get_return_on_assets_criteria(income, opening),
        model.get_operating_cashflow_criteria(cash_flow),
        model.get_change_in_return_on_asset_criteria(income, opening),
        model.get_accruals_criteria(income, cash_flow, opening),
        model.get_change_in_leverage_criteria(*of("long_term_debt"), (opening + assets) / 2),
        model.get_change_in_current_ratio_criteria(*of("current_assets", "current_liabilities")),
        model.get_number_of_shares_criteria(*of("share_issuance")),
        model.get_gross_margin_criteria(*of("revenue", "cost_of_revenue")),
        model.get_asset_turnover_ratio_criteria(*of("revenue"), opening),
    )
    assert ours("piotroski_f_score:cash_issuance", changed) == last(score)


def test_beneish():
    indexes = {
        "days_sales_in_receivables_index": ("receivables", "revenue"),
        "gross_margin_index": ("revenue", "cost_of_revenue"),
        "asset_quality_index": ("current_assets", "ppe_net", "total_assets"),
        "sales_growth_index": ("revenue",),
        "depreciation_index": ("depreciation", "ppe_net"),
        "selling_general_and_administrative_expenses_index": ("sga", "revenue"),
        "leverage_index": ("current_liabilities", "long_term_debt", "total_assets"),
        "total_accruals_to_total_assets": ("income_continuing_operations", "operating_cash_flow", "total_assets"),
    }
    model = models.beneish_model
    parts = {name: getattr(model, f"get_{name}")(*map(years, metrics)) for name, metrics in indexes.items()}
    assert ours("beneish_m_score") == same(last(model.get_beneish_m_score(**parts)))


def test_distance_to_default_is_near_the_full_merton_model_but_not_the_same():
    """They solve two equations for the value and volatility of assets, which no formula does. We use rules of thumb."""

    def both(debt):
        changed = {"total_debt": (debt,), "price": (now.price, now.price / 1.04), "daily_return_deviation": (0.02,)}
        default_point = (debt + now.short_term_debt) / 2
        solved = models.credit_model.get_merton_model(CAP, 0.02 * 252**0.5, default_point, 0.04)
        return ours("naive_distance_to_default", changed), solved["Distance to Default"]

    naive, full = zip(*map(both, (1000, now.total_debt, 8000)), strict=True)
    assert list(naive) == sorted(naive, reverse=True)
    # Giving debt a volatility of its own shortens the distance, and the more so the more debt there is.
    assert all(0.85 * solved < ours < solved for ours, solved in zip(naive, full, strict=True))


def test_dividend_discount_models():
    model, dividend = models.intrinsic_model, now.dividends_per_share
    one_stage = model.get_gorden_growth_model(dividend, 0.09, 0.03)
    two_stages = last(model.get_two_stage_dividend_discount_model(dividend, 0.09, 0.13, 0.03, 7))
    assert ours("gordon_growth_value", cost_of_equity="9%", growth_rate="3%") == same(one_stage)
    rates = {"cost_of_equity": "9%", "growth_rate": "13%", "terminal_growth": "3%"}
    assert ours("two_stage_dividend_value", years=7, **rates) == same(two_stages)


def test_discounted_cash_flow():
    flow = ours("free_cash_flow_to_firm")
    value = models.intrinsic_model.get_intrinsic_value(flow, 0.07, 0.02, 0.09, LIQUID, CLAIMS, now.shares_diluted)
    assert ours("dcf_value_per_share", discount_rate="9%", growth_rate="7%", terminal_growth="2%") == same(last(value))


def test_residual_income():
    value = models.intrinsic_model.get_residual_income(
        now.net_income_to_common, 0.09, now.equity - now.preferred_equity
    )
    assert ours("residual_income:closing", cost_of_equity="9%") == same(value)


def test_wacc():
    # Risk-free 4%, beta 1.2 and a market return of 9% make a cost of equity of 10%.
    figures = (now.price, now.shares_outstanding, 0.05 * now.total_debt, now.total_debt, 0.04, 1.2, 0.09, 25, 100)
    value = models.wacc_model.get_weighted_average_cost_of_capital(*(pd.Series([float(x)]) for x in figures))
    assert ours("wacc", cost_of_equity="10%", borrowing_rate="5%", tax_rate="25%") == same(last(value))


def test_present_value_of_growth_opportunities():
    value = models.growth_model.get_present_value_of_growth_opportunities(0.09, years("eps_diluted"), years("price").T)
    assert ours("present_value_of_growth_opportunities", cost_of_equity="9%") == same(last(value))


def test_earnings_power_value_differs_in_pooling_the_years_tax():
    """They average each year's tax rate, which one year of thin profit can swamp. We divide the totals."""
    revenue, profit, tax, pretax = (
        years(metric).iloc[0] for metric in ("revenue", "operating_income", "income_tax", "pretax_income")
    )

    def theirs(tax):
        capital = (0.09, LIQUID, CLAIMS, now.shares_diluted)
        return models.intrinsic_model.get_earnings_power_value(revenue, profit, tax, pretax, *capital).iloc[-1]

    value = ours("earnings_power_value_per_share", EARLIER_YEARS, discount_rate="9%", years=3)
    assert value != same(theirs(tax))
    assert value == same(theirs(pretax * tax.sum() / pretax.sum()))


def figure(book, name, company):
    return float(book.compute(name, company, "FY2023").value)


def test_a_reverse_dcf_is_a_solution_for_the_growth_rate():
    book, rates = Book(), {"discount_rate": "9%", "terminal_growth": "2.5%", "growth_rate": "0%"}
    names = ("free_cash_flow_to_firm", "cash + short_term_investments", "total_debt", "shares_diluted")
    flow, *capital = (figure(book, name, "AAPL") for name in names)
    implied = models.intrinsic_model.get_implied_growth_rate(171.21, flow, 0.025, 0.09, *capital)
    solved = analysis.solve(book, "dcf_value_per_share", "AAPL", "FY2023", "growth_rate", "171.21", params=rates)
    assert float(solved.value) == pytest.approx(implied, rel=1e-9)


PRICES = {"AAPL": 170, "COST": 540, "MSFT": 340, "NVDA": 200, "TGT": 140, "WMT": 145}


def test_a_peer_comparison_is_a_screen_with_peers():
    """They leave the company out of its own peer group. We keep it in, and count half of it as below itself."""
    book = Book()
    margins = pd.DataFrame({"margin": {ticker: figure(book, "net_margin", ticker) for ticker in PRICES}})
    margins.loc["an outsider"] = 0.0
    group = peers_model.get_peer_comparison(margins, "an outsider", list(PRICES)).loc["margin"]
    rows = book.screen(show="net_margin", period="FY2023", companies=list(PRICES), peers="all")
    assert len(rows) == len(PRICES)
    for row in rows:
        others = peers_model.get_peer_comparison(margins, row.company.ticker, list(PRICES)).loc["margin"]
        below = others["Percentile"] * others["Peers"]
        assert float(row["net_margin"].peer_median) == same(group["Peer Median"])
        assert row["net_margin"].percentile == pytest.approx(100 * (below + 0.5) / len(PRICES), abs=0.005)


def test_the_magic_formula_is_the_sum_of_the_ranks_in_two_screens(tmp_path):
    book, days = Book(), pd.bdate_range("2023-01-02", "2024-02-09")
    for ticker, price in PRICES.items():
        closes = "".join(f"{day:%Y-%m-%d},{price}\n" for day in days)
        (tmp_path / f"{ticker}.csv").write_text(f"# adjustment: none\nDate,Close\n{closes}")
    import_data(book.workspace, [tmp_path / f"{ticker}.csv" for ticker in PRICES])
    inputs = ("ebit", "enterprise_value", "operating_working_capital", "ppe_net")
    ranked = models.quality_model.get_magic_formula(
        *(pd.Series({ticker: figure(book, name, ticker) for ticker in PRICES}) for name in inputs)
    )
    ranks = []
    for name, theirs in {"ebit_yield": "Earnings Yield", "greenblatt_return_on_capital": "Return on Capital"}.items():
        rows = [row for row in book.screen(sort=name, period="FY2023", industry="general") if row.rank]
        assert {row.company.ticker: float(row[name].value) for row in rows} == same(ranked[theirs].dropna().to_dict())
        ranks.append(pd.Series({row.company.ticker: row.rank for row in rows}))
    places = sum(ranks).rank(method="min").dropna()
    assert len(places) >= 5
    assert places.to_dict() == ranked["Magic Formula Rank"].dropna().to_dict()


# Their model: the recipe that is compared with it, here or in test_against_financetoolkit.py.
RECIPES = {
    "accruals_ratio": "accruals_ratio",
    "altman_z_score": "altman_z_score",
    "beneish_m_score": "beneish_m_score",
    "dechow_f_score": "dechow_f_score",
    "dupont_analysis": "dupont_three_step",
    "earnings_power_value": "earnings_power_value_per_share",
    "economic_value_added": "economic_value_added",
    "enterprise_value_breakdown": "enterprise_value",
    "extended_dupont_analysis": "dupont_five_step",
    "free_cash_flow_to_equity": "free_cash_flow_to_equity",
    "free_cash_flow_to_firm": "free_cash_flow_to_firm",
    "gorden_growth_model": "gordon_growth_value",
    "graham_number": "graham_number",
    "grover_score": "grover_score",
    "internal_growth_rate": "internal_growth_rate",
    "intrinsic_valuation": "dcf_value_per_share",
    "market_value_added": "market_value_added",
    "merton_distance_to_default": "naive_distance_to_default",
    "montier_c_score": "montier_c_score",
    "ohlson_o_score": "ohlson_o_score",
    "piotroski_score": "piotroski_f_score",
    "present_value_of_growth_opportunities": "present_value_of_growth_opportunities",
    "residual_income": "residual_income",
    "springate_score": "springate_score",
    "sustainable_growth_rate": "sustainable_growth_rate",
    "tobins_q_ratio": "tobins_q",
    "two_stage_dividend_discount_model": "two_stage_dividend_value",
    "weighted_average_cost_of_capital": "wacc",
    "zmijewski_score": "zmijewski_score",
}
OTHER_FEATURES = {"magic_formula", "peer_comparison", "reverse_discounted_cash_flow"}
LEFT_OUT = {
    "fulmer_h_score": "Sources differ on the base of its logarithms, the unit of assets and one weight, and the verdict"
    " turns on the choice. It was fitted to companies with about half a million dollars of assets.",
    "mohanram_g_score": "Seven of its eight signs are measured against the medians of an industry's growth stocks. A"
    " recipe sees one company, and the medians of whatever a store holds would give another score under that name.",
    "monte_carlo_intrinsic_valuation": "It is random, and its spread only restates the spreads assumed. What-ifs and"
    " sensitivities on dcf_value_per_share give the range exactly.",
    "synthetic_credit_rating": "It looks up interest_coverage in a table that its author revises and they download. A"
    " copy would go stale, and its letters would be taken for an agency's.",
}


def test_every_model_of_theirs_is_accounted_for():
    offered = [name.removeprefix("get_") for name in vars(Models) if name.startswith("get_")]
    assert sorted(offered) == sorted([*RECIPES, *OTHER_FEATURES, *LEFT_OUT])
    assert set(RECIPES.values()) <= catalogue().recipes.keys()
