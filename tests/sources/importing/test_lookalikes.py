"""A file is never quietly taken for another kind, and an import that used nothing does not pass for a success."""

import pytest

from ratiobook import Book
from support import datasets, xbrl
from support.cli import recipe
from support.screens import filer
from support.sec import zipped


def daily(header, row):
    return header + "".join(f"2023-12-{day:02}{row}\n" for day in range(4, 9))


FOREIGN_FILING = xbrl.inline(xbrl.shown("Revenues", "1200")).replace(
    b"<xbrli:identifier>", b'<xbrli:identifier scheme="http://www.companieshouse.gov.uk/">'
)
STATEMENT = "| Item | FY2023 |\n|---|---|\n| Revenue | 1,000 |\n| Cost of sales | (600) |\n| Net income | 100 |\n"


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.csv", daily("Date,PX_LAST\n", ",12.5"), "looks like prices"),
        ("a.csv", daily("Datum;Hoch;Schluss\n", ";13,0;12,5"), "looks like prices"),
        ("a.txt", daily("", "\t1\t2\t0.5\t1.5\t100"), "looks like prices"),
        ("a.csv", "Account,Debit,Credit\nBank,500,\nFees,,500\n", "looks like a trial balance"),
        ("a.csv", "<!DOCTYPE html>\n<html>Too many requests</html>", "looks like a web page"),
        ("2024q1_num.txt", datasets.files()["num.txt"], "one table of an SEC data set"),
        ("filers.csv", datasets.files()["sub.txt"].replace("\t", ","), "one table of an SEC data set"),
        ("a.txt", "<SEC-DOCUMENT>0000000042-24-000001.txt\n" + "word " * 99, "looks like a whole EDGAR submission"),
        ("a.html", FOREIGN_FILING, "states no CIK"),
        ("a.docx", zipped({"word/document.xml": "<a/>"}), "looks like a Word document"),
        ("a.parquet", b"PAR1\0\0PAR1", "looks like a Parquet table"),
        ("a.json", '{"symbol": "ONE", "annualReports": []}', "looks like JSON that is none of the SEC's"),
        ("a.yaml", "name: mine\nnodes: {result: revenue}\n", "looks like a file of recipes"),
        ("a.csv", "", "is empty"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_file_that_is_not_used_says_what_it_looked_like(tmp_path, home, name, content, said):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    ran = recipe("import", tmp_path)
    assert ran.code == 3 and said in ran.err
    assert not (home / "documents").exists()


@pytest.mark.parametrize(
    ("name", "content", "warned"),
    [
        ("a.csv", "company,revenue,net income\nElm,1000,100\nOak,900,80\n", True),
        ("Elm 2023.md", STATEMENT, True),
        ("a.csv", daily("Date,Ticker,Quantity,Price\n", ",ONE,5,12.5"), False),
        ("a.csv", daily("Date,Ticker,Rating,Price\n", ",ONE,Buy,12.5"), False),
        ("a.csv", daily("Date,Value\n", ",12.5"), False),
    ],
)
def test_tables_and_documents_are_kept_with_a_warning_if_they_look_like_statements(tmp_path, name, content, warned):
    (tmp_path / name).write_text(content)
    [outcome] = Book().import_data(tmp_path).imported
    assert ("looks like statements" in (outcome.message or "")) == warned
    assert outcome.kind == "documents" or outcome.summary == "kept for SQL queries as a"


def test_importing_again_what_is_stored_is_a_success_and_like_warnings_are_merged(tmp_path):
    (tmp_path / "one.json").write_bytes(filer(1, "One", 1000, 300))
    for number in range(5):
        (tmp_path / f"{number}.png").write_bytes(b"\x89PNG")
    for _ in range(2):
        ran = recipe("import", tmp_path)
        assert ran.code == 0
        assert ran.err.count("looks like a picture") == 1 and "each of 5 files (0.png, 1.png, 2.png, …)" in ran.err
