"""Finance leases count in debt exactly once along a row."""

from support.reports import Filer, balance, income, months, year


def sheet(debt, leases=None, **more):
    tagged = {"FinanceLeaseLiability": leases} if leases else {}
    lines = {"LongTermDebtCurrent": 100, "LongTermDebtNoncurrent": debt - 100}
    return balance(5000, AssetsCurrent=800, LiabilitiesCurrent=700, **lines, **tagged, **more)


def reports(annual, repeated, quarter):
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(100), "2022-12-31": annual})
    return filer.files(
        "10-Q", "2023-05-01", {months(2023, 1, 3): income(30), "2022-12-31": repeated, "2023-03-31": quarter}
    )


def test_a_quarter_that_tags_no_leases_takes_those_of_the_year_end(home):
    debt = reports(sheet(1000, 300), sheet(1000), sheet(900)).asker(home)("total_debt", "Q1 FY2023")
    assert (debt.value, debt.notes) == (1200, [])
    assert "takes finance leases at the 300 USD of 2022-12-31" in debt.assumptions[0]


def test_leases_that_the_annual_report_shows_within_the_lines_are_not_added_to_a_quarter(home):
    annual = sheet(1000, 60, DebtAndCapitalLeaseObligations=1000)
    debt = reports(annual, sheet(1000, 60), sheet(900, 50)).asker(home)("total_debt", "Q1 FY2023")
    assert debt.value == 900
    assert "holds its 50 USD of finance leases within the debt lines" in debt.notes[-1]


def test_a_year_without_leases_beside_one_with_them_says_so_but_does_not_look_ahead(home):
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(100), "2022-12-31": sheet(1000)})
    ask = filer.files("10-K", "2024-02-15", {year(2023): income(100), "2023-12-31": sheet(900, 300)}).asker(home)
    assert "another report counts 300 USD at 2023-12-31" in ask("total_debt", "FY2022", as_of="latest").notes[0]
    assert ask("total_debt", "FY2022", as_of="2024-02-14").notes == []
