"""Kills and damage: no document is lost, no answer changes, and what cannot be repaired is named."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from ratiobook import Book
from ratiobook.book.catalogue import library
from ratiobook.book.screens.screen import screen
from ratiobook.sources.documents.records import Content, Cover
from ratiobook.sources.documents.search import SearchIndex, SearchScope
from ratiobook.sources.store.store import Store
from support.cli import recipe
from support.filings import annual_2023
from support.screens import filer
from support.sec import LoopbackSec, zipped

QUESTIONS = (
    ("compute", "net_margin", "CIK1", "FY2023"),
    ("compute", 'segment(revenue, "Software")', "CIK42", "FY2023"),
    ("compute", "gross_margin", "Elm", "FY2023"),
    ("screen", "--where", "net_margin > 1%", "--show", "revenue", "--period", "FY2023", "--json"),
    ("sql", "SELECT * FROM metric_versions ORDER BY ALL", "--json"),
    ("sql", "SELECT * FROM ratings", "--json"),
)


def answers(home):
    library._in_memory.clear()
    return [recipe(*question, "--home", home) for question in QUESTIONS]


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """A store with every kind of cache, and its answers."""
    folder, home = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("stocked")
    (folder / "one.json").write_bytes(filer(1, "One", 1000, 300))
    (folder / "filing.zip").write_bytes(zipped(annual_2023()))
    (folder / "elm.csv").write_text("Item,FY2023\nRevenue,200\nCost of sales,150\n")
    (folder / "ratings.csv").write_text("ticker,rating\nONE,AA\nTWO,B\n")
    assert recipe("import", folder, "--home", home).code == 0
    assert recipe("sync", "--no-download", "--periods", "FY2023", "--jobs", 1, "--home", home).code == 0
    before = answers(home)
    assert [ran.code for ran in before] == [0] * len(QUESTIONS), before
    assert "30.0" in before[0].out and "400" in before[1].out and "25.0" in before[2].out
    return home, before


def cut_short(content):
    return content[: len(content) // 2]


def overwritten_inside(content):
    start, stop = len(content) // 20, len(content) // 4
    return content[:start] + random.Random(0).randbytes(stop - start) + content[stop:]


@pytest.mark.parametrize(
    ("damage", "files"),
    [
        (cut_short, "**/*"),
        (overwritten_inside, "[!v]*/**/*"),
        (overwritten_inside, "versions/*"),
    ],
)
def test_every_kind_of_cache_is_rebuilt(stocked, tmp_path, damage, files):
    home = shutil.copytree(stocked[0], tmp_path / "home")
    kinds = {"library", "records", "sec", "filings", "statements", "tables", "screens", "versions"}
    assert kinds <= {path.name for path in (home / "cache").iterdir()}
    for path in (path for path in (home / "cache").glob(files) if path.is_file()):
        path.write_bytes(damage(path.read_bytes()))
    assert answers(home) == stocked[1]


@pytest.mark.parametrize("damage", [cut_short, overwritten_inside, lambda content: content.replace(b"125", b"725")])
def test_the_index_of_passages_is_rebuilt(home, damage):
    text, store = "Revenue rose to 125 million.", Store(home)
    index = SearchIndex(store, "1", lambda: [("report", Content("Report", Cover(), {1: text}))])
    assert index.ranked("revenue", SearchScope(["report"]), 5)
    path = store.cache_path("passages.sqlite")
    path.write_bytes(damage(path.read_bytes()))
    assert [row.text for row in index.ranked("revenue", SearchScope(["report"]), 5)] == [text]


# Each run is a fork, to spare the imports. It finishes one write and is killed in the next, so the kills move
# through all the stages.
KILLED_SYNCS = """
import itertools, os, pathlib, signal
import ratiobook.book.screens.screen, ratiobook.book.sql.versions, ratiobook.sources.net.client, httpx2
from ratiobook import Book
from ratiobook.book.sync import sync
from ratiobook.sources.store import atomic

def kill_at_second_write(draft, path, rename=atomic._rename, writes=itertools.count()):
    draft, path = pathlib.Path(draft), pathlib.Path(path)
    if path.suffix != ".crc" and next(writes):  # a table and its checksum count as one write
        os.truncate(draft, draft.stat().st_size // 2)
        print(path.parent.name, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    rename(draft, path)

Book().catalogue
for _ in range(50):
    if not os.fork():
        atomic._rename = kill_at_second_write
        sync(Book().workspace, periods="FY2023", jobs=1)
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        raise SystemExit(status)
raise SystemExit("no progress")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and SIGKILL")
def test_a_sync_that_is_killed_again_and_again_gets_there(home):
    document = filer(1, "Firm1", 1000, 100)
    with LoopbackSec() as sec:
        sec.add(1, "Firm1", "ONE")
        sec.publish(zipped({"CIK0000000001.json": document}))
        settings = {f"RATIOBOOK_{name.upper()}": str(value) for name, value in sec.settings.items()}
        child = subprocess.run(
            [sys.executable, "-c", KILLED_SYNCS], env=os.environ | settings, capture_output=True, text=True
        )
    assert child.returncode == 0, child.stderr
    assert {"sec-facts", "records", "leaves", "versions"} <= set(child.stdout.split())
    assert Store(home).get("sec-facts", "1") == document
    rows = screen(Book(offline=True).workspace, "net_income > 0", "revenue", "FY2023")
    assert [row["revenue"].value for row in rows] == [1000]
