import socket
import time

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import RequestError
from ratiobook.servers import app as http
from ratiobook.servers.access import COOKIE, MAX_REQUEST_BYTES, PASS_SECONDS, Access
from support.cli import recipe
from support.serving import serving, url_of

TOKEN = "a-token-made-up-for-tests"
ROUTES = ["/health", "/tools", "/openapi.json", "/compute", "/mcp", "/desk", "/desk/static/desk.js", "/nowhere"]


@pytest.fixture(scope="module")
def _guarded(tmp_path_factory):
    with serving(Book(tmp_path_factory.mktemp("guarded"), offline=True), Access("0.0.0.0", TOKEN)) as client:
        yield client


@pytest.fixture
def guarded(_guarded):
    _guarded.cookies.clear()
    return _guarded


@pytest.mark.parametrize("path", ROUTES)
def test_every_route_checks_host_and_origin(site, path):
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example:80", "localhost@other.example"):
        assert site.get(path, headers={"Host": host}).status_code == 421
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        assert site.post(path, headers={"Origin": origin}).status_code == 403


def test_this_machine_is_known_by_its_usual_names(site):
    for host in ("localhost", "LOCALHOST:8642", "127.0.0.1:9", "[::1]:8642"):
        assert site.get("/health", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_other_sites_may_link_to_the_desk_but_not_embed_it(site):
    def status(kind):
        return site.get("/desk", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}).status_code

    assert [status(kind) for kind in ("document", "image", "iframe", "script")] == [200, 403, 403, 403]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "desk.example"])
def test_any_other_address_is_refused_without_a_token_before_listening(host, monkeypatch):
    monkeypatch.setattr(http, "listen", lambda *_: pytest.fail("it tried to listen"))
    ran = recipe("serve", "--http", "--host", host)
    assert ran.code == 2 and "needs a token" in ran.err and "RATIOBOOK_SERVER_TOKEN" in ran.err


def test_a_weak_token_is_refused_and_not_repeated():
    with pytest.raises(RequestError, match="16 or more") as raised:
        Access("0.0.0.0", "hunter2")
    assert "hunter2" not in str(raised.value)


def test_answers_are_sent_without_waiting_to_fill_a_packet():
    with http.listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_wrong_options_get_one_line(site):
    assert "add --http" in recipe("serve", "--port", 1).err
    assert "from 0 to 65535" in recipe("serve", "--http", "--port", 70000).err
    taken = recipe("serve", "--http", "--port", site.base_url.port)
    assert taken.code == 2 and "choose another --host or --port" in taken.err


@pytest.mark.parametrize("path", ["/tools", "/openapi.json", "/compute", "/tools/roic", "/mcp", "/desktop"])
def test_the_token_is_required_in_the_header(guarded, path):
    for wrong in ("", "Bearer", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer é".encode()):
        refused = guarded.post(path, headers={"Authorization": wrong})
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert guarded.post(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code != 401


def test_with_a_token_any_host_name_serves_and_origin_is_still_checked(guarded):
    headers = {"Authorization": f"bearer {TOKEN}", "Host": "desk.example"}
    assert guarded.get("/desk", headers=headers | {"Origin": "https://desk.example"}).status_code == 200
    assert guarded.get("/desk", headers=headers | {"Origin": "https://other.example"}).status_code == 403
    assert guarded.get("/health").status_code == 200


def test_a_browser_signs_in_and_arrives_where_it_was_going(guarded):
    wanted = "/desk/company?company=AAPL&view=margins"
    form = guarded.get(wanted, follow_redirects=True)
    assert 'type="password"' in form.text and "Apple" not in form.text
    refused = guarded.post(form.url, data={"token": "wrong"})
    assert refused.status_code == 403 and not guarded.cookies

    page = guarded.post(form.url, data={"token": TOKEN}, follow_redirects=True)
    assert str(page.url) == url_of(guarded, wanted) and "Apple" in page.text
    cookie = page.history[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and TOKEN not in cookie
    assert guarded.get("/tools", headers={"Cookie": f"{COOKIE}={guarded.cookies[COOKIE]}"}).status_code == 401


def test_signing_in_leads_nowhere_but_the_desk(guarded):
    for onward in ("https://other.example", "//other.example/desk"):
        answer = guarded.post("/desk/sign-in", params={"next": onward}, data={"token": TOKEN})
        assert answer.headers["Location"] == "/desk"


def test_a_pass_ends_with_time_or_with_the_token(monkeypatch):
    access = Access(token=TOKEN)
    held, now = access.issue_pass(), time.time()
    assert access.honours(held)
    assert not any(map(access.honours, ["", ".", "é", f"9{held}"]))
    assert not Access(token=f"new-{TOKEN}").honours(held)
    monkeypatch.setattr(time, "time", lambda: now + PASS_SECONDS + 1)
    assert not access.honours(held)


@pytest.mark.parametrize("path", ["/compute", "/mcp"])
def test_a_request_past_the_limit_is_refused_however_it_is_sent(site, path):
    body, headers = b" " * (MAX_REQUEST_BYTES + 1), {"Content-Type": "application/json"}
    assert "1,000,000 bytes" in site.post(path, content=body, headers=headers).json()["error"]
    assert site.post(path, content=iter([body[:500], body[500:]]), headers=headers).status_code == 413
