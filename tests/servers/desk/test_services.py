"""The desk with the SEC, a price provider and a model, each played by a loopback stand-in, and with documents."""

import io
import json
from datetime import date

import pytest
from openpyxl import load_workbook

from ratiobook import Book
from support.desk import link, page, row, text
from support.documents import annual_report
from support.loopback import Loopback, Reply
from support.models import CHAT, completion, planned
from support.prices import filer, traded
from support.reports import CIK
from support.sec import LoopbackSec, facts_path
from support.serving import serving

KEY = "a-key-made-up-for-tests"
CLOSES = traded(last=date(2020, 12, 31))
STRIKE = "A strike at the Dayton plant halted production for nine weeks."


def quotes(request):
    if "splits" in request.path:
        return []
    days = [day for day in CLOSES if request.query["from"] <= str(day) <= request.query["to"]]
    return [{"symbol": "ACME", "date": str(day), "adjClose": float(CLOSES[day])} for day in reversed(days)]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """Acme has 1,000 shares, revenue of 50,000 and a profit of 8,000 in each year."""
    home = tmp_path_factory.mktemp("services")
    with LoopbackSec() as sec, Loopback() as prices, Loopback() as model:
        facts = json.dumps({"cik": CIK, "entityName": "Acme Corp", "facts": filer(ratio=1).facts}).encode()
        sec.add(CIK, "Acme Corp", "ACME", facts)
        sec.add(CIK + 1, "Acme Mining Corp", "ACMM")
        prices.otherwise = quotes
        settings = {"prices": "fmp", "fmp_url": prices.url, "fmp_key": KEY}
        settings |= {"model": "scripted", "model_url": f"{model.url}/v1"}
        book = Book(home / "store", **sec.settings, **settings)
        with serving(book) as client:
            client.book, client.sec, client.prices, client.model = book, sec, prices, model
            yield client


def test_a_company_is_marked_until_it_is_fetched(desk):
    assert "to be fetched" in text(page(desk, "/desk", q="ACMM").find_class("companies")[0])
    assert facts_path(CIK + 1) not in desk.sec.paths
    desk.get("/desk/company?company=ACMM")
    assert "to be fetched" not in text(page(desk, "/desk", q="ACMM").find_class("companies")[0].xpath("li")[0])
    shown = page(desk, "/desk/company", company="ACME", periods="FY2019..FY2020")
    assert list(map(text, row(shown, "Revenue"))) == ["50,000", "50,000"]
    assert desk.sec.paths.count(facts_path(CIK)) == 1


def test_a_valuation_date_takes_the_providers_close_into_every_view(desk):
    expected = CLOSES[date(2020, 6, 30)] * 1000 / 50_000
    shown = page(desk, "/desk/comps", companies="ACME", show="P/S", on="2020-06-30")
    [number] = shown.find_class("number")
    assert float(text(number)) == pytest.approx(float(expected), abs=0.0051) and "priced 2020-06-30" in text(shown)
    working = text(page(desk, number.get("href")))
    assert "priced 2020-06-30" in working and KEY not in working and desk.prices.requests
    sheet = load_workbook(io.BytesIO(desk.get(link(shown, "Download")).content), data_only=True)["Comparables"]
    assert {line[0]: line[-1] for line in sheet.values}["Acme Corp"] == pytest.approx(float(expected))


def test_a_models_plan_is_computed_and_its_refusal_keeps_the_question(desk):
    question = "What was ACME's net margin in FY2020?"
    desk.model.on(CHAT, planned("net_margin", "ACME", ["FY2020"]))
    shown = page(desk, "/desk/ask", q=question)
    assert text(shown.find_class("answer")[0]).endswith("16.0%") and "made by scripted" in text(shown)
    assert "net margin of Acme Corp (ACME) in FY2020" in text(shown.find_class("reading")[0])

    desk.model.on(CHAT, Reply({"error": {"message": "Incorrect API key", "code": "invalid_api_key"}}, 401))
    refused = page(desk, "/desk/ask", 502, q=question)
    assert "key" in text(refused.find_class("error")[0]) and question in refused.xpath("//input/@value")


def test_an_answer_quotes_an_imported_report(desk, tmp_path):
    (tmp_path / "acme.txt").write_text("\f".join(annual_report(STRIKE, ended="December 31, 2020")))
    assert not desk.book.import_data(tmp_path / "acme.txt", company="ACME").failures
    desk.model.on(CHAT, completion({"level": 1, "searches": [{"query": "strike plant", "company": "ACME"}]}))
    shown = page(desk, "/desk/ask", q="Which plant of ACME had a strike?")
    assert text(shown.xpath("//blockquote")[0]) == STRIKE and "page 2" in text(shown)
