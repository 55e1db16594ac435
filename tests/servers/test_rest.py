import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import anyio
import pytest
from mcp import Client

from ratiobook import Book
from ratiobook.servers.rest import SHORT_ROUTES
from support import sec
from support.own_recipes import write_recipe
from support.serving import PATIENCE, serving, url_of

APPLE = {"name": "current_ratio", "company": "AAPL", "period": "FY2023"}
CURRENT_RATIO = Decimal(143_566) / Decimal(145_308)  # from the balance sheet at 2023-09-30


def test_short_routes_tools_and_recipes_agree(site):
    answer = site.post("/compute", json=APPLE).json()
    assert Decimal(answer["value"]) == CURRENT_RATIO
    assert site.post("/tools/compute_ratio", json=APPLE).json() == answer
    assert site.post("/tools/current_ratio", json={"company": "AAPL", "period": 2023}).json() == answer
    table = site.post("/table", json={"names": "current_ratio", "companies": "AAPL", "periods": 2023}).json()
    assert table["tables"][0]["rows"][0]["values"] == [answer["value"]]
    asked = site.post("/ask", json={"question": "What was Apple's current ratio in FY2023?"}).json()
    assert asked["headline"]["value"] == answer["value"]
    screened = site.post("/screen", json={"where": "revenue > 600 billion USD", "period": "FY2024"}).json()
    assert [row["company"]["ticker"] for row in screened["rows"]] == ["WMT"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_mcp_answers_over_http_with_its_short_list(site, mode):
    async def call():
        async with Client(url_of(site, "/mcp"), mode=mode) as client:
            return (await client.list_tools()).tools, await client.call_tool("compute_ratio", APPLE)

    tools, answer = anyio.run(call)
    assert len(tools) <= 25 and Decimal(answer.structured_content["value"]) == CURRENT_RATIO


def test_the_document_has_a_route_for_every_tool_and_no_tool_takes_a_path(site):
    paths, tools = site.get("/openapi.json").json()["paths"], site.get("/tools").json()["tools"]
    assert set(paths) == {"/health", "/tools", *SHORT_ROUTES, *(f"/tools/{tool['name']}" for tool in tools)}
    arguments = {name for tool in tools for name in tool["input_schema"]["properties"]}
    assert not [name for name in arguments if re.search("path|file|folder|url|home|servers|save", name)]
    assert site.get("/docs").status_code == site.get("/redoc").status_code == 404


def test_a_file_named_by_a_caller_is_not_read(site, tmp_path):
    file = tmp_path / "private.csv"
    file.write_text("word\nkept-to-itself\n")
    calls = [("/compute", APPLE | {field: str(file)}) for field in ("name", "company", "source")]
    calls += [
        ("/tools/read_query", {"query": f"select * from {form.format(file)}"}) for form in ("'{}'", "read_text('{}')")
    ]
    for path, arguments in calls:
        answer = site.post(path, json=arguments)
        assert answer.is_client_error and "kept-to-itself" not in answer.text
    assert site.get("/desk/static/%2e%2e/routes.py").status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/compute", b"{", 400, "JSON object"),
        ("/compute", b"[]", 400, "JSON object"),
        ("/compute", b'{"name": "\xff"}', 400, "UTF-8"),
        ("/compute", b'{"name": "\\ud800"}', 400, "JSON object"),
        pytest.param("/compute", b'{"name":' + b"[" * 100_000, 400, "JSON object", id="deep"),
        ("/compute", b"", 422, '"name" is required'),
        ("/compute", APPLE | {"name": "curent_ratio"}, 422, 'did you mean "current_ratio"'),
        ("/compute", APPLE | {"period": "Q5 2023"}, 422, "not a period"),
        ("/compute", APPLE | {"company": "Nobody"}, 404, "no company matches"),
        ("/tools/compute", APPLE, 404, "no tool is called"),
        ("/health", b"", 405, "method not allowed"),
    ],
)
def test_errors_have_a_status_and_a_remedy(site, path, body, status, words):
    answer = site.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert answer.status_code == status and words in answer.json()["error"]


def test_errors_have_a_code(site):
    async def over_mcp():
        async with Client(url_of(site, "/mcp")) as client:
            return await client.call_tool("compute_ratio", APPLE | {"company": "Nobody"})

    assert site.post("/compute", json=APPLE | {"company": "Nobody"}).json()["code"] == "unknown_company"
    assert anyio.run(over_mcp).meta["code"] == "unknown_company"
    assert site.post("/tools/compute", json=APPLE).json()["code"] == "unknown_tool"
    assert site.post("/health").json()["code"] == "refused"


def test_no_value_is_an_answer(site):
    answer = site.post("/compute", content=json.dumps(APPLE | {"period": "FY1999"}).encode("utf-8-sig"))
    assert (answer.status_code, answer.json()["status"]) == (200, "missing")


def test_fractions_keep_their_digits(site):
    answer = site.post("/tools/add", content='{"values": [0.10000000000000000001, 0.2]}')
    assert answer.json()["value"] == "0.30000000000000000001"


def test_a_recipe_added_while_serving_gets_its_route(tmp_path):
    with serving(Book(recipes=tmp_path, offline=True)) as client:
        assert client.post("/tools/scaled_revenue", json={"company": "AAPL"}).status_code == 404
        write_recipe(tmp_path)
        assert "/tools/scaled_revenue" in client.get("/openapi.json").json()["paths"]
        assert client.post("/tools/scaled_revenue", json={"company": "AAPL"}).json()["status"] == "ok"


def test_an_ambiguous_company_and_a_failed_source():
    with sec.LoopbackSec() as source, serving(Book(**source.settings)) as client:
        source.add(1, "Acme Tools Inc", "ACT")
        source.add(2, "Acme Foods Inc", "ACF")
        source.on(sec.facts_path(2), sec.UNDECLARED)
        assert client.post("/compute", json={"name": "revenue", "company": "Acme"}).status_code == 409
        assert client.post("/compute", json={"name": "revenue", "company": "ACF"}).status_code == 502
        choice = client.get("/desk/company?company=Acme").text
        assert "Which company?" in choice and "company=CIK1" in choice and "company=CIK2" in choice


def test_fifty_slow_calls_stall_no_other():
    book, waiting, release = Book(offline=True), threading.Semaphore(0), threading.Event()

    def slow_search(*_):
        waiting.release()
        assert release.wait(PATIENCE)
        return []

    book.search_companies = slow_search
    with serving(book) as client, ThreadPoolExecutor(50) as pool:
        slow = [pool.submit(client.post, "/tools/find_company", json={"query": "AAPL"}) for _ in range(50)]
        try:
            assert all(waiting.acquire(timeout=PATIENCE) for _ in slow)
            assert client.post("/compute", json=APPLE).is_success
            assert client.get("/desk/company?company=MSFT").is_success
            assert not any(call.done() for call in slow)
        finally:
            release.set()
        assert all(call.result().is_success for call in slow)


def test_a_stalled_source_stalls_no_other_company():
    asked, release = threading.Event(), threading.Event()

    def stall(_):
        asked.set()
        release.wait(PATIENCE)
        return sec.company_facts(1)

    with sec.LoopbackSec() as source, serving(Book(**source.settings)) as client, ThreadPoolExecutor() as pool:
        source.add(1, "Slow Inc", "SLOW")
        source.add(2, "Quick Inc", "QUIK")
        source.on(sec.facts_path(1), stall)
        slow = pool.submit(client.post, "/compute", json={"name": "total_assets", "company": "SLOW"})
        try:
            assert asked.wait(PATIENCE)
            assert client.post("/compute", json={"name": "total_assets", "company": "QUIK"}).is_success
            assert not slow.done()
        finally:
            release.set()
        assert slow.result().is_success
