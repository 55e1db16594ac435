import json
from decimal import Decimal

import pytest

from ratiobook import Book, LimitError, RequestError, UnknownCompanyError
from ratiobook.engine.core.remarks import phrase
from ratiobook.engine.evaluation.result import Remarks
from ratiobook.servers.assembly import open_toolbox
from ratiobook.tools.answers import answer_with

APPLE_2023 = {"company": "AAPL", "period": 2023}
CURRENT_RATIO = Decimal(143_566) / Decimal(145_308)  # Apple's balance sheet at 30 September 2023


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    toolbox = open_toolbox(Book(tmp_path_factory.mktemp("store")))
    return lambda tool, **arguments: toolbox.call(tool, arguments)


def test_a_ratio_names_its_formula_dates_and_filing(call):
    answer = call("compute_ratio", name="current ratio", **APPLE_2023)
    assert Decimal(answer.data["value"]) == CURRENT_RATIO
    assert not {"inputs", "trace"} & answer.data.keys()
    for part in ("0.99", "current_assets / current_liabilities", "2023-09-30", "0000320193-23-000106"):
        assert part in answer.text


@pytest.mark.parametrize("name", ["current_ratio", "return_on_equity", "roic", "revenue"])
def test_a_default_answer_is_short(call, name):
    answer = call("compute_ratio", name=name, **APPLE_2023)
    assert len(answer.text) + len(json.dumps(answer.data)) <= 1_500


@pytest.mark.parametrize("name", ["beneish_m_score", "piotroski_f_score", "dechow_f_score"])
def test_a_long_formula_is_sent_in_full_only_once(call, name):
    answer = call("compute_ratio", name=name, **APPLE_2023)
    formula = answer.data["formula"]
    assert formula in call("explain_ratio", name=name, **APPLE_2023).text
    assert len(answer.text) < len(formula)
    for part in (f"Formula: {formula[:15]}", "explain_ratio", "2023-09-30", "0000320193-23-000106"):
        assert part in answer.text


def test_a_note_about_several_figures_is_worded_once():
    result = Book().compute("revenue", "AAPL", 2023)
    odd, even = phrase("is odd"), phrase("is even")
    notes = [odd.about("cash", "FY2023"), even.about("cash", "FY2022"), odd.about("equity", "FY2023")]
    zeros = [
        phrase("{subject} is not reported and is taken as zero", subject=item) for item in ("goodwill", "inventory")
    ]
    result.remarks = Remarks([], zeros, [*notes, phrase("all is old")])
    answer = answer_with(result)
    assert answer.data["notes"] == result.notes
    assert answer.text.splitlines()[-4:] == [
        "Assumed: goodwill is not reported and is taken as zero (likewise inventory)",
        "Note: cash for FY2023 is odd (likewise equity)",
        "Note: cash for FY2022 is even",
        "Note: all is old",
    ]


def test_inputs_and_trace_come_on_request(call):
    answer = call("compute_ratio", name="current_ratio", inputs=True, **APPLE_2023)
    assert [figure["value"] for figure in answer.data["inputs"]] == ["143566000000", "145308000000"]
    assert "143,566 million" in answer.text
    assert call("compute_ratio", name="current_ratio", trace=True, **APPLE_2023).data["trace"]


def test_a_share_price_can_be_given(call):
    priced = {"price": 171.21, **APPLE_2023}
    explained = call("explain_ratio", name="P/E", **priced)
    (grid,) = call("compute_table", names="P/E,revenue", companies="AAPL", periods=2023, price=171.21).data["tables"]
    answers = (explained, call("compute_ratio", name="P/E", **priced), call("price_to_earnings", **priced))
    for value in (*(answer.data["value"] for answer in answers), *grid["rows"][0]["values"]):
        assert float(value) == pytest.approx(171.21 / 6.13)
    assert "given with the request" in explained.text
    assert call("enterprise_value", **priced).data["status"] == "ok"  # reads it through another recipe
    with pytest.raises(RequestError, match='no argument "price"'):
        call("current_ratio", **priced)


def test_no_value_is_an_answer_with_a_reason(call):
    answer = call("compute_ratio", name="revenue", as_of="2023-01-01", **APPLE_2023)
    assert (answer.data["status"], answer.data["value"]) == ("missing", None)
    assert answer.data["reason"] in answer.text


def test_a_table_has_a_grid_for_each_company(call):
    answer = call("compute_table", names="revenue, cash_runway", companies="AAPL, MSFT", periods="2022..2023")
    apple, microsoft = answer.data["tables"]
    assert apple["rows"][0]["values"] == ["394328000000", "383285000000"]
    assert [period["end"] for period in microsoft["periods"]] == ["2022-06-30", "2023-06-30"]
    assert "revenue | 198,270 million USD | 211,915 million USD" in answer.text
    assert apple["rows"][1]["values"] == [None, None]
    assert sum(note == "cash_runway: the company is not burning cash" for note in apple["notes"]) == 1


def test_a_table_says_once_what_holds_in_every_year(call):
    (grid,) = call("compute_table", names="roic, free_cash_flow", companies="AAPL", periods="2021..2023").data["tables"]
    (zero,) = (note for note in grid["notes"] if "temporary_equity" in note)
    assert zero.startswith("roic: assumed") and "FY2020, FY2021, FY2022, FY2023" in zero


def test_a_miss_offers_calls_that_give_a_value(call):
    request = {"name": "cost_of_products", "company": "AAPL", "period": 2024}
    answer = call("compute_ratio", **request)
    assert answer.data["value"] is None and answer.data["instead"]
    for change in answer.data["instead"]:
        assert call("compute_ratio", **request | change).data["value"]
        assert all(f'{name}="{value}"' in answer.text for name, value in change.items())


def test_a_table_warns_when_year_ends_are_far_apart(call):
    answer = call("compute_table", names="revenue", companies="MSFT, WMT", periods=2023)
    assert answer.data["warnings"][0] in answer.text


def test_pages_hold_every_row_once(call):
    request = {"names": "margins", "companies": ["AAPL", "WMT"], "periods": "2020..2024"}
    first = call("compute_table", **request)
    assert "page=2" in first.text
    pages = [call("compute_table", page=page + 1, **request).data for page in range(first.data["pages"])]
    rows = [(grid["company"], row["name"]) for page in pages for grid in page["tables"] for row in grid["rows"]]
    assert len(rows) == len(set(rows)) == 2 * len(Book().catalogue.families["margins"])
    with pytest.raises(RequestError, match="no page 99"):
        call("compute_table", page=99, **request)


def test_too_large_a_table_is_refused_before_any_company_is_read(call):
    with pytest.raises(LimitError, match="2,000"):
        call("compute_table", names="margins", companies=[f"X{number}" for number in range(500)])


def test_explain_gives_the_working_or_the_definition(call):
    assert "us-gaap:AssetsCurrent" in call("explain_ratio", name="current_ratio", **APPLE_2023).text
    assert "or_zero(inventory)" in call("explain_ratio", name="acid test").data["variants"]["less_inventory"]


def test_search(call):
    assert call("search_recipes", query="quik ratio").data["matches"][0]["name"] == "quick_ratio"
    assert "current_ratio" in call("search_recipes").data["families"]["liquidity"]
    assert call("search_recipes", query="xqzzy").data["matches"] == []


def test_a_near_miss_is_offered_but_is_no_match(call):
    assert call("find_company", query="apple").data["match"] == "CIK320193"
    near = call("find_company", query="Microsft").data
    assert (near["match"], near["companies"][0]["ticker"]) == (None, "MSFT")
    with pytest.raises(UnknownCompanyError):
        call("find_company", query="zzzzqq")


@pytest.mark.parametrize("name", ["Appliance", "Micro", "Wal", "Costa", "Tata"])
def test_a_name_that_only_looks_like_another_is_offered_nothing(call, name):
    with pytest.raises(UnknownCompanyError) as raised:
        call("find_company", query=name)
    assert "did you mean" not in str(raised.value)


def test_words_that_name_no_metric_are_sought_among_the_companys_facts(call):
    with pytest.raises(RequestError, match=r'concept\("us-gaap:AssetsCurrent"\) .*143,566 million'):
        call("compute_ratio", name="assets current", **APPLE_2023)
