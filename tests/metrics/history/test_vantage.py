"""Which filing answers: the vantage date, recasts and splits."""

from datetime import date
from decimal import Decimal

import pytest

from support.reports import CIK, Filer, balance, income, year


def per_share(profit, shares):
    eps = round(profit / shares, 2)
    return income(5000, profit, EarningsPerShareDiluted=eps, WeightedAverageNumberOfDilutedSharesOutstanding=shares)


@pytest.fixture
def filer():
    first = {year(2021): income(90), year(2022): income(100), "2022-12-31": balance(equity=400)}
    return Filer().files("10-K", "2023-02-15", first)


def test_a_year_is_as_its_own_report_printed_it_until_another_vantage_is_asked(filer, home):
    filer.files("10-K", "2024-02-15", {year(2022): income(80), year(2023): income(120)})
    ask = filer.asker(home)
    own = ask("revenue", "FY2022")
    assert (own.value, own.as_of) == (100, date(2023, 2, 15))
    assert own.notes == ["revenue for FY2022 was later recast to 80 USD (10-K filed 2024-02-15)"]
    assert ask("revenue", "FY2022", as_of="latest").value == 80
    assert ask("growth(revenue)", "FY2023").value == Decimal("0.5")
    assert [cell.value for cell in filer.book(home).table("revenue", f"CIK{CIK}", "FY2021..FY2023")] == [90, 80, 120]
    assert ask('revenue - at(revenue, period="FY2023")', "FY2022").value == -40


def test_as_of_hides_all_that_was_filed_later_notes_included(filer, home):
    ask = filer.files("10-K", "2024-02-15", {year(2022): income(80), year(2023): income(120)}).asker(home)
    assert ask("revenue", "FY2022", as_of="2024-02-14").notes == []
    assert ask("revenue", "latest", as_of=date(2024, 2, 14)).period.label == "FY2022"
    assert "had filed no FY2023 by 2024-02-14" in ask("revenue", "FY2023", as_of="2024-02-14").reason


def test_only_an_amendment_with_statements_moves_the_vantage(filer, home):
    filer.files("10-K/A", "2023-05-01", {year(2022): income(95)})
    filer.files("10-K/A", "2023-08-01", {"2023-07-20": {"EntityCommonStockSharesOutstanding": 5}})
    result = filer.asker(home)("revenue", "FY2022")
    assert (result.value, result.as_of) == (95, date(2023, 5, 1))


def test_a_proxy_is_not_a_report_but_an_8k_with_statements_is(filer, home):
    filer.files("8-K", "2023-06-01", {year(2022): income(100, 12)})
    filer.files("DEF 14A", "2023-07-01", {year(2022): {"NetIncomeLoss": 10_000}})
    assert filer.asker(home)("net_income", "FY2022", as_of="latest").value == 12


def test_a_balance_is_replaced_only_by_a_whole_balance_sheet(filer, home):
    filer.files("10-K", "2025-02-15", {year(2024): income(1), "2022-12-31": {"StockholdersEquity": 7}})
    assert filer.asker(home)("equity", "FY2022", as_of="latest").value == 400
    filer.files("8-K", "2025-06-01", {"2022-12-31": balance(equity=390)})
    assert filer.asker(home)("equity", "FY2022", as_of="latest").value == 390


def test_a_rounded_repeat_is_not_a_recast(home):
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(12_400_000, AdvertisingExpense=1_240_000)})
    filer.files(
        "10-K", "2024-02-15", {year(2022): income(12_000_000, AdvertisingExpense=1_200_000), year(2023): income(1)}
    )
    ask = filer.asker(home)
    assert ask("revenue", "FY2022").notes == []
    assert ask("advertising", "FY2022", as_of="latest").value == 1_240_000


@pytest.mark.parametrize(("shares", "eps"), [(400, "1.5"), (150, "4"), (10, "60")], ids=["4:1", "3:2", "1:10"])
def test_a_split_reaches_years_that_no_later_filing_repeats(home, shares, eps):
    filer = Filer().files("10-K", "2023-02-15", {year(2021): per_share(600, 100), year(2022): per_share(1200, 100)})
    filer.files("10-K", "2024-02-15", {year(2022): per_share(1200, shares), year(2023): per_share(1200, shares)})
    ask = filer.asker(home)
    assert ask("eps_diluted", "FY2021").value == 6
    adjusted = ask("eps_diluted", "FY2021", as_of="latest")
    assert (adjusted.value, ask("shares_diluted", "FY2021", as_of="latest").value) == (Decimal(eps), shares)
    assert "split" in adjusted.notes[0]


def test_restated_eps_and_a_stated_ratio_show_a_split_without_share_counts(home):
    before = {year(2021): income(9, EarningsPerShareDiluted=60), year(2022): income(9, EarningsPerShareDiluted=100)}
    after = {
        year(2022): income(9, EarningsPerShareDiluted=5),
        year(2023): income(9, StockholdersEquityNoteStockSplitConversionRatio1=20),
    }
    ask = Filer().files("10-K", "2023-02-15", before).files("10-K", "2024-02-15", after).asker(home)
    assert ask("eps_diluted", "FY2021", as_of="latest").value == 3


@pytest.mark.parametrize("shares", [100_000, 200], ids=["scale error", "eps unchanged"])
def test_a_changed_count_alone_is_not_a_split(home, shares):
    filer = Filer().files("10-K", "2023-02-15", {year(2021): per_share(600, 100), year(2022): per_share(1200, 100)})
    repeat = per_share(1200, 100) | {"WeightedAverageNumberOfDilutedSharesOutstanding": shares}
    ask = filer.files("10-K", "2024-02-15", {year(2022): repeat, year(2023): repeat}).asker(home)
    assert ask("eps_diluted", "FY2021", as_of="latest").value == 6


def test_a_concept_that_held_only_a_part_of_last_years_line_is_not_trusted_for_this_years(home):
    def report(number, **lines):
        return {year(number): income(1)} | {f"{number - back}-12-31": balance(**lines) for back in (0, 1)}

    filer = Filer().files("10-K", "2023-02-15", report(2022, ReceivablesNetCurrent=300))
    for number in (2023, 2024):
        filer.files("10-K", f"{number + 1}-02-15", report(number, AccountsAndOtherReceivablesNetCurrent=20))
    ask = filer.asker(home)
    assert ask("receivables", "FY2022", as_of="latest").value == 300
    assert all("holds only part" in ask("receivables", name).reason for name in ("FY2023", "FY2024"))


def test_a_line_that_a_recast_statement_leaves_out_does_not_meet_the_new_figures(home):
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(1000, CostOfRevenue=600)})
    ask = filer.files("10-K", "2024-02-15", {year(2022): income(300), year(2023): income(350)}).asker(home)
    assert ask("gross_margin", "FY2022").value == Decimal("0.4")
    assert "predates the recast of revenue" in ask("gross_margin", "FY2022", as_of="latest").reason


def test_debt_that_an_amendment_makes_current_is_not_long_term_as_well(home):
    def report(**lines):
        return {year(2022): income(9), "2022-12-31": balance(**lines)}

    filer = Filer().files("10-K", "2023-02-15", report(LiabilitiesCurrent=100, LongTermDebtNoncurrent=300))
    ask = filer.files("10-K/A", "2023-06-15", report(LiabilitiesCurrent=400, LongTermDebtCurrent=300)).asker(home)
    assert [ask(f"{part}_debt").value for part in ("short_term", "long_term", "total")] == [300, None, 300]


@pytest.mark.parametrize(
    ("comparative", "value"), [({}, None), ({"ShortTermInvestments": 200}, 0)], ids=["merged", "sold"]
)
def test_a_line_that_a_quarterly_report_merges_away_is_not_taken_as_zero(home, comparative, value):
    filer = Filer().files(
        "10-K", "2023-02-15", {year(2022): income(9), "2022-12-31": balance(ShortTermInvestments=200)}
    )
    quarter = {("2023-01-01", "2023-03-31"): income(2), "2023-03-31": balance(), "2022-12-31": balance(**comparative)}
    assert (
        filer.files("10-Q", "2023-05-01", quarter).asker(home)("or_zero(short_term_investments)", "Q1 2023").value
        == value
    )


def test_an_odd_ratio_is_a_split_when_every_period_shows_it(home):
    def report(last, shares):
        return {year(last - back): per_share(1570 * (last - back - 2019), shares) for back in range(3)}

    ask = (
        Filer()
        .files("10-K", "2023-02-15", report(2022, 785))
        .files("10-K", "2024-02-15", report(2023, 100))
        .asker(home)
    )
    assert ask("shares_diluted", "FY2020", as_of="latest").value == 100
