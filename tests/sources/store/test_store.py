import errno
import gzip
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratiobook.engine.core.errors import SourceError
from ratiobook.sources.store import atomic
from ratiobook.sources.store.store import Store


def fill_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(atomic, "_rename", refuse)


def test_reading_creates_nothing(home):
    store = Store(home / "new")
    assert [store.get("k", "a"), store.stamp("k", "a"), store.age("k", "a"), store.revision("k")] == [None] * 4
    assert store.keys("k") == []
    assert not store.home.exists()


def test_stamp_and_revision_follow_the_content(home):
    store = Store(home)
    assert store.put("k", "a", b"one")
    before = store.stamp("k", "a"), store.revision("k")
    assert not store.put("k", "a", b"one")
    assert (store.stamp("k", "a"), store.revision("k")) == before
    assert store.put("k", "a", b"two")
    assert store.stamp("k", "a") != before[0] and store.revision("k") != before[1]
    store.delete("k", "a")
    assert store.keys("k") == []


def test_gzipped_bytes_are_kept_as_they_came(home):
    packed = gzip.compress(b"one two", 1)
    Store(home).put("k", "a", b"one two", gzipped=packed)
    assert (home / "documents/k/a.gz").read_bytes() == packed
    Store(home).put("k", "b", b"one two", gzipped=gzip.compress(b"one ") + gzip.compress(b"two"))
    assert Store(home).get("k", "b") == b"one two"


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=12) | st.sampled_from(["../up", "CON", "nul.txt", "A", "+a", "%41", "."]))
def test_any_key_is_a_safe_file_name(home, key):
    store = Store(home)
    store.put("k", key, b"x")
    assert store.keys("k") == [key]
    assert all(path.name == path.name.lower() for path in (home / "documents/k").iterdir())
    store.delete("k", key)


def test_a_damaged_document_is_named_and_can_be_replaced(home):
    store = Store(home)
    store.put("k", "a", b"text" * 100)
    path = home / "documents/k/a.gz"
    path.write_bytes(path.read_bytes()[:12] + b"???" + path.read_bytes()[15:])
    with pytest.raises(SourceError, match=r"a\.gz is damaged; import or fetch it again"):
        store.get("k", "a")
    assert store.put("k", "a", b"text" * 100)
    assert store.get("k", "a") == b"text" * 100


def test_a_cache_is_rebuilt_when_stale_or_damaged(home):
    store = Store(home)
    assert store.cached("x/y", "1", lambda: b"first") == b"first"
    assert store.cached("x/y", "1", lambda: b"unused") == b"first"
    assert store.cached("x/y", "2", lambda: b"second") == b"second"
    path = store.cache_path("x/y")
    path.write_bytes(path.read_bytes().replace(b"second", b"secund"))
    assert store.cached("x/y", "2", lambda: b"third") == b"third"


def test_a_cache_file_appears_only_when_complete(home):
    store = Store(home)
    with pytest.raises(KeyError), store.writing_cache("t.parquet") as draft:
        draft.write_bytes(b"half")
        raise KeyError
    assert not store.cache_path("t.parquet").exists()
    with store.writing_cache("t.parquet") as draft:
        draft.write_bytes(b"whole")
    assert store.cache_path("t.parquet").read_bytes() == b"whole"


def test_a_full_disk_loses_nothing(home, monkeypatch):
    store = Store(home)
    store.put("k", "a", b"old")
    fill_disk(monkeypatch)
    with pytest.raises(SourceError, match="the disk is full"):
        store.put("k", "a", b"new")
    assert store.get("k", "a") == b"old"
    assert store.cached("c", "1", lambda: b"built") == b"built"
    assert list((home / "tmp").iterdir()) == []


def test_drafts_left_by_a_kill_are_swept_once_old(home):
    (home / "tmp").mkdir()
    for name in ("abandoned", "in-use"):
        (home / "tmp" / name).touch()
    os.utime(home / "tmp/abandoned", (0, 0))
    Store(home).put("k", "a", b"x")
    assert [path.name for path in (home / "tmp").iterdir()] == ["in-use"]


def test_a_newer_format_is_refused(home):
    (home / "format").write_text("2\n")
    with pytest.raises(SourceError, match=r"has format 2.*upgrade Ratiobook"):
        Store(home)
