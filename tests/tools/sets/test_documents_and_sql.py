import json

import pytest

from ratiobook import Book
from ratiobook.servers.assembly import open_toolbox
from support.documents import add, annual_report

LISTED = [("Harbor Foods Inc", "HBF"), ("Harbor Steel Inc", "HBS"), ("Pike Mills Inc", "PKM")]


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    book = Book(folder / "home")
    tickers = {n: {"cik_str": n, "ticker": ticker, "title": name} for n, (name, ticker) in enumerate(LISTED, 1)}
    add(book.workspace.store, folder, "company_tickers.json", json.dumps(tickers))
    add(book.workspace.store, folder, "report.txt", annual_report("Capital expenditures on bakeries rose."), "HBF")
    add(book.workspace.store, folder, "watch.csv", "Symbol,Home town,Sector\nHBF,Leeds,Food\nPKM,York,Paper\n")
    toolbox = open_toolbox(book, "documents,sql")
    return lambda tool, **arguments: toolbox.call(tool, arguments)


@pytest.mark.parametrize("company", ["HBF", "Harbor Foods", "Harbor", "CIK1"])
def test_documents_are_found_by_any_name_of_their_company(call, company):
    (passage,) = call("search_documents", query="bakery capex", company=company).data["passages"]
    assert (passage["page"], passage["weak"]) == (2, False)


def test_a_passage_with_few_of_the_words_is_marked(call):
    answer = call("search_documents", query="bakery pension deficit")
    assert "(weak match: it lacks pension, deficit)" in answer.text


@pytest.mark.parametrize("request_", [{"company": "Harbor Steel"}, {"company": "HBF", "year": 2030}])
def test_an_empty_search_says_what_is_stored(call, request_):
    answer = call("search_documents", query="bakeries", **request_)
    assert answer.data["passages"] == [] and answer.text.endswith(": HBF (2023)")


def test_tables_are_listed_with_their_columns(call):
    assert call("list_tables", containing="town").text == 'watch (2 rows, from watch.csv): Symbol, "Home town", Sector'
