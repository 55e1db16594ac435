"""Zero is proved from a statement that ties, and never presumed."""

import pytest

from support.statements import value

BALANCE = """\
,2023
Revenue,5000
Total assets,2000
Accounts payable,400
Payroll taxes,70
Total current liabilities,470
Deferred rent,130
Total liabilities,600
Total equity,1400
"""
CASH_FLOWS = """\
Statement of cash flows
,2023
Net cash from operating activities,900
Purchase of plant and machinery,(300)
Additions to leasehold improvements,(120)
Proceeds from disposals,15
Net cash from investing activities,(405)
New bank loan,200
Finance lease instalments,(35)
Net cash from financing activities,165
"""


def result(book, name):
    return book.compute(name, "Acme", "FY2023")


@pytest.mark.parametrize(
    "content",
    [BALANCE, BALANCE.replace("Total liabilities,600\n", "") + "Total liabilities and equity,2000\n"],
)
def test_a_balance_sheet_that_ties_without_loans_has_no_debt(book, load, content):
    load(content)
    assert [value(book, name) for name in ("total_debt", "short_term_debt", "debt_to_equity")] == [0, 0, 0]
    [figure] = result(book, "total_debt").inputs
    assert (figure.origin_code, figure.location[:13]) == ("proved_zero", "acme.csv, B4:")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Deferred rent", "Funding Circle"),
        ("Deferred rent", "Director's loan"),
        ("Deferred rent", "Other liabilities"),
        ("Deferred rent", "Total non-current liabilities"),
        ("Deferred rent,130\n", ""),
        ("Total equity,1400", "Funding Circle,400\nTotal equity,1000"),
        ("Total assets,2000\n", ""),
        ("Accounts payable,400\nPayroll taxes,70\n", ""),
    ],
)
def test_nothing_is_proved_while_there_is_room_for_a_loan(book, load, old, new):
    load(BALANCE.replace(old, new))
    assert [result(book, name).value for name in ("total_debt", "short_term_debt", "long_term_debt")] == [None] * 3


def test_a_small_line_that_might_hold_debt_is_named(book, load):
    load(BALANCE.replace("Deferred rent,130", "Deferred rent,100\nOther liabilities,30"))
    assert value(book, "total_debt") == 0
    assert '"Other liabilities" (A8)' in " ".join(result(book, "total_debt").notes)


def test_one_side_of_debt_may_be_zero(book, load):
    load(BALANCE.replace("Deferred rent", "Term loan"))
    assert (value(book, "short_term_debt"), value(book, "total_debt")) == (0, 130)


def test_a_figure_in_another_file_outranks_a_proof(book, load):
    load(BALANCE)
    load(",2023\nRevenue,5000\nLong-term debt,100\n", "notes.csv")
    assert value(book, "total_debt") == 100


def test_financing_flows_that_tie_without_payouts_prove_them_zero(book, load):
    load(CASH_FLOWS)
    assert (value(book, "dividends_paid"), value(book, "share_repurchases")) == (0, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Finance lease instalments", "Drawings"),
        ("Finance lease instalments", "Other financing"),
        ("Finance lease instalments,(35)\n", ""),
        ("Net cash from operating", "Dividends to owners,(50)\nNet cash from operating"),
    ],
)
def test_dividends_are_not_proved_zero_while_a_line_may_be_them(book, load, old, new):
    load(CASH_FLOWS.replace(old, new))
    assert result(book, "dividends_paid").value is None


def test_cash_flows_are_classified_as_in_filings(book, load):
    load(CASH_FLOWS.replace("Finance lease instalments", "Equity dividends paid to members"))
    assert (value(book, "capex"), value(book, "dividends_paid")) == (420, 35)
    load("labels:\n  Purchase of plant and machinery: capex\n", "mapping.yaml")
    assert value(book, "capex") == 300


def test_an_unknown_outflow_is_named_beside_capex(book, load):
    load(CASH_FLOWS.replace("Additions to leasehold improvements", "Shop fit-out"))
    assert value(book, "capex") == 300
    assert '"Shop fit-out" (A5)' in " ".join(result(book, "capex").notes)
