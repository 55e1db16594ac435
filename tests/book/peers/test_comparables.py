"""Expected figures are from the 10-Ks, in millions: Target's and Costco's for 2023, and Walmart's for 2024."""

import json
import runpy
import statistics
import sys
from pathlib import Path

import pytest

import ratiobook
from ratiobook.tools.sets.comps import compare_companies
from support.cli import recipe
from support.spreadsheet import opened, recalculated

MARGINS = [27_012 / 648_125, 8114 / 242_290, 5707 / 107_412, 0.1]
LOWER, MEDIAN, UPPER = statistics.quantiles(MARGINS, method="inclusive")


def close(expected):
    return pytest.approx(expected, rel=1e-9)


def test_a_private_company_stands_beside_a_saved_group(book, tmp_path):
    comps = book.comps("retail,Acme,Target", "operating_margin,revenue,current_ratio", "CY2023")
    frame = comps.to_pandas()
    assert list(frame["operating_margin"]) == close([*MARGINS, MEDIAN, LOWER, UPPER])
    assert frame.loc["Median", "revenue"] == (242_290e6 + 107_412e6) / 2
    assert (comps["current_ratio"].counted, comps.to_dict()["statistics"][2]["left_out"]) == (3, ["Acme"])
    assert "Left out  Acme (current_ratio)" in repr(comps)
    (tmp_path / "comps.json").write_text(json.dumps(comps.to_dict()))
    assert book.verify(tmp_path / "comps.json").verified


def test_calendar_years_are_true_ones(book):
    assert book.comps("MSFT,Acme", "revenue", "CAL2022")["revenue"].median == (204_094e6 + 40e6) / 2


def test_amounts_in_two_currencies_have_no_median_but_their_ratios_do(book):
    comps = book.comps("Acme,Brezel", "revenue,operating_margin", "FY2023")
    assert (comps["revenue"].median, float(comps["operating_margin"].median)) == (None, 0.1)
    assert "EUR and USD" in comps["revenue"].reason
    assert opened(comps.to_xlsx())["Comparables"]["E8"].value == '="n.m."'


def test_the_workbooks_statistics_are_live(book, tmp_path):
    content = book.comps("retail,Acme", "operating_margin,P/E", "CY2023").to_xlsx()
    edited = opened(content)
    for row in edited["Inputs"].rows:
        if (row[0].value, row[1].value) == ("Acme", "operating_income"):
            row[3].value = 0
    done = recalculated({"same": opened(content), "edited": edited}, tmp_path)
    same, after = ([done[name]["Comparables"].cell(row, 5).value for row in range(10, 14)] for name in done)
    assert same == close([MEDIAN, LOWER, UPPER, 4])
    assert after[0] == close(statistics.median([*MARGINS[:3], 0]))
    assert done["same"]["Comparables"]["F10"].value == "missing"


def test_the_example_values_the_retailers_on_the_day(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["comparables", str(tmp_path / "comps.xlsx")])
    runpy.run_path(str(Path(ratiobook.__file__).parent / "docs/examples/comparables.py"))
    sheet = opened((tmp_path / "comps.xlsx").read_bytes(), values=True)["Comparables"]
    assert "illustrative" in sheet["A1"].value
    assert [sheet[f"J{row}"].value for row in (6, 8, 9)] == close([60 / 1.91, 160 / 8.94, 60 / 1.91])


def test_the_tool(book):
    answer = compare_companies.call(book, {"companies": "retail,Acme", "show": "operating_margin", "period": "CY2023"})
    assert float(answer.data["statistics"][0]["median"]) == close(MEDIAN)
    assert "Median |  |  | 4.7%" in answer.text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("WMT,TGT", "--show"),
        ("WMT,ZZZZQ --show roic", "ZZZZQ"),
        ("sic --show roic", "list the companies"),
        (", --show roic", "at least one company"),
        ("WMT --show roic --period FY2021..FY2023", "several periods"),
        ("WMT --show roic --save comps.pdf", ".xlsx"),
        ("WMT,TGT --show P/E --price 60", "name each"),
        ("WMT --show P/E --price AAPL=174", "not asked for"),
    ],
)
def test_a_wrong_request_says_what_to_do(arguments, said):
    ran = recipe("comps", *arguments.split())
    assert (ran.code, said in ran.err) == (2, True), ran.err
