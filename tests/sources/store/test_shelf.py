import pytest

from ratiobook.sources.store import Store, shelf
from ratiobook.sources.store.store import DamagedError

SHELF = shelf.Shelf(
    files="notes", labels="note-names", cache="notes", label_type=str, parsed_type=int, parser=("sources/store",)
)


def test_a_replaced_file_is_deleted_and_named_when_asked_for(home):
    store = Store(home)
    assert SHELF.keep(store, "acme", "old.txt", {"1": b"old"})
    assert SHELF.keep(store, "acme", "new.txt", {"2": b"new"}, obsolete=["1"])
    assert not SHELF.keep(store, "acme", "new.txt", {"2": b"new"})
    assert (SHELF.all_labels(store), SHELF.content(store, "2", "new.txt")) == ({"acme": "new.txt"}, b"new")
    with pytest.raises(DamagedError, match=r"old\.txt is gone"):
        SHELF.content(store, "1", "old.txt")


def test_a_parse_is_cached_until_its_input_or_its_code_changes(home, monkeypatch):
    store = Store(home)
    SHELF.remember(store, "acme", "first", 1)
    assert SHELF.parsed(store, "acme", "first", lambda: 2) == 1
    assert SHELF.parsed(store, "acme", "second", lambda: 3) == 3
    monkeypatch.setattr(shelf, "code_version", lambda *_: "another")
    assert SHELF.parsed(store, "acme", "second", lambda: 4) == 4


def test_the_version_follows_the_code(tmp_path):
    (tmp_path / "inner").mkdir()
    versions = set()
    for code in ("a = 1", "a = 2"):
        (tmp_path / "inner" / "parser.py").write_text(code)
        versions.add(shelf.code_version.__wrapped__(str(tmp_path)))
    assert len(versions) == 2
