"""A line without a tag is zero where the tagged lines leave no room for it, and only there."""

import pytest

from support.reports import Filer, balance, income, months, year

FINANCING, BUYBACKS = "NetCashProvidedByUsedInFinancingActivities", "PaymentsForRepurchaseOfCommonStock"
RETAINED = "RetainedEarningsAccumulatedDeficit"
SHEET = balance(
    90_000,
    61_290,
    CashAndCashEquivalentsAtCarryingValue=20_113,
    AccountsReceivableNetCurrent=9_871,
    PrepaidExpenseCurrent=1_042,
    AssetsCurrent=31_026,
    AccountsPayableCurrent=7_309,
    AccruedLiabilitiesCurrent=11_277,
    EmployeeRelatedLiabilitiesCurrent=4_150,  # a note's part of the line above
    LiabilitiesCurrent=18_586,
    OperatingLeaseLiabilityNoncurrent=10_124,
    Liabilities=28_710,
)


def flows(financing=-4_318, profit=8_200, **more):
    cash = {"NetCashProvidedByUsedInOperatingActivities": 9_000, FINANCING: financing}
    return income(50_000, profit) | cash | {BUYBACKS: 5_031, "ProceedsFromStockOptionsExercised": 713} | more


@pytest.fixture
def report(home):
    def ask(name, flow=None, closing=SHEET, opening=SHEET):
        columns = {year(2023): flow or flows(), "2023-12-31": closing, "2022-12-31": opening}
        return Filer().files("10-K", "2024-02-15", columns).asker(home)(name, "FY2023")

    return ask


@pytest.mark.parametrize("profit", [8_200, -8_200])
def test_financing_flows_that_add_up_prove_that_no_dividend_was_paid(report, profit):
    result = report("payout_ratio", flows(profit=profit))
    proof = result.inputs[0]
    assert (result.value, result.assumptions) == (0, [])
    assert (proof.metric, proof.origin_code, proof.basis, proof.form) == (
        "dividends_paid",
        "zero_by_totals",
        "facts",
        "10-K",
    )
    assert "financing flows" in proof.derivation


def test_an_outflow_without_a_tag_could_be_the_dividend(report):
    result = report("dividends_paid", flows(financing=-6_318))
    assert result.status == "missing"
    assert "not in the SEC's company facts" in result.reason and "recipe import" in result.reason
    assert "not reported" not in result.reason


@pytest.mark.parametrize(
    ("retained", "financing", "paid"),
    [(8_200, -1_318, 0), (2_200, -1_318, None), (8_200, -6_318, None)],
    ids=["all kept, and an untagged inflow", "an inflow may hide it", "it may have come out of paid-in capital"],
)
def test_where_the_flows_do_not_add_up_it_takes_retained_earnings_to_agree(report, retained, financing, paid):
    sheets = (SHEET | {RETAINED: 30_000 + retained}, SHEET | {RETAINED: 30_000})
    assert report("dividends_paid", flows(financing), *sheets).value == paid


def test_a_declared_dividend_outweighs_any_sum(report):
    assert report("dividends_paid", flows(CommonStockDividendsPerShareDeclared=0.25)).value is None


def test_liabilities_that_add_up_prove_that_there_is_no_debt(report):
    assert report("debt_to_equity", flows(financing=-6_318)).value == 0


def test_debt_is_unknown_where_liabilities_and_financing_both_leave_room(report):
    assert report("total_debt", flows(financing=-6_318), SHEET | {"Liabilities": 38_710}).value is None


def test_interest_shows_debt_inside_another_line(report):
    assert report("total_debt", flows(InterestPaidNet=600)).value is None
    assert report("total_debt", flows(InterestPaidNet=20)).value == 0  # a fee on an undrawn facility


def test_flows_alone_prove_no_debt_only_where_there_is_next_to_no_interest(report):
    room = SHEET | {"Liabilities": 38_710}
    assert report("total_debt", flows(), room).value == 0
    assert report("total_debt", flows(InterestExpense=80), room).value is None  # a convertible's coupon


def test_a_retailer_may_have_no_receivables(report):
    sheet = {name: amount for name, amount in SHEET.items() if "Receivable" not in name} | {"InventoryNet": 9_871}
    assert report("days_sales_outstanding", closing=sheet, opening=sheet).value == 0


def test_a_cash_cycle_needs_proof_that_there_is_no_inventory(report):
    sales = flows(CostOfRevenue=20_000)
    cycle = report("cash_conversion_cycle", sales).value
    assert float(cycle) == pytest.approx(365 * (9_871 / 50_000 - 7_309 / 20_000))
    assert report("cash_conversion_cycle", sales, SHEET | {"AssetsCurrent": 35_026}).status == "missing"
    assert report("inventory", sales | {"IncreaseDecreaseInInventories": 90}).status == "missing"


def test_a_proof_for_a_year_holds_for_its_quarters_but_not_before_it_is_filed(home):
    filer = Filer().files("10-Q", "2023-11-01", {months(2023, 1, 9): flows(-6_318), "2023-09-30": SHEET})
    ask = filer.files("10-K", "2024-02-15", {year(2023): flows(), "2023-12-31": SHEET}).asker(home)
    assert ask("dividends_paid", "Q4 FY2023").value == 0
    assert ask("dividends_paid", "FY2023", as_of="2024-01-31").value is None


def test_a_current_ratio_does_not_apply_without_a_classified_balance_sheet(report):
    result = report("current_ratio", closing=balance())
    assert result.status == "not_applicable" and "debt_to_assets" in result.reason
    assert report("current_ratio", closing=balance(AssetsCurrent=300)).status == "missing"
