"""ACME's year runs from February 2023 to January 2024."""

from datetime import date

import pytest

from ratiobook import Book
from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.parse.reader import read_filing
from support.filings import RECEIPT_2023, load, report, results
from support.xbrl import Tag

YEAR = (date(2023, 2, 1), date(2024, 1, 31))


def filed(tagged, text, period=YEAR, form="10-K"):
    note = Tag("SignificantAccountingPoliciesTextBlock", f"<p>{text}</p>", period, unit=None)
    files = report(form, period[1], *results(period, Hardware=700), note, receipt=RECEIPT_2023)
    old, new = (f">{year}</dei:".encode() for year in (period[1].year, tagged))
    return {name: content.replace(old, new) for name, content in files.items()}


@pytest.mark.parametrize("tagged", [2023, 2024])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("References to fiscal 2024, for example, refer to the fiscal year ending January&nbsp;31, 2024.", 2024),
        ("Fiscal years 2023 and 2022 ended on <b>January 31</b>, 2024 and January 31, 2023.", 2023),
        ("The year ended January 31, 2024 (“Fiscal 2023”). " + "In fiscal 2024 we will grow. " * 30, 2023),
        ("Sales rose in fiscal 2024. " * 12 + "They fell in fiscal 2023. " * 5, 2024),
        ("Sales rose in fiscal 2023. " * 12 + "They fell in fiscal 2022, and may in fiscal 2024.", 2023),
    ],
)
def test_the_text_of_a_lone_report_outweighs_its_tag(tmp_path, tagged, text, name):
    load(book := Book(), tmp_path, filed(tagged, text))
    result = book.compute("revenue", "ACME", f"FY{name}")
    assert result.value == 700
    assert [note.endswith(f"tag says {tagged}") for note in result.notes] == [True] * (tagged != name)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "We will open stores in fiscal 2024. " * 12,
        "Fiscal 2024 was better than fiscal 2023. " * 12,
        "Sales in fiscal 2024 should exceed those of the year ended January 31, 2024.",
        "Fiscal 2024 ended January 31, 2024. Fiscal 2022 ended January 31, 2023.",
    ],
)
def test_a_lone_tag_that_nothing_confirms_is_used_with_a_warning(tmp_path, text):
    load(book := Book(), tmp_path, filed(2023, text))
    result = book.compute("revenue", "ACME", "FY2023")
    assert result.value == 700
    assert "may call it 2024" in result.notes[0]
    assert "may call it 2024" in book.compute("revenue", "ACME", "FY2024").reason


def test_a_quarterly_report_is_not_judged_by_how_often_it_names_a_year():
    quarter = (date(2023, 11, 1), date(2024, 1, 31))
    files = filed(2024, "See our report for fiscal 2023. " * 12 + "And for fiscal 2022.", quarter, "10-Q")
    assert read_filing(files).names_years_by_start is None


def test_the_text_counts_when_company_facts_has_the_same_report(tmp_path):
    files = filed(2023, "Fiscal 2024 ended on January 31, 2024.")
    (tmp_path / "facts.json").write_bytes(as_company_facts(read_filing(files), RECEIPT_2023[0], date(2024, 2, 15)))
    (book := Book()).import_data(tmp_path / "facts.json")
    assert "check the dates" in book.compute("revenue", "CIK42", "FY2023").notes[0]
    load(book, tmp_path, files)
    assert book.compute("revenue", "CIK42", "FY2024").value == 700
