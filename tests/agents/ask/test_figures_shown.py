"""What is shown beside the figure that was asked for."""

from decimal import Decimal

import pytest

from ratiobook import ask
from support.reports import CIK, Filer, balance, income, year

PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"


@pytest.fixture
def answer(home):
    flows = income(1000, 90, ProfitLoss=120, GrossProfit=400, OperatingExpenses=220)
    flows |= {PRETAX: 150, "InterestIncomeExpenseNonoperatingNet": -30}
    eps = {"EarningsPerShareBasic": 3.0, "EarningsPerShareDiluted": 2.5}
    before = income(900) | dict.fromkeys(eps, 2.0)
    filer = Filer().files("10-K", "2024-02-15", {year(2022): before, year(2023): flows | eps, "2023-12-31": balance()})
    book = filer.book(home)
    return lambda question: ask(question.replace("X", f"CIK{CIK}"), book)


def values(answer):
    return {(each["name"], each["variant"]): each["value"] and Decimal(each["value"]) for each in answer.figures}


def test_no_other_line_takes_the_place_of_one_that_is_not_reported(answer):
    found = answer("What was the SG&A ratio of X in FY2023?")
    assert (found.outcome, values(found)) == ("no_value", {("sga_to_revenue", None): None})
    assert "operating_expenses" in found.headline["reason"]


def test_a_trend_shows_one_definition(answer):
    assert values(answer("X net margin trend to FY2023")) == {("net_margin", None): Decimal("0.09")}


def test_the_end_of_a_quarter_will_do_for_a_balance_but_not_for_a_flow(book):
    # From Apple's 10-Q for that date.
    assert ask("What were Apple's total assets as of March 30, 2024?", book).headline["value"] == "337411000000"
    assert ask("What was Apple's revenue as of March 30, 2024?", book).headline["value"] is None


def test_a_balance_is_read_at_a_quarter_s_end_beside_a_flow_that_is_not(book):
    found = ask("Apple total assets and revenue as of March 30, 2024", book)
    assert values(found) == {("total_assets", None): 337411 * 10**6, ("revenue", None): None}
