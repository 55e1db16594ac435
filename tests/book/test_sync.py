import subprocess
import sys
from contextlib import nullcontext
from datetime import date

import pytest

from ratiobook import Book
from ratiobook.book.screens import cells as leaves
from ratiobook.book.screens.screen import screen
from ratiobook.book.sql.versions import PARTS, version_files
from ratiobook.book.sync import import_data, sync
from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources.edgar.datasets import DATASETS_PATH, recent_quarters
from ratiobook.sources.settings import Settings
from support.cli import recipe
from support.datasets import dataset, tables
from support.parquet import parquet_rows
from support.screens import filer, write_market
from support.sec import LoopbackSec, zipped

CIKS = (1, 2, 1 + PARTS)


def archive(first_revenue=1000):
    return zipped({f"CIK{cik:010}.json": filer(cik, f"N{cik}", first_revenue if cik == 1 else 500, 50) for cik in CIKS})


@pytest.fixture
def sec():
    with LoopbackSec() as server:
        server.add(1, "One", "ONE")
        server.publish(archive())
        yield server


def revenues(workspace):
    table = parquet_rows(*version_files(workspace))
    return sorted((r["cik"], r["value"]) for r in table if r["metric"] == "revenue" and r["end"].year == 2023)


def test_a_second_run_redoes_only_what_changed(sec, monkeypatch):
    workspace = Book(**sec.settings).workspace
    assert len(sync(workspace, periods="FY2023").imported.imported) == 3
    sec.publish(archive(2000), '"v2"')
    resolved, rows = [], leaves._rows

    def recorded(source, member, views, places):
        resolved.extend([member.cik] * len(views))
        return rows(source, member, views, places)

    monkeypatch.setattr(leaves, "_rows", recorded)
    assert [outcome.cik for outcome in sync(workspace, periods="FY2023").imported.imported] == [1]
    assert revenues(workspace) == [(1, 2000), (2, 500), (1 + PARTS, 500)]
    requests = len(sec.requests)
    assert [row["revenue"].value for row in screen(workspace, "net_margin < 5%", "revenue,pe", "FY2023")] == [2000]
    assert (resolved, len(sec.requests)) == ([1], requests)


def test_an_interrupted_run_continues(sec):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    workspace = Book(**sec.settings).workspace
    with pytest.raises(KeyboardInterrupt):
        sync(workspace, stages=lambda name: nullcontext(interrupt if name == "Importing" else None))
    done = sync(workspace, periods="FY2023")
    assert (len(done.imported.unchanged), len(done.imported.imported), done.companies) == (2, 1, 3)


def test_a_downloaded_archive_that_is_damaged_is_fetched_again(sec, home):
    workspace = Book(**sec.settings).workspace
    path = workspace.edgar.download_archive()
    content = bytearray(path.read_bytes())
    content[100] ^= 1
    path.write_bytes(content)
    assert len(sync(workspace, periods="FY2023").imported.failures) == 1
    done = sync(workspace, periods="FY2023")
    assert (done.imported.failures, done.companies) == ([], 3)


def test_without_a_contact_it_says_how_to_set_one():
    ran = recipe("sync")
    assert ran.code in (2, 3)
    assert "contact" in ran.err


def test_processes_are_safe_from_a_script_with_no_main_guard(tmp_path, tmp_path_factory, home):
    script = tmp_path_factory.mktemp("script") / "run.py"
    script.write_text(
        "import pathlib, sys, ratiobook\nfrom ratiobook.book.sync import import_data\nprint('started')\n"
        "print(len(import_data(ratiobook.Book().workspace, [pathlib.Path(sys.argv[1])], jobs=2).imported))\n"
    )
    ran = subprocess.run([sys.executable, script, write_market(tmp_path)], capture_output=True, text=True, check=True)
    assert (ran.stdout.split(), ran.stderr) == (["started", "14"], "")
    assert len(list((home / "cache/records").iterdir())) == 7


def test_on_a_cluster_of_two_workers(sec, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the extra [cluster] is not installed")
    for name, value in (sec.settings | {"offline": 0, "dataset_quarters": 2}).items():
        monkeypatch.setenv(f"RATIOBOOK_{name.upper()}", str(value))
    book = Book()
    latest, earlier = recent_quarters(book.workspace.settings, date.today())
    sec.publish(dataset(), path=f"{DATASETS_PATH}/{earlier}.zip")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        synced = recipe("sync", "--periods", "FY2023", "--scheduler", cluster.scheduler_address)
        assert synced.code == 0 and cluster.scheduler.n_tasks >= len(CIKS)
        assert "4 companies are ready" in synced.out and f"no data set for {latest}" in synced.out
        assert revenues(book.workspace) == [(1, 1000), (2, 500), (7, 9100), (1 + PARTS, 500)]
        assert recipe("import", write_market(tmp_path), "--scheduler", cluster.scheduler_address).code == 0
        assert cluster.scheduler.n_tasks >= 14
    assert [row["revenue"].value for row in book.screen(show="revenue", period="FY2023", companies="CIK7")] == [9100]


def test_wrong_workers(tmp_path):
    pytest.importorskip("distributed", reason="the extra [cluster] is not installed")
    with pytest.raises(RequestError, match="from 1 to"):
        import_data(Book().workspace, [tmp_path], jobs=0)
    with pytest.raises(SourceError, match="cannot reach"):
        import_data(Book().workspace, [write_market(tmp_path)], scheduler="nonsense://127.0.0.1:1")


@pytest.mark.parametrize(
    ("today", "count", "quarters"),
    [(date(2024, 4, 1), 2, ["2024q1", "2023q4"]), (date(2024, 3, 31), 0, []), (date(2009, 6, 30), 9, ["2009q1"])],
)
def test_recent_quarters(today, count, quarters):
    assert recent_quarters(Settings(dataset_quarters=count), today) == quarters


def test_data_sets_are_fetched_once_and_one_that_is_not_out_yet_is_no_failure(sec):
    workspace = Book(**sec.settings, dataset_quarters=2).workspace
    latest, earlier = recent_quarters(workspace.settings, date.today())
    sec.publish(dataset(), path=f"{DATASETS_PATH}/{earlier}.zip")
    done = sync(workspace, periods="FY2023")
    assert (done.unpublished, done.imported.failures, done.companies) == ((latest,), [], 4)
    assert (done.imported.imported[-1].file, workspace.edgar.profile(7).sic) == (f"{earlier}.zip", 3571)
    assert sync(workspace, periods="FY2023").imported.imported == []
    assert sec.requests[-1].headers["If-None-Match"] == '"v1"'


def test_the_download_of_a_data_set_resumes(sec):
    def interrupt(done, total):
        assert total == len(dataset())
        raise KeyboardInterrupt

    workspace = Book(**sec.settings, dataset_quarters=1, sec_datasets_url=f"{sec.url}/mirror/").workspace
    (quarter,) = recent_quarters(workspace.settings, date.today())
    sec.publish(dataset(), cut_after=500, path=f"/mirror/{quarter}.zip")
    with pytest.raises(KeyboardInterrupt):
        sync(workspace, stages=lambda name: nullcontext(interrupt if name == f"Downloading {quarter}.zip" else None))
    sec.publish(dataset(), path=f"/mirror/{quarter}.zip")
    assert sync(workspace, periods="FY2023").companies == 4
    assert sec.requests[-1].headers["Range"] == "bytes=499-"


@pytest.mark.parametrize(
    "served", [b"<html>Closed today</html>", zipped({"num.txt": "adsh\ttag\n"}), zipped({"a.htm": "<p>Moved"})]
)
def test_a_bad_data_set_is_named_stops_no_other_and_is_fetched_again(sec, served):
    workspace = Book(**sec.settings, dataset_quarters=2).workspace
    latest, earlier = recent_quarters(workspace.settings, date.today())
    sec.publish(served, path=f"{DATASETS_PATH}/{latest}.zip")
    sec.publish(dataset(), path=f"{DATASETS_PATH}/{earlier}.zip")
    done = sync(workspace, periods="FY2023")
    assert ([outcome.file for outcome in done.imported.failures], done.companies) == ([f"{latest}.zip"], 4)
    sec.publish(dataset(tables(cik=8, adsh="0000000008-24-000001")), path=f"{DATASETS_PATH}/{latest}.zip")
    assert sync(workspace, periods="FY2023").companies == 5
