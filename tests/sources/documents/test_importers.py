import json
from datetime import date

import pytest

from ratiobook.sources.documents.cover import read_cover
from ratiobook.sources.documents.library import Documents
from ratiobook.sources.importing.importer import import_paths
from ratiobook.sources.store.store import Store
from support.documents import INCOME, add, annual_report, pdf
from support.sec import ticker_list


@pytest.fixture
def store(home):
    return Store(home)


def only(store):
    [document] = Documents(store).list()
    return document, Documents(store).text(document.id)


def test_a_pdf_gives_its_pages_company_and_year(store, tmp_path):
    content = pdf(annual_report(INCOME))
    assert add(store, tmp_path, "a.pdf", content).status == "imported"
    document, _ = only(store)
    assert (document.company.name, document.year, document.pages) == ("Acme Corp", 2023, (1, 2))
    assert Documents(store).text(document.id, 2) == INCOME
    assert store.get("texts", document.id) == content
    assert add(store, tmp_path, "a.pdf", content).status == "unchanged"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(pdf(["", "2"]), "scanned"), (pdf([INCOME], encrypted=True), "encrypted"), (b"%PDF-1.4\n1 0", "damaged")],
    ids=["scanned", "encrypted", "cut"],
)
def test_an_unreadable_pdf_says_why(store, tmp_path, content, cause):
    outcome = add(store, tmp_path, "a.pdf", content)
    assert outcome.status == "failed"
    assert cause in outcome.message
    assert Documents(store).list() == []


def test_html_keeps_rows_and_drops_what_is_not_shown(store, tmp_path):
    markup = """<html><script>var a = 9</script><p>Sales&nbsp;<b>rose</b>.</p><p style="display: none">Secret</p>
    <hr style="page-break-after: always"><table><tr><td></td><th>2023</th></tr>
    <tr><td><p>Loss</p></td><td>$</td><td>(1,234</td><td>)</td></tr><tr><td>Tax</td><td>52<sup>1</sup></td></table>"""
    add(store, tmp_path, "a.htm", markup, "Acme")
    assert only(store)[1] == "Sales rose.\f2023\nLoss | $(1,234)\nTax | 52 [1]"


def test_inline_xbrl_is_not_a_document(store, tmp_path):
    add(store, tmp_path, "a.htm", '<html xmlns:ix="http://www.xbrl.org/2013/inlineXBRL"><p>Text</p></html>', "Acme")
    assert Documents(store).list() == []


def test_markdown_tables_become_rows(store, tmp_path):
    add(store, tmp_path, "a.md", "# Sales\n| Item | 2023 |\n|:--|--:|\n| **Nuts** | \\$5 |", "Acme")
    assert only(store)[1] == "Sales\nItem | 2023\nNuts | $5"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_alike_however_it_was_saved(store, tmp_path, encoding):
    add(store, tmp_path, "a.TXT", "Acme’s rent\r\nwas\xa0£5.\x1b\r\n".encode(encoding), "Acme")
    assert only(store)[1] == "Acme’s rent\nwas £5."


def test_json_lines_are_grouped_by_company_and_year(store, tmp_path):
    rows = [
        {"id": "ACME/2016/page_23.pdf", "pre_text": ["a mil- lion ."], "table": [["loss", "-17 ( 17 )"]]},
        {"id": "ACME/2016/page_7.pdf", "text": "first"},
        {"ticker": "BOLT", "year": "FY2020", "page": 4, "text": "other"},
    ]
    add(store, tmp_path, "pages.jsonl", "\r\n\r\n".join(map(json.dumps, rows)).encode("utf-16"))
    found = Documents(store).list()
    assert [(d.company.name, d.year, d.pages) for d in found] == [("ACME", 2016, (7, 23)), ("BOLT", 2020, (4,))]
    assert Documents(store).text(found[0].id, 23) == "a million .\nloss | -17"
    assert "line 2" in add(store, tmp_path, "cut.jsonl", '{"text": "a"}\n{"text": ').message


def test_stray_notes_in_a_folder_are_skipped(store, tmp_path):
    for name, text in {"README.md": "word " * 99, "notes.txt": "fetch again", "x.html": "<p>Forbidden</p>"}.items():
        (tmp_path / name).write_text(text)
    assert str(import_paths([tmp_path], store)) == "0 imported, 3 skipped"


def test_an_unknown_company_is_said_and_can_be_given_later(store, tmp_path):
    add(store, tmp_path, "tickers.json", ticker_list((1, "Budget Rentals Inc", "BDGT")))
    assert "company is unknown" in add(store, tmp_path, "Budget 2024.txt", INCOME).message
    assert only(store)[0].company is None
    assert add(store, tmp_path, "Budget 2024.txt", INCOME, "BDGT").cik == 1
    add(store, tmp_path, "Budget 2024.txt", INCOME)
    assert only(store)[0].company.cik == 1


def test_a_company_is_resolved_once_its_ticker_list_arrives(store, tmp_path):
    documents = Documents(store)
    add(store, tmp_path, "ACME_2023_10K.txt", INCOME)
    assert documents.list("ACME") == []
    add(store, tmp_path, "tickers.json", ticker_list((1, "Acme Widgets Inc", "ACME")))
    assert [document.year for document in documents.list("Acme Widgets")] == [2023]


@pytest.mark.parametrize(
    "title",
    ["Q3 2024", "Q3 FY24", "3Q24", "Third Quarter of Fiscal Year 2024", "Fiscal 2024 Third-Quarter", "FY2024 Q3"],
)
def test_a_call_is_known_by_its_content(store, tmp_path, title):
    call = f"Acme (NYSE: ACME) {title} Earnings Call\nQuarter ended June 30, 2024\nAug. 1, 2024\nOperator: Welcome."
    add(store, tmp_path, "a.txt", call)
    assert Documents(store).transcript("ACME", 2024, 3).date == date(2024, 8, 1)
    assert Documents(store).transcript("ACME", 2024, 2) is None


def test_a_release_that_announces_a_call_is_a_report():
    assert read_cover("Acme reports Q3 2024 results\nA conference call follows.", "a.txt").kind == "report"


@pytest.mark.parametrize("named", [2023, 2024])
def test_a_year_ending_in_january_keeps_the_name_that_the_report_uses(named):
    pages = annual_report(f"Fiscal {named} beat fiscal {named - 1}. Rent rose in {named}.", ended="January 31, 2024")
    assert read_cover("\n".join(pages), "a.txt").year == named


def test_the_name_of_the_fiscal_year_outweighs_calendar_years():
    pages = annual_report("Fiscal 2024 began in 2023 and ran through 2023. " * 10, ended="January 31, 2024")
    assert read_cover("\n".join(pages), "a.txt").year == 2024


def test_real_annual_reports(store, corpus):
    assert not import_paths([corpus / "documents", corpus / "sec/company_tickers.json"], store).failures
    documents = Documents(store)
    assert [(d.company.ticker, d.year) for d in documents.list()] == [("COST", 2021), ("NFLX", 2015), ("NKE", 2021)]
    [passage] = documents.search("total current liabilities", "Netflix", 2015, limit=1)
    assert "Total current liabilities 3,529,624 2,663,154" in passage.text
