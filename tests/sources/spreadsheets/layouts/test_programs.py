"""Made-up figures, laid out as bookkeeping programs export them."""

from datetime import date

import pytest

from support.statements import answers, rows_of, value, write_workbook

QUICKBOOKS_PROFIT = """\
Acme LLC,
Profit and Loss,
January - December 2023,
,
,Total
Income,
   4000 Sales,"8,000.00"
      4010 Online,"1,500.00"
   Total 4000 Sales,"$9,500.00"
   4100 Services,"2,700.00"
   4900 Discounts given,-200.00
Total Income,"$12,000.00"
Cost of Goods Sold,
   5000 Cost of Goods Sold,"4,100.00"
   5100 Freight,400.00
Total Cost of Goods Sold,"$4,500.00"
Gross Profit,"$7,500.00"
Expenses,
   6000 Advertising,700.00
   6100 Depreciation Expense,300.00
   6200 Payroll Expenses,"4,000.00"
Total Expenses,"$5,000.00"
Net Operating Income,"$2,500.00"
Other Income,
   Interest Earned,20.00
Total Other Income,$20.00
Other Expenses,
   Interest Expense,120.00
Total Other Expenses,$120.00
Net Other Income,-$100.00
Net Income,"$2,400.00"
,
"Monday, Jan 15, 2024 09:12:44 AM GMT-8 - Accrual Basis",
"""
QUICKBOOKS_BALANCES = """\
Balance Sheet,
Acme LLC,
"As of December 31, 2023",
,
Distribution account,Total
Assets,
Current Assets,
Bank Accounts,
Checking,1201.00
Savings,800.00
Total for Bank Accounts,$2001.00
Accounts Receivable,
Accounts Receivable (A/R),5281.00
Total for Accounts Receivable,$5281.00
Other Current Assets,
Inventory Asset,596.00
Undeposited Funds,122.00
Total for Other Current Assets,$718.00
Total for Current Assets,$8000.00
Fixed Assets,
Truck,13495.00
Accumulated Depreciation,-1495.00
Total for Fixed Assets,$12000.00
Total for Assets,$20000.00
Liabilities and Equity,
Liabilities,
Current Liabilities,
Accounts Payable,
Accounts Payable (A/P),1600.00
Total for Accounts Payable,$1600.00
Other Current Liabilities,
Sales Tax Payable,370.00
Line of Credit,2030.00
Total for Other Current Liabilities,$2400.00
Total for Current Liabilities,$4000.00
Long-term Liabilities,
Notes Payable,9000.00
Total for Long-term Liabilities,$9000.00
Total for Liabilities,$13000.00
Equity,
Opening Balance Equity,1000.00
Retained Earnings,3600.00
Net Income,2400.00
Total for Equity,$7000.00
Total for Liabilities and Equity,$20000.00
"""
XERO_BALANCES = """\
Balance Sheet,,,
Acme Pty Ltd,,,
As at 30 June 2023,,,
,,,
,Account,30 Jun 2023,30 Jun 2022
Assets,,,
,Bank,,
,Business Bank Account,5100,4100
,Total Bank,5100,4100
,Current Assets,,
,Accounts Receivable,2900,2300
,Total Current Assets,2900,2300
,Fixed Assets,,
,Office Equipment,4000,4000
,Less Accumulated Depreciation on Office Equipment,-1250,-750
,Total Fixed Assets,2750,3250
Total Assets,,10750,9650
Liabilities,,,
,Current Liabilities,,
,Accounts Payable,1700,1500
,GST,300,260
,Total Current Liabilities,2000,1760
Total Liabilities,,2000,1760
,Net Assets,8750,7890
Equity,,,
,Current Year Earnings,860,700
,Retained Earnings,7890,7190
Total Equity,,8750,7890
"""
SAGE_AMERICAN = """\
Acme Inc,,,,
Income Statement,,,,
"For the Twelve Months Ending December 31, 2023",,,,
,Current Month,,Year to Date,
Revenues,,,,
Sales - Retail,800.00,80.00,9000.00,75.00
Sales - Trade,200.00,20.00,3000.00,25.00
Total Revenues,1000.00,100.00,12000.00,100.00
Cost of Sales,,,,
Product Cost,450.00,45.00,4800.00,40.00
Total Cost of Sales,450.00,45.00,4800.00,40.00
Gross Profit,550.00,55.00,7200.00,60.00
Expenses,,,,
Wages Expense,400.00,40.00,6000.00,50.00
Total Expenses,400.00,40.00,6000.00,50.00
Net Income,150.00,15.00,1200.00,10.00
"""
SAGE_BRITISH = """\
Date:,14/05/2023,Acme Ltd,,Page: 1
Time:,10:22:31,Profit and Loss,,
From:,"Month 3, March 2023",,,
To:,"Month 12, December 2023",,,
Chart of Accounts:,Default Layout of Accounts,,,
,Period,,Year to Date,
Sales,,,,
Product Sales,910.00,,9100.00,
Other Sales,95.00,,950.00,
,,1005.00,,10050.00
Purchases,,,,
Purchases,410.00,,4100.00,
,,410.00,,4100.00
Gross Profit/(Loss):,,595.00,,5950.00
Overheads,,,,
Gross Wages,300.00,,3000.00,
Rent and Rates,120.00,,1200.00,
,,420.00,,4200.00
Net Profit/(Loss):,,175.00,,1750.00
"""
NETSUITE = """\
Acme Inc,
Income Statement,
From Jul 2022 to Jun 2023,
Options: Activity Only,
Financial Row,Amount
Ordinary Income/Expense,
Income,
4000 - Sales,"$7,000.00"
4100 - Support,"$3,000.00"
Total - Income,"$10,000.00"
Gross Profit,"$10,000.00"
Expense,
6000 - Salaries,"$11,500.00"
Total - Expense,"$11,500.00"
Net Ordinary Income,"($1,500.00)"
Net Income,"($1,500.00)"
"""
MONTHS = "Apr 22,May 22,Jun 22,Jul 22,Aug 22,Sep 22,Oct 22,Nov 22,Dec 22,Jan 23,Feb 23,Mar 23"
BY_MONTH = f"""\
,{MONTHS},TOTAL
Sales,1,2,3,4,5,6,7,8,9,10,11,12,78
Interest expense,,,1,,,1,,,1,,,1,4
Net income,1,1,1,1,1,1,2,2,2,2,2,2,18
"""


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            QUICKBOOKS_PROFIT,
            "revenue 12000 cost_of_revenue 4500 operating_income 2500 interest_expense 120 ebitda 2800",
        ),
        (QUICKBOOKS_BALANCES, "cash 2001 receivables 5281 inventory 596 current_ratio 2 total_debt 11030 equity 7000"),
        (XERO_BALANCES, "cash 5100 current_assets 8000 current_ratio 4 ppe_net 2750 equity 8750 total_debt 0"),
        (SAGE_AMERICAN, "revenue 12000 gross_margin 0.6 net_income 1200"),
        (SAGE_BRITISH, "revenue 10050 cost_of_revenue 4100 net_income 1750"),
        (NETSUITE, "revenue 10000 operating_income -1500 net_income -1500"),
        (BY_MONTH, "revenue 78 interest_expense 4 net_income 18"),
    ],
    ids=["qb profit", "qb balances", "xero", "sage us", "sage uk", "netsuite", "by month"],
)
def test_an_export_is_read_without_a_mapping_file(book, load, content, expected):
    load(content)
    assert answers(book, expected) == expected


def test_the_title_gives_the_year_end(book, load):
    load(NETSUITE)
    assert book.compute("revenue", "Acme").period.end == date(2023, 6, 30)


def test_a_report_may_have_no_headings(book, load):
    load(QUICKBOOKS_PROFIT.replace(",Total\n", ""))
    assert value(book, "revenue") == 12000


@pytest.mark.parametrize("title", ["December 2023", "January - August 2023", "January 1 - December 15, 2023"])
def test_part_of_a_year_is_no_year(book, load, title):
    load(",2022\nRevenue,9\nNet income,1\n", "earlier.csv")
    load(QUICKBOOKS_PROFIT.replace("January - December 2023", f'"{title}"'))
    assert book.compute("revenue", "Acme", "FY2023").status == "missing"


def test_quickbooks_writes_amounts_as_formulas(book, tmp_path):
    rows = rows_of("Profit and Loss\nJanuary - December 2023\n,Total\nSales,=1200.50\nNet Income,=(B4)-(B9)\n")
    book.import_data(write_workbook(tmp_path / "acme.xlsx", {"Sheet1": rows}), company="Acme")
    assert value(book, "revenue") == 1200.5
    assert "no saved value" in book.compute("net_income", "Acme").reason
