"""Which concept answers for a metric, inside one filing."""

import pytest

from support.reports import Filer, balance, income, year

CONTRACTS = "RevenueFromContractWithCustomerExcludingAssessedTax"


@pytest.fixture
def report(home):
    def ask(name, flows=None, balances=None):
        columns = {year(2023): flows or income(100), "2023-12-31": balances or balance()}
        return Filer().files("10-K", "2024-02-15", columns).asker(home)(name, "FY2023")

    return ask


def test_an_identity_tells_the_top_line_from_a_near_rival(report):
    flows = income(950, GrossProfit=400, CostOfRevenue=600) | {CONTRACTS: 1000}
    result = report("revenue", flows)
    assert (result.value, result.inputs[0].concepts, result.notes) == (1000, (f"us-gaap:{CONTRACTS}",), [])


def test_a_note_figure_loses_to_the_total_that_dwarfs_it(report):
    assert report("revenue", income(90) | {CONTRACTS: 1000}).value == 1000
    assert report("revenue", income(1000) | {CONTRACTS: 90}).value == 1000


def test_an_open_choice_is_said(report):
    result = report("revenue", income(900) | {CONTRACTS: 1000})
    assert result.value == 900
    assert "could also be 1,000" in result.notes[0]


def test_a_trades_own_concept_needs_an_identity_behind_it(report):
    flows = {"OilAndGasRevenue": 500, "NetIncomeLoss": 5, "CostsAndExpenses": 450}
    assert report("revenue", flows | {"OperatingIncomeLoss": 50}).value == 500
    assert report("revenue", flows | {"OperatingIncomeLoss": 900}).status == "missing"


def test_a_failed_identity_only_adds_a_note(report):
    result = report("gross_profit", income(1000, GrossProfit=300, CostOfRevenue=600))
    assert result.value == 300
    assert "does not tie" in result.notes[0]


def test_derivations_show_their_parts(report):
    (figure,) = report("gross_profit", income(1000, CostOfRevenue=600)).inputs
    assert (figure.value, [part.value for part in figure.parts]) == (400, [1000, 600])


def test_missing_is_never_zero(report):
    assert report("gross_margin", income(1000)).status == "missing"


def test_a_token_cost_of_revenue_gives_no_gross_profit(report):
    assert (
        "cannot be all of it" in report("gross_margin", income(1000, CostOfRevenue=20, OperatingIncomeLoss=200)).reason
    )


def test_the_parents_share_is_not_the_groups(report):
    flows = {"Revenues": 9, "ProfitLoss": 100, "NetIncomeLossAttributableToNoncontrollingInterest": 30}
    assert [report(name, flows).value for name in ("net_income", "net_income_including_minorities")] == [70, 100]


@pytest.mark.parametrize(("operating_income", "sga"), [(200, 200), (150, 250)], ids=["in a note", "on the face"])
def test_marketing_is_added_to_administration_only_if_the_statement_shows_it_apart(report, operating_income, sga):
    costs = {"CostOfRevenue": 600, "GeneralAndAdministrativeExpense": 200, "MarketingExpense": 50}
    assert report("sga", income(1000, OperatingIncomeLoss=operating_income, **costs)).value == sga


def test_operating_expenses_leave_out_the_cost_of_revenue(report):
    flows = income(1000, CostOfRevenue=600, OperatingExpenses=900, OperatingIncomeLoss=100)
    assert report("operating_expenses", flows).value == 300


def test_working_capital_changes_are_signed_as_cash(report):
    assert report("change_in_inventory", income(9, IncreaseDecreaseInInventories=40)).value == -40


def test_a_share_count_in_the_wrong_scale_is_withheld(report):
    flows = income(9, 2_000_000, EarningsPerShareBasic=2, WeightedAverageNumberOfSharesOutstandingBasic=1000)
    assert "is withheld" in report("shares_basic", flows).reason
    assert report("eps_basic", flows).value == 2


def test_any_concept_is_reachable_in_its_own_unit(report):
    flows = income(9, InterestPaidCapitalized=7, NumberOfStores=[(12, "Store")])
    assert report('concept("us-gaap:InterestPaidCapitalized")', flows).value == 7
    assert 'unit="count"' in report('concept("us-gaap:NumberOfStores")', flows).reason
    assert report('concept("us-gaap:NumberOfStores", unit="count")', flows).value == 12


def test_annualising_a_raw_balance_is_refused(report):
    result = report('annualized(concept("us-gaap:DepositsAssets"))', balances=balance(DepositsAssets=7))
    assert result.value is None
    assert "is a balance" in result.reason


def test_a_bank_is_known_by_its_statements(report):
    flows = income(900, InterestIncomeExpenseNet=400, NoninterestIncome=100, NoninterestExpense=300)
    assert report("revenue", flows).value == 500
    result = report("current_ratio", flows)
    assert result.status == "not_applicable"
    assert "efficiency_ratio" in result.reason


def test_a_lenders_fees_are_not_its_revenue(report):
    flows = {
        CONTRACTS: 200,
        "InterestAndDividendIncomeOperating": 3000,
        "NoninterestExpense": 900,
        "NetIncomeLoss": 300,
    }
    assert "only fees or rents" in report("revenue", flows).reason


def test_an_ifrs_filer_keeps_its_currency_and_drops_convenience_translations(home):
    flows = {"Revenue": [(800, "EUR"), (880, "USD")], "ProfitLoss": 80, "IncomeTaxExpenseContinuingOperations": 20}
    ask = Filer("EUR", "ifrs-full").files("20-F", "2024-04-01", {year(2023): flows}).asker(home)
    assert (ask("revenue").display, ask("net_margin").display) == ("800 EUR", "10.0%")


CLASSIFIED = {"LiabilitiesCurrent": 300, "AssetsCurrent": 300}


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ({"LongTermDebt": 250, "LongTermDebtCurrent": 50, "LongTermDebtNoncurrent": 200}, 250),
        ({"LongTermDebtCurrent": 50, "LongTermDebtNoncurrent": 200, "CommercialPaper": 20}, 270),
        ({"DebtCurrent": 70, "LongTermDebtCurrent": 50, "CommercialPaper": 20, "LongTermDebtNoncurrent": 200}, 270),
        ({"ShortTermBorrowings": 50, "LongTermDebtCurrent": 50, "LongTermDebtNoncurrent": 200}, 250),
        ({"LongTermDebt": 200, "LongTermDebtCurrent": 50}, 250),
        ({"LongTermDebt": 250, "LongTermDebtCurrent": 50, "DebtInstrumentCarryingAmount": 252}, 250),
        ({"LongTermDebtNoncurrent": 200, "FinanceLeaseLiability": 30, "OperatingLeaseLiability": 99}, 230),
        ({"LongTermDebtAndCapitalLeaseObligations": 230, "FinanceLeaseLiability": 30}, 230),
        ({"ConvertibleDebtNoncurrent": 180}, 180),
        ({"LongTermDebtNoncurrent": 100, "ConvertibleDebtNoncurrent": 180}, 280),
        ({"ShortTermBorrowings": 100, "SeniorNotes": 300}, 400),
        ({"LongTermDebtNoncurrent": 0}, 0),
        ({}, None),
    ],
)
def test_debt_is_built_from_parts_that_do_not_overlap(report, lines, total):
    assert report("total_debt", balances=balance(**CLASSIFIED, **lines)).value == total


def test_debt_on_an_unclassified_balance_sheet(report):
    assert report("total_debt", balances=balance(SeniorNotes=300, SecuredDebt=100, LineOfCredit=20)).value == 420
    assert report("total_debt", balances=balance(LongTermDebt=400, SecuredDebt=100, ShortTermBorrowings=5)).value == 405


def test_debt_too_small_for_its_interest_is_withheld_and_never_taken_as_zero(report):
    flows, sheet = income(900, InterestExpense=30), balance(**CLASSIFIED, FinanceLeaseLiability=4)
    assert "too little for the interest" in report("or_zero(total_debt)", flows, sheet).reason


def test_a_span_that_ends_before_it_starts_is_passed_over(home):
    columns = {year(2023): income(100), "2023-12-31": balance(), ("2023-04-01", "2023-03-31"): {"Depreciation": 7}}
    assert Filer().files("10-K", "2024-02-15", columns).asker(home)("revenue", "FY2023").value == 100
