"""Made-up figures, laid out as data sites and the SEC give them."""

import pytest

from support.statements import answers, rows_of, value, write_workbook

YAHOO = """\
Currency in CAD. All numbers in thousands
Breakdown\tTTM\t9/30/2023\t9/30/2022
Total Revenue\t4,100\t3,910\t3,830
Operating Revenue\t4,090\t3,900\t3,830
Cost of Revenue\t2,200\t2,100\t2,140
Gross Profit\t1,900\t1,810\t1,690
Operating Expense\t600\t570\t550
Operating Income\t1,300\t1,240\t1,140
Pretax Income\t1,290\t1,230\t1,137
Tax Provision\t300\t290\t167
Net Income Common Stockholders\t990\t940\t970
Diluted EPS\t--\t6.08\t6.13
Diluted Average Shares\t--\t154.6\t158.2
Interest Expense\t--\t--\t39
EBIT\t1,330\t1,270\t1,176
Reconciled Depreciation\t120\t110\t115
"""
YFINANCE = """\
,2023-12-31 00:00:00,2022-12-31 00:00:00,2021-12-31 00:00:00
Ordinary Shares Number,1500.0,1550.0,
Total Debt,1190.0,1240.0,
Capital Lease Obligations,120.0,130.0,
Common Stock Equity,570.0,620.0,
Total Equity Gross Minority Interest,600.0,650.0,
Minority Interest,30.0,30.0,
Stockholders Equity,570.0,620.0,
Total Liabilities Net Minority Interest,3050.0,2900.0,
Long Term Debt And Capital Lease Obligation,980.0,1080.0,
Long Term Debt,860.0,950.0,
Current Liabilities,1750.0,1450.0,
Current Debt,210.0,160.0,
Payables,950.0,710.0,
Accounts Payable,690.0,620.0,
Total Assets,3.65e+03,3550.0,
Net PPE,450.0,430.0,
Current Assets,1400.0,1430.0,
Receivables,660.0,610.0,
Accounts Receivable,330.0,290.0,
Cash Cash Equivalents And Short Term Investments,650.0,610.0,
Cash And Cash Equivalents,299.0,300.0,
Cash Equivalents,27.0,16.0,9.0
"""
SIMFIN = """\
Ticker;SimFinId;Currency;Fiscal Year;Fiscal Period;Report Date;Publish Date;Shares (Basic);Revenue;Cost of Revenue;\
Gross Profit;Net Income;Net Income (Common)
ACME;7;USD;2023;Q1;2022-12-31;2023-02-03;100;210;-110;100;21;21
ACME;7;USD;2023;Q2;2023-03-31;2023-05-03;100;220;-120;100;22;22
ACME;7;USD;2023;Q3;2023-06-30;2023-08-03;100;230;-130;100;23;23
ACME;7;USD;2023;Q4;2023-09-30;2023-11-03;100;240;-140;100;24;24
"""
CAPITAL_IQ = """\
"In Millions of the reported currency, except per share items.",,,
Income Statement,,,
For the Fiscal Period Ending,"12 months
Dec-31-2022","12 months
Dec-31-2023","LTM
12 months
Sep-30-2024"
Currency,GBP,GBP,GBP
Revenue,3832,3900,4003
Other Revenue,-,10,-
  Total Revenue,3832,3910,4003
  EBT Incl. Unusual Items,1137,1224,1270
Income Tax Expense,167,297,297
  Net Income to Company,970,927,973
Minority Int. in Earnings,(10),(12),(12)
  Net Income,960,915,961
"""
PASTED = """\
CONSOLIDATED STATEMENTS OF OPERATIONS
(In millions, except number of shares, which are reflected in thousands, and per-share amounts)
\tYears ended
\tSeptember 30, 2023\t\tSeptember 24, 2022
Net sales:
Products\t$\t2,980\t\t\t$\t3,161\t
Services\t852\t\t\t781\t
Total net sales\t3,832\t\t\t3,942\t
Cost of sales\t2,141\t\t\t2,235\t
Gross margin\t1,691\t\t\t1,707\t
Other income/(expense), net\t(56\t)\t\t(33\t)
Net income\t$\t969\t\t\t$\t998\t
Earnings per share:
Diluted\t$\t6.13\t\t\t$\t6.11\t
"""
IN_COLUMNS = """\
(in thousands),,,,,,
,"Year Ended December 31,",,,,,
,2023,,,2022,,
Revenues,$,"3,832",,$,"3,942",
Cost of revenues,,"2,141",,,"2,235",
Loss from operations,,(56,),,(33,)
Net loss,$,(69,),$,(98,)
"""
FILING = {
    "Cover Page": 'Cover Page - USD ($) $ in Billions,12 Months Ended\n,"Dec. 31, 2023"\nEntity Public Float,$ 2\n',
    "CONSOLIDATED STATEMENTS OF OPER": """\
"CONSOLIDATED STATEMENTS OF OPERATIONS - USD ($) shares in Thousands, $ in Millions",12 Months Ended,
,"Dec. 31, 2023","Dec. 31, 2022"
Income Statement [Abstract],,
Net sales,3832,3942
Cost of sales,2141,2235
Net income,969,998
Earnings per share:,,
Diluted (in dollars per share),6.13,6.11
Diluted (in shares),158075,163339
Products,,
Net sales,2980,3161
Research and development,12,11
""",
    "CONSOLIDATED BALANCE SHEETS": """\
CONSOLIDATED BALANCE SHEETS - USD ($) $ in Millions,"Dec. 31, 2023",,"Dec. 31, 2022"
"Accounts receivable, net of allowances of $12 and $9",295,[1],281
Total assets,3525,,3527
"Total Acme, Inc. stockholders' equity",621,,507
""",
    "Segments (Details)": 'Segments (Details) - USD ($) $ in Millions,"Dec. 31, 2023"\nTotal assets,77\nGoodwill,5\n',
}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            YAHOO,
            "revenue 3910000 operating_income 1240000 net_income 940000 shares_diluted 154600 interest_expense none",
        ),
        (YFINANCE, "current_ratio 0.8 total_assets 3650 equity 570 cash 299 receivables 330 total_debt none"),
        (SIMFIN, "revenue 900 cost_of_revenue 500 net_income 90"),
        (CAPITAL_IQ, "revenue 3910000000 net_income 915000000 minority_income 12000000"),
        (PASTED, "revenue 3832000000 gross_profit 1691000000 other_nonoperating_income -56000000 eps_diluted 6.13"),
        (IN_COLUMNS, "revenue 3832000 cost_of_revenue 2141000 operating_income -56000 net_income -69000"),
    ],
    ids=["yahoo", "yfinance", "simfin", "capital iq", "pasted", "in columns"],
)
def test_a_download_is_read_without_a_mapping_file(book, load, content, expected):
    assert load(content).kind == "statements"
    assert answers(book, expected) == expected


def test_a_filings_workbook_is_read_without_its_notes_and_members(book, tmp_path):
    sheets = {name: rows_of(text) for name, text in FILING.items()}
    book.import_data(write_workbook(tmp_path / "Financial_Report.xlsx", sheets), company="Acme")
    expected = "revenue 3832000000 shares_diluted 158075000 eps_diluted 6.13 receivables 295000000 equity 621000000"
    expected += " total_assets 3525000000 goodwill none research_and_development none"
    assert answers(book, expected) == expected


def test_the_last_twelve_months_are_no_fiscal_year(book, load):
    load(CAPITAL_IQ)
    assert value(book, "revenue", "TTM") == 4_003_000_000
    assert book.compute("revenue", "Acme").period.label == "FY2023"
    assert book.compute("revenue", "Acme", "FY2024").status == "missing"


def test_twelve_months_without_a_date_wait_for_one(book, load):
    load(YAHOO)
    assert '`headings: {"TTM": LTM Jun 2024}`' in book.compute("revenue", "Acme", "TTM").reason
    load('headings: {"TTM": LTM Jun 2024}', "mapping.yaml")
    assert value(book, "revenue", "TTM") == 4_100_000


def test_a_pasted_row_that_lacks_a_figure_is_not_guessed(book, load):
    load(PASTED.replace("2023\t\t", "2023\t").replace("Net income", "Interest expense\t12\nNet income"))
    assert value(book, "revenue", "FY2022") == 3_942_000_000
    assert "do not line up" in book.compute("interest_expense", "Acme", "FY2022").reason


def test_statements_with_a_closing_price_are_not_prices(book, load):
    assert load("Date,Revenue,Net income,Close\n2022-12-31,90,9,41.5\n2023-12-31,100,10,44.25\n").kind == "statements"
    assert value(book, "revenue") == 100
