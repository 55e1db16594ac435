import pytest

from ratiobook.sources.spreadsheets.words.vocabulary import LabelVocabulary, built_in_rulebook
from support.statements import value

AMERICAN = """\
,2023
Net revenues,8000
Cost of goods sold,5000
Gross margin,3000
Gross margin %,37.5%
SG&A,1800
EBIT,1200
Interest,150
Earnings before taxes,1050
Cash,300
Stock,900
Total current assets,1200
Total assets,4000
Accounts payable,400
Line of credit,250
Notes payable to bank,30
Current portion of LTD,120
Total current liabilities,800
Term loan,1000
Mortgage payable,500
Deferred rent,20
Total liabilities,2320
Members' equity,1680
"""
BRITISH = """\
,2023
Turnover,900
Interest payable and similar expenses,(10)
Profit on ordinary activities before taxation,100
Tax on profit,(25)
Profit for the financial year,75
Cash at bank and in hand,40
Net assets,500
Shareholders' funds,500
"""


def figure(book, name):
    return book.compute(name, "Acme", "FY2023").value


def test_an_american_company(book, load):
    load(AMERICAN)
    expected = {"gross_profit": 3000, "operating_income": 1200, "interest_expense": 150, "inventory": 900}
    expected |= {"short_term_borrowings": 280, "short_term_debt": 400, "long_term_debt": 1500, "total_debt": 1900}
    assert {name: value(book, name) for name in expected} == expected
    assert value(book, "equity") == 1680
    assert book.compute("long_term_debt", "Acme", "FY2023").inputs[0].location == "acme.csv, B19 + B20"


def test_a_british_company(book, load):
    load(BRITISH)
    expected = {"interest_expense": 10, "income_tax": 25, "net_income": 75, "cash": 40, "equity": 500}
    assert {name: value(book, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("lines", "metric", "misread"),
    [
        ("Gross margin,40\n", "gross_profit", 40),
        ("Other income,30\nEBIT,130\n", "operating_income", 130),
        ("Operating profit,100\nEBIT,130\n", "or_zero(operating_income)", 130),
        ("EBIT,100\nInterest,10\nProfit before tax,110\n", "interest_expense", 10),
        ("Interest,10\n", "interest_expense", 10),
        ("Total liabilities,50\nStock,10\n", "inventory", 10),
        ("Owner's equity,10\nRetained earnings,90\n", "equity", 10),
        ("Total assets,150\nTotal liabilities,50\nMembers equity,10\nProfit this year,90\n", "equity", 10),
        ("Net assets,500\nFinanced by,\nBank loan,200\nShare capital,300\n", "total_equity", 500),
        ("Net assets,500\nShareholders' funds,300\n", "total_equity", 500),
    ],
)
def test_a_loose_label_that_the_table_does_not_bear_out_is_left(book, load, lines, metric, misread):
    assert "Not mapped" in str(load(f",2023\nRevenue,900\n{lines}"))
    assert figure(book, metric) != misread


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Mortgage payable", "Director's loan"),
        ("Mortgage payable", "Hire purchase"),
        ("Notes payable to bank", "Note payable to shareholder"),
        ("Term loan,1000", "Term loan,1120\nLess current portion,(120)"),
        ("Term loan,1000", "Term loan,1120"),
    ],
)
def test_debt_is_withheld_unless_all_of_it_is_placed(book, load, old, new):
    load(AMERICAN.replace(old, new))
    assert "not mapped" in book.compute("total_debt", "Acme", "FY2023").reason
    assert figure(book, "long_term_debt") in (None, 1500)


def test_a_loan_from_the_mapping_file_adds_to_the_others(book, load):
    load(AMERICAN.replace("Mortgage payable", "Director's loan"))
    load("labels:\n  Director's loan: long_term_debt\n", "mapping.yaml")
    assert value(book, "long_term_debt") == 1500


def test_lines_join_the_short_term_debt_that_the_mapping_file_names(book, load):
    load(AMERICAN.replace("Notes payable to bank", "Due to owner"))
    load("labels:\n  Due to owner: short_term_debt\n", "mapping.yaml")
    assert value(book, "short_term_debt") == 400


def test_long_term_debt_does_not_pass_for_all_beside_a_doubtful_loan(book, load):
    load(AMERICAN.replace("Term loan", "Long-term debt").replace("Mortgage payable", "Shareholder loan"))
    assert 'may leave out "Shareholder loan"' in book.compute("long_term_debt", "Acme", "FY2023").reason


def test_stock_that_is_not_placed_is_not_taken_for_no_inventory(book, load):
    load(",2023\nCash,5\nStock,10\nTotal current assets,40\n")
    assert "not mapped" in book.compute("or_zero(inventory)", "Acme", "FY2023").reason


def test_a_sum_of_loans_is_compared_with_another_file(book, load):
    load(AMERICAN)
    load(AMERICAN, "copy.csv")
    assert value(book, "total_debt") == 1900
    load(",2023\nRevenue,8000\nLong-term debt,1000\n", "copy.csv")
    assert "ambiguous" in book.compute("long_term_debt", "Acme", "FY2023").reason


def test_non_current_liabilities_may_come_first(book, load):
    later = "Bank loans,700\nProvisions,50\nTotal non-current liabilities,750\n"
    load(f",2023\n{later}Bank overdraft,20\nBank loans,80\nTrade payables,200\nTotal current liabilities,300\n")
    assert (value(book, "long_term_debt"), value(book, "short_term_debt")) == (700, 100)


def test_only_a_slip_of_the_keyboard_gets_a_suggestion():
    corrected = LabelVocabulary(built_in_rulebook()).corrected
    slips = {"Acounts recievable": "receivables", "Revenu": "revenue", "Operating expences": "operating_expenses"}
    assert {label: corrected(label) for label in slips} == slips
    others = ["EBIT", "EBITA", "EBITDAR", "Internet expense", "Non-operating revenue", "Other current debt", "Stock"]
    assert [label for label in others if corrected(label)] == []
