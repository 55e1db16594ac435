"""Apple's FY2023 10-K, in millions: net income 96,995 and 99,803 the year before; sales 383,285 and 394,328."""

from fractions import Fraction

import pytest

from ratiobook import Book
from ratiobook.book import analysis
from ratiobook.engine.core.errors import PeriodError
from ratiobook.tools.sets.analysis import TOOLS
from support.cli import recipe

PROFIT_EFFECT = (96995 - 99803) * (Fraction(1, 383285) + Fraction(1, 394328)) / 2


def close(found, expected):
    return abs(Fraction(found) - expected) <= abs(expected) / 10**20


def test_both_periods_share_one_vantage():
    split = analysis.why(Book(), "net_margin", "AAPL", [2022, 2023])
    assert str(split.before.as_of) == str(split.after.as_of) == "2023-11-03"
    assert close(next(part.effect for part in split.parts if part.name == "net_income"), PROFIT_EFFECT)


@pytest.mark.parametrize("periods", ["FY2023", "FY2021,FY2022,FY2023", "FY2022..", "FY2022..Q1 2023"])
def test_a_change_needs_two_periods_of_one_length(periods):
    with pytest.raises(PeriodError):
        analysis.why(Book(), "net_margin", "AAPL", periods)


def test_every_recipe_has_a_closed_form_a_split_and_sensitivities():
    book, split = Book(), 0
    for name in book.catalogue.recipes:
        assert analysis.formula(book, name).text
        slopes = analysis.sensitivities(book, name, "AAPL", "FY2023")
        assert bool(slopes.inputs) == (slopes.result.value is not None), name
        for by in ("item", "factor"):
            found = analysis.why(book, name, "AAPL", "FY2022..FY2023", by)
            assert found.reason or sum(p.effect for p in found.parts) == found.after.value - found.before.value, name
            split += not found.reason
    assert split > 200


def test_the_built_in_identities_are_proved():
    assert Book().validate().problems == []


def test_commands():
    assert recipe("formula", "net_margin").out.startswith("net_margin = net_income / revenue\n")
    assert "Q1 FY2023 to Q1 FY2024" in recipe("why", "roe", "AAPL", "Q1", "2023..Q1", "2024").out
    assert recipe("why", "roe", "AAPL", "FY2001..FY2023").code == 1
    changed = recipe("whatif", "net_margin", "AAPL", "2023", "--set", "revenue=400 billion", "--json")
    assert close(changed.json["value"], Fraction(96995, 400000))
    assert recipe("whatif", "net_margin", "AAPL", "--set", "cash=+1%").code == 2
    assert "-1.00" in recipe("sensitivity", "net_margin", "AAPL", "2023").out
    solved = recipe("solve", "net_margin", "AAPL", "2023", "--for", "revenue", "--target", "25%", "--json")
    assert solved.json["value"] == str(96995 * 4 * 10**6)
    assert recipe("solve", "net_margin", "AAPL", "2023", "--for", "revenue", "--target", "-5%").code == 1
    assert recipe("graph", "roe", "--format", "dot").out.startswith("digraph {")
    assert "debt_to_ebitda\n" in recipe("graph", "ebitda", "--dependents").out


def test_tools():
    def call(tool, name="net_margin", **arguments):
        return next(item for item in TOOLS if item.name == tool).call(Book(), {"name": name, **arguments}).data

    apple = {"company": "AAPL", "period": "FY2023"}
    assert call("closed_form")["inputs"] == ["net_income", "revenue"]
    parts = call("explain_change", company="AAPL", periods="FY2022..FY2023")["parts"]
    assert close(next(part["effect"] for part in parts if part["name"] == "net_income"), PROFIT_EFFECT)
    assert call("what_if", **apple, changes={"net_income": -383285 * 10**5})["value"] == "-0.1"
    assert {item["elasticity"] for item in call("sensitivities", **apple)["sensitivities"]} == {"1", "-1"}
    assert call("solve_for", **apple, unknown="net_income", target="10%")["value"] == "38328500000"
    assert call("recipe_graph")["graph"].startswith("flowchart")
    assert "dupont_three_step" in [item["name"] for item in call("find_dependents")["dependents"]]
