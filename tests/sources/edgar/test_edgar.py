import os
import random
import sys
import time
from contextlib import ExitStack
from subprocess import PIPE, Popen

import pytest

from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources.edgar.edgar import Edgar
from ratiobook.sources.settings import Settings
from ratiobook.sources.store.store import Store
from support import sec as stand_in
from support.loopback import Reply
from support.sec import CONTACT, LoopbackSec, company_facts, fact, facts_path, zipped

ARCHIVE = zipped({"a": random.Random(1).randbytes(5000)})


@pytest.fixture
def sec():
    with LoopbackSec() as sec:
        sec.add(1, "Acme Corp", "ACME", pages=1)
        yield sec


@pytest.fixture
def connect(home, sec):
    return lambda **settings: Edgar(Store(home), Settings(home, **sec.settings | settings), sleep=lambda _: None)


def test_a_company_is_fetched_once(connect, sec):
    for edgar in (connect(), connect()):
        assert edgar.facts_stamp(edgar.find("acme").cik)
        assert (edgar.facts(1), edgar.profile(1).sic) == (company_facts(1), 3571)
    assert [request.headers["User-Agent"] for request in sec.requests] == [CONTACT] * 3


@pytest.mark.parametrize("settings", [{"offline": True}, {"contact": None}])
def test_nothing_is_fetched_offline_or_without_a_contact(connect, sec, settings):
    assert connect(**settings).facts_stamp(1) is None
    assert connect(**settings).search("acme") == sec.requests == []


def test_stale_facts_are_refreshed(connect, sec):
    edgar = connect(max_age_hours=0)
    first = edgar.facts_stamp(1)
    assert edgar.facts_stamp(1) == first
    sec.on(facts_path(1), company_facts(1, Assets=[fact(5, filed="2025-02-01")]))
    assert edgar.facts_stamp(1) != first


@pytest.mark.parametrize(
    ("reply", "requests", "message"),
    [
        (stand_in.UNDECLARED, 1, "refused the contact"),
        (stand_in.TOO_FAST, 1, "wait ten minutes"),
        (Reply(status=429), 1, "wait ten minutes"),
        (stand_in.NOT_FOUND, 1, "no longer serves"),
        (Reply(status=503), 4, "answered 503"),
        ("<html>Sign in to the network</html>", 1, "cannot be used"),
        (company_facts(2), 1, "about CIK2, not CIK1"),
    ],
    ids=range(7),
)
def test_a_failed_refresh_is_an_error_and_loses_nothing(connect, sec, reply, requests, message):
    edgar = connect(max_age_hours=0)
    edgar.facts_stamp(1)
    sec.on(facts_path(1), reply)
    with pytest.raises(SourceError, match=message):
        edgar.facts_stamp(1)
    assert sec.paths.count(facts_path(1)) == 1 + requests
    assert edgar.facts(1) == company_facts(1)


def test_an_unlisted_filer_without_facts(connect, sec):
    sec.add(2, "Quiet LLC")
    sec.on(facts_path(2), stand_in.NOT_FOUND)
    edgar = connect()
    assert edgar.facts_stamp(2) is edgar.facts_stamp(2) is None
    assert sec.paths.count(facts_path(2)) == 1
    assert str(edgar.no_facts_error(edgar.find("CIK2"))) == "the SEC has no XBRL facts for Quiet LLC"


def test_the_files_of_a_filing(connect, sec):
    client, accession, folder = connect().client, "0000000001-24-000001", "/Archives/edgar/data/1/000000000124000001"
    sec.on(f"{folder}/index.json", stand_in.ACCESS_DENIED, {"directory": {"item": [{"name": "a_htm.xml"}]}})
    sec.on(f"{folder}/a_htm.xml", "<xbrl/>")
    assert client.filing_names(1, accession) is None
    assert client.filing_names(1, accession) == ["a_htm.xml"]
    assert client.filing_file(1, accession, "a_htm.xml") == b"<xbrl/>"
    with pytest.raises(RequestError):
        client.filing_file(1, accession, "../a")


def test_the_archive_resumes_within_a_run_and_across_runs(connect, sec):
    sec.publish(ARCHIVE, cut_after=1000)
    with pytest.raises(SourceError, match="cannot reach the SEC"):
        connect().download_archive()
    seen = []
    assert connect().download_archive(lambda *counts: seen.append(counts)).read_bytes() == ARCHIVE
    assert seen[0][0] > 3900 and seen[-1] == (len(ARCHIVE), len(ARCHIVE))


def test_an_unchanged_archive_is_not_downloaded_again(connect, sec):
    sec.publish(ARCHIVE)
    path = connect().download_archive()
    assert connect().download_archive(lambda *_: pytest.fail("downloaded again")) == path


def test_a_new_archive_replaces_an_old_one_whole_or_partial(connect, sec, home):
    sec.publish(ARCHIVE)
    connect().download_archive()
    sec.publish(ARCHIVE, '"v2"', cut_after=100)
    with pytest.raises(SourceError):
        connect().download_archive()
    sec.publish(newest := zipped({"b": b"new"}), '"v3"')
    connect().download_archive()
    assert [path.read_bytes() for path in (home / "downloads").iterdir()] == [newest]


FETCHER = """
import sys, ratiobook
client = ratiobook.Book().workspace.edgar.client
client.submissions(1)
print(flush=True)
sys.stdin.read()
for _ in range(6):
    client.submissions(2)
"""


def test_processes_on_one_store_share_the_rate_limit(sec):
    arrivals = []
    sec.on("/submissions/CIK0000000002.json", lambda _: arrivals.append(time.monotonic()) or "{}")
    environment = os.environ | {f"RATIOBOOK_{name.upper()}": str(value) for name, value in sec.settings.items()}
    with ExitStack() as running:
        command = [sys.executable, "-c", FETCHER]
        children = [running.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, env=environment)) for _ in range(3)]
        assert all(child.stdout.readline() for child in children)
        started = time.monotonic()
        for child in children:
            child.stdin.close()
    # A slow machine can only delay a request, so each is held against its earliest turn.
    assert len(arrivals) == 18
    assert all(arrival - started > number / 10 - 0.01 for number, arrival in enumerate(sorted(arrivals)))
