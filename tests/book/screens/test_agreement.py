"""`compute`, tables, screens and the table of versions give the same figures as documents of each kind arrive."""

from ratiobook import Book
from ratiobook.book.screens.values import statement_plans
from ratiobook.book.sql.versions import version_files
from support import datasets
from support import printed_filings as acme
from support.filings import load
from support.parquet import parquet_rows
from support.printed_filings import FY2023, Q3_2023, imported
from support.screens import disagreements, filer

ASKED = [("FY2023", None), ("Q4 FY2023", None), ("latest", "2023-12-01")]
SUMS = ["total_debt", "depreciation_amortization", "dividends_paid"]


def agreed(book):
    """By CIK, its sums for FY2023."""
    assert disagreements(book, statement_plans(book.catalogue), ASKED)[0] == []
    versions = parquet_rows(*version_files(book.workspace))
    stated = {(row["cik"], row["metric"]): row for row in versions if str(row["end"]) == "2023-12-31"}
    figures = {}
    for row in book.screen(show=SUMS, period="FY2023").to_dicts():
        cik, values = row["company"]["cik"], [row["values"][name]["value"] for name in SUMS]
        figures[cik] = [value and int(value) for value in values]
        for name, screened, result in zip(SUMS, figures[cik], book.table(SUMS, f"CIK{cik}", "FY2023"), strict=True):
            version = stated.get((cik, name), {})
            assert screened == result.value == book.compute(name, f"CIK{cik}", "FY2023").value == version.get("value")
            assert [figure.basis for figure in result.inputs] == ([version["basis"]] if version else [])
    return figures


def test_as_filings_and_data_sets_arrive(tmp_path):
    book = imported(Book(), tmp_path, facts=acme.company_facts(*acme.REPORTS))
    assert agreed(book) == {42: [acme.TAGGED_DEBT, 4 * acme.TAGGED_DEPRECIATION, 0]}
    printed = [acme.PRINTED_DEBT, 4 * acme.PRINTED_DEPRECIATION, 0]
    for report in (FY2023, Q3_2023):
        load(book, tmp_path, report.with_receipt)
        assert agreed(book) == {42: printed}
    imported(book, tmp_path, **{"2024q1.zip": datasets.dataset()})
    assert agreed(book) == {42: printed, 7: [2150, 640, None]}


def test_a_company_with_only_a_filing_is_screened(tmp_path):
    book = imported(Book(), tmp_path, other=filer(1, "Other", 1000, 100))
    load(book, tmp_path, FY2023.files)
    assert agreed(book).keys() == {1, 42}
    assert [row["company"]["cik"] for row in book.screen("dividends_paid == 0", period="FY2023").to_dicts()] == [42]


def test_real_filings_and_a_data_set(corpus):
    book = Book()
    book.import_data([corpus / "filings", corpus / "datasets/2010q1.zip"])
    found, numbers = disagreements(book, statement_plans(book.catalogue), [("latest", None)])
    assert found == []
    assert numbers > 10_000
