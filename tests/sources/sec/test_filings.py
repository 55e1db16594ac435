import json
import shutil
import subprocess
import sys

import pytest

from ratiobook import Book
from support import filings as acme
from support import sec, xbrl
from support.filings import annual_2022, annual_2023, load


def written(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("form", ["zip", "folder", "instance"])
def test_a_filing_is_imported_in_any_form(form, tmp_path):
    folder = written(tmp_path / "acme", annual_2023())
    (tmp_path / "acme.zip").write_bytes(sec.zipped(annual_2023()))
    path = {"zip": tmp_path / "acme.zip", "folder": folder, "instance": folder / "acme-20231231_htm.xml"}[form]
    book = Book()
    assert str(book.import_data(path)) == "1 imported (filings: 1)"
    assert book.compute('line("Net sales")', "ACME", "FY2023").value == 1000
    assert str(book.import_data(path)) == "0 imported, 1 unchanged"


def test_an_inline_document_alone(tmp_path):
    cover = {"DocumentType": "10-K", "DocumentPeriodEndDate": "2023-12-31", "EntityRegistrantName": "ACME Corp"}
    hidden = "".join(f'<ix:nonNumeric name="dei:{k}" contextRef="year">{v}</ix:nonNumeric>' for k, v in cover.items())
    lines = {"Sales": xbrl.shown("Revenues", "9", scale=3), "Profit": xbrl.shown("NetIncomeLoss", "2", scale=3)}
    table = "".join(f"<tr><td>{label}</td><td>{number}</td></tr>" for label, number in lines.items())
    (tmp_path / "report.htm").write_bytes(xbrl.inline(f"<table>{table}</table>", hidden))
    book = Book()
    book.import_data(tmp_path)
    assert book.compute('line("Sales") - net_income', "CIK42", "FY2023").value == 7000


def test_a_folder_of_several_things_loses_none(tmp_path):
    written(tmp_path, annual_2022() | annual_2023() | {"other.json": sec.company_facts(7)})
    book = Book()
    assert sorted(outcome.kind for outcome in book.import_data(tmp_path).imported if outcome.kind != "documents") == [
        "company facts",
        "filings",
        "filings",
    ]
    assert book.compute('line("Net sales")', "ACME", "FY2022").value == 800


def test_a_bare_copy_does_not_replace_a_whole_one_and_is_replaced_by_it(tmp_path):
    book, bare = Book(), written(tmp_path / "bare", {"copy.xml": annual_2023()["acme-20231231_htm.xml"]})
    assert "without labels" in book.import_data(bare).warnings[0].message
    load(book, tmp_path, annual_2023())
    assert book.import_data(bare).unchanged
    assert book.compute('line("Net sales")', "ACME").to_dict()["inputs"][0]["filed"] == "2024-02-15"


def test_the_cache_is_built_again_from_the_stored_files(tmp_path, home):
    load(Book(), tmp_path, annual_2023())
    shutil.rmtree(home / "cache")
    assert Book().compute('segment(revenue, "Software")', "ACME").value == 400


def test_a_file_cut_short_fails_and_a_proxy_is_skipped(tmp_path):
    whole = annual_2023()["acme-20231231_htm.xml"]
    written(tmp_path, {"cut.xml": whole[:-40], "proxy.xml": whole.replace(b">10-K<", b">DEF 14A<")})
    report = Book().import_data(tmp_path)
    assert "not well-formed" in report.failures[0].message
    assert "DEF 14A" in report.warnings[0].message
    assert not report.imported


def test_an_undated_filing_answers_but_never_under_as_of(tmp_path):
    book = Book()
    load(book, tmp_path, annual_2022(None), annual_2023(receipt=None, Hardware=400, Software=300))
    first = book.compute("revenue", "ACME", "FY2022").to_dict()
    figure = first["inputs"][0]
    assert (first["value"], first["as_of"], figure["filed"], figure["accession"]) == ("800", None, None, None)
    assert figure["location"] == "acme-20221231.zip"
    assert "(10-K of unknown date)" in first["notes"][0]
    assert "date is unknown" in first["notes"][-1]
    assert book.compute("revenue", "ACME", "FY2022", as_of="latest").value == 700
    hidden = book.compute('segment(revenue, "Hardware")', "ACME", "FY2022", as_of="2023-06-30")
    assert hidden.value is None
    assert hidden.reason.endswith("as_of leaves out acme-20221231.zip, whose date filed is unknown")


def test_submissions_imported_later_date_it(tmp_path):
    book = Book()
    load(book, tmp_path, annual_2023(receipt=None))
    index = json.loads(sec.submissions(acme.CIK, "ACME Corp", ["ACME"]))
    index["filings"]["recent"]["reportDate"] = ["2023-12-31"]
    book.import_data(written(tmp_path / "index", {"index.json": json.dumps(index).encode()}))
    assert book.compute("revenue", "ACME", "FY2023", as_of="2024-02-14").value is None
    figure = book.compute("revenue", "ACME", "FY2023", as_of="2024-02-15").to_dict()["inputs"][0]
    assert (figure["value"], figure["accession"]) == ("1000", "0000000001-24-000001")


def test_an_amendment_is_not_given_the_date_of_the_original(tmp_path):
    amended = acme.results(acme.year(2023), Hardware=500, Software=400)
    amended = acme.report("10-K", xbrl.END, *amended, xbrl.Tag("dei:AmendmentFlag", "true", unit=None))
    book = Book()
    load(book, tmp_path, annual_2023())
    book.import_data(written(tmp_path / "amended", amended))
    assert book.compute("revenue", "ACME", "FY2023", as_of="2024-03-01").value == 1000
    assert book.compute("revenue", "ACME", "FY2023", as_of="latest").value == 900


def test_stored_filings_are_read_without_an_xml_parser(tmp_path):
    load(Book(), tmp_path, annual_2023())
    script = (
        "import ratiobook, sys; assert ratiobook.compute('largest_segment(revenue) / revenue', 'ACME').value;"
        "assert 'lxml' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_filings_folder_does_not_hide_its_subfolders(tmp_path):
    written(written(tmp_path / "acme", annual_2023()) / "earlier", annual_2022())
    assert str(Book().import_data(tmp_path / "acme")) == "2 imported (filings: 2)"
