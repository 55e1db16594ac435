"""The Python API on the built-in sample. Expected figures are from the companies' annual reports."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from decimal import Decimal
from multiprocessing import get_context

import pytest

import ratiobook

MINE = "name: spare_cash\nunit: money\nnodes: {result: cash - %s}\n"


def test_the_first_request_needs_no_set_up():
    result = ratiobook.compute("current_ratio", "AAPL", "FY2023")
    assert result.value == Decimal(143_566) / Decimal(145_308)
    assert repr(result) == "<Result current_ratio AAPL FY2023: 0.99>"
    assert (result.source, result.as_of) == ("sample", date(2023, 11, 3))
    assert "built-in sample" in result.notes[0]


def test_a_result_as_json():
    answer = json.loads(json.dumps(ratiobook.compute("ROE", "apple", 2023, variant="closing").to_dict()))
    assert answer["company"] == {"name": "Apple Inc.", "ticker": "AAPL", "cik": 320193}
    assert answer["period"] == {"label": "FY2023", "start": "2022-09-25", "end": "2023-09-30"}
    assert (answer["name"], answer["unit"], answer["display"]) == ("return_on_equity", "percent", "156.1%")
    assert answer["inputs"][0] == {
        "metric": "net_income",
        "company": "Apple Inc.",
        "start": "2022-09-25",
        "end": "2023-09-30",
        "value": "96995000000",
        "currency": "USD",
        "source": "sample",
        "location": "https://www.sec.gov/Archives/edgar/data/320193/000032019323000106/0000320193-23-000106-index.htm",
        "concepts": ["us-gaap:NetIncomeLoss"],
        "accession": "0000320193-23-000106",
        "form": "10-K",
        "filed": "2023-11-03",
        "origin_code": "as_reported",
        "basis": "facts",
    }


def test_a_formula_across_companies_and_periods():
    result = ratiobook.compute('revenue - at(revenue, company="MSFT", period="FY2022")', "AAPL", "FY2023")
    assert result.value == (383_285 - 198_270) * 10**6
    assert [figure.company for figure in result.inputs] == ["Apple Inc.", "Microsoft Corporation"]


@pytest.mark.parametrize(
    ("request_", "suggestion"),
    [
        (("curent_ratio", "AAPL", "FY2023"), "current_ratio"),
        (("current_ratio", "Aple", "FY2023"), "Apple"),
        (("current_ratio", "AAPL", "FX2023"), "FY2023"),
    ],
)
def test_a_mistake_gets_one_line_with_a_suggestion(request_, suggestion):
    with pytest.raises(ratiobook.RequestError, match=f"did you mean.*{suggestion}") as caught:
        ratiobook.compute(*request_)
    assert "\n" not in str(caught.value)


def test_notebook_display_escapes_text():
    page = ratiobook.compute('require(revenue, 1 < 0, "<script>")', "AAPL", "FY2023")._repr_html_()
    assert "<script>" not in page
    assert "&lt;script&gt;" in page


def test_own_recipes_are_validated_and_a_broken_edit_keeps_the_last_good_version(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(MINE % "29 billion USD")
    book = ratiobook.Book(recipes=[tmp_path])
    assert book.compute("spare_cash", "AAPL", "FY2023").display == "965 million USD"
    assert not book.reload()
    file.write_text(MINE % "30 days")
    with pytest.raises(ratiobook.InvalidRecipesError, match=r"mine\.yaml:3:22: error unit-clash"):
        book.reload()
    assert book.compute("spare_cash", "AAPL", "FY2023").display == "965 million USD"
    file.write_text(MINE % "0")
    assert book.reload()
    assert book.compute("spare_cash", "AAPL", "FY2023").display == "29,965 million USD"


def test_a_built_in_recipe_is_replaced_only_on_purpose(tmp_path):
    text = "name: ebitda\nunit: money\nnodes: {result: revenue / 2}\n"
    (tmp_path / "mine.yaml").write_text(text)
    assert "overrides: true" in str(ratiobook.Book().validate(tmp_path).problems[0])
    (tmp_path / "mine.yaml").write_text(text + "overrides: true\n")
    assert ratiobook.Book(recipes=tmp_path).compute("ebitda_margin", "AAPL", "FY2023").display == "50.0%"


def test_a_price_of_ones_own_is_an_assumption():
    result = ratiobook.compute("P/E", "AAPL", "FY2023", price="171.21")
    assert result.value == Decimal("171.21") / Decimal("6.13")
    assert "171.21" in result.assumptions[0]


def test_an_audit_of_the_sample():
    report = ratiobook.Book().audit("AAPL", "FY2020..FY2023")
    assert (report.reports, report.coverage["revenue"].found, report.coverage["deposits"].not_applicable) == (4, 4, 4)
    assert not [finding for finding in report.findings if finding.kind == "does not tie"]


@pytest.mark.parametrize("method", ["compute", "table"])
@pytest.mark.parametrize(
    ("name", "options", "remedy"),
    [
        (None, {}, "text"),
        ([5], {}, "text"),
        ("revenue_cagr", {"params": "x"}, "a mapping"),
        ("revenue_cagr", {"params": {1: 2, "years": 3}}, "a mapping"),
        ("roe", {"variant": 5}, "variant"),
    ],
)
def test_an_argument_of_the_wrong_type_is_a_wrong_request(method, name, options, remedy):
    with pytest.raises(ratiobook.RequestError, match=remedy):
        getattr(ratiobook.Book(), method)(name, "AAPL", **options)


def test_a_result_comes_back_from_a_worker_process():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = pool.submit(ratiobook.compute, "current_ratio", "AAPL", "FY2023").result()
    assert result.value == Decimal(143_566) / Decimal(145_308)
    assert "0000320193-23-000106" in "".join(result.explain().lines())


def test_pickling_loses_nothing():
    book = ratiobook.Book()
    table = book.table("roic,efficiency_ratio,revenue - at(revenue, company='MSFT')", "AAPL", "FY2023,TTM,FY2099")
    table.append(book.compute("enterprise_value", "AAPL", "FY2023", price=171.21))
    table.append(book.what_if("net_margin", "AAPL", "FY2023", {"revenue": "+10%"}))
    copied = pickle.loads(pickle.dumps(table))
    assert repr(copied) == repr(table)
    for before, after in zip(table, pickle.loads(pickle.dumps(copied)), strict=True):
        assert after.to_dict(trace=True) == before.to_dict(trace=True)
        assert (str(after), after.explain()) == (str(before), before.explain())
