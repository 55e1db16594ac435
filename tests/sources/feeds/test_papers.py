from datetime import date

import pytest

from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources.feeds.papers import find_papers
from ratiobook.sources.settings import Settings
from support.loopback import Loopback, Reply

PATH = "/api/query"


def feed(count, total=None):
    entry = (
        "<entry><id>http://arxiv.org/abs/1</id><title>On\n  accruals</title><summary>We count.</summary>"
        "<published>2020-03-04T10:00:00Z</published><author><name>Author</name></author></entry>"
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:s="http://a9.com/-/spec/opensearch/1.1/">'
        f"<s:totalResults>{total or count}</s:totalResults>{entry * count}</feed>"
    )


@pytest.fixture
def server(waits):
    with Loopback() as server:
        yield server


def find(server, query="accruals", limit=5, until=None, **more):
    settings = Settings(**({"papers": True, "arxiv_url": server.url} | more))
    return find_papers(settings, query, limit, until)


def test_reads_papers_and_sends_only_words(server):
    server.on(PATH, feed(1))
    [paper] = find(server, 'accruals" (quality)')
    assert (paper.title, paper.authors, paper.day) == ("On accruals", ("Author",), date(2020, 3, 4))
    assert server.requests[0].query["search_query"] == "all:accruals AND all:quality"


def test_reads_recorded_replies(server, corpus):
    ok, empty, error = ((corpus / "formats" / f"arxiv_{n}.xml").read_bytes() for n in ("ok", "empty", "error_400"))
    server.on(PATH, ok, empty, Reply(error, 400))
    assert [paper.day for paper in find(server)] == [date(2016, 5, 26)]
    assert find(server) == []
    with pytest.raises(SourceError, match="400"):
        find(server)


def test_no_match_and_nothing_early_enough(server):
    server.on(PATH, feed(0), feed(1))
    assert find(server) == []
    assert find(server, until=date(2019, 1, 1)) == []


def test_pages_slowly_and_asks_again_for_a_page_that_is_wrongly_empty(server, waits):
    server.on(PATH, feed(25, 30), feed(0, 30), feed(5, 30))
    assert len(find(server, limit=50)) == 30
    assert [request.query["start"] for request in server.requests] == ["0", "25", "25"]
    assert len(waits) == 2


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply("Rate exceeded.", 429), "429"),
        (Reply(status=403), "403"),
        (Reply(stall=True), "timed out"),
        (Reply("<html/>"), "cannot be read"),
        (Reply(feed(0, 9)), "empty page"),
    ],
)
def test_failures(server, reply, said):
    server.on(PATH, reply)
    with pytest.raises(SourceError, match=said):
        find(server, service_timeout_seconds="0.03" if reply.stall else "30")


def test_nothing_is_sent_unless_turned_on_and_online(server):
    with pytest.raises(RequestError, match="turned off"):
        find(server, papers=False)
    with pytest.raises(SourceError, match="offline"):
        find(server, offline=True)
    assert not server.requests
