"""Sector lines in an invented company's facts."""

import pytest

from support.reports import Filer, balance, income, year

BANK = {"InterestIncomeExpenseNet": 36, "NoninterestIncome": 4, "NoninterestExpense": 24, "NetIncomeLoss": 10}
ASSETS = {"NotesReceivableNet": 690, "FinancingReceivableAllowanceForCreditLosses": 10, "Deposits": 500}


@pytest.mark.parametrize(
    ("lines", "margin", "assumed"),
    [
        ({"HeldToMaturitySecurities": 200, "CashAndDueFromBanks": 20, "OtherAssets": 90}, 36 / 900, False),
        ({"CashAndDueFromBanks": 20, "OtherAssets": 90}, 36 / 1000, True),  # the securities are not found
        ({"CashAndDueFromBanks": 220, "OtherAssets": 90}, 36 / 1000, True),  # most of such cash earns interest
    ],
)
def test_the_margin_is_on_earning_assets_only_if_all_assets_are_accounted_for(home, lines, margin, assumed):
    sheet = balance(**ASSETS, **lines)
    filer = Filer().files("10-K", "2024-02-15", {year(2023): BANK, "2023-12-31": sheet, "2022-12-31": sheet})
    result = filer.asker(home)("net_interest_margin", "FY2023")
    assert (float(result.value), bool(result.assumptions)) == (pytest.approx(margin), assumed)


def test_a_retailer_that_writes_insurance_has_a_loss_ratio(home):
    flows = income(1000, PremiumsEarnedNet=200, PolicyholderBenefitsAndClaimsIncurredNet=170)
    ask = Filer().files("10-K", "2024-02-15", {year(2023): flows, "2023-12-31": balance(AssetsCurrent=300)}).asker(home)
    assert ask("loss_ratio", "FY2023").display == "85.0%"
    assert ask("efficiency_ratio", "FY2023").status == "not_applicable"


@pytest.mark.parametrize(("borrowings", "debt"), [(30, 5 + 30 + 400), (430, 5 + 430)])
def test_bonds_are_added_to_borrowings_that_cannot_hold_them(home, borrowings, debt):
    lines = {"Assets": 1000, "Liabilities": 600, "Equity": 400, "CurrentPortionOfLongtermBorrowings": 5}
    lines |= {"LongtermBorrowings": borrowings, "NoncurrentPortionOfNoncurrentBondsIssued": 400}
    columns = {year(2023): {"Revenue": 100, "ProfitLoss": 10}, "2023-12-31": lines}
    ask = Filer(taxonomy="ifrs-full").files("20-F", "2024-04-15", columns).asker(home)
    assert ask("total_debt", "FY2023").value == debt
