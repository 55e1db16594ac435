from datetime import date
from decimal import Decimal

import pytest

from support.statements import APPLE, rows_of, value, write_workbook

RECIPES = "current_ratio quick_ratio gross_margin net_margin return_on_equity revenue_growth eps_growth".split()
METRICS = "shares_diluted capex change_in_inventory inventory income_tax financing_cash_flow".split()


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_spreadsheet_of_apples_figures_answers_as_its_filing_does(book, load, tmp_path, form):
    if form == "csv":
        load("\n".join(APPLE.values()))
    else:
        sheets = {name: rows_of(text) for name, text in APPLE.items()}
        book.import_data(write_workbook(tmp_path / "acme.xlsx", sheets), company="Acme")
    for name in RECIPES + METRICS:
        assert value(book, name) == value(book, name, company="AAPL"), name
    assert value(book, "total_debt") == (5_985 + 9_822 + 95_281) * 10**6
    [figure] = book.compute("inventory", "Acme").inputs
    assert figure.location == ("acme.csv, B39" if form == "csv" else "acme.xlsx, Balance sheet!B9")


@pytest.mark.parametrize(
    "content",
    [
        "Acme\nIn thousands\n\nITEM,FY22,FY23\nREVENUE,1,1500.5\n\ncost of sales,1,600\n",
        "TEUR;31.12.2022;31.12.2023\nRevenue;1;1.500,5 €\nCost of sales;1-;600-\n".encode("cp1252"),
        '$000\tDec-22\tDec-23\r\nRevenue\t1\t"1,500.5"\r\nCOGS\t(1)\t(600)\r\n'.encode("utf-16"),
        "\ufeffYear,Revenue ($k),COGS ($k)\n2022,1,1\n2023,1500.5,600\n",
        "item,period,value,unit\nRevenue,FY2023,1500.5,USD thousands\nCOGS,FY2023,600,USD thousands\n",
        ",2023,,,\n,Q1,Q2,Q3,Q4\nRevenue,500.5,400,300,300\nCOGS,150,150,150,150\nAmounts in thousands\n",
        ",Note,2023,% change\nRevenue,3,1500500,5%\nOther,,2010,\nCOGS,4,600000,2%\n",
        ",2023,2023\n,Actual,Budget\nSales,1500000,9\nOther revenue,500,9\nTotal revenue,1500500,18\nCOGS,600000,9\n",
    ],
)
def test_layouts(book, load, content):
    assert load(content).status == "imported"
    assert (value(book, "revenue"), value(book, "gross_profit")) == (1_500_500, 900_500)


@pytest.mark.parametrize(
    ("rows", "metric", "words"),
    [
        ("Revenue,1.234\n", "revenue", ["B3", "1234 or 1.234", "decimal_mark"]),
        ("Revenue,10\nSales,12\n", "revenue", ["B3", "B4", "ambiguous"]),
        ("Revenue,1,234\n", "revenue", ["B3", "more fields"]),
        ("Revenue,#REF!\n", "revenue", ["B3", "not an amount"]),
        ("Income tax,(5)\n", "income_tax", ["B3", "charge or a credit"]),
        ("Net loss,5\n", "net_income", ["B3", "positive amount"]),
        ("Inventory,n/a\n", "or_zero(inventory)", ["B3", "no figure"]),
        ("Inventorys,4\n", "or_zero(inventory)", ["A3", "not mapped"]),
        ("Bank loan,4\n", "or_zero(total_debt)", ["A3", "not mapped"]),
        ("Long-term debt,4\nBank overdraft,1\n", "total_debt", ["A4", "not mapped"]),
        ("Total equity,9\nMinority interest,x\n", "equity", ["B4", "not an amount"]),
    ],
)
def test_a_doubtful_figure_is_withheld_with_its_cell(book, load, rows, metric, words):
    load(f"Item,2023\nTotal assets,50\n{rows}")
    result = book.compute(metric, "Acme", "FY2023")
    assert result.status == "missing"
    assert all(word in result.reason for word in words), result.reason


def test_ambiguous_dates_fail_until_a_mapping_settles_them(book, load, tmp_path):
    content = "Item,01/02/2024\nRevenue,10\nNet income,1\n"
    outcome = load(content)
    assert outcome.status == "failed"
    assert "B1" in outcome.message and "1 February 2024 or 2 January 2024" in outcome.message
    (tmp_path / "acme.mapping.yaml").write_text("date_order: dmy")
    load(content)
    assert book.compute("revenue", "Acme").period.end == date(2024, 2, 1)


@pytest.mark.parametrize(("tax", "profit", "expected"), [("(5)", 15, 5), ("(5)", 25, -5), ("5", 25, -5), ("5", 15, 5)])
def test_the_statements_sums_give_the_sign_of_tax(book, load, tax, profit, expected):
    load(f",2023\nProfit before tax,20\nTax,{tax}\nNet income,{profit}\n")
    assert value(book, "income_tax") == expected


def test_net_income_above_minorities_is_not_the_parents(book, load):
    load(
        ",2023\nRevenue,90\nNet income,10\nNet income attributable to noncontrolling interests,(2)\n"
        "Net income attributable to Acme,8\n"
    )
    assert (value(book, "net_income"), value(book, "minority_income")) == (8, 2)


@pytest.mark.parametrize("shares", ["50", "50000000"])
def test_per_share_amounts_and_share_counts_have_their_own_scale(book, load, shares):
    load(f'"in millions, except per share data",2023\nNet income,100\nDiluted EPS,2.00\nDiluted shares,{shares}\n')
    assert (value(book, "eps_diluted"), value(book, "shares_diluted")) == (2, 50_000_000)


def test_quarters_follow_the_year_end_in_the_title(book, load):
    load("Year ending 30 June\n,Q3 2023,Q4 2023,Q1 2024,Q2 2024\nRevenue,1,2,3,4\nNet income,1,1,1,1\n")
    assert book.compute("revenue", "Acme", "Q1 2024").period.end == date(2023, 9, 30)
    assert value(book, "revenue", "TTM") == 10
    assert book.compute("revenue", "Acme", "FY2023").status == "missing"


def test_uneven_dates_give_balances_but_no_flows(book, load):
    load(",2022-12-31,2023-12-31,2024-06-30\nRevenue,1,2,3\nCash,4,5,6\n")
    assert value(book, "cash") == 5
    assert "how long" in book.compute("revenue", "Acme", "FY2023").reason


def test_assumed_year_ends_and_forecasts_are_noted(book, load):
    load(",2023A,2024E\nRevenue,1,2\nNet income,1,1\n")
    assert book.compute("revenue", "Acme").period.label == "FY2023"
    notes = " ".join(book.compute("revenue", "Acme", "FY2024").notes)
    assert "year-end is assumed" in notes and '"2024E" is a forecast' in notes


def test_workbook_dates_and_formulas_never_calculated(book, tmp_path):
    rows = [[None, date(2023, 6, 30)], ["Revenue", 0.1 + 0.2], ["Cash", 2], ["Total assets", "=B3*2"]]
    book.import_data(write_workbook(tmp_path / "acme.xlsx", {"Model": rows}))
    assert value(book, "revenue") == Decimal("0.3")
    assert "Model!B4 is a formula with no saved value" in book.compute("total_assets", "Acme").reason


def test_a_company_column_may_vary_in_its_punctuation(book, load):
    rows = 'Company,Period,Item,Value\n"Acme, Inc.",FY2023,Revenue,10\n{},FY2023,Net income,2\n'
    assert load(rows.format("ACME Inc")).status == "imported"
    assert value(book, "net_margin") == Decimal("0.2")
    assert "several companies" in load(rows.format("Acme Ltd")).message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Item,44926,45291\nRevenue,9,10\nCOGS,5,6\nNet income,1,2\n", "a date that has lost its format"),
        ("", "is empty"),
    ],
)
def test_a_file_that_is_not_read_is_told_the_cause(load, content, cause):
    assert cause in load(content).message


def test_a_scale_borrowed_from_another_row_names_that_row(book, load):
    load("Item,FY23\nRevenue (in thousands),2000\nTotal assets,6000\n")
    result = book.compute("total_assets", "Acme", "FY2023")
    assert result.value == 6_000_000
    assert 'some figures in acme.csv have no scale; "Revenue" is in thousands' in " ".join(result.notes)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_not_half_read(load, encoding):
    assert load("€m,2022,2023\nRevenue,1,2\nCost of sales,1,1\n".encode(encoding)).status != "imported"
