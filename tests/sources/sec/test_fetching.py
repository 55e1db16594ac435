"""Which filings a request fetches, and what it answers when they do not come."""

import subprocess
import sys

import pytest

from ratiobook import Book
from ratiobook.sources.sec import fetching
from support import printed_filings as acme
from support.loopback import Reply
from support.printed_filings import FY2022, FY2023, Q3_2023, asked_for
from support.sec import TOO_FAST, LoopbackSec


@pytest.fixture
def edgar():
    with LoopbackSec() as server:
        acme.serve(server)
        yield server


def bases(result):
    return [figure["basis"] for figure in result.to_dict()["inputs"]]


def test_a_plain_total_fetches_nothing(edgar):
    assert bases(Book(**edgar.settings).compute("net_margin", "ACME")) == ["facts", "facts"]
    assert asked_for(edgar) == []


def test_a_sum_fetches_its_filing_once_and_the_whole_answer_is_read_from_it(edgar):
    first = Book(**edgar.settings).compute("total_assets - total_debt", "ACME")
    assert (first.value, bases(first)) == (8780 - acme.PRINTED_DEBT, ["printed", "printed"])
    for book in (Book(**edgar.settings), Book(offline=True)):
        assert book.compute("total_assets - total_debt", "ACME").to_dict() == first.to_dict()
    assert asked_for(edgar) == [FY2023]


def test_processes_that_ask_together_share_one_download(edgar):
    script = f"import ratiobook; print(ratiobook.Book(**{edgar.settings}).compute('total_debt', 'ACME').value)"
    running = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) for _ in range(3)]
    assert [int(process.communicate()[0]) for process in running] == [acme.PRINTED_DEBT] * 3
    assert asked_for(edgar) == [FY2023]


def test_a_line_without_a_tag_is_proved_zero_by_the_filing(edgar):
    result = Book(**edgar.settings).compute("dividends_paid", "ACME", "FY2022")
    assert (result.value, bases(result), asked_for(edgar)) == (0, ["printed"], [FY2022])


def test_a_derived_quarter_fetches_each_of_its_reports(edgar):
    result = Book(**edgar.settings).compute("depreciation_amortization", "ACME", "Q4 FY2023")
    assert (result.value, asked_for(edgar)) == (acme.PRINTED_DEPRECIATION, [Q3_2023, FY2023])


def test_offline_company_facts_answers(edgar):
    Book(**edgar.settings).compute("revenue", "ACME")
    result = Book(**edgar.settings | {"offline": True}).compute("total_debt", "ACME")
    assert (result.value, bases(result), asked_for(edgar)) == (acme.TAGGED_DEBT, ["facts"], [])


@pytest.mark.parametrize(
    ("name", "reply", "cause"),
    [
        ("index.json", TOO_FAST, "blocked this address"),
        ("acme-20231231_htm.xml", b"<html>Maintenance</html>", "cannot be used"),
        ("acme-20231231.xsd", Reply(status=404), "does not serve it"),
    ],
)
def test_a_failed_fetch_leaves_the_tagged_figure_with_a_note_and_is_tried_again_later(edgar, name, reply, cause):
    edgar.on(f"{FY2023.folder}/{name}", reply)
    book = Book(**edgar.settings)
    for _ in range(2):
        result = book.compute("total_debt", "ACME")
        assert (result.value, bases(result)) == (acme.TAGGED_DEBT, ["facts"])
        assert any("rest on tags alone" in note and cause in note for note in result.notes)
    assert asked_for(edgar) == [FY2023]
    acme.serve(edgar)
    assert Book(**edgar.settings).compute("total_debt", "ACME").value == acme.PRINTED_DEBT


def test_a_refusal_stops_the_other_fetches_and_a_bad_filing_does_not(edgar):
    edgar.on(f"{FY2023.folder}/index.json", TOO_FAST)
    Book(**edgar.settings).table("total_debt", "ACME", "FY2022..FY2023")
    assert asked_for(edgar) == [FY2023]
    acme.serve(edgar)
    edgar.on(f"{FY2023.folder}/acme-20231231_htm.xml", b"<html>Maintenance</html>")
    table = Book(**edgar.settings).table("total_debt", "ACME", "FY2022..FY2023")
    fetched, unread = table
    # The year before shows that the tags give only a part of the debt.
    assert (fetched.value, unread.value, "which printed 2,550" in unread.reason) == (acme.PRINTED_DEBT, None, True)


@pytest.mark.parametrize(
    ("index", "asked_again"), [({"directory": {"item": [{"name": "report.htm"}]}}, 0), (Reply(status=404), 1)]
)
def test_that_a_filing_has_no_xbrl_is_remembered(edgar, index, asked_again):
    edgar.on(f"{FY2023.folder}/index.json", index)
    for _ in range(2):
        assert any("serves no XBRL" in note for note in Book(**edgar.settings).compute("total_debt", "ACME").notes)
    assert asked_for(edgar) == [FY2023]
    Book(**edgar.settings, max_age_hours=0).compute("total_debt", "ACME")
    assert len(asked_for(edgar)) == 1 + asked_again


def test_one_request_fetches_only_so_many_and_the_newest_first(edgar, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_FILINGS", 1)
    book = Book(**edgar.settings)
    older, newer = book.table("total_debt", "ACME", "FY2022..FY2023")
    assert (older.value, newer.value, newer.notes) == (acme.TAGGED_DEBT, acme.PRINTED_DEBT, [])
    assert any("ask again" in note for note in older.notes)
    assert book.table("total_debt", "ACME", "FY2022..FY2023")[0].value == acme.PRINTED_DEBT


def test_screens_fetch_no_filing(edgar):
    acme.serve(edgar, in_facts=[FY2022])
    Book(**edgar.settings).screen(show=["total_debt", 'line("Term loan")'], companies="ACME", period="2022..2023")
    assert asked_for(edgar) == []


@pytest.mark.parametrize(
    ("formula", "period", "in_facts", "value", "fetched"),
    [
        ("revenue", "FY2023", [FY2022], 3640, [FY2023]),
        ("revenue", "latest", [FY2022], 3640, [FY2023]),
        ("revenue", "FY2022", [FY2022], 3640, []),
        ("revenue", "Q4 FY2023", [FY2022, FY2023], 910, [Q3_2023]),
        ("prior(revenue)", "FY2023", [FY2023], 3640, [FY2022]),
    ],
)
def test_a_report_that_company_facts_lacks_is_fetched(edgar, formula, period, in_facts, value, fetched):
    acme.serve(edgar, in_facts)
    assert (Book(**edgar.settings).compute(formula, "ACME", period).value, asked_for(edgar)) == (value, fetched)


def test_such_a_report_is_fetched_only_once_filed_and_is_named_if_it_does_not_come(edgar):
    acme.serve(edgar, in_facts=[FY2022])
    book = Book(**edgar.settings)
    assert FY2023.accession not in book.compute("revenue", "ACME", "FY2023", as_of="2024-02-14").reason
    assert asked_for(edgar) == []
    edgar.on(f"{FY2023.folder}/index.json", TOO_FAST)
    reason = book.compute("revenue", "ACME", "FY2023").reason
    assert FY2023.accession in reason
    assert "could not be fetched" in reason
