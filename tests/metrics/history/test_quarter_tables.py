"""A table of quarterly results gives a quarter only if it shows what the statement does."""

import pytest

from support.reports import Filer, income, months, year

QUARTERS = [months(2022, first, first + 2) for first in (1, 4, 7, 10)]


def fourth_quarter(home, name, table):
    filer = Filer().files("10-Q", "2022-11-01", {QUARTERS[2]: income(250, 25), months(2022, 1, 9): income(700, 70)})
    filer.files("10-K", "2023-02-15", {year(2022): income(1000, 100), **dict(zip(QUARTERS, table, strict=True))})
    return filer.asker(home)(name, "Q4 FY2022").value


def test_quarters_that_add_up_are_used_as_reported(home):
    assert fourth_quarter(home, "net_income", [income(250, profit) for profit in (20, 20, 25, 35)]) == 35


def test_income_to_common_holders_is_not_the_fourth_quarter_of_net_income(home):
    table = [{"Revenues": 250, "NetIncomeLossAvailableToCommonStockholdersBasic": each} for each in (18, 18, 23, 28)]
    assert fourth_quarter(home, "net_income", table) == 100 - 70


@pytest.mark.parametrize(("name", "expected"), [("revenue", 300), ("net_income", 30), ("eps_diluted", None)])
def test_quarters_with_the_dates_of_another_year_are_set_aside(home, name, expected):
    assert fourth_quarter(home, name, [income(200, 15, EarningsPerShareDiluted=0.15)] * 4) == expected
