"""Periods that one answer sets against each other stand on one basis."""

from decimal import Decimal

import pytest

from ratiobook.book.workspace import Workspace
from support.reports import CIK, Filer, balance, income, year
from support.screens import disagreements

COMPANY = f"CIK{CIK}"
VANTAGES = (None, "latest", "2023-02-15")


@pytest.fixture
def filer():
    """A business is sold in 2023. That year's report recasts 2022, and no longer prints 2021."""
    first = {year(2021): income(800), year(2022): income(1000), "2021-12-31": balance(), "2022-12-31": balance(1200)}
    second = {year(2022): income(700), year(2023): income(770), "2022-12-31": balance(900), "2023-12-31": balance(950)}
    return Filer().files("10-K", "2023-02-15", first).files("10-K", "2024-02-15", second)


def test_growth_takes_both_years_from_the_newest_filing_that_prints_both(filer, home):
    ask = filer.asker(home)
    growth = ask("revenue_growth", "FY2022", as_of="latest")
    assert growth.value == Decimal("0.25")
    assert {str(figure.filed) for figure in growth.inputs} == {"2023-02-15"}
    assert "the figures are as of the 10-K filed 2023-02-15" in growth.notes[0]
    assert ask("revenue", "FY2022", as_of="latest").value == 700
    assert ask("revenue_growth", "FY2023", as_of="latest").value == Decimal("0.1")


def test_a_figure_that_was_read_before_is_not_given_for_another_vantage(filer, home):
    book = filer.book(home)
    for _ in range(2):
        first, restated, then = (book.compute("revenue", COMPANY, "FY2022", as_of=day) for day in VANTAGES)
        assert (first.value, restated.value, then.value) == (1000, 700, 1000)
        assert "2024-02-15" in first.notes[0] and not then.notes


def test_an_average_takes_the_rest_of_its_ratio_back_with_it(filer, home):
    assert filer.asker(home)("revenue / average_balance(total_assets) * 11", "FY2022", as_of="latest").value == 10


def test_a_row_says_where_its_basis_changes(filer, home):
    stale = filer.book(home).table("revenue", COMPANY, "FY2021..FY2023")[0]
    assert stale.notes[0].endswith("is on an older basis than the year after, which the 10-K filed 2024-02-15 recast")


def test_before_the_recast_nothing_is_said_of_it(filer, home):
    growth = filer.asker(home)("revenue_growth", "FY2022", as_of="2024-02-14")
    assert (growth.value, growth.notes) == (Decimal("0.25"), [])


def test_growth_over_years_that_no_filing_has_on_one_basis_is_refused(filer, home):
    result = filer.asker(home)("cagr(revenue, 2)", "FY2023")
    assert result.status == "missing"
    assert "revenue for FY2021 is on an older basis" in result.reason


def test_tables_screens_and_why_agree_with_compute(filer, home):
    book = filer.book(home)
    row = book.table("revenue_growth", COMPANY, "FY2022..FY2023")
    assert [cell.value for cell in row] == [Decimal("0.25"), Decimal("0.1")]
    why = book.why("revenue", COMPANY, "FY2021..FY2022", as_of="latest")
    assert (why.before.value, why.after.value) == (800, 1000)
    formulas = ["revenue_growth", "asset_turnover", "cagr(revenue, 2)", "prior(revenue) / prior(prior(revenue))"]
    plans = [book.catalogue.plan(formula) for formula in formulas]
    assert disagreements(book, plans, [("FY2022", "latest"), ("FY2023", None)]) == ([], 5)


def test_a_screen_across_a_recast_opens_the_company_once_and_again_when_it_files(filer, home, monkeypatch):
    def growth():
        [row] = filer.book(home).screen(show="revenue_growth", period="FY2022", as_of="latest")
        return row["revenue_growth"].value

    assert growth() == Decimal("0.25")
    with monkeypatch.context() as patch:
        patch.delattr(Workspace, "source")
        assert growth() == Decimal("0.25")
    filer.files("10-K", "2025-02-15", {year(2021): income(500), year(2022): income(700), year(2024): income(800)})
    assert growth() == Decimal("0.4")


def test_a_missing_line_is_still_explained(filer, home):
    assert "is not in the SEC's company facts" in filer.asker(home)("growth(inventory)", "FY2023").reason
