"""Layouts in which the usual concept is absent, or holds something else."""

import pytest

from support.reports import Filer, balance, income, year

ALL_CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
BEFORE_EQUITY = (
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments"
)
MINORITIES = "NetIncomeLossAttributableToNoncontrollingInterest"
TO_COMMON = "NetIncomeLossAvailableToCommonStockholdersBasic"
TOTAL_EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
INTEREST = "InterestIncomeExpenseNonoperatingNet"
CAPEX = "PaymentsToAcquirePropertyPlantAndEquipment"
DIVIDEND, SHARES = "CommonStockDividendsPerShareDeclared", "WeightedAverageNumberOfSharesOutstandingBasic"
DUE = "LongTermDebtMaturitiesRepaymentsOfPrincipalInNextTwelveMonths"
CLASSIFIED = {"LiabilitiesCurrent": 250, "Liabilities": 600}


@pytest.fixture
def report(tmp_path_factory):
    """A concept that is given as None is left out."""

    def ask(name, flows=None, balances=None):
        columns = {year(2023): income(1000) | (flows or {}), "2023-12-31": balance() | (balances or {})}
        kept = {dates: {c: v for c, v in lines.items() if v is not None} for dates, lines in columns.items()}
        return Filer().files("10-K", "2024-02-15", kept).asker(tmp_path_factory.mktemp("home"))(name, "FY2023")

    return ask


@pytest.mark.parametrize(
    ("name", "flows", "expected"),
    [
        ("nonoperating_income", {"OperatingIncomeLoss": 200, PRETAX: 175, "NonoperatingIncomeExpense": 5}, -25),
        ("nonoperating_income", {PRETAX: 175, "NonoperatingIncomeExpense": 5}, 5),
        ("net_interest_expense", {"OperatingIncomeLoss": 200, PRETAX: 170, "InterestIncomeExpenseNet": -30}, 30),
        ("net_interest_expense", {"OperatingIncomeLoss": 200, PRETAX: 170, INTEREST: 30}, 30),
        ("net_interest_expense", {"OperatingIncomeLoss": 200, PRETAX: 230, INTEREST: 30}, -30),
        ("net_interest_expense", {"OperatingIncomeLoss": 200, PRETAX: 260, "InterestIncomeExpenseNet": -30}, None),
        ("pretax_income", {BEFORE_EQUITY: 170, PRETAX: 190, "IncomeTaxExpenseBenefit": 40, "NetIncomeLoss": 150}, 190),
        ("revenue", {"NoninterestExpense": 700, "RevenueFromContractWithCustomerExcludingAssessedTax": 800}, 1000),
        ("net_income", {"NetIncomeLoss": None, TO_COMMON: 66, "PreferredStockDividendsAndOtherAdjustments": 4}, 70),
        (
            "net_income",
            {"NetIncomeLoss": None, "ProfitLoss": 76, MINORITIES: 4, TO_COMMON: 70}
            | {"NetIncomeLossAttributableToRedeemableNoncontrollingInterest": 2},
            70,
        ),
        (
            "research_and_development",
            {"ResearchAndDevelopmentExpense": 62, "ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost": 50},
            50,
        ),
        ("gross_profit", {"CostOfGoodsAndServicesSold": 100, "PolicyholderBenefitsAndClaimsIncurredNet": 650}, None),
        ("gross_profit", {"CostOfRevenue": 850, "PolicyholderBenefitsAndClaimsIncurredNet": 650}, 150),
    ],
)
def test_income_lines(report, name, flows, expected):
    assert report(name, flows).value == expected


@pytest.mark.parametrize(
    ("name", "balances", "expected"),
    [
        ("cash", {"CashAndCashEquivalentsAtCarryingValue": 500, ALL_CASH: 487, "RestrictedCash": 0}, 487),
        ("cash", {"CashAndCashEquivalentsAtCarryingValue": 400, ALL_CASH: 487}, 400),
        ("cash", {ALL_CASH: 487, "RestrictedCash": 87}, 487),
        ("cash", {ALL_CASH: 487, "RestrictedCash": 87, "Cash": 400}, 400),
        ("cash", {ALL_CASH: 950, "Cash": 487}, 487),
    ],
)
def test_current_assets_show_which_cash_is_on_the_balance_sheet(report, name, balances, expected):
    assert report(name, balances=balances | {"AssetsCurrent": 600, "InventoryNet": 113}).value == expected


@pytest.mark.parametrize(
    ("name", "flows", "balances"),
    [
        ("interest_expense", {"InterestExpense": 2, INTEREST: -48}, {}),
        ("depreciation_amortization", {"DepreciationAndAmortization": 13, "AmortizationOfIntangibleAssets": 28}, {}),
        ("total_costs_and_expenses", {"CostsAndExpenses": 300, "CostOfRevenue": 600}, {}),
        (
            "capex",
            {CAPEX: 2, "DepreciationAndAmortization": 600, "NetCashProvidedByUsedInInvestingActivities": -900},
            {},
        ),
        ("income_continuing_operations", {PRETAX: 150, "IncomeTaxExpenseBenefit": 20, "ProfitLoss": 350}, {}),
        ("income_taxes_paid", {"IncomeTaxesPaidNet": -148, "CurrentIncomeTaxExpenseBenefit": 160}, {}),
        ("dividends_per_share", {DIVIDEND: 0.25, SHARES: 100, "PaymentsOfDividends": 100}, {}),
        ("intangible_assets", {}, {"IntangibleAssetsNetExcludingGoodwill": -60}),
        ("total_debt", {"ProceedsFromIssuanceOfLongTermDebt": 500}, CLASSIFIED | {"FinanceLeaseLiability": 8}),
    ],
)
def test_a_line_that_a_neighbour_contradicts_is_withheld(report, name, flows, balances):
    assert "is withheld" in report(name, flows, balances).reason


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ({"LongTermDebtCurrent": 170, "CommercialPaper": 140, DUE: 30}, 470),  # the current line holds the paper
        ({"LongTermDebtCurrent": 170, "CommercialPaper": 40, DUE: 170}, 510),
        ({"LongTermDebt": 350, DUE: 50}, 350),  # no line for the current part
        ({"LongTermDebt": 302, DUE: 50}, 300),  # what matures is classed as long-term
        ({"LongTermDebt": 420, DUE: 15}, 300),  # the table holds future interest
    ],
)
def test_maturities_show_what_the_current_debt_is(report, lines, total):
    assert report("total_debt", balances=CLASSIFIED | {"LongTermDebtNoncurrent": 300} | lines).value == total


@pytest.mark.parametrize(("paper", "status", "notes"), [(2, "ok", 0), (15, "ok", 1), (60, "missing", 0)])
def test_a_quarterly_report_that_tags_less_debt_than_the_annual_one(home, paper, status, notes):
    sheet = balance(**CLASSIFIED, LongTermDebtNoncurrent=300)
    annual = {year(2023): income(1000), "2023-12-31": sheet | {"CommercialPaper": paper}}
    quarter = {("2024-01-01", "2024-03-31"): income(250), "2023-12-31": sheet, "2024-03-31": sheet}
    filer = Filer().files("10-K", "2024-02-15", annual).files("10-Q", "2024-05-01", quarter)
    result = filer.asker(home)("total_debt", "Q1 FY2024")
    assert (result.status, len(result.notes)) == (status, notes)


@pytest.mark.parametrize("stray", [{"Depreciation": 20}, {"DepreciationAndAmortization": 72}])
def test_a_quarter_is_derived_rather_than_taken_from_a_note(home, stray):
    def flows(charge):
        cash = {"NetCashProvidedByUsedInOperatingActivities": 9, "NetCashProvidedByUsedInInvestingActivities": -5}
        return income(250, DepreciationAndAmortization=charge) | cash

    filer = Filer().files("10-K", "2024-02-15", {year(2023): income(1000), "2023-12-31": balance()})
    filer.files("10-Q", "2024-05-01", {("2024-01-01", "2024-03-31"): flows(33)})
    half = {("2024-01-01", "2024-06-30"): flows(72), ("2024-04-01", "2024-06-30"): income(250) | stray}
    assert filer.files("10-Q", "2024-08-01", half).asker(home)("depreciation_amortization", "Q2 FY2024").value == 39


def test_a_quarter_that_holds_all_of_the_year_to_date_stands(home):
    cash = {"NetCashProvidedByUsedInOperatingActivities": 9, "NetCashProvidedByUsedInInvestingActivities": -5}
    bought = income(250, PaymentsForRepurchaseOfCommonStock=40)
    filer = Filer().files("10-K", "2024-02-15", {year(2023): income(1000), "2023-12-31": balance()})
    filer.files("10-Q", "2024-05-01", {("2024-01-01", "2024-03-31"): income(250) | cash})
    filer.files(
        "10-Q", "2024-08-01", {("2024-01-01", "2024-06-30"): bought | cash, ("2024-04-01", "2024-06-30"): bought}
    )
    assert filer.asker(home)("share_repurchases", "Q2 FY2024").value == 40


def test_what_is_derived_from_a_withheld_line_is_withheld(report):
    flows = {"CostOfRevenue": 1, "OperatingIncomeLoss": 90}
    assert "rests on gross_profit" in report("operating_expenses", flows).reason


def test_a_change_in_working_capital_with_the_wrong_sign_is_withheld(home):
    columns = {
        year(2023): income(1000, IncreaseDecreaseInInventories=-170),
        "2022-12-31": balance(InventoryNet=410),
        "2023-12-31": balance(InventoryNet=575),
    }
    result = Filer().files("10-K", "2024-02-15", columns).asker(home)("change_in_inventory", "FY2023")
    assert "the other way" in result.reason


def test_securities_count_as_current_only_if_current_assets_add_up_with_them(report):
    sheet = {"CashAndCashEquivalentsAtCarryingValue": 150, "AvailableForSaleSecuritiesDebtSecurities": 340}
    assert report("short_term_investments", balances=sheet | {"AssetsCurrent": 490}).value == 340
    assert report("short_term_investments", balances=sheet | {"AssetsCurrent": 600}).value is None


def test_interest_income_that_the_filing_contradicts_is_withheld(report):
    flows = {"OperatingIncomeLoss": 200, PRETAX: 178, INTEREST: 30, "InterestPaidNet": 29}
    assert "against 29 of interest paid" in report("net_interest_expense", flows).reason


def test_minorities_are_taken_out_of_total_equity_or_it_is_withheld(report):
    sheet = {"StockholdersEquity": None, TOTAL_EQUITY: 400}
    shared = {"ProfitLoss": 15, MINORITIES: 5}
    assert report("equity", shared, sheet | {"MinorityInterestInOperatingPartnerships": 30}).value == 370
    assert "only total equity is tagged" in report("equity", shared, sheet).reason
    assert report("equity", balances=sheet).value == 400


def test_supplies_are_the_inventory_unless_there_is_fuel_too(report):
    supplies = {"InventoryRawMaterialsAndSupplies": 41}
    result = report("inventory", balances=supplies)
    assert (result.value, "materials and supplies" in result.notes[0]) == (41, True)
    assert report("inventory", balances=supplies | {"EnergyRelatedInventoryCoal": 20}).value is None


def test_a_reason_names_the_nearest_line_only_if_that_is_reported(report):
    assert "(the nearest line is net_interest_expense)" in report("interest_expense", {INTEREST: -30}).reason
    assert "nearest" not in report("interest_expense").reason


@pytest.mark.parametrize(("annual", "fourth"), [(64, 16), (260, None)])
def test_a_fourth_quarter_across_two_concepts_needs_them_to_be_of_a_size(home, annual, fourth):
    nine = {("2023-01-01", "2023-09-30"): income(750, GeneralAndAdministrativeExpense=48), "2023-09-30": balance()}
    whole = {year(2023): income(1000, SellingGeneralAndAdministrativeExpense=annual), "2023-12-31": balance()}
    filer = Filer().files("10-Q", "2023-11-01", nine).files("10-K", "2024-02-15", whole)
    assert filer.asker(home)("sga", "Q4 FY2023").value == fourth
