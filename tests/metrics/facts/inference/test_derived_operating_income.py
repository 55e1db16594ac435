"""Operating income of a company that tags none. The figures are Nike's and Zoetis's for 2023, in millions."""

import pytest

from support.printed import Printer
from support.reports import Filer, balance, months, year

PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
NIKE = {
    "Revenues": 51_217,
    "GrossProfit": 22_292,
    "SellingGeneralAndAdministrativeExpense": 16_377,
    "InterestIncomeExpenseNonoperatingNet": 6,
    "OtherNonoperatingIncomeExpense": 280,
    PRETAX: 6_201,
    "IncomeTaxExpenseBenefit": 1_131,
    "NetIncomeLoss": 5_070,
}
ZOETIS = {
    "Revenues": 8_544,
    "CostOfGoodsAndServicesSold": 2_561,
    "SellingGeneralAndAdministrativeExpense": 2_151,
    "ResearchAndDevelopmentExpense": 614,
    "RestructuringCharges": 53,
    "InterestExpense": 239,
    "NonoperatingIncomeExpense": 159,  # a line beside interest, and not the total
    PRETAX: 2_936,
    "IncomeTaxExpenseBenefit": 596,
    "NetIncomeLoss": 2_340,
}


@pytest.fixture
def report(home):
    def ask(name, flows):
        columns = {year(2023): flows, "2023-12-31": balance()}
        return Filer().files("10-K", "2024-02-15", columns).asker(home)(name, "FY2023")

    return ask


def test_it_is_pretax_income_before_the_lines_with_which_the_statement_adds_up(report):
    result = report("operating_income", NIKE | {"RestructuringCharges": 443})  # a note's part of overheads
    assert (result.value, result.inputs[0].derivation) == (5_915, "pretax_income - nonoperating_income")
    assert [part.value for part in result.inputs[0].parts] == [6_201, 286]
    assert "adds up" in result.notes[0]


def test_what_the_tags_do_not_explain_is_named(report):
    result = report("operating_income", ZOETIS)  # its amortisation has no standard tag
    assert result.value == 3_016
    assert "net cost of 149" in result.notes[0]


def test_with_much_unexplained_there_is_none_and_the_margin_lists_its_stand_in(report):
    flows = ZOETIS | {PRETAX: 4_936, "NetIncomeLoss": 4_340}
    assert report("operating_income", flows).status == "missing"
    margin = report("operating_margin", flows)
    assert float(margin.value) == pytest.approx((4_936 + 239) / 8_544)
    assert any("substitute_ebit stands in" in said for said in margin.assumptions)


def test_ebit_does_not_stand_in_for_a_quarter_that_had_operating_income_a_year_before(home):
    unexplained, filer = ZOETIS | {PRETAX: 4_936, "NetIncomeLoss": 4_340}, Filer()
    for number, flows in ((2022, ZOETIS), (2023, unexplained), (2024, unexplained)):
        filer.files("10-K", f"{number}-02-15", {year(number - 1): ZOETIS, f"{number - 1}-12-31": balance()})
        filer.files("10-Q", f"{number}-05-01", {months(number, 1, 3): flows, f"{number}-03-31": balance()})
    ask = filer.asker(home)
    assert ask("operating_margin", "Q1 FY2023").status == "missing"
    assert float(ask("operating_margin", "Q1 FY2024").value) == pytest.approx((4_936 + 239) / 8_544)


def test_interest_among_the_total_costs_is_added_back_and_no_tax_line_is_proved(report):
    flows = {"Revenues": 257_207, "CostsAndExpenses": 188_181, "InterestExpense": 49_448, "ProfitLoss": 69_026}
    assert report("operating_income", flows).value == 118_474
    assert report("effective_tax_rate", flows).value == 0
    assert report("effective_tax_rate", flows | {"ProfitLoss": 55_000}).status == "missing"


def test_net_interest_serves_for_cover_as_an_assumption(report):
    result = report("interest_coverage", NIKE | {"InterestIncomeExpenseNonoperatingNet": -205, PRETAX: 5_990})
    assert float(result.value) == pytest.approx(5_915 / 205)
    assert result.assumptions == ["interest_expense is not available for FY2023, and net_interest stands in for it"]


def test_a_printed_statement_shows_which_of_the_companys_own_lines_are_not_operating():
    income = f"""
        Net sales                   | Revenues                 | 9130
        Cost of sales               | CostOfRevenue            | 5214
        Gross profit                | GrossProfit              | 3916
        Selling and administrative  | SellingGeneralAndAdministrativeExpense | 2208
        Acquired research           | *AcquiredResearch        | 415
        Foreign exchange losses     | *ExchangeLosses          | 307
        Interest expense            | InterestExpense          | 93
        Income before income taxes  | {PRETAX}                 | 893
        Income taxes                | IncomeTaxExpenseBenefit  | 201
        Net income                  | NetIncomeLoss            | 692
    """
    figure = Printer().files("10-K", "2024-02-15", year(2023), income=income).read("operating_income").input
    assert (figure.value, figure.basis) == ((3916 - 2208 - 415) * 1000, "printed")
    assert [part.label for part in figure.parts] == ["Pre-tax income", "Foreign exchange losses", "Interest expense"]
