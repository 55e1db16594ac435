import gzip
import logging
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from ratiobook.engine.core.errors import LimitError, SourceError
from ratiobook.sources.net import rate_limit
from ratiobook.sources.net.client import HttpClient, OfflineError, ResponseVerdict, StatusError
from ratiobook.sources.net.rate_limit import RateLimit
from ratiobook.sources.settings import Settings
from support.loopback import Loopback, Reply


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


def get(server, *replies, waits=None, secret=None, **options):
    server.on("/", *replies)
    client = HttpClient("the service", Settings(), sleep=([] if waits is None else waits).append, **options)
    if secret:
        client.hide(secret)
    return client.get(server.url + "/", params={"key": "s3cret/+ key"})


def test_retries_back_off_and_obey_retry_after(server):
    waits = []
    replies = Reply(status=503), Reply("cut short", cut_after=2), Reply(status=429, headers={"Retry-After": 7}), "ok"
    assert get(server, *replies, waits=waits).text == "ok"
    assert waits == [0.5, 1, 7]


@pytest.mark.parametrize(
    ("reply", "requests", "message"),
    [
        (Reply(status=500), 4, "answered 500.*try again later"),
        (Reply("<p>No such\x1b thing</p>", 400), 1, r"answered 400 .* \(No such thing\)$"),
        (Reply(status=429, headers={"Retry-After": 600}), 1, "try again in 600 seconds"),
    ],
)
def test_retries_are_bounded(server, reply, requests, message):
    with pytest.raises(StatusError, match=message):
        get(server, reply)
    assert len(server.requests) == requests


def test_a_silent_server_times_out(server):
    with pytest.raises(SourceError, match="timed out"):
        get(server, Reply(stall=True), timeout=0.05, retries=0)


def test_the_size_limit_counts_unpacked_bytes(server):
    with pytest.raises(LimitError):
        get(server, Reply(gzip.compress(b"0" * 5000), headers={"Content-Encoding": "gzip"}), max_bytes=1000)


def test_offline_sends_nothing(server, monkeypatch):
    monkeypatch.setenv("RATIOBOOK_OFFLINE", "1")
    with pytest.raises(OfflineError):
        get(server, "ok")
    assert server.requests == []


def test_a_service_can_judge_by_the_body(server):
    assert (
        get(server, "busy", "ok", classify=lambda r: ResponseVerdict.RETRY if r.text == "busy" else None).text == "ok"
    )


@pytest.mark.parametrize(
    "reply", [Reply("bad key s3cret/+ key", 401, {"Echo": "s3cret/+ key"}), Reply("cut short", cut_after=1)]
)
def test_secrets_reach_no_message_or_log(server, caplog, reply):
    with caplog.at_level(logging.DEBUG), pytest.raises(SourceError) as caught:
        get(server, reply, secret="s3cret" + "/+ key")
    assert "HTTP Request" in caplog.text
    assert "s3cret" not in caplog.text + "".join(traceback.format_exception_only(caught.value))
    assert caught.value.__context__ is None and caught.value.__cause__ is None


def test_the_rate_limit_gives_each_thread_its_own_turn(monkeypatch):
    monkeypatch.setattr(rate_limit.time, "monotonic", lambda: 100.0)
    waits = []
    limit = RateLimit(4, waits.append)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: limit.wait(), range(5)))
    assert sorted(waits) == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("left", ["", "junk", "nan", "1e18", "5"])
def test_a_damaged_turn_or_a_clock_set_back_does_not_stall_a_shared_limit(home, monkeypatch, left):
    monkeypatch.setattr(rate_limit.time, "time", lambda: 100.0)
    (home / "locks").mkdir()
    (home / "locks" / "service.turn").write_text(left)
    waits = []
    for _ in range(3):
        RateLimit(4, waits.append, "service", home).wait()
    assert waits == pytest.approx([0.25, 0.5])


def test_a_store_that_cannot_be_written_leaves_each_process_its_own_limit(home, monkeypatch):
    monkeypatch.setattr(rate_limit.time, "monotonic", lambda: 100.0)
    (home / "locks").write_text("a file where the folder belongs")
    waits = []
    limit = RateLimit(4, waits.append, "service", home)
    for _ in range(3):
        limit.wait()
    assert waits == pytest.approx([0.25, 0.5])
