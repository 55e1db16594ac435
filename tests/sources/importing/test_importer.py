import codecs
import gzip
import signal
import subprocess
import sys
import zipfile
import zlib
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import SourceError
from ratiobook.sources.companies.json_shapes import FACTS
from ratiobook.sources.edgar import documents
from ratiobook.sources.files import archives, incoming
from ratiobook.sources.files.incoming import Bundle, Reader
from ratiobook.sources.importing import importer
from ratiobook.sources.importing.importer import import_paths
from ratiobook.sources.sec.inventory import stored_record
from ratiobook.sources.store.store import Kept, Store
from support.sec import company_facts, exchange_list, fact, submissions, submissions_page, ticker_list, zipped

ACME = company_facts(1)


@pytest.fixture
def library(home):
    return Book(home).workspace.library


@pytest.fixture
def load(home, tmp_path):
    def load(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return import_paths([tmp_path / name for name in files], Store(home), **options)

    return load


def edition(day):
    return company_facts(1, Assets=[fact(day, filed=f"2024-02-{day:02}")])


@pytest.mark.parametrize(
    "content",
    [
        ACME,
        codecs.BOM_UTF8 + ACME,
        ACME.decode().encode("utf-16"),
        gzip.compress(ACME),
        gzip.compress(codecs.BOM_UTF8 + ACME),
        zipped({"a/b": ACME, "__MACOSX/a/._b": b"\0"}),
        zipped({"a.gz": gzip.compress(ACME)}),
        zipped({"inner.zip": zipped({"a": ACME})}),
    ],
    ids=range(8),
)
def test_facts_are_recognised_however_they_are_packed(load, home, content):
    assert str(load({"download": content})) == "1 imported (company facts: 1)"
    assert Store(home).get(FACTS, "1") == ACME
    assert str(load({"download": content})) == "0 imported, 1 unchanged"


def test_a_member_is_stored_without_being_compressed_again(load, home, monkeypatch):
    archive = zipped({"a": ACME})
    monkeypatch.setattr(zlib, "compress", lambda *_: pytest.fail("a document was compressed"))
    load({"a.zip": archive})
    assert gzip.decompress((home / "documents" / FACTS / "1.gz").read_bytes()) == ACME


def with_member(path, stream, checksum):
    """A zip file that describes this stream as `ACME`, deflated."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.json", stream)
        [info] = archive.infolist()
        info.compress_type, info.CRC, info.file_size = zipfile.ZIP_DEFLATED, checksum, len(ACME)
    return path


def test_padding_after_a_members_stream_does_not_reach_the_store(home, tmp_path):
    archive = with_member(tmp_path / "a.zip", zlib.compress(ACME, wbits=-15) + bytes(3), zlib.crc32(ACME))
    assert import_paths([archive], Store(home)).imported
    assert Store(home).get(FACTS, "1") == ACME


def test_a_member_that_fails_its_checksum_is_not_stored(home, tmp_path):
    archive = with_member(tmp_path / "a.zip", zlib.compress(ACME, wbits=-15), zlib.crc32(ACME) ^ 1)
    [failure] = import_paths([archive], Store(home)).failures
    assert "damaged or cut short" in failure.message
    assert Store(home).keys(FACTS) == []


def test_the_other_documents_are_recognised(load):
    row = (1, "Acme", "A")
    page = "CIK0000000001-submissions-001.json"
    report = load({"a": submissions(1), "b": ticker_list(row), "c": exchange_list(row), page: submissions_page()})
    assert str(report) == "4 imported (submissions: 2, ticker lists: 2)"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ACME[:-9], "not valid JSON"),
        (gzip.compress(ACME)[:-9], "damaged or cut short"),
        (zipped({"a": ACME})[:-30], "damaged or cut short"),
        (b"<html>Forbidden</html>", "not a kind of file"),
        (b'{"cik": 2, "facts": {"us-gaap": []}}', "not valid as company facts"),
        (b'{"facts": ' + b"[" * 100_000, "not valid JSON"),
        (company_facts("../x"), "is not a CIK"),
        (zipped({"a": zipped({"b": zipped({"c": ACME})})}), "nested deeper"),
        (company_facts(2, Assets=[fact(1, filed="15/02/2024")]), "not valid as company facts"),
    ],
    ids=range(9),
)
def test_an_unreadable_file_is_named_and_the_rest_is_imported(load, library, content, message):
    report = load({"bad.json": content, "good.json": ACME}, rules=library)
    [failure] = map(str, report.failures)
    assert "bad.json" in failure and message in failure
    assert len(report.imported) == 1


def test_files_without_facts_are_warnings(home, tmp_path):
    for name, content in {"a.json": b'{"cik": 1, "facts": {}}', "b.json": b"{}", "notes.txt": b"hello"}.items():
        (tmp_path / name).write_bytes(content)
    report = import_paths([tmp_path, tmp_path / "absent"], Store(home))
    assert len(report.warnings) == 3
    assert [failure.message for failure in report.failures] == ["no such file or folder"]


def test_older_facts_do_not_replace_newer(load, home):
    load({"new": edition(20)})
    [warning] = load({"old": edition(10)}).warnings
    assert "is older (filings to 2024-02-10)" in warning.message
    assert Store(home).get(FACTS, "1") == edition(20)


def test_unchanged_files_are_not_unpacked(load, monkeypatch):
    files = {"a.zip": zipped({"a": ACME}), "b.gz": gzip.compress(company_facts(2)), "c": company_facts(3)}
    load(files)
    monkeypatch.setattr(importer, "_run", lambda *_: pytest.fail("a file was read"))
    assert len(load(files).unchanged) == 3


def test_importing_again_repairs_a_damaged_document(load, home):
    files = {"a.zip": zipped({"a": ACME})}
    load(files)
    path = home / "documents" / FACTS / "1.gz"
    path.write_bytes(b"??" + path.read_bytes()[2:])
    with pytest.raises(SourceError):
        Store(home).get(FACTS, "1")
    load(files)
    assert Store(home).get(FACTS, "1") == ACME


def test_bombs_are_refused(load, monkeypatch):
    monkeypatch.setattr(incoming, "MAX_FILE_BYTES", 2**20)
    monkeypatch.setattr(archives, "ANY_EXPANSION_BELOW_BYTES", 2**20)
    blank = b" " * 2**22
    report = load({"a.gz": gzip.compress(blank), "b.zip": zipped({"a": blank})})
    assert ["limit of" in failure.message for failure in report.failures] == [True, True]


def test_a_reader_can_take_a_folder_or_archive_whole(home, tmp_path, monkeypatch):
    def read(bundle, context):
        return Kept(context.store.put(context.company, bundle.name, bundle.member("a.xsd").content))

    monkeypatch.setattr(importer, "READERS", (Reader("filings", Bundle, lambda b: "a.xsd" in b.members, read),))
    (tmp_path / "one").mkdir()
    (tmp_path / "one/a.xsd").write_bytes(b"schema")
    (tmp_path / "two.zip").write_bytes(zipped({"a.xsd": b"schema", "b.xml": b""}))
    assert str(import_paths([tmp_path], Store(home), company="acme")) == "2 imported (filings: 2)"
    assert Store(home).keys("acme") == ["one", "two.zip"]


def test_work_can_go_to_other_processes(load, home):
    seen = []
    archive = zipped({f"{cik}.json": company_facts(cik) for cik in (1, 2, 3)} | {"bad.json": b"{"})
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        report = load({"all.zip": archive}, executor=pool, progress=lambda *counts: seen.append(counts))
    assert str(report) == "3 imported (company facts: 3), 1 failed"
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize("content", [ACME, gzip.compress(ACME), zipped({"a": ACME})], ids=range(3))
def test_new_facts_are_decoded_once_and_their_record_is_kept(load, home, library, monkeypatch, content):
    monkeypatch.setattr(documents, "_skim_facts", lambda _: pytest.fail("the document was decoded again"))
    assert load({"a": content}, rules=library).imported
    store = Store(home)
    record = stored_record(store, library.rulebook, 1, store.stamp(FACTS, "1"), lambda: pytest.fail("not kept"))
    assert list(record.unpacked("total_assets").layers[0].values.values()) == [1000]


def script(body, *arguments):
    start = "import os, sys\nfrom ratiobook.sources import settings\nfrom ratiobook.sources.importing import importer\n"
    start += "from ratiobook.sources.store import atomic, store\n"
    start += "settings = settings.Settings(); store = store.Store(settings.home)\n"
    return subprocess.Popen([sys.executable, "-c", start + body, *map(str, arguments)])


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_an_import_killed_in_mid_write_continues(home, tmp_path):
    archive = tmp_path / "all.zip"
    archive.write_bytes(zipped({f"{cik}.json": company_facts(cik) for cik in range(1, 6)}))
    body = """
rename = atomic._rename
atomic._rename = lambda draft, path: os.kill(os.getpid(), 9) if path.name == "3.gz" else rename(draft, path)
importer.import_paths(sys.argv[1:], store)
"""
    assert script(body, archive).wait() == -signal.SIGKILL
    assert str(import_paths([archive], Store(home))) == "3 imported (company facts: 3), 2 unchanged"


def test_eight_processes_share_a_store(home, tmp_path):
    body = """
from ratiobook.sources.edgar.edgar import Edgar
assert not importer.import_paths([sys.argv[1]], store).failures
edgar = Edgar(store, settings)
assert edgar.facts(edgar.find(sys.argv[2]).cik) and edgar.facts(1)
"""
    for n in range(2, 10):
        (tmp_path / f"{n}.zip").write_bytes(zipped({"shared": edition(n), "own": company_facts(n, f"Firm{n}")}))
    processes = [script(body, tmp_path / f"{n}.zip", f"Firm{n}") for n in range(9, 1, -1)]
    assert [process.wait() for process in processes] == [0] * 8
    assert Store(home).get(FACTS, "1") == edition(9)
    assert len(Store(home).keys(FACTS)) == 9
