"""Expected figures are from the 10-Ks, in millions: Target's and Costco's for 2023, and Walmart's for 2024."""

import json
import pickle
import statistics
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratiobook import Book, RequestError
from ratiobook.book.peers import survey
from ratiobook.engine.language import aggregates
from support.spreadsheet import disagreements, input_cell, opened, recalculated

REVENUE = {"TGT": 107_412, "WMT": 648_125, "COST": 242_290}
OPERATING = {"TGT": 5707, "WMT": 27_012, "COST": 8114}
TGT, WMT, COST = (OPERATING[name] / REVENUE[name] for name in REVENUE)
ADD_BACK = "adjustments: [{company: WMT, period: FY2024, item: operating_income, add: 3 billion USD, reason: recall}]"


def close(expected):
    return pytest.approx(expected, rel=1e-9)


def peers_of(result):
    (row,) = [row for row in result.to_dict(trace=True)["trace"] if "peers" in row]
    return {peer["company"]["ticker"] or peer["company"]["name"]: peer for peer in row["peers"]}


def verified(book, tmp_path, saved):
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    return book.verify(tmp_path / "saved.json").results[0]


def with_file(book, name, text):
    (book.workspace.folders[0] / name).write_text(text)
    return book


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('peer_median(operating_margin, peers="WMT,COST,TGT")', WMT),
        ('peer_median(operating_margin, peers="WMT, COST, Walmart Inc.")', (WMT + COST) / 2),
        ('peer_mean(operating_margin, peers="retail")', (TGT + WMT + COST) / 3),
        ('operating_margin - peer_median(operating_margin, peers="retail,Acme")', TGT - (WMT + TGT) / 2),
        ("peer_median(revenue, peers=sic)", 242_290e6),
        ('peer_rank(revenue, peers="sic2")', 3),
        ('peer_rank(operating_margin, peers="WMT,COST,Acme")', 2),
        ('peer_rank(operating_margin, peers="industry")', 4),
        ('peer_percentile(operating_margin, peers="retail")', 2.5 / 3),
        ('peer_percentile(operating_margin, peers="WMT,COST")', 2.5 / 3),
        ('prior(peer_median(revenue, peers="WMT"))', 611_289e6),
        ('at(peer_median(revenue, peers="WMT"), company="AAPL", period="FY2022")', 611_289e6),
    ],
)
def test_a_statistic_is_right_and_can_be_verified(book, tmp_path, formula, expected):
    result = book.compute(formula, "TGT", "FY2023")
    assert float(result.value) == close(expected)
    for trace in (True, False):
        receipt = verified(book, tmp_path, result.to_dict(trace=trace))
        assert receipt.verified, receipt


def test_each_peer_has_the_period_that_overlaps_most(book):
    formula = 'peer_median(revenue, peers="WMT,MSFT,AAPL,Acme")'
    periods = {name: peer["period"] for name, peer in peers_of(book.compute(formula, "TGT", "FY2023")).items()}
    assert periods == {"WMT": "FY2024", "MSFT": "FY2024", "AAPL": "FY2023", "Acme": "FY2023"}
    assert peers_of(book.compute(formula, "TGT", "Q2 FY2023"))["MSFT"]["end"] == "2023-06-30"
    assert book.compute('peer_mean(revenue, peers="MSFT")', "TGT", "CAL2022").value == 204_094_000_000


def test_nothing_looks_ahead(book):
    """Target filed on 13 March 2024, and Walmart on the 15th. Walmart's year before must not stand in."""
    result = book.compute('peer_mean(revenue, peers="WMT,COST")', "TGT", "FY2023", as_of="2024-03-14")
    assert result.value == 242_290_000_000
    assert "no period by 2024-03-14" in peers_of(result)["WMT"]["left_out"]
    assert any(note.startswith("WMT is left out") for note in result.notes)
    early = book.compute('peer_mean(revenue, peers="Acme")', "AAPL", "FY2023", as_of="2023-12-01")
    assert (early.status, peers_of(early)["Acme"]["value"]) == ("missing", None)


def test_peers_are_priced_on_the_day_and_each_at_its_own_price(book, tmp_path):
    formula = 'peer_median(price_to_earnings, peers="AAPL,MSFT,NVDA")'
    result = book.compute(formula, "AAPL", on="2023-08-17", price={"AAPL": 174, "MSFT": 316.88})
    assert float(result.value) == close((174 / (6.11 + 4.67 - 4.82) + 316.88 / 9.68) / 2)
    assert verified(book, tmp_path, result.to_dict(trace=True)).verified
    alone = book.compute(formula, "AAPL", on="2023-08-17", price=174)
    assert [name for name, peer in peers_of(alone).items() if peer["value"]] == ["AAPL"]


def test_currencies_never_meet(book):
    result = book.compute('peer_mean(revenue, peers="Acme,Brezel,COST")', "TGT", "FY2023")
    assert (result.value, result.currency) == ((50_000_000 + 242_290_000_000) / 2, "USD")
    assert "in EUR" in peers_of(result)["Brezel"]["left_out"]
    assert book.compute('peer_rank(revenue, peers="retail")', "Brezel", "FY2023").status == "missing"
    assert book.compute('peer_mean(operating_margin, peers="Acme,Brezel")', "TGT", "FY2023").value == Decimal("0.1")


@pytest.mark.parametrize("field", ["value", "company"])
def test_an_altered_peer_is_caught(book, tmp_path, field):
    saved = book.compute('peer_median(operating_margin, peers="retail")', "TGT", "FY2023").to_dict(trace=True)
    saved["trace"][-1]["peers"][0][field] = {"value": "0.01", "company": {"name": "Other", "cik": 1}}[field]
    receipt = verified(book, tmp_path, saved)
    assert (receipt.file.verdict, receipt.data.verdict) == ("differs" if field == "value" else "agrees", "differs")


def test_a_peers_adjustment_counts_and_is_owned_up_to(book, tmp_path):
    with_file(book, "adjustments.yaml", ADD_BACK).reload()
    formula = 'peer_median(operating_margin, peers="retail")'
    result = book.compute(formula, "TGT", "FY2023")
    assert (float(result.value), float(result.as_filed.value)) == (close(30_012 / REVENUE["WMT"]), close(WMT))
    assert "peer WMT" in result.assumptions[0]
    assert verified(book, tmp_path, result.to_dict(trace=True)).verified
    assert float(book.compute(formula, "TGT", "FY2023", no_adjustments=True).value) == close(WMT)
    assert float(book.table(formula, "TGT", "FY2023", scenario="filed")[0].value) == close(WMT)


def test_a_what_if_moves_the_company_and_not_its_peers(book):
    changed = book.compute('peer_rank(operating_margin, peers="retail")', "TGT", "FY2023", set="operating_income=-50%")
    assert (changed.base.value, changed.value) == (1, 3)
    gap = 'operating_margin - peer_median(operating_margin, peers="WMT")'
    assert float(book.solve(gap, "TGT", "FY2023", "operating_income", "0%").value) == close(WMT * 107_412e6)
    assert [each.name for each in book.sensitivities(gap, "TGT", "FY2023").inputs] == ["operating_income", "revenue"]


def test_the_peers_are_one_cause_of_a_change(book):
    split = book.why('revenue - peer_median(revenue, peers="WMT")', "TGT", "FY2022..FY2023")
    assert sorted(part.effect for part in split.parts) == [611_289e6 - 648_125e6, 107_412e6 - 109_120e6]


def test_tables_and_screens_agree_and_evaluate_each_peer_once(book, monkeypatch):
    evaluated, evaluate = [], survey.evaluate
    monkeypatch.setattr(survey, "evaluate", lambda plan, *rest: evaluated.append(plan) or evaluate(plan, *rest))
    rank = 'peer_percentile(operating_margin, peers="sic")'
    table = book.table(["operating_margin", 'peer_median(operating_margin, peers="retail")'], list(REVENUE), "CY2023")
    assert sum(not plan.has_peers for plan in evaluated) == 3
    assert [float(each.value) for each in table] == [close(x) for x in (TGT, WMT, WMT, WMT, COST, WMT)]
    assert {each.name for each in table[::2]} == {"operating_margin"}
    rows = book.screen(f"{rank} > 40%", ["operating_margin", rank], "CY2023", industry="5331", peers="sic")
    assert [row.company.ticker for row in rows] == ["TGT", "WMT"]
    assert all(round(100 * float(row[rank].value), 2) == row["operating_margin"].percentile for row in rows)


def test_a_tables_older_column_verifies_and_pickles(book, tmp_path):
    first = book.table('peer_mean(eps_diluted, peers="retail")', "TGT", "FY2022..FY2023")[0]
    assert verified(book, tmp_path, first.to_dict(trace=True)).verified
    assert pickle.loads(pickle.dumps(first)).to_dict(trace=True) == first.to_dict(trace=True)


def test_a_workbooks_statistics_follow_a_peers_input(book, tmp_path):
    names = [f'{name}(operating_margin, peers="retail")' for name in aggregates.STATISTICS]
    table = book.table([*names, 'peer_mean(revenue, peers="Acme,Brezel")'], "TGT,AAPL", "FY2023")
    edited = opened(table.to_xlsx())
    input_cell(edited, "operating_income", "FY2024").value = 648_125e5  # Walmart's margin becomes 10%
    done = recalculated({"same": opened(table.to_xlsx()), "edited": edited}, tmp_path)
    assert disagreements(done["same"], table) == []
    assert [done["edited"]["Ratios"].cell(row, 3).value for row in range(7, 11)] == [
        close(each) for each in (TGT, (TGT + 0.1 + COST) / 3, 2, 0.5)
    ]


def test_a_recipe_takes_its_peers_as_a_parameter(book):
    text = """
name: margin_gap
unit: percent
params: {group: {unit: text, default: retail}}
nodes:
  typical: {tool: peer_median, of: operating_margin, peers: group}
  result: operating_margin - typical
examples: [{given: {operating_margin: 5%, peer_median: 4%}, expect: 1%}]
"""
    assert with_file(book, "gap.yaml", text).validate(book.workspace.folders).problems == []
    book.reload()
    assert float(book.compute("margin_gap", "TGT", "FY2023", params={"group": "COST"}).value) == close(TGT - COST)
    text = "name: typical_stock\nunit: days\nnodes: {result: 'peer_median(365 days * inventory / revenue, peers=sic)'}"
    with_file(book, "stock.yaml", text).reload()
    assert "typical_stock" in [each.name for each in book.dependents("inventory")]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ('peer_median(roic, peers="retial")', 'did you mean "retail"'),
        ('peer_median(roic, peers="WMT,ZZZZQ")', "ZZZZQ"),
        ('peer_median(roic, peers=" ,")', "names no company"),
        ("peer_median(roic)", 'needs "peers"'),
        ('peer_rank(roic - peer_mean(roic, peers="sic"), peers="sic")', "peers of its own"),
        ('or_zero(peer_median(inventory, peers="sic"))', "or_zero takes a line"),
    ],
)
def test_a_wrong_request_says_what_to_do(book, formula, said):
    with pytest.raises(RequestError, match=said):
        book.compute(formula, "TGT", "FY2023")


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("mine:\n    - WMT\n    - ZZZZQ", (4, 7), "ZZZZQ"),
        ("mine: [WMT, Walmart]", (2, 15), "one company"),
        ("mine: [WMT, wmt]", (2, 9), "twice"),
        ("mine: []", (2, 9), "empty"),
        ("mine:\n  other: WMT", (2, 8), "empty"),
        ("mine: {a: b}", (2, 9), "not valid"),
        ("sic: [WMT]", (2, 8), "already means"),
    ],
)
def test_validation_places_a_faulty_group(tmp_path, text, place, said):
    (tmp_path / "groups.yaml").write_text(f"peer_groups:\n  {text}\n")
    problem = Book().validate(tmp_path / "groups.yaml").problems[0]
    assert ((problem.place.line, problem.place.column), said in problem.message) == (place, True)


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=12))
def test_quartiles_are_those_of_the_standard_library(numbers):
    ordered = sorted(map(Decimal, numbers))
    assert [aggregates.quartile(ordered, n) for n in (1, 2, 3)] == statistics.quantiles(ordered, method="inclusive")
