import re

import anyio
import pytest
from lxml import html
from mcp import Client

import ratiobook
from ratiobook.cli.remedies import VOICE
from ratiobook.engine.core.actions import Action
from ratiobook.servers.assembly import open_toolbox
from ratiobook.servers.mcp.server import RatiobookServer
from ratiobook.servers.voices import TOOLS_VOICE
from support.serving import serving

APPLE = {"company": "AAPL", "period": "FY2023"}


def stray_flags(text):
    """A flag may stand only inside a whole command, which says where it can be typed."""
    return re.findall(r"(?<![\w-])--[a-z][a-z-]+", re.sub(r"`recipe [^`]*(`|$)", "", text))


@pytest.fixture
def book(tmp_path):
    (tmp_path / "accounts.csv").write_text("Item,FY2022,FY2023\nRevenue,900,1000\nNet income,80,100\n")
    book = ratiobook.Book(offline=True)
    assert book.import_data(tmp_path / "accounts.csv", company="Apple").imported
    return book


def test_mcp_and_rest_name_their_own_arguments(book):
    async def call(tool, **arguments):
        async with Client(RatiobookServer(open_toolbox(book, "default"))) as client:
            return (await client.call_tool(tool, arguments)).model_dump_json()

    with serving(book) as rest:
        for tool, arguments, remedy in (
            ("compute_ratio", {"name": "P/E", **APPLE}, "the argument price"),
            ("compute_ratio", {"name": "revenue", "company": "Apple"}, "the argument source"),
            ("compute_ratio", {"name": "zzzz + 1", **APPLE}, "search_recipes finds"),
            ("screen_companies", {}, "the argument where"),
            ("screen_companies", {"show": ["quick_ratio"]}, "compute_ratio lists it"),
        ):
            over_mcp = anyio.run(lambda tool=tool, arguments=arguments: call(tool, **arguments))
            for said in (over_mcp, rest.post(f"/tools/{tool}", json=arguments).text):
                assert remedy in said and not stray_flags(said), said


def test_no_remedy_for_a_model_is_a_command():
    """Those left out belong to importing, verifying, serving and evaluating, which no tool does."""
    beyond_tools = {
        *(Action.IMPORT_WITH_TICKER, Action.IMPORT_WITH_COMPANY, Action.GIVE_COMPANY, Action.RENAME_COMPANY),
        *(Action.SAVE_RESULT, Action.SAVE_WITH_TRACE, Action.NAME_SAVED_RESULT, Action.GIVE_PRICE_IN_TERMINAL),
        *(Action.LIST_SETTINGS, Action.SERVE_HTTP, Action.CHOOSE_ADDRESS),
        *(Action.MARK_DISPUTED, Action.CHECK_QUESTION_FILTER, Action.INSTALL_PEERS),
    }
    said = {action: words for action, words in {**VOICE, **TOOLS_VOICE}.items() if action not in beyond_tools}
    assert {action: words for action, words in said.items() if re.search("`|--|RATIOBOOK_", words)} == {}


def test_the_desk_names_its_own_pages(book):
    with serving(book) as client:
        for address, remedy in (
            ("working?name=P/E&company=AAPL", "Your price"),
            ("company?company=AAPL&view=valuation", "Your price"),
            ("ask?q=What was AAPL's P/E in FY2023?", "Your price"),
            ("company?company=Apple", "under another name"),
            ("working?name=zzzz * 2&company=AAPL", "the glossary shows"),
            ("screen?show=,", "a column"),
            ("screen?show=quick_ratio", "click a number"),
        ):
            page = client.get(f"/desk/{address}").text
            assert remedy in html.fromstring(page).text_content() and not stray_flags(page), address
