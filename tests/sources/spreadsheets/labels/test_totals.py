"""A sheet's own sums are believed against a label."""

import pytest

from support.statements import value

TWO_REVENUES = ",2023\nSales,1000\n{}\nCost of sales,400\nGross profit,{}\n"
EBITDA_FIRST = """\
,2022,2023
Sales,1100,1250
Operating profit,210,250
Other income,9,10
Interest,21,20
Depreciation,38,40
Profit before tax,160,200
"""
TOTALS_FIRST = """\
name,2023
TotalAssets,1000
\tCurrentAssets,400
\t\tCashAndCashEquivalents,100
\t\t\tCashFinancial,80
\t\t\tCashEquivalents,20
\t\tAccountsReceivable,300
\tTotalNonCurrentAssets,600
CurrentLiabilities,250
\tAccountsPayable,160
\tCurrentDebt,90
\t\tCommercialPaper,40
\t\tOtherCurrentBorrowings,50
"""


@pytest.mark.parametrize(
    ("line", "profit", "revenue"),
    [
        ("Consulting income,500", 1100, 1500),
        ("Other operating income,500", 1100, 1000),
        ("Government grants,500", 1100, 1000),
        ("Of which exports,500", 600, 1000),
        ("Freight,(50)", 550, 1000),
    ],
)
def test_revenue_is_all_that_gross_profit_is_struck_from(book, load, line, profit, revenue):
    load(TWO_REVENUES.format(line, profit))
    assert value(book, "revenue") == revenue


@pytest.mark.parametrize(("line", "profit"), [("Workshops,500", 1100), ("Returns,(50)", 550)])
def test_revenue_beside_an_unknown_line_is_left_to_the_mapping_file(book, load, line, profit):
    load(TWO_REVENUES.format(line, profit))
    assert line.partition(",")[0] in book.compute("revenue", "Acme").reason
    load("labels:\n  Sales: revenue\n", "mapping.yaml")
    assert value(book, "revenue") == 1000


def test_net_sales_are_revenue_rather_than_the_sales_above_them(book, load):
    load(",2023\nSales,1000\nReturns,(50)\nNet sales,950\n")
    assert value(book, "revenue") == 950


def test_a_profit_before_depreciation_is_ebitda(book, load):
    load(EBITDA_FIRST)
    assert (value(book, "operating_income"), value(book, "ebitda")) == (210, 250)
    load("labels:\n  Operating profit: operating_income\n", "mapping.yaml")
    assert value(book, "operating_income") == 250


def test_depreciation_that_no_sum_deducts_is_only_for_information(book, load):
    load(EBITDA_FIRST.replace("160,200", "198,240"))
    assert value(book, "operating_income") == 250


def test_expenses_that_hold_the_cost_of_sales_are_all_the_costs(book, load):
    load(",2023\nRevenue,1000\nCost of sales,600\nSG&A,250\nTotal operating expenses,850\nOperating income,150\n")
    assert (value(book, "total_costs_and_expenses"), value(book, "operating_expenses")) == (850, 250)


def test_an_indented_line_does_not_pass_for_the_total_above_it(book, load):
    load(TOTALS_FIRST)
    assert (value(book, "cash"), value(book, "short_term_debt")) == (100, 90)


def test_income_that_is_printed_as_a_negative_cost_is_turned(book, load):
    load(",2023\nOperating income,1530\nInterest expense,210\nInterest income,(45)\nIncome before taxes,1365\n")
    assert value(book, "interest_income") == 45


def test_equity_is_withheld_where_credits_are_negative(book, load):
    load(",2023\nTotal assets,100\nTotal liabilities,-60\nTotal equity,-40\n")
    assert "ambiguous sign" in book.compute("total_equity", "Acme", "FY2023").reason
