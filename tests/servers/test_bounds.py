"""Requests that are too large are refused, and work stops when its caller has gone."""

import json
import re
import socket
from contextlib import contextmanager
from threading import Event

import anyio
import pytest
from mcp import Client

from ratiobook import Book
from ratiobook.book.workspace import Workspace
from ratiobook.engine.core.budget import check
from ratiobook.servers import bounds
from ratiobook.servers.assembly import open_toolbox
from ratiobook.servers.mcp.server import RatiobookServer
from support.serving import PATIENCE

LONG = "mean_over(mean_over(roic, years=8), years=8)"
QUARTERS = ["Q1 FY1975..Q4 FY2024", "H1 FY1975..H2 FY2024"]
TABLE = {"names": [LONG], "companies": ["AAPL", "MSFT", "KO", "WMT", "JPM"], "periods": QUARTERS}
SOLVE = {"name": "(net_margin + 1)^1000000 + net_margin", "company": "AAPL", "unknown": "net_income", "target": "2"}
COMPUTE = {"name": "roic", "company": "AAPL"}
MCP_HEADERS = {"Accept": "application/json, text/event-stream"}


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("compute_table", TABLE, "steps, and the limit is 1,000,000; ask for fewer companies or periods"),
        ("solve_for", SOLVE, "degree is more than the limit of 1,000; use smaller powers"),
    ],
)
def test_work_that_is_too_large_is_refused_with_the_limit_and_what_to_narrow(site, tool, arguments, words):
    reply = site.post(f"/tools/{tool}", json=arguments)
    assert (reply.status_code, reply.json()["code"]) == (422, "limit")
    assert words in reply.json()["error"]


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("/compute", COMPUTE),
        ("/compute", {"name": 'peer_median(roic, peers="industry")', "company": "AAPL"}),
        ("/screen", {"where": "roic > 0", "period": "Q1 FY2020..Q4 FY2023"}),
        ("/tools/explain_change", COMPUTE | {"periods": "FY2022..FY2023"}),
    ],
)
def test_every_kind_of_work_spends_from_the_budget_which_python_does_not_have(site, monkeypatch, path, arguments):
    monkeypatch.setattr(bounds, "MAX_REQUEST_STEPS", 20)
    assert site.post(path, json=arguments).json()["code"] == "limit"
    assert Book().compute("roic", "AAPL").value


def test_a_page_of_the_desk_has_the_same_budget(site, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_REQUEST_STEPS", 20)
    page = site.get("/desk/company", params={"company": "AAPL"})
    assert page.status_code == 422
    assert re.search(r"limit (of|is) 20\b", page.text)


@pytest.fixture
def endless(monkeypatch):
    """Makes every computation run until it is stopped. Gives the events of its start and of its end."""
    started, stopped, over = Event(), Event(), Event()

    def work(*_, **__):
        started.set()
        try:
            while not over.wait(0.01):
                check()
        finally:
            stopped.set()

    monkeypatch.setattr(bounds, "MAX_REQUEST_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(Workspace, "statements", work)
    yield started, stopped
    over.set()


@contextmanager
def connection(site, line, body=None, headers=None):
    content = json.dumps(body) if body else ""
    fields = {"Host": "localhost", "Content-Type": "application/json", "Content-Length": len(content)} | (headers or {})
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    with socket.create_connection((site.base_url.host, site.base_url.port)) as caller:
        caller.sendall(f"{line} HTTP/1.1\r\n{head}\r\n{content}".encode())
        yield


@pytest.mark.parametrize(("line", "body"), [("POST /compute", COMPUTE), ("GET /desk/company?company=AAPL", None)])
def test_work_stops_when_the_connection_closes(site, endless, line, body):
    started, stopped = endless
    with connection(site, line, body):
        assert started.wait(PATIENCE)
        assert not stopped.is_set()
    assert stopped.wait(PATIENCE)


def test_work_stops_when_an_mcp_session_loses_its_connection(site, endless):
    started, stopped = endless
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    opened = site.post(
        "/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}, headers=MCP_HEADERS
    )
    headers = MCP_HEADERS | {"Mcp-Session-Id": opened.headers["mcp-session-id"]}
    site.post("/mcp", json={"jsonrpc": "2.0", "method": "notifications/initialized"}, headers=headers)
    call = {
        "jsonrpc": "2.0",
        "id": 2,
        "method": "tools/call",
        "params": {"name": "compute_ratio", "arguments": COMPUTE},
    }
    with connection(site, "POST /mcp", call, headers):
        assert started.wait(PATIENCE)
    assert stopped.wait(PATIENCE)


def test_work_stops_when_an_mcp_call_is_cancelled(endless):
    started, stopped = endless

    async def call_and_cancel():
        async with Client(RatiobookServer(open_toolbox(Book(), "default", None))) as client:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(client.call_tool, "compute_ratio", COMPUTE)
                assert await anyio.to_thread.run_sync(started.wait, PATIENCE)
                tasks.cancel_scope.cancel()
            assert await anyio.to_thread.run_sync(stopped.wait, PATIENCE)

    anyio.run(call_and_cancel)
