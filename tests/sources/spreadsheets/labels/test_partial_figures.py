"""A line that holds part of a metric, or more than it, must not pass for the metric."""

import pytest

from support.statements import value

CURRENT = "Accounts payable,400;Line of credit,50;Total current liabilities,450"
LOANS = f"{CURRENT};Term loan,600;SBA EIDL,400;Total liabilities,1450"
OVERDRAFT = "Trade creditors,400;Bank overdraft,100;Total current liabilities,500"
LATER = "Creditors: amounts falling due after more than one year"
PARTNERS = "General partner,100;Limited partners,1400;Noncontrolling interests,500"


@pytest.fixture
def sheet(load):
    return lambda lines: load(f",2023;Revenue,1000;{lines};".replace(";", "\n"))


def reason(book, name):
    result = book.compute(name, "Acme", "FY2023")
    assert result.value is None
    return result.reason


@pytest.mark.parametrize(
    ("lines", "cited"),
    [
        (f"{OVERDRAFT};{LATER},1000;Total liabilities,1500;Total equity,2500", LATER),
        (f"{OVERDRAFT};Funding Circle,1000;Net assets,2500", "Funding Circle"),
        (f"{OVERDRAFT};Funding Circle,1000", "Funding Circle"),
        (LOANS, "SBA EIDL"),
        (LOANS.replace("Term loan", "Long-term debt").replace("1450", "1999"), "SBA EIDL"),
        (LOANS.replace("SBA EIDL", "Ford Credit payable"), "Ford Credit payable"),
        (LOANS.replace("SBA EIDL", "Lease liabilities"), "Lease liabilities"),
        (LOANS.replace("SBA EIDL", "Deferred equipment financing"), "Deferred equipment financing"),
        ("Amex,30;Accounts payable,400;Total current liabilities,430;Term loan,600;Total liabilities,1030", "Amex"),
        ("Kabbage,30;Accounts payable,400;Long-term debt,600;Total liabilities,1030", "Kabbage"),
        ("Trade creditors,400;Borrowings,600;Kabbage,400;Total liabilities,1400", "Kabbage"),
        ("Trade creditors,400;Bank overdraft,100;Borrowings,600;Total liabilities,1100", "Bank overdraft"),
        (LOANS.replace("SBA EIDL", "Payroll Protection Program"), "Payroll Protection Program"),
        (LOANS.replace("SBA EIDL", "Equity release"), "Equity release"),
        ("Credit cards,30;Long-term debt,600", "Credit cards"),
        # The totals show that more is owed than is listed.
        (f"{OVERDRAFT};Total liabilities,1500", "Bank overdraft"),
        (f"{OVERDRAFT};Long-term liabilities,1000;Total liabilities,1500", "Bank overdraft"),
        (f"Total assets,4000;{OVERDRAFT};Total equity,2500", "Bank overdraft"),
        ("Total current liabilities,500;Term loan,1000;Total liabilities,1500", "Term loan"),
    ],
)
def test_debt_is_withheld_while_a_liability_is_unexplained(book, sheet, lines, cited):
    sheet(lines)
    assert f'"{cited}"' in reason(book, "total_debt")


@pytest.mark.parametrize(("entry", "debt"), [("long_term_debt", 1050), ("ignore", 650)])
def test_the_mapping_file_explains_a_liability(book, sheet, load, entry, debt):
    sheet(LOANS)
    assert "SBA EIDL" in reason(book, "long_term_debt")
    load(f"labels:\n  SBA EIDL: {entry}\n", "mapping.yaml")
    assert value(book, "total_debt") == debt


@pytest.mark.parametrize(
    "other",
    [
        "Deferred rent,400",
        "Provisions for liabilities,400",
        "Other taxation and social security,400",
        "Accruals,400;Unused account,0",
        "Federal 941,300;State,100;Total payroll liabilities,400",
    ],
)
def test_a_liability_that_is_known_to_be_no_debt_does_not_withhold_it(book, sheet, other):
    sheet(LOANS.replace("SBA EIDL,400", other))
    assert value(book, "total_debt") == 650


def test_a_total_of_debt_explains_its_parts(book, sheet):
    sheet(LOANS.replace("SBA EIDL,400", "Kabbage,400;Total long-term debt,1000"))
    assert value(book, "total_debt") == 1050


@pytest.mark.parametrize(
    "lines",
    [
        "Operating profit,100;Bank interest,-10;Hire purchase interest,-30;Profit before tax,60",
        "Operating profit,100;Bank interest,-10;Finance lease charges,-30;Profit before tax,60",
        "Operating profit,100;Interest expense,10;Hire purchase interest,30;Profit before tax,60",
        "Operating profit,100;Interest expense,-20;Bank interest,-20;Profit before tax,60",
        "Mortgage interest,30;Operating profit,100;Bank interest,10;Profit before tax,90",
        "Operating profit,100;Other expenses,10;Interest,10;Profit before tax,100",
    ],
)
def test_interest_is_withheld_unless_it_is_all_the_cost(book, sheet, lines):
    sheet(lines)
    assert "not mapped" in reason(book, "interest_coverage")


def test_interest_is_added_to_that_in_the_mapping_file(book, sheet, load):
    sheet("Operating profit,100;Interest received,5;Bank interest,-10;HP interest,-30;Profit before tax,65")
    load("labels:\n  HP interest: interest_expense\n", "mapping.yaml")
    assert value(book, "interest_expense") == 40


@pytest.mark.parametrize(
    "lines",
    [
        "Total assets,4000;Owner's equity,500;Owner's investment,2950;Current year earnings,100",
        "Total assets,4000;Owner's equity,500;J Smith,2950",
        "Owner's equity,500;Net income,100",
        "Total owner's equity,500;Retained earnings,2950",
        "Total assets,4000;Total liabilities,450;Total owner's equity,500;Retained earnings,3050",
        "Noncontrolling interests,500;Total partners' capital,2000",
        "Net assets,1000;Financed by,;Directors account,400;Share capital,100;Profit and loss reserve,500",
    ],
)
def test_equity_is_not_taken_from_a_line_that_may_hold_less_or_more(book, sheet, lines):
    sheet(lines)
    assert reason(book, "equity")


@pytest.mark.parametrize(
    "lines",
    [
        f"Total assets,4000;Total liabilities,2000;{PARTNERS};Total partners' capital,2000",
        f"{PARTNERS};Total partners' capital,2000",
        "Total assets,4000;Total liabilities,2000;Noncontrolling interests,500;Total stockholders' equity,2000",
        "Total assets,4000;Total liabilities,2000;Total partners' capital,1500;Noncontrolling interests,500",
        "Total assets,4000;Noncontrolling interests,500;Total liabilities,2500;Total partners' capital,1500",
    ],
)
def test_minority_interests_count_once(book, sheet, lines):
    sheet(lines)
    assert (value(book, "equity"), value(book, "total_equity")) == (1500, 2000)


@pytest.mark.parametrize(
    "lines",
    [
        "Share of profit of joint ventures,70;EBIT,220",
        "Gross profit,400;SG&A,250;Share of JV losses,(70);EBIT,80",
        "Gross profit,400;SG&A,250;Insurance proceeds,70;EBIT,220",
        "Gross profit,400;Total operating expenses,250;Sundry,70;EBITDA,220;Depreciation,20;EBIT,200",
    ],
)
def test_ebit_that_holds_other_items_is_not_operating_income(book, sheet, lines):
    assert '"EBIT"' in str(sheet(lines))
    assert book.compute("operating_income", "Acme", "FY2023").value in (None, 150)


@pytest.mark.parametrize(
    "lines",
    [
        "EBITDA,200;EBIT,150",
        "Gross profit,400;Wages,(120);Travel,(80);Total overheads,(200);EBITDA,200;Depreciation,(50);EBIT,150",
    ],
)
def test_ebit_after_costs_alone_is_operating_income(book, sheet, lines):
    sheet(lines)
    assert value(book, "operating_income") == 150


def test_stock_beside_other_inventory_is_not_all_of_it(book, sheet):
    sheet("Cash,5;Stock,10;Work in progress,25;Total current assets,40")
    assert '"Stock"' in reason(book, "or_zero(inventory)")


@pytest.mark.parametrize(
    ("label", "metric"),
    [
        ("Salaries", "staff_costs"),
        ("Claims", "claims_incurred"),
        ("Premiums", "premiums_earned"),
        ("Medical costs", "claims_incurred"),
        ("NI", "net_income"),
        ("GP", "gross_profit"),
        ("Rent", "or_zero(operating_lease_cost)"),
        ("PPE", "ppe_net"),
        ("LTD", "long_term_debt"),
        ("Dividends", "or_zero(dividends_paid)"),
    ],
)
def test_a_word_for_questions_is_no_label_for_a_row(book, sheet, label, metric):
    assert f'Not mapped: "{label}"' in str(sheet(f"{label},100;Wages,300;Profit before tax,600"))
    assert reason(book, metric)


def test_the_mapping_file_may_use_such_a_word(book, sheet, load):
    sheet("Premises,100;Profit before tax,900")
    load("labels:\n  Premises: rent\n", "mapping.yaml")
    assert value(book, "operating_lease_cost") == 100
