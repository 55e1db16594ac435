"""A restatement is dated to the filing that first showed it, and a change of tagging is not one."""

from support.reports import CIK, Filer, income, months, year


def restated():
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(1000, 105)})
    filer.files("10-Q", "2023-11-01", {months(2023, 7, 9): income(300), year(2022): income(1000, 45)})
    return filer.files("10-K", "2024-02-15", {year(2022): income(1000, 45), year(2023): income(1200)})


def test_the_audit_and_the_notes_name_the_filing_that_first_showed_it(home):
    book = restated().book(home)
    [found] = book.audit().restatements
    assert (found.metric, found.period, found.first.value, found.revised.value) == ("net_income", "FY2022", 105, 45)
    assert (str(found.first.filed), str(found.revised.filed), found.change) == ("2023-02-15", "2023-11-01", -60 / 105)
    notes = book.compute("net_income", f"CIK{CIK}", "FY2022").notes
    assert notes == ["net_income for FY2022 was later recast to 45 USD (10-Q filed 2023-11-01)"]
    assert book.audit(years="FY2023").restatements == []


def test_another_tag_for_a_line_is_not_a_restatement(home):
    retagged = {"RevenueFromContractWithCustomerExcludingAssessedTax": 950, **income(0)}
    del retagged["Revenues"]
    filer = Filer().files("10-K", "2023-02-15", {year(2022): income(1000)})
    book = filer.files("10-K", "2024-02-15", {year(2022): retagged, year(2023): retagged}).book(home)
    assert book.audit().restatements == []
    assert "which tags it differently" in book.compute("revenue", f"CIK{CIK}", "FY2022").notes[0]


def test_an_amended_quarter_is_listed(home):
    filer = Filer().files("10-Q", "2023-05-01", {months(2023, 1, 3): income(300)})
    filer.files("10-Q/A", "2023-07-01", {months(2023, 1, 3): income(280)})
    filer.files("10-K", "2024-02-15", {year(2023): income(1200)})
    [found] = filer.book(home).audit().restatements
    assert (found.period, found.revised.form, found.revised.value) == ("Q1 FY2023", "10-Q/A", 280)
