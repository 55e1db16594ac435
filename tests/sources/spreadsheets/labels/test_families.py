"""A metric that is printed as several lines is their sum, or is withheld."""

import pytest

from support.statements import answers


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Sales,3010;Service revenue,2005;Wages,2510;Rent,1990;Net income,515", "revenue 5015"),
        ("Revenue,3000;Other revenue,2000;Cost of sales,2500;Net income,1", "revenue none"),
        ("Product revenue,3010;Workshops,2005;Wages,4500;Net income,515", "revenue none"),
        ("Revenue,;  Food,3010;  Drink,2005;Cost of sales,;  Food,1801;  Drink,703;Gross profit,2511", "revenue 5015"),
        ("Revenue,5001;Cost of sales,2500;Direct labour,510;Gross profit,1991", "cost_of_revenue 3010"),
        ("Cash on hand,12;Cash in bank,381;Receivables,111;Total current assets,504", "cash 393"),
        ("Cash and cash equivalents,500;Cash,120;Cash equivalents,380;Total assets,900", "cash 500"),
        ("Cash,501;Raw materials,113;Finished goods,227;Total current assets,841", "inventory 340"),
        ("Cash,501;Raw materials,113;Packaging stock,227;Total current assets,841", "inventory none"),
        (
            "Operating income,1001;Interest on loans,113;Interest on leases,37;Profit before tax,851",
            "interest_expense 150",
        ),
        ("Sales,5001;Depreciation,113;Depreciation - vans,57;Operating profit,4831", "ebitda 5001"),
        ("Revenue,5001;Profit before tax,801;Income tax,150;Deferred tax,30;Net income,621", "income_tax 180"),
        ("Revenue,5001;Cost of sales,2510;Operating expenses,4200;Operating income,801", "operating_expenses 1690"),
        ("Sales,-5001;Cost of sales,3000;Gross profit,-2001;Rent,1500;Net profit,-501", "revenue 5001 net_income 501"),
        (
            "Revenue,900;Net income,500;Attributable to:,;Owners of the parent,450;Minority interests,50",
            "net_income 450",
        ),
    ],
)
def test_lines_are_gathered_where_a_total_shows_them_side_by_side(book, load, lines, expected):
    load(",2023\n" + lines.replace(";", "\n"))
    assert answers(book, expected) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Net income,7153;Net income (loss) attributable to noncontrolling interests in subsidiaries,62;"
            "Net income attributable to common stockholders,7091",
            "net_income 7091",
        ),
        (
            "Consolidated net income,2015;Consolidated net (income) loss attributable to noncontrolling interest,-72;"
            "Consolidated net income attributable to Acme,1943",
            "net_income 1943",
        ),
        ("Profit for the year,2015;Share of the minorities,-72", "net_income none"),
        (
            "Equity attributable to shareowners of Acme,2485;Equity attributable to noncontrolling interests,151;"
            "Total equity,2636",
            "equity 2485",
        ),
        ("Retained earnings,5200;Noncontrolling interest,27;Total shareholders' equity,5228", "equity 5201"),
    ],
)
def test_the_minorities_share_is_known_by_any_name(book, load, lines, expected):
    load(",2023\nRevenue,90000\n" + lines.replace(";", "\n"))
    assert answers(book, expected) == expected


def test_the_profit_that_opens_the_cash_flows_is_not_the_parents(book, load):
    load("Income statement\n,2023\nNet income,715\nNet income attributable to noncontrolling interests,6\n")
    load("Cash flow statement\n,2023\nNet income,715\nCash from operations,900\n", "flows.csv")
    assert answers(book, "net_income 709") == "net_income 709"
