import pytest

from support.cli import recipe
from support.statements import value

PROFIT_AND_LOSS = """\
,2023
Income,
Sales,900
Services,100
Discounts given,-10
Total Income,990
Cost of Goods Sold,420
Gross Profit,570
Expenses,
Taxes,5
Wages,352
Total Expenses,357
Net Income,213
"""
BANK = "Bank,\nCash,200\nSavings,5000\nTotal Bank,5200\n"


def reason(book, name):
    result = book.compute(name, "Acme", "FY2023")
    assert result.status == "missing", result.value
    return result.reason


def test_an_account_does_not_pass_for_the_metric_that_it_is_named_like(book, load):
    load(PROFIT_AND_LOSS)
    assert value(book, "revenue") == 990
    assert reason(book, "income_tax")
    assert book.compute("total_costs_and_expenses", "Acme", "FY2023").value != 357


def test_without_gross_profit_the_analyst_chooses_between_an_account_and_its_total(book, load):
    load(",2023\nIncome,\nSales,900\nServices,100\nTotal Income,1000\nNet Income,50\n")
    assert 'one of the accounts in "Total Income" (A5)' in reason(book, "revenue")
    load("labels:\n  Total Income: revenue\n", "mapping.yaml")
    assert value(book, "revenue") == 1000


def test_other_income_is_not_revenue(book, load):
    load(",2023\nIncome,\nRevenue,900\nOther income,100\nTotal income,1000\nNet income,50\n")
    assert value(book, "revenue") == 900


def test_bank_accounts_are_cash_and_belong_to_current_assets(book, load):
    load(f",2023\nCurrent Assets,\n{BANK}Inventory,100\nTotal Current Assets,5300\n")
    assert (value(book, "cash"), value(book, "current_assets")) == (5200, 5300)
    load(f",2023\n{BANK}Current Assets,\nInventory,100\nTotal Current Assets,100\n")
    assert value(book, "current_assets") == 5300


def test_property_before_depreciation_is_gross(book, load):
    load(",2023\nProperty and equipment,1000\nLess: accumulated depreciation,(400)\nTotal assets,600\n")
    assert (value(book, "ppe_gross"), value(book, "ppe_net")) == (1000, 600)


@pytest.mark.parametrize(("written", "sign"), [("(50)", "+"), ("50", "-")])
def test_a_balance_before_its_deduction_is_withheld_until_mapped(book, load, written, sign):
    load(f",2023\nAccounts receivable,500\nLess allowance,{written}\nTotal assets,450\n")
    assert f"that line to {sign}receivables" in reason(book, "receivables")
    load(f"labels:\n  Accounts receivable: receivables\n  A3: {sign}receivables\n", "mapping.yaml")
    assert value(book, "receivables") == 450


def test_the_current_portion_of_debt_counts_once(book, load):
    load(",2023\nLong-term debt,440\nLess current portion of long-term debt,(40)\nTotal long-term debt,400\n")
    assert value(book, "total_debt") == 440


def test_profit_is_withheld_where_credits_are_negative(book, load):
    load(",2023\nSales,-1000\nCost of sales,600\nNet profit,-100\n")
    assert "ambiguous sign" in reason(book, "net_income")


def test_a_clean_import_is_summarised_without_a_warning(tmp_path):
    (tmp_path / "acme.csv").write_text(PROFIT_AND_LOSS)
    ran = recipe("import", tmp_path / "acme.csv", "--company", "Acme")
    assert "Mapped 4 of 10 lines" in ran.out
    assert ran.err == ""
