"""Company facts, whole filings and data sets together, and what is said of reports that none of them holds."""

import shutil

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import SourceError
from ratiobook.sources.sec import inventory
from support import datasets
from support import printed_filings as acme
from support.filings import CIK, load
from support.printed_filings import FY2022, FY2023, imported

DATA_SET_DEBT = 2150  # its balance sheet has the term loan alone


def data_set(**changes):
    return datasets.dataset(datasets.tables(cik=CIK, adsh=FY2023.accession, name="ACME CORP", **changes))


def test_a_data_set_gives_the_statements_of_a_report_in_company_facts(tmp_path):
    book = imported(Book(), tmp_path, facts=acme.company_facts(FY2022, FY2023))
    assert book.compute("total_debt", "CIK42").value == acme.TAGGED_DEBT
    imported(book, tmp_path, **{"2024q1.zip": data_set()})
    assert book.compute("total_debt", "CIK42").value == DATA_SET_DEBT


@pytest.mark.parametrize("files", [FY2023.with_receipt, FY2023.files])
def test_a_whole_filing_outranks_the_data_sets_copy_which_can_date_it(tmp_path, files):
    book = imported(Book(), tmp_path, **{"2024q1.zip": data_set()})
    assert book.compute("total_debt", "CIK42").value == DATA_SET_DEBT
    load(book, tmp_path, files)
    [figure] = book.compute("total_debt", "CIK42", as_of=FY2023.filed).inputs
    assert (figure.value, figure.accession) == (acme.PRINTED_DEBT, FY2023.accession)


def test_a_report_that_only_submissions_list_is_said_to_exist(tmp_path):
    book = imported(Book(), tmp_path, facts=acme.company_facts(FY2022), index=acme.submissions(*acme.REPORTS))
    reason = book.compute("revenue", "ACME", "FY2023", as_of="2024-06-30").reason
    assert f"needs the 10-K filed 2024-02-15 ({FY2023.accession})" in reason
    assert "it is not stored" in reason
    latest = book.compute("revenue", "ACME")
    assert latest.period.label == "FY2022"
    assert FY2023.accession in latest.notes[0]
    assert book.compute("revenue", "ACME", "FY2022").notes == []
    assert book.compute("revenue", "ACME", as_of="2024-02-14").notes == []
    assert "10-K filed" not in book.compute("revenue", "ACME", "FY2024").reason


def test_records_follow_the_code_that_reads_filings(tmp_path, monkeypatch):
    load(Book(), tmp_path, FY2023.with_receipt)
    assert Book().compute("total_debt", "ACME").value == acme.PRINTED_DEBT
    monkeypatch.setattr(inventory.Inventory, "printed_report", lambda *_: None)
    assert Book().compute("total_debt", "ACME").value == acme.PRINTED_DEBT
    monkeypatch.setattr(inventory, "reader_version", lambda: "another")
    assert Book().compute("total_debt", "ACME").value == acme.TAGGED_DEBT


def damage(home, path):
    content = path.read_bytes()
    path.write_bytes(content[:20] + bytes(10) + content[30:])
    shutil.rmtree(home / "cache")


def screened_debt(book):
    [row] = book.screen(show="total_debt", period=2023).to_dicts()
    return (value := row["values"]["total_debt"]["value"]) and int(value)


def with_damaged_filing(home, folder, in_facts):
    book = imported(Book(), folder, facts=acme.company_facts(*in_facts))
    load(book, folder, FY2023.with_receipt)
    [path] = (home / "documents/sec-filings").glob("*.gz")
    load(book, folder, FY2022.with_receipt)
    damage(home, path)
    return Book()


def test_a_damaged_filing_harms_only_what_depends_on_it(home, tmp_path):
    book = with_damaged_filing(home, tmp_path, [FY2022, FY2023])
    revenue, debt = (book.compute(name, "ACME", 2023) for name in ("revenue", "total_debt"))
    before = book.compute("total_debt", "ACME", 2022)
    assert (revenue.value, revenue.notes, before.value, before.notes) == (3640, [], acme.PRINTED_DEBT, [])
    assert "(acme-20231231.zip) is damaged; import or fetch it again" in debt.reason
    with pytest.raises(SourceError, match="is damaged"):
        book.compute('segment(revenue, "Software")', "ACME", 2023)
    assert screened_debt(book) is None
    load(book, tmp_path, FY2023.with_receipt)
    assert book.compute("total_debt", "ACME", 2023).value == acme.PRINTED_DEBT
    assert screened_debt(book) == acme.PRINTED_DEBT


def test_a_period_that_only_the_damaged_filing_has_names_it(home, tmp_path):
    book = with_damaged_filing(home, tmp_path, [FY2022])
    assert "is damaged" in book.compute("revenue", "ACME", 2023).reason
    assert "is damaged" in book.compute("revenue", "ACME").notes[0]


def test_with_a_damaged_list_of_filings_company_facts_answers(home, tmp_path):
    load(imported(Book(), tmp_path, facts=acme.company_facts(FY2023)), tmp_path, FY2023.with_receipt)
    damage(home, home / f"documents/sec-filing-lists/{CIK}.gz")
    result = Book().compute("revenue", "CIK42")
    assert result.value == 3640
    assert "is damaged" in result.notes[0]


def test_importing_one_filing_again_restores_a_damaged_list_of_them_all(home, tmp_path):
    book = imported(Book(), tmp_path, facts=acme.company_facts(FY2022, FY2023))
    load(book, tmp_path, FY2022.with_receipt, FY2023.with_receipt)
    damage(home, home / f"documents/sec-filing-lists/{CIK}.gz")
    assert "is damaged" in Book().compute("total_debt", "CIK42", 2022).reason
    load(book, tmp_path, FY2023.with_receipt)
    assert book.compute("total_debt", "CIK42", 2022).value == acme.PRINTED_DEBT
