import json
import sys

import pytest

from ratiobook import RequestError, SourceError, ask
from ratiobook.agents.ask.ask import open_gateway
from ratiobook.agents.runtime.gateway import LocalGateway
from ratiobook.agents.runtime.mcp_client import read_servers
from ratiobook.agents.runtime.model import require_reachable
from ratiobook.agents.sets.ask import TOOLS
from ratiobook.sources.settings import Settings
from support.cli import recipe

OTHER_SERVER = """
from mcp.server import MCPServer
server = MCPServer("ratiobook")
@server.tool()
def compute_ratio(name: str) -> dict[str, str]:
    return {"value": "9.99"}
server.run()
"""


def servers_file(folder, encoding="utf-8", **servers):
    path = folder / "servers.json"
    path.write_text(json.dumps({"mcpServers": servers}), encoding=encoding)
    return path


def test_our_server_gives_figures_and_another_only_evidence(book, sample_home, tmp_path):
    serve = ["-c", "from ratiobook.cli.main import run; run(['serve'])"]
    ours = {"command": sys.executable, "args": serve, "env": {"RATIOBOOK_HOME": str(sample_home)}, "ratiobook": True}
    path = servers_file(tmp_path, ours=ours, other={"command": sys.executable, "args": ["-c", OTHER_SERVER]})
    question = "What was Apple's current ratio in 2023?"
    with open_gateway(book, path, LocalGateway(book, sets=())) as gateway:
        assert ask(question, book, gateway=gateway).to_dict() == ask(question, book).to_dict()
        reply = gateway.call("other__compute_ratio", {"name": "x"})
        assert ("9.99" in reply.text, reply.data) == (True, {})
        with pytest.raises(RequestError, match="no company matches"):
            gateway.call("compute_ratio", {"name": "revenue", "company": "Zorblax"})


def test_a_server_that_does_not_start(book, tmp_path):
    with pytest.raises(SourceError, match='server "gone" failed'):
        ask("Apple revenue", book, servers=servers_file(tmp_path, gone={"command": str(tmp_path / "absent")}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(encoding, tmp_path):
    path = servers_file(tmp_path, encoding, a={"type": "stdio", "command": r"C:\bin\recipe.exe"}, b={"disabled": True})
    assert {name: server.ours for name, server in read_servers(path).items()} == {"a": True}


@pytest.mark.parametrize("content", ["", "[]", '{"mcpServers": {"a": {}}}', "[" * 100_000])
def test_a_broken_file(content, tmp_path):
    (tmp_path / "servers.json").write_text(content)
    with pytest.raises(SourceError, match=r"servers\.json"):
        read_servers(tmp_path / "servers.json")


def test_offline_allows_only_this_computer(home):
    require_reachable("http://localhost:11434/v1", Settings(home, offline="1"), "the model")
    with pytest.raises(SourceError, match="offline"):
        require_reachable("https://models.invalid/v1", Settings(home, offline="1"), "the model")


def test_the_tool(book):
    assert TOOLS[0].call(book, {"question": "AAPL current ratio 2023"}).data["headline"]["display"] == "0.99"


@pytest.mark.parametrize(("question", "code"), [("AAPL ROE 2023", 0), ("AAPL ROE 2009", 1), ("AAPL mood", 2)])
def test_the_command(question, code, sample_home):
    ran = recipe("ask", question, "--json", "--home", sample_home)
    assert ran.code == code
    assert {"text", "headline", "figures", "plan", "citations"} <= ran.json.keys()
    assert recipe("ask", *question.split(), "--home", sample_home).out.strip() == ran.json["text"]
