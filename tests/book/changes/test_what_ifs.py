"""Expected figures are worked out from Target's 10-K for 2023, in millions."""

import json
import runpy
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import ratiobook
from ratiobook import Book, RequestError
from ratiobook.metrics.ties import ties_of
from ratiobook.servers.assembly import open_toolbox
from support.cli import recipe
from support.spreadsheet import opened, recalculated

REVENUE, COST, OPERATING, DEPRECIATION, INTEREST = 107_412, 77_736, 5707, 2801, 502
PRETAX, TAX, NET, SHARES, DEBT = 5297, 1159, 4138, 462.8, 16_038
KEPT = 1 - TAX / PRETAX
DOWNSIDE = "scenarios:\n  downside: {flow: true, set: {revenue: -2%, total_debt: +1 billion}}\n  mild: {ebitda: -10%}"
ADD_BACK = "company: TGT, period: FY2023, item: operating_income, add: 300 million USD, reason: recall"


def close(expected):
    return pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("ebitda_margin", "revenue=-10%", (OPERATING + DEPRECIATION - REVENUE * 0.1) / (REVENUE * 0.9)),
        ("gross_margin", ["revenue=-10%", "cost_of_revenue=-10%"], 1 - COST / REVENUE),
        ("net_margin", "sga=+1 billion", (NET - 1000 * KEPT) / REVENUE),
        ("effective_tax_rate", "revenue=+5%", TAX / PRETAX),
        ("net_margin", "income_tax=0", (NET + TAX) / REVENUE),
        ("eps_diluted", "interest_expense=+100%", 8.94 - INTEREST * KEPT / SHARES),
        ("ebitda / revenue", "depreciation_amortization=+50%", (OPERATING + DEPRECIATION) / REVENUE),
        ("net_income / 1 million USD", ["revenue=+1%", "operating_income=6 billion"], NET + (6000 - OPERATING) * KEPT),
        ("debt_to_ebitda", ["sga=+1 billion", "ebitda=-50%"], DEBT / ((OPERATING + DEPRECIATION - 1000) / 2)),
        ("current_ratio", "inventory=-1 billion", (17_498 - 1000) / 19_304),
        ("revenue_growth", "revenue=-10%", REVENUE * 0.9 / 109_120 - 1),
    ],
)
def test_a_change_flows_through_the_subtotals(name, changes, expected):
    assert float(Book().what_if(name, "TGT", "FY2023", changes, flow=True).value) == close(expected)


def test_without_flow_the_answer_says_what_was_held_still():
    result = Book().what_if("ebitda_margin", "TGT", "FY2023", "revenue=-10%")
    assert result.value > result.base.value
    assert result.assumptions[1:] == [
        "unchanged, since no line or subtotal follows another: operating_income, depreciation_amortization",
        "for operating_income to move with revenue, add --flow",
    ]


def test_a_subtotal_cannot_follow_a_share_of_nothing():
    result = Book().what_if("ebit", "TGT", "FY2023", "research_and_development=+10%", flow=True)
    assert result.value is None
    assert "cannot follow research_and_development" in result.reason


def test_a_line_has_one_sign_in_a_total_by_whichever_way():
    ties = ties_of(Book().workspace.library.rulebook)
    for total, terms in ties.subtotals.items():
        assert {total, *terms} <= ties.metrics.keys()
        for term, sign in terms.items():
            assert all(ties.sign(line, total) == sign * inner for line, inner in ties.lines_in(term).items())


def test_one_change_serves_a_whole_table():
    table = Book().table("debt_to_ebitda,current_ratio", "TGT,WMT", "FY2022..FY2023", set={"ebitda": "-20%"})
    assert [float(result.value / result.base.value) for result in table] == close([1.25, 1.25, 1, 1] * 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": "revnue=-1%"}, 'does not read "revnue"'),
        ({"set": "revenue=-1%"}, "add --flow"),
        ({"set": "revenue=-200%", "flow": True}, "cannot be negative"),
        ({"set": "revenue=-1 EUR", "flow": True}, "in USD, not EUR"),
        ({"set": ["revenue=-1%", "sales=-2%"], "flow": True}, "twice"),
        ({"flow": True}, "needs a change"),
        ({"scenario": "downsid"}, 'did you mean "downside"'),
    ],
)
def test_a_table_refuses_a_change_that_would_do_nothing_or_harm(book_with, options, message):
    with pytest.raises(RequestError, match=message):
        book_with(more=DOWNSIDE).table("debt_to_ebitda,current_ratio", "TGT", "FY2023", **options)


def test_scenarios_stand_beside_the_base(book_with, tmp_path):
    book, ebitda = book_with(ADD_BACK, more=DOWNSIDE), OPERATING + DEPRECIATION + 300
    table = book.table("debt_to_ebitda", "TGT", "FY2023", scenario="filed,downside,mild")
    expected = [DEBT / (ebitda - 300), DEBT / ebitda, (DEBT + 1000) / (ebitda - REVENUE * 0.02), DEBT / (ebitda * 0.9)]
    frame = table.to_pandas()
    assert list(frame["scenario"]) == ["filed", "base", "downside", "mild"]
    assert list(frame["value"]) == close(expected)
    asked = ("table", "debt_to_ebitda", "TGT", "FY2023", "--scenario", "downside", "--recipes", str(tmp_path / "own"))
    assert recipe(*asked).out.splitlines()[3].split() == ["base", "downside"]
    arguments = {"names": "debt_to_ebitda", "companies": "TGT", "periods": "FY2023", "scenario": "downside"}
    [grid] = open_toolbox(book).call("compute_table", arguments).data["tables"]
    assert list(map(float, grid["rows"][0]["values"])) == close(expected[1:3])
    [row] = book.screen(show="debt_to_ebitda", period="FY2023", companies="TGT", scenario="downside", jobs=1)
    assert float(row.values["debt_to_ebitda"].value) == close(expected[2])


def test_a_given_change_takes_the_place_of_the_scenario_s_own(book_with):
    result = book_with(more=DOWNSIDE).compute("revenue", "TGT", "FY2023", scenario="downside", set={"sales": "-50%"})
    assert result.value == REVENUE * 10**6 / 2


def test_a_flowing_what_if_on_adjusted_figures_verifies(book_with, tmp_path):
    table = book_with(ADD_BACK, more=DOWNSIDE).table("debt_to_ebitda,roe", "TGT", "FY2023", scenario="downside")
    for trace in (True, False):
        (tmp_path / "saved.json").write_text(json.dumps([result.to_dict(trace=trace) for result in table]))
        assert Book().verify(tmp_path / "saved.json").verified


OWN_EBITDA = """
name: %s
unit: %s
%s
nodes: {result: "%s"}
"""


def test_a_parameter_reaches_a_nested_recipe_and_a_table_warns_that_it_reaches_every_year(tmp_path):
    parameter = "params: {add_backs: {unit: money, default: 0}}"
    (tmp_path / "a.yaml").write_text(OWN_EBITDA % ("bank_ebitda", "money", parameter, "ebitda + add_backs"))
    (tmp_path / "b.yaml").write_text(OWN_EBITDA % ("bank_leverage", "ratio", "", "total_debt / bank_ebitda"))
    book, given = Book(recipes=tmp_path), {"add_backs": "1 billion"}
    table = book.table("bank_leverage,total_debt / bank_ebitda,current_ratio", "TGT", "FY2022..FY2023", params=given)
    assert [float(result.value) for result in table[1:4:2]] == close([DEBT / (OPERATING + DEPRECIATION + 1000)] * 2)
    assert table.warnings[0].startswith("every company and period gets the same add_backs of 1 billion")
    assert book.compute("bank_ebitda(add_backs=0) / ebitda", "TGT", "FY2023").value == Decimal(1)
    with pytest.raises(RequestError, match='no parameter "addbacks"; did you mean "add_backs"'):
        book.compute("bank_leverage", "TGT", "FY2023", params={"addbacks": "1"})


def test_workbooks_compute_adjustments_and_scenarios_themselves(book_with, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["covenant_memo", str(tmp_path / "memo.xlsx")])
    runpy.run_path(str(Path(ratiobook.__file__).parent / "docs/examples/covenant_memo.py"))
    memo, edited = (opened((tmp_path / "memo.xlsx").read_bytes()) for _ in range(2))
    inputs = {row[1].value: row[3] for row in edited["Inputs"].iter_rows()}
    inputs["downside: Revenue changed by"].value, inputs["operating_income"].value = -0.04, 5000e6

    fixed = "company: TGT, period: Q2 FY2023, item: sga, set: 5 billion, flow: true, reason: a"
    pinned = "\n  pinned: {flow: true, revenue: +1%, operating_income: 6 billion, net_debt: 0}"
    names, scenarios = "debt_to_ebitda,net_debt,roe,eps_diluted,ebitda", "filed,downside,mild,pinned"
    table = book_with(ADD_BACK, fixed, more=DOWNSIDE + pinned).table(names, "TGT", "FY2023,Q4 2023", scenario=scenarios)
    done = recalculated({"memo": memo, "edited": edited, "all": opened(table.to_xlsx())}, tmp_path)

    cells = [cell.value for row in done["all"]["Ratios"]["C7:L11"] for cell in row]
    assert cells == [close(float(result.value)) if result.value is not None else "n.m." for result in table]
    for name, operating, fall, verdict in (("memo", OPERATING, 0.06, "Breached"), ("edited", 5000, 0.04, "Met")):
        downside = operating + 251 + 550 - REVENUE * fall + COST * 0.045
        summary = [row[2:6] for row in done[name]["Summary"].values if row[1] == "TGT FY2023, downside"]
        leverage, coverage = (DEBT + 3608 + 2000) / (downside + DEPRECIATION), downside / (INTEREST * 1.2)
        assert summary[0] == (close(leverage), 3.5, close(1 - leverage / 3.5), "Met")
        assert summary[2] == (close(coverage), 6, close(coverage / 6 - 1), verdict)


@pytest.mark.parametrize(("limits", "message"), [({"roe": "> 1%"}, "no row"), ({"current_ratio": "1"}, "not a limit")])
def test_a_wrong_limit_is_refused(limits, message):
    with pytest.raises(RequestError, match=message):
        Book().table("current_ratio", "TGT", "FY2023").to_xlsx(limits=limits)
