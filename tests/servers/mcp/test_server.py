import json
import re
import sys
import threading
from decimal import Decimal

import anyio
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, StdioServerParameters, types

from ratiobook import Book
from ratiobook.servers.assembly import open_toolbox
from ratiobook.servers.mcp import changes as mcp_changes
from ratiobook.servers.mcp.server import RatiobookServer
from ratiobook.tools.arguments import Arguments
from ratiobook.tools.schemas import record
from ratiobook.tools.sets import core
from ratiobook.tools.tool import Tool, ToolAnswer
from ratiobook.tools.toolbox import Toolbox, ToolSet
from support.own_recipes import write_recipe

pytestmark = pytest.mark.anyio
both_generations = pytest.mark.parametrize("mode", ["auto", "legacy"])

APPLE_2023 = {"company": "AAPL", "period": "FY2023"}
PATIENCE = 60  # reached only by a test that would otherwise hang


@pytest.fixture
def anyio_backend():
    return "asyncio"


def connect(choice="default", mode="auto", **book):
    return Client(RatiobookServer(open_toolbox(Book(**book), choice)), mode=mode)


def size(tools):
    return len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]))


@pytest.mark.parametrize(("mode", "revision"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
async def test_both_tools_give_one_value_over_stdio(home, mode, revision):
    start = "import sys; from ratiobook.cli.main import run; sys.exit(run())"
    server = StdioServerParameters(
        command=sys.executable,
        args=["-c", start, "serve", "--tools", "liquidity"],
        env={"RATIOBOOK_HOME": str(home), "RATIOBOOK_OFFLINE": "1"},
    )
    async with Client(server, mode=mode) as client:
        assert client.protocol_version == revision
        assert "Never calculate" in client.instructions
        general = await client.call_tool("compute_ratio", {"name": "current_ratio", **APPLE_2023})
        own = await client.call_tool("current_ratio", APPLE_2023)
    assert general.structured_content == own.structured_content
    assert Decimal(own.structured_content["value"]) == Decimal(143_566) / Decimal(145_308)


async def test_the_default_list_is_small():
    async with connect() as client:
        tools = (await client.list_tools()).tools
    assert len(tools) <= 25
    assert size(tools) <= 20_000
    assert size(tools[: len(core.TOOLS)]) <= 7_000


async def test_every_schema_is_valid_and_every_recipe_answers():
    async with connect("all") as client:
        tools = (await client.list_tools()).tools
        for tool in tools:
            assert re.fullmatch("[a-z0-9_]{1,40}", tool.name)
            assert 0 < len(tool.description) <= 1024
            assert tool.annotations.read_only_hint
        for text in {json.dumps(schema) for tool in tools for schema in (tool.input_schema, tool.output_schema)}:
            Draft202012Validator.check_schema(schema := json.loads(text))
            assert schema["type"] == "object"
            assert not {"oneOf", "anyOf", "allOf", "$defs"} & schema.keys()
        recipes = Book().catalogue.recipes
        assert {tool.name for tool in tools} >= recipes.keys()
        for name in recipes:
            data = (await client.call_tool(name, APPLE_2023)).structured_content
            assert data["name"] == name
            assert (data["value"] is None) != (data["reason"] is None), name


@both_generations
async def test_errors_say_how_to_correct_the_call(mode):
    async with connect(mode=mode) as client:
        for tool, arguments, remedy in [
            ("compute_ratio", {"name": "curent_ratio", **APPLE_2023}, 'did you mean "current_ratio"'),
            ("compute_ratio", {"name": "xqzzy", **APPLE_2023}, "search_recipes"),
            ("compute_ratio", {"name": "roe", "company": "AAPL", "period": "soon"}, "FY2023"),
            ("compute_ratio", None, "call compute_ratio(name, company, period?"),
            ("revenue", APPLE_2023, 'compute_ratio with name="revenue"'),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert remedy in result.content[0].text


@both_generations
async def test_resources_prompt_and_completion(mode):
    template, prompt = types.ResourceTemplateReference(uri="recipe://{name}"), types.PromptReference(name="review")
    async with connect(mode=mode) as client:
        assert "recipe://roic" in [resource.uri for resource in (await client.list_resources()).resources]
        assert (await client.list_resource_templates()).resource_templates[0].uri_template == template.uri
        text = (await client.read_resource("recipe://current_ratio")).contents[0].text
        assert "current_assets / current_liabilities" in text
        for uri in ("recipe://xqzzy", "other://roic"):
            with pytest.raises(MCPError):
                await client.read_resource(uri)
        for reference, name, typed, first in [
            (template, "name", "current_r", "current_ratio"),
            (template, "name", "acid", "quick_ratio"),
            (prompt, "company", "micro", "MSFT"),
            (prompt, "family", "liq", "liquidity"),
        ]:
            assert (await client.complete(reference, {"name": name, "value": typed})).completion.values[0] == first
        assert (await client.complete(template, {"name": "name", "value": ""})).completion.has_more
        review = await client.get_prompt("review", {"company": "MSFT", "family": "returns"})
        assert "returns ratios of MSFT" in review.messages[0].content.text


async def test_a_slow_call_stalls_no_other():
    meeting = threading.Barrier(2, timeout=PATIENCE)
    meet = Tool("meet", "Waits for another.", Arguments, record(), lambda *_: ToolAnswer(str(meeting.wait()), {}))
    places = []

    async def call(client):
        places.append((await client.call_tool("meet")).content[0].text)

    toolbox = Toolbox(Book(), [ToolSet("slow", (meet,), True)])
    async with Client(RatiobookServer(toolbox)) as client, anyio.create_task_group() as tasks:
        tasks.start_soon(call, client)
        tasks.start_soon(call, client)
    assert sorted(places) == ["0", "1"]


async def test_a_listening_client_hears_of_a_new_recipe(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp_changes, "POLL_SECONDS", 0.01)
    async with connect("custom", recipes=tmp_path) as client, client.listen(tools_list_changed=True) as events:
        write_recipe(tmp_path)
        with anyio.fail_after(PATIENCE):
            await anext(events)
        assert (await client.list_tools()).tools[-1].name == "scaled_revenue"


async def test_an_older_client_hears_of_a_new_recipe(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp_changes, "POLL_SECONDS", 0.01)
    heard = anyio.Event()

    async def receive(message):
        if isinstance(message, types.ToolListChangedNotification):
            heard.set()

    server = RatiobookServer(open_toolbox(Book(recipes=tmp_path), "custom"))
    async with Client(server, mode="legacy"):
        pass  # one that has left must not get in the way
    async with Client(server, mode="legacy", message_handler=receive) as client:
        assert client.server_capabilities.tools.list_changed
        await client.list_tools()
        write_recipe(tmp_path)
        with anyio.fail_after(PATIENCE):
            await heard.wait()
        assert (await client.list_tools()).tools[-1].name == "scaled_revenue"
