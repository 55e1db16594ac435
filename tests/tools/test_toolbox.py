import json

import pytest

from ratiobook import Book, RequestError, SourceError, UnknownNameError
from ratiobook.servers.assembly import open_toolbox
from ratiobook.sources.net.client import HttpClient
from ratiobook.sources.net.redaction import hide
from ratiobook.tools.call_log import CallLog
from ratiobook.tools.tool import ToolAnswer
from support.loopback import Loopback
from support.own_recipes import write_recipe

CORE = ["compute_ratio", "compute_table", "explain_ratio", "search_recipes", "find_company"]
APPLE_2023 = {"company": "AAPL", "period": "FY2023"}
REVENUE = 383_285_000_000


def listed(choice):
    return [tool.name for tool in open_toolbox(Book(), choice).listed]


def test_choosing_what_is_listed():
    families = Book().catalogue.families
    assert listed("liquidity, Returns") == CORE + [r.name for r in families["liquidity"] + families["returns"]]
    assert listed("roic") == [*CORE, "roic"]
    assert set(listed("default,math")) == {*listed("default"), *listed("math")}
    assert not {"add", "roic"} & set(listed("default"))
    with pytest.raises(UnknownNameError, match='did you mean "liquidity"'):
        listed("liqidity")


def test_an_unlisted_recipe_can_be_called_but_not_an_unlisted_set():
    toolbox = open_toolbox(Book())
    assert toolbox.call("current_ratio", APPLE_2023).data["display"] == "0.99"
    for name, remedy in [
        ("add", "--tools default,math"),
        ("ROE", "return_on_equity"),
        ("compute_rato", "compute_ratio"),
    ]:
        with pytest.raises(UnknownNameError, match=remedy):
            toolbox.call(name)


def test_a_recipe_tool_has_its_variants_and_parameters():
    toolbox = open_toolbox(Book())
    assert "less_inventory" in toolbox.find("quick_ratio").input_schema["properties"]["variant"]["enum"]
    assert toolbox.call("quick_ratio", APPLE_2023 | {"variant": "less_inventory"}).data["display"] == "0.94"
    assert toolbox.find("revenue_cagr").input_schema["properties"]["years"]["type"] == "number"
    assert toolbox.call("revenue_cagr", APPLE_2023 | {"years": 1}).data["display"] == "-2.8%"


def test_parameters_may_have_any_name(tmp_path):
    params = "params:\n  source: {unit: ratio, default: 1}\n  model_dump: {unit: ratio}\n"
    toolbox = open_toolbox(Book(recipes=write_recipe(tmp_path, "revenue * source * model_dump", extra=params)))
    answer = toolbox.call("scaled_revenue", APPLE_2023 | {"param_source": 2, "model_dump": 3, "source": "sec"})
    assert answer.data["value"] == str(REVENUE * 6)


def test_an_edit_is_taken_up_and_a_broken_one_is_not(tmp_path):
    toolbox = open_toolbox(Book(recipes=write_recipe(tmp_path / "own")), "custom")

    def answer():
        return toolbox.call("scaled_revenue", APPLE_2023)

    write_recipe(tmp_path / "own", "revenue * 3")
    assert answer().data["value"] == str(REVENUE * 3)
    write_recipe(tmp_path / "own", "revenu * 4")
    assert answer().data["value"] == str(REVENUE * 3)
    assert "scaled_revenue.yaml:6" in answer().data["warning"]
    assert "last good version" in answer().text
    write_recipe(tmp_path / "own", "revenue * 4")
    assert (answer().data["value"], toolbox.warning) == (str(REVENUE * 4), None)
    (tmp_path / "own").rename(tmp_path / "away")
    assert "no such file or folder" in answer().data["warning"]
    (tmp_path / "away").rename(tmp_path / "own")
    assert "warning" not in answer().data


def test_the_log_has_a_line_for_each_call_and_no_key(tmp_path):
    hide("s3cr3t-in-use")
    toolbox = open_toolbox(Book(), log=tmp_path / "calls.jsonl")
    toolbox.call("current_ratio", APPLE_2023)
    with pytest.raises(RequestError):
        toolbox.call("current_ratio", {"company": ["s3cr3t-in-use"], "api_key": "s3cr3t-pasted"})
    text = (tmp_path / "calls.jsonl").read_text()
    good, bad = map(json.loads, text.splitlines())
    assert (
        good.items() >= {"tool": "current_ratio", "arguments": APPLE_2023, "source": "sample", "cached": True}.items()
    )
    assert good["milliseconds"] >= 0
    assert 'no argument "api_key"' in bad["error"]
    assert "s3cr3t" not in text


def test_the_log_tells_a_call_that_fetched(tmp_path):
    settings = Book().workspace.settings
    log, client = CallLog(tmp_path / "calls.jsonl", settings), HttpClient("a service", settings)
    with Loopback() as server:
        server.on("/figures", "12")
        log.record("fetching", {}, lambda: ToolAnswer(client.get(f"{server.url}/figures").text, {}))
    client.close()
    assert json.loads((tmp_path / "calls.jsonl").read_text()).items() >= {"fetched": 1, "cached": False}.items()


def test_a_log_that_cannot_be_written_is_refused_at_the_start(tmp_path):
    with pytest.raises(SourceError, match="cannot write the call log"):
        open_toolbox(Book(), log=tmp_path)
