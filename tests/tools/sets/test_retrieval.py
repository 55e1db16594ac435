"""Expected values for real companies are those printed in their filings."""

import json
from datetime import date

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import RequestError
from ratiobook.servers.mcp.server import _described
from ratiobook.tools.sets.retrieval import CHARACTERS_A_PAGE, TOOLS
from support.filings import annual_2022, annual_2023, load, third_quarter
from support.xbrl import Tag

DEAL = (("us-gaap:BusinessAcquisitionAxis", "Widgets"),)


def call(book, name, **arguments):
    return next(tool for tool in TOOLS if tool.name == f"get_{name}").call(book, arguments)


def figures(answer, *roles):
    return [(row["label"], row["value"]) for row in answer.data["rows"] if row["role"] in (roles or ("line", "total"))]


@pytest.fixture
def acme(tmp_path):
    day = date(2023, 5, 2)
    book, deal = Book(), Tag("BusinessCombinationConsiderationTransferred1", 250, (day, day), DEAL)
    load(book, tmp_path, annual_2022(), third_quarter(), annual_2023(deal))
    return book


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("real"))
    report = book.import_data(corpus / "filings", corpus / "sec/companyfacts/CIK0000320193.json.gz")
    assert str(report) == "24 imported (filings: 23, company facts: 1)"
    return book


def test_the_listing_is_short():
    listing = [_described(tool).model_dump(by_alias=True, exclude_none=True) for tool in TOOLS]
    assert len(listing) == 11
    assert len(json.dumps(listing, separators=(",", ":"))) < 9500


def test_without_the_filing_a_statement_has_standard_lines():
    answer = call(Book(), "income_statement", comp_name="Apple", period="FQ32023", scale=6)
    assert figures(answer)[0] == ("Revenue", "81797")
    assert ("Diluted earnings per share", "1.26") in figures(answer)
    assert "amounts: USD millions" in answer.text


def test_with_the_filing_it_has_the_printed_ones(acme):
    answer = call(acme, "income_statement", company="ACME", period="FY2023", scale="thousands")
    assert figures(answer)[0] == ("Net sales", "1")
    assert figures(answer)[3] == ("Tooling costs", "0.1")
    assert answer.data["rows"][0]["metric"] == "revenue"


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_every_tool_gives_rows_or_a_reason_and_respects_as_of(acme, tool):
    data = tool.call(acme, {"company": "ACME", "period": "FY2023"}).data
    assert bool(data["rows"]) == (data["status"] == "ok") == (data["reason"] is None)
    early = tool.call(acme, {"company": "ACME", "period": "FY2023", "as_of": "2024-01-31"}).data
    assert (early["status"], early["rows"]) == ("missing", [])


def test_a_fourth_quarters_segments_are_derived(acme):
    answer = call(acme, "business_segments", company="ACME", period="FQ42023")
    assert figures(answer) == [("Hardware", "100"), ("Software", "200"), ("Total", "300")]


def test_acquisitions_between_dates(acme):
    answer = call(acme, "acquisitions", company="ACME", start_date="2022-06-01", end_date="2023-06-30")
    assert "Widgets, on 2023-05-02" in answer.text
    assert figures(answer) == [("Consideration", "250")]
    assert call(acme, "acquisitions", company="ACME", start_date="2023-06-01").data["status"] == "missing"


def test_a_transcript_is_paged_without_loss(tmp_path):
    speech = " ".join(f"word{n}" for n in range(3000))
    (tmp_path / "call.txt").write_text(
        f"Apple Inc. (NASDAQ: AAPL) Q3 2023 Earnings Call\nAugust 3, 2023\n\nOperator\n{speech}\n"
    )
    book = Book()
    book.import_data(tmp_path)
    asked = {"company": "AAPL", "period": "FQ32023"}
    pages = [call(book, "earningscall_transcript", **asked, page=page).data for page in (1, 2, 3)]
    assert [page["pages"] for page in pages] == [3, 3, 3]
    assert max(len(page["text"]) for page in pages) <= CHARACTERS_A_PAGE + 1
    assert speech in " ".join("".join(page["text"] for page in pages).split())
    assert call(book, "earningscall_transcript", **asked, as_of="2023-08-02").data["status"] == "missing"
    assert call(book, "earningscall_transcript", company="AAPL", period="FY2023").data["reason"].endswith("Q3 FY2023")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scale": "lots"}, "not a scale"),
        ({"page": 9}, "the last is page 1"),
        ({"start_date": "2023-02-01", "end_date": "2023-01-01"}, "is after"),
        ({"source": "filings"}, 'did you mean "filing"'),
    ],
)
def test_a_wrong_call_is_corrected(arguments, message):
    with pytest.raises(RequestError, match=message):
        call(Book(), "acquisitions", company="AAPL", **arguments)


@pytest.mark.parametrize(
    ("tool", "member"), [("product_segments", ("iPhone", "200583")), ("business_segments", ("Americas", "162560"))]
)
def test_apples_segments_add_up(real, tool, member):
    parts = figures(call(real, tool, company="AAPL", period="FY2023", scale=6), "line")[:5]
    assert member in parts
    assert sum(int(value) for _, value in parts) == 383_285


def test_boeings_segments_and_pensions(real):
    asked = {"company": "Boeing", "period": "FY2023", "scale": "millions"}
    assert figures(call(real, "business_segments", **asked))[:3] == [
        ("Commercial Airplanes", "33901"),
        ("Defense, Space & Security", "24933"),
        ("Global Services", "19127"),
    ]
    assert [value for _, value in figures(call(real, "pension_plan", **asked))[:3]] == ["54325", "48891", "-5434"]


def test_amazon_bought_mgm(real):
    answer = call(real, "acquisitions", company="AMZN", start_date="2022-01-01", end_date="2022-03-31", scale=9)
    assert "MGM Holdings Inc, on 2022-03-17" in answer.text
    assert figures(answer) == [("Cash paid, net of cash acquired", "6.1"), ("Goodwill", "4.9")]


def test_company_facts_and_the_filing_give_one_value(real):
    results = [real.compute("return_on_equity", "AAPL", "FY2023", source=name) for name in ("sec", "filing")]
    assert [result.source for result in results] == ["sec", "filing"]
    assert results[0].value == results[1].value
    assert float(results[0].value) == pytest.approx(96_995 / ((62_146 + 50_672) / 2))


@pytest.mark.parametrize(
    ("recipe", "params", "expected"),
    [
        ("segment_concentration", None, 162_560 / 383_285),
        ("segment_operating_margin", {"member": "Americas"}, 60_508 / 162_560),
        ("segment_revenue_growth", {"member": "iPhone"}, 200_583 / 205_489 - 1),
        ("segment_revenue_share", {"member": "Services"}, 85_200 / 383_285),
    ],
)
def test_the_segment_recipes(real, recipe, params, expected):
    assert float(real.compute(recipe, "AAPL", "FY2023", params=params).value) == pytest.approx(expected)
