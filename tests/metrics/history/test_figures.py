"""The fiscal calendar, and periods that have to be derived."""

from datetime import date
from decimal import Decimal

import pytest

from support.reports import Filer, balance, income, months, year

SHARES, EPS = "WeightedAverageNumberOfDilutedSharesOutstanding", "EarningsPerShareDiluted"
CASH = "NetCashProvidedByUsedInOperatingActivities"


def quarterly_filer(annual=None):
    """Revenue of 10, 20, 30 and 40 in the quarters of 2022, and 50 in the first of 2023."""
    filer = Filer().files("10-K", "2022-02-15", {year(2021): income(80)})
    filer.files("10-Q", "2022-05-01", {months(2022, 1, 3): income(10, **{CASH: 5})})
    filer.files("10-Q", "2022-08-01", {months(2022, 4, 6): income(20), months(2022, 1, 6): income(30, **{CASH: 3})})
    nine_months = income(60, 300, **{SHARES: 100, EPS: 3})
    filer.files("10-Q", "2022-11-01", {months(2022, 7, 9): income(30), months(2022, 1, 9): nine_months})
    columns = {year(2021): income(80), year(2022): income(100, 400, **{SHARES: 100, EPS: 4}), "2022-12-31": balance()}
    filer.files("10-K", "2023-02-15", columns | (annual or {}))
    return filer.files("10-Q", "2023-05-01", {months(2023, 1, 3): income(50), months(2022, 1, 3): income(10)})


@pytest.mark.parametrize(
    ("name", "period", "value"),
    [
        ("revenue", "Q3 FY2022", 30),
        ("revenue", "Q4 FY2022", 40),
        ("revenue", "Q@2022-12-31", 40),
        ("revenue", "H2 FY2022", 70),
        ("revenue", "TTM", 140),
        ("revenue", "TTM Q4 FY2022", 100),
        ("revenue", "FY-1", 80),
        ("ttm(revenue)", "Q1 FY2023", 140),
        ("growth(revenue)", "Q1 FY2023", 4),
        ("prior(revenue, quarters=1)", "Q1 FY2023", 40),
        ("operating_cash_flow", "Q2 FY2022", -2),
        ("equity", "Q4 FY2022", 400),
        ("eps_diluted", "Q4 FY2022", 1),
        ("shares_diluted", "Q4 FY2022", 100),
    ],
)
def test_each_kind_by_its_own_rule(home, name, period, value):
    assert quarterly_filer().asker(home)(name, period).value == value


def test_what_is_derived_says_so_and_what_does_not_tile_is_missing(home):
    ask = quarterly_filer().asker(home)
    assert ask("revenue", "Q4 FY2022").notes == [
        "revenue for Q4 FY2022 is derived: 12 months to 2022-12-31 less 9 months to 2022-09-30"
    ]
    assert "estimate" in ask("eps_diluted", "Q4 FY2022").notes[0]
    assert ask("or_zero(operating_cash_flow)", "H2 FY2022").status == "missing"


def test_share_counts_are_weighted_by_days_and_eps_follows_them(home):
    ask = quarterly_filer({year(2022): income(100, 400, **{SHARES: 146, EPS: 2.74})}).asker(home)
    shares = Decimal(146 * 365 - 100 * 273) / 92
    assert ask("shares_diluted", "Q4 FY2022").value == shares
    assert ask("eps_diluted", "Q4 FY2022").value == round(100 / shares, 4)


def test_a_recast_that_the_nine_months_do_not_reflect_refuses_the_fourth_quarter(home):
    recast = {year(2021): income(60), year(2022): income(75)}
    assert "recast earlier figures" in quarterly_filer(recast).asker(home)("revenue", "Q4 FY2022").reason
    reported = recast | {months(2022, 10, 12): income(31)}
    assert quarterly_filer(reported).asker(home)("revenue", "Q4 FY2022").value == 31


def annual_reports(*years):
    filer = Filer()
    for number, (start, end, fy) in enumerate(years):
        filer.files(
            "10-K",
            date.fromordinal(date.fromisoformat(end).toordinal() + 50).isoformat(),
            {(start, end): income(number + 1)},
            fy,
        )
    return filer


@pytest.mark.parametrize(
    ("years", "first_name"),
    [
        (
            [
                ("2021-01-04", "2022-01-02", 2021),
                ("2022-01-03", "2023-01-01", 2023),
                ("2023-01-02", "2023-12-31", 2023),
            ],
            2021,
        ),
        (
            [
                ("2021-01-31", "2022-01-29", 2021),
                ("2022-01-30", "2023-01-28", 2023),
                ("2023-01-29", "2024-02-03", 2023),
            ],
            2021,
        ),
        (
            [
                ("2021-02-01", "2022-01-31", 2022),
                ("2022-02-01", "2023-01-31", 2022),
                ("2023-02-01", "2024-01-31", 2024),
            ],
            2022,
        ),
    ],
    ids=["ends in the first days of January", "named by its start", "named by its end"],
)
def test_years_have_the_companys_own_names_whatever_one_filing_says(home, years, first_name):
    ask = annual_reports(*years).asker(home)
    assert [ask("revenue", first_name + later).value for later in range(3)] == [1, 2, 3]


def test_a_transition_period_is_never_a_year_nor_compared_with_one(home):
    filer = annual_reports(("2020-07-01", "2021-06-30", 2021))
    filer.files("10-KT", "2022-02-20", {("2021-07-01", "2021-12-31"): income(7)})
    ask = filer.files("10-K", "2023-02-20", {year(2022): income(9)}).asker(home)
    assert [ask("revenue", name).value for name in ("FY2021", "FY2022")] == [1, 9]
    assert ask("growth(revenue)", "FY2022").status == "missing"


def test_quarters_after_a_transition_belong_to_the_new_year(home):
    filer = annual_reports(("2020-07-01", "2021-06-30", 2021)).files(
        "10-Q", "2021-11-01", {months(2021, 7, 9): income(3)}
    )
    filer.files("10-KT", "2022-02-20", {months(2021, 7, 12): income(7)})
    assert (
        filer.files("10-Q", "2022-05-01", {months(2022, 1, 3): income(4)}).asker(home)("revenue", "Q1 FY2022").value
        == 4
    )


def test_a_sixteen_week_quarter_and_twelve_months_in_a_quarterly_report(home):
    filer = annual_reports(("2022-01-30", "2023-01-28", 2022))
    columns = {("2023-01-29", "2023-05-20"): income(16), ("2022-05-22", "2023-05-20"): income(52)}
    ask = filer.files("10-Q", "2023-06-20", columns, 2023).asker(home)
    assert (ask("revenue", "Q1 FY2023").value, ask("revenue").period.label) == (16, "FY2022")
