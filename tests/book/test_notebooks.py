"""Results in a notebook: data frames in and out, numbers, named formulas and points."""

import json

import pytest

import ratiobook
from support.cli import recipe

pandas = pytest.importorskip("pandas")
RESEARCH = "R&D share: research_and_development / sga as percent"


@pytest.fixture
def book():
    return ratiobook.Book()


@pytest.mark.parametrize(
    ("ask", "shown"),
    [
        (lambda book: book.get("income", "AAPL", "FY2023"), "383,285"),
        (lambda book: book.statement("AAPL", "FY2022..FY2023"), "383,285"),
        (lambda book: book.why("ROE", "AAPL", "FY2022..FY2023"), "-3.51 points"),
        (lambda book: book.sensitivities("current_ratio", "AAPL", "FY2023"), "current_assets"),
        (lambda book: book.query("SELECT '<i>' AS text"), "&lt;i&gt;"),
        (lambda book: book.screen(show="gross_margin", period="FY2023"), "44.1%"),
        (lambda book: book.table("gross_margin", "AAPL", "FY2023"), "44.1%"),
    ],
)
def test_a_tabular_result_has_a_frame_and_displays_itself(book, ask, shown):
    found = ask(book)
    assert len(found.to_pandas())
    assert shown in found._repr_html_()


def test_an_empty_result_still_has_its_columns(book):
    assert "formula" in book.find("no such thing", "AAPL").to_pandas()
    assert "detail" in book.audit("AAPL", "FY2023").to_pandas()
    assert "annual reports: 1" in book.audit("AAPL", "FY2023")._repr_html_()


def test_a_result_is_a_number_or_says_why_not(book):
    assert float(book.compute("current_ratio", "AAPL", "FY2023")) == pytest.approx(143_566 / 145_308)
    with pytest.raises(ratiobook.NoValueError, match=r"FY2090 has no value: .*FY2090"):
        float(book.compute("current_ratio", "AAPL", "FY2090"))


def test_prices_from_either_library(book):
    polars = pytest.importorskip("polars")
    days = pandas.to_datetime(["2023-08-16", "2023-08-17"])
    book.import_data(pandas.Series([176.57, 174.0], days, name="Close"), company="AAPL")
    book.import_data([polars.DataFrame({"ticker": ["WMT", "TGT"], "date": ["2023-08-17"] * 2, "close": [51.9, 130.0]})])
    assert [float(book.compute("price", company, on="2023-08-17")) for company in ("AAPL", "TGT")] == [174, 130]


def test_a_corrected_frame_replaces_the_first(book):
    for profit in (400, 450):
        lines = {"Revenue": 1000, "Cost of sales": 1000 - profit, "Gross profit": profit}
        book.import_data(pandas.DataFrame({"FY2022": lines, "FY2023": lines}), company="Bakery")
    assert book.compute("gross_margin", "Bakery", "FY2023").display == "45.0%"


def test_what_is_no_path_or_frame_is_refused(book):
    with pytest.raises(ratiobook.RequestError, match="paths and data frames"):
        book.import_data(5)


def test_a_named_formula_is_shown_by_its_name_and_can_be_verified(book, tmp_path):
    result = book.compute(RESEARCH, "AAPL", "FY2023")
    assert (result.name, result.unit, result.display) == ("R&D share", "percent", "120.0%")  # 29,915 / 24,932
    assert result.formula == "research_and_development / sga"
    assert "R&D share" in recipe("table", f"{RESEARCH},revenue", "AAPL", "FY2023").out
    saved = [each.to_dict(trace=True) for each in (result, book.compute("change(gross_margin)", "AAPL", "FY2023"))]
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    ran = recipe("verify", tmp_path / "saved.json")
    assert (ran.code, "not checked" in ran.out) == (0, False)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("revenue as percent", "gives money"), ("sga / revenue as precent", '"percent"'), ("revenue: sga", "another")],
)
def test_a_wrong_name_or_unit(book, name, cause):
    with pytest.raises(ratiobook.RequestError, match=cause):
        book.compute(name, "AAPL")


def test_two_formulas_cannot_share_a_name(book):
    with pytest.raises(ratiobook.RequestError, match='two formulas are called "Cost"'):
        book.table(["Cost: sga", "Cost: cost_of_revenue"], "AAPL")


# Apple's FY2023 gross margin was 44.13%, after 43.31%, and its net margin 25.31%.
@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("gross_margin - net_margin", "+18.82 points"),
        ("change(gross_margin)", "+0.82 points"),
        ("net_margin - 30%", "-4.69 points"),
        ("100% - gross_margin", "55.9%"),
        ("gross_margin + change(gross_margin)", "45.0%"),
        ("gross_margin - net_margin as percent", "18.8%"),
    ],
)
def test_a_difference_of_percentages_is_in_points(book, formula, shown):
    result = book.compute(formula, "AAPL", "FY2023")
    assert (result.display, result.unit) == (shown, "percent")


def test_tables_and_screens_show_points(book):
    assert "+0.82" in repr(book.table("change(gross_margin)", "AAPL", "FY2023"))
    assert "+0.82 points" in repr(book.screen(show="Gain: change(gross_margin)", sort="Gain", period="FY2023"))


def test_why_values_both_periods_on_one_day(book):
    days = pandas.to_datetime(["2023-11-09", "2023-11-10"])
    book.import_data(pandas.DataFrame({"Close": [182.41, 186.4]}, days), company="AAPL")
    split = book.why("P/E", "AAPL", "FY2022..FY2023", on="2023-11-10")
    assert (float(split.before), float(split.after)) == pytest.approx((186.4 / 6.11, 186.4 / 6.13))


def test_why_counts_the_peers_as_one_cause(book):
    split = book.why('gross_margin - peer_median(gross_margin, peers="WMT,TGT,COST")', "TGT", "FY2022..FY2023")
    assert len(split.parts) == 3
    assert sum(part.effect for part in split.parts) == split.change
