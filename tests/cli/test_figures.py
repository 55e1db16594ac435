"""compute, explain and table. Expected figures are from Apple's 10-K for 2023 and 10-Q for June 2024."""

import csv
import io
from decimal import Decimal

import pytest

from support.cli import recipe


def test_compute_prints_the_value_with_its_formula_dates_and_filing():
    ran = recipe("compute", "current_ratio", "AAPL", "FY2023")
    assert (ran.code, ran.err) == (0, "")
    for part in (": 0.99\n", "current_assets / current_liabilities", "2023-09-30", "0000320193-23-000106"):
        assert part in ran.out


def test_compute_as_json_adds_the_trace_on_request():
    plain = recipe("compute", "current_ratio", "AAPL", "FY2023", "--json").json
    assert Decimal(plain["value"]) == pytest.approx(Decimal(143_566) / 145_308)
    assert "trace" not in plain
    assert recipe("compute", "current_ratio", "AAPL", "FY2023", "--json", "--trace").json["trace"]


def test_a_period_needs_no_quotes_and_a_formula_may_start_with_a_minus():
    assert recipe("compute", "-revenue", "AAPL", "Q3", "FY2024", "--json").json["value"] == "-85777000000"
    trailing = recipe("compute", "--json", "revenue", "AAPL", "TTM", "Q3", "FY2024").json
    assert trailing["period"]["end"] == "2024-06-29"


def test_variants_and_parameters_reach_the_recipe():
    closing = recipe("compute", "ROE", "AAPL", "2023", "--variant", "closing", "--json").json
    assert float(closing["value"]) == pytest.approx(96_995 / 62_146)
    growth = recipe("compute", "revenue_cagr", "AAPL", "2023", "--param", "years=2", "--json").json
    assert float(growth["value"]) == pytest.approx((383_285 / 365_817) ** 0.5 - 1)


@pytest.mark.parametrize("command", ["compute", "explain", "table"])
def test_no_value_exits_with_1(command):
    ran = recipe(command, "current_ratio", "AAPL", "FY2023", "--as-of", "2023-10-01")
    assert (ran.code, ran.err) == (1, "")
    assert "missing" in ran.out


def test_explain_unfolds_to_the_depth_asked():
    assert "└─ current_liabilities [FY2023] = 145,308 million" in recipe("explain", "current_ratio", "AAPL", 2023).out
    assert "145,308" not in recipe("explain", "current_ratio", "AAPL", 2023, "--depth", 0).out
    tree = recipe("explain", "current_ratio", "AAPL", 2023, "--json").json["tree"]
    assert [child["input"]["value"] for child in tree["children"]] == ["143566000000", "145308000000"]


def test_a_table_with_any_value_succeeds():
    ran = recipe("table", "revenue", "AAPL", "FY2023,FY2099", "--json")
    assert ran.code == 0
    assert [(cell["status"], cell["value"]) for cell in ran.json] == [("ok", "383285000000"), ("missing", None)]


def test_csv_keeps_warnings_out_of_the_data():
    ran = recipe("table", "revenue", "AAPL,WMT", "FY2023", "--csv")
    assert [row["ticker"] for row in csv.DictReader(io.StringIO(ran.out))] == ["AAPL", "WMT"]
    assert "more than a quarter apart" in ran.err


@pytest.mark.parametrize("command", ["compute own AAPL", "table own AAPL", "show own", "list own"])
def test_a_users_text_stays_text(tmp_path, command):
    title = r'"[bold]x[/y] \e[31mred \u202eback"'
    (tmp_path / "own.yaml").write_text(f"name: own\ntitle: {title}\nunit: money\nnodes: {{result: revenue}}")
    printed = recipe(*command.split(), "--recipes", tmp_path).out
    assert "[bold]x[/y] ?[31mred ?back" in printed


@pytest.mark.parametrize("command", ["compute", "explain", "table"])
def test_a_given_price_is_used(command):
    answer = recipe(command, "P/E", "AAPL", "FY2023", "--price", "171.21", "--json").json
    assert float((answer[0] if command == "table" else answer)["value"]) == pytest.approx(171.21 / 6.13)


@pytest.mark.parametrize(("companies", "periods"), [("AAPL,MSFT", "FY2023"), ("AAPL", "FY2022..FY2023")])
def test_one_price_cannot_serve_several_columns(companies, periods):
    ran = recipe("table", "P/E", companies, periods, "--price", "171.21")
    assert (ran.code, ran.out) == (2, "")
    assert "a given price is for one" in ran.err


def test_a_what_if_can_be_explained():
    answer = recipe("explain", "P/E", "AAPL", "FY2023", "--price", "150", "--set", "eps_diluted=5", "--json").json
    assert Decimal(answer["value"]) == 30
    assert [line["display"].split()[0] for line in answer["tree"]["children"]] == ["150.00", "5.00"]
