import csv
import io
import json
from datetime import date
from decimal import Decimal

import duckdb
import pytest

from ratiobook import Book
from ratiobook.book.screens import cells as leaves
from ratiobook.book.screens.screen import screen
from ratiobook.book.sync import import_data
from ratiobook.engine.core.errors import RequestError
from ratiobook.tools.sets.screen import TOOLS
from support.cli import recipe
from support.screens import filer, write_market


@pytest.fixture
def market(tmp_path):
    workspace = Book().workspace
    import_data(workspace, [write_market(tmp_path)])
    return workspace


@pytest.fixture
def resolved(monkeypatch):
    """The tickers that the resolver is asked about."""
    asked, rows = [], leaves._rows

    def recorded(source, member, views, places):
        asked.extend([member.ticker] * len(views))
        return rows(source, member, views, places)

    monkeypatch.setattr(leaves, "_rows", recorded)
    return asked


def tickers(rows):
    return "".join(row.company.ticker for row in rows)


def left_out(rows):
    return {reason: "".join(company.ticker for company in companies) for reason, companies in rows.left_out.items()}


def test_filters_and_accounts_for_every_company(market):
    rows = screen(market, "net_income / revenue > 10%", "net_income", "FY2023")
    assert tickers(rows) == "AE"
    assert (rows[0]["net_income"].value, rows[0].end, rows[0].as_of) == (300, date(2023, 12, 31), date(2024, 2, 15))
    assert left_out(rows) == {"revenue is missing": "F", "no FY2023 is reported": "G"}
    assert rows.summary == "2 of 7 companies matched; 3 failed the test; 2 left out"


def test_a_value_on_the_threshold_is_judged_exactly(market):
    assert tickers(screen(market, "net_margin + 0.2 == 0.3", period="FY2023")) == "BC"


def test_equal_values_share_a_rank_and_absent_ones_come_last(market):
    rows = screen(market, sort="net_income / revenue", period="FY2023")
    assert (tickers(rows), [row.rank for row in rows]) == ("AEBCDF", [1, 2, 3, 3, 5, None])
    assert (
        tickers(screen(market, sort="net_income / revenue", period="FY2022..FY2023", ascending=True, limit=1)) == "DD"
    )


def test_peers_are_the_whole_group_and_not_only_those_that_passed(market):
    (row,) = screen(market, "net_margin > 25%", "net_margin", "FY2023", peers="sic3")
    cell = row["net_margin"]
    assert (cell.peers, cell.peer_median, cell.percentile) == (3, Decimal("0.2"), 83.33)


def test_currencies_are_never_compared_silently(market):
    rows = screen(market, sort="revenue", period="FY2023", peers="all")
    assert [(row.company.ticker, row.rank) for row in rows if row.rank == 1] == [("D", 1), ("E", 1)]
    assert rows[0]["revenue"].peer_median == 2500
    assert "within each currency" in rows.notes[0]
    assert "own currency (JPY, USD)" in screen(market, "revenue > 2500", period="FY2023").notes[0]
    assert left_out(screen(market, "revenue > 2500 USD", period="FY2023"))["mixes currencies"] == "E"


def test_latest_leaves_out_a_company_that_stopped_filing(market):
    rows = screen(market, sort="net_margin")
    assert "G" not in tickers(rows)
    assert [reason[:5] for reason in rows.left_out] == ["stale"]
    assert tickers(screen(market, sort="net_margin", keep_stale=True))[0] == "G"


@pytest.mark.parametrize(("industry", "wanted"), [("357", "ABEF"), (3572, "B"), ("banks, SIC 53", "CD"), ("99", "")])
def test_by_industry(market, industry, wanted):
    assert tickers(screen(market, show="net_income", period="FY2023", industry=industry, peers="all")) == wanted


def test_a_panel_knows_only_what_had_been_filed(market):
    rows = screen(market, show="revenue", companies="A,G", dates="2016-03-01,2024-02-14,2024-02-15")
    assert [(row.company.ticker, row.period) for row in rows] == [("G", "FY2015"), ("A", "FY2022"), ("A", "FY2023")]


def test_only_what_changed_is_worked_out_again(market, resolved, tmp_path):
    screen(market, show="revenue", period="FY2023", companies="B")
    screen(market, show="revenue", period="FY2023")
    screen(market, show="revenue", period="FY2023")
    assert "".join(resolved) == "BACDEFG"
    screen(market, show="net_income", period="FY2023")
    resolved.clear()
    (tmp_path / "facts1.json").write_bytes(filer(1, "A", 1111, 333))
    import_data(market, [tmp_path / "facts1.json"])
    assert screen(market, show="revenue", period="FY2023")[0]["revenue"].value == 1111
    assert screen(market, show="net_income", period="FY2023")[0]["net_income"].value == 333
    assert resolved == ["A", "A"]


def test_tables_follow_the_rules(market, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for concept, wanted in (("Revenues", 1000), ("NetIncomeLoss", 300)):
        rule = {"title": "Mine", "description": "Mine.", "statement": "income", "kind": "flow", "us-gaap": [concept]}
        (folder / "metrics.yaml").write_text(json.dumps({"metrics": {"mine": rule}}))
        assert screen(Book(recipes=folder).workspace, show="mine", period="FY2023")[0]["mine"].value == wanted


def test_damage_is_repaired_or_named(market, home):
    screen(market, show="revenue", period="FY2023")
    (home / "cache/screens/leaves/fy2023-reported").write_bytes(b"cut short")
    (home / "cache/records/2").unlink()
    document = home / "documents/sec-facts/2.gz"
    document.write_bytes(b"spoilt" + document.read_bytes()[6:])
    rows = screen(market, show="revenue", period="FY2023")
    assert tickers(rows) == "ACDEF"
    assert ["damaged" in reason for reason, who in left_out(rows).items() if who == "B"] == [True]


def test_exports_keep_text_as_text(market, tmp_path):
    rows = screen(market, show="net_income", period="FY2023", companies="D")
    (line,) = csv.DictReader(io.StringIO(rows.to_csv()))
    assert (line["company"], line["net_income"], line["net_income_currency"]) == ("'=D Corp", "-200", "USD")
    rows.to_parquet(tmp_path / "rows.parquet")
    saved = duckdb.read_parquet(str(tmp_path / "rows.parquet")).select('company, "end", rank, net_income')
    assert saved.fetchall() == [("=D Corp", date(2023, 12, 31), None, -200.0)]
    assert saved.types == ["VARCHAR", "DATE", "BIGINT", "DOUBLE"]
    for library in ("pandas", "polars"):
        pytest.importorskip(library)
        assert list(getattr(rows, f"to_{library}")()["net_income"]) == [-200.0]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({}, "needs a test"),
        ({"where": "roic"}, "not a test"),
        ({"show": "roic", "industry": "bnak"}, 'did you mean "bank"'),
        ({"show": "roic", "peers": "sector"}, "use all, industry"),
        ({"show": "roic", "limit": 0}, "at least 1"),
        ({"show": "roic", "companies": []}, "is empty"),
        ({"show": "roic", "dates": "2024-01-01", "as_of": "latest"}, "not both"),
    ],
)
def test_wrong_requests(request_, words):
    with pytest.raises(RequestError, match=words):
        screen(Book().workspace, **request_)


def test_the_command_screens_the_sample_in_an_empty_store():
    ran = recipe("screen", "--where", "net_margin > 30%", "--show", "revenue", "--period", "FY2023", "--json")
    (row,) = ran.json
    assert (ran.code, row["company"]["ticker"], row["source"]) == (0, "MSFT", "sample")
    assert row["values"]["revenue"]["value"] == "211915000000"
    assert "built-in sample" in ran.err
    assert recipe("screen", "--show", "revenue", "--period", "FY1999").code == 1


def test_calendar_years_align_fiscal_ones():
    rows = screen(Book().workspace, show="revenue", period="CY2023", companies="WMT,TGT")
    assert [(row.period, str(row.end)) for row in rows] == [("FY2023", "2024-02-03"), ("FY2024", "2024-01-31")]


def test_the_tool():
    (tool,) = TOOLS
    answer = tool.call(Book(), {"sort": "revenue", "period": "FY2023", "limit": "1"})
    assert answer.data["rows"][0]["company"]["ticker"] == "WMT"
    assert "6 of 6 companies matched; 1 shown" in answer.text
    listing = [tool.name, tool.description, tool.input_schema, tool.output_schema]
    assert len(json.dumps(listing, separators=(",", ":"))) < 1400


def test_recipes_with_prices_use_the_stored_ones(market, tmp_path):
    (tmp_path / "prices.csv").write_text("Date,Open,High,Low,Close,Adj Close,Volume\n2023-12-29,7,9,7,8,8,100\n")
    assert import_data(market, [tmp_path / "prices.csv"], company="A").imported
    rows = screen(market, "price > 5", ['at(revenue, period="FY2022")', "price"], "FY2023")
    assert [(row.company.ticker, row["price"].value) for row in rows] == [("A", 8)]
    assert left_out(rows)["price is missing"] == "BCDEF"


def test_a_percentage_without_its_sign_is_pointed_out(market):
    def notes(test):
        return " ".join(screen(market, test, period="FY2023").notes)

    assert "15 means 1,500%; write 15%" in notes("revenue > 0 and net_margin > 15")
    assert "means" not in notes("net_margin > 15% or net_margin > 0.15 or revenue > 15")


def test_a_screen_says_what_its_values_and_its_test_may_assume():
    asked = ("screen", "--where", "or_zero(goodwill) < cash", "--show", "revenue,cash + or_zero(inventory)")
    out = " ".join(recipe(*asked).out.split())
    assert "cash + or_zero(inventory) may assume that inventory is zero where not found" in out
    assert "the test may assume that goodwill is zero where not found" in out and "recipe compute NAME" in out
    plain, assuming = recipe(*asked, "--json").json[0]["values"].values()
    assert ("may_assume" in plain, assuming["may_assume"]) == (False, ["inventory is zero where not found"])
    notes = TOOLS[0].call(Book(), {"show": ["quick_ratio", "market_cap"]}).data["notes"]
    assert "short_term_investments" in notes[1] and "may assume that share classes" in notes[2]
    assert "assume" not in recipe("screen", "--where", "revenue > 0").out
