"""The cached library follows the files that it is made from."""

import os

import pytest

from ratiobook import Book
from ratiobook.book.catalogue import library
from ratiobook.engine.compiler.catalogue import Catalogue
from ratiobook.sources.store.store import Store


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of the last change apart from the date")
def test_an_edit_is_noticed_even_if_it_keeps_the_files_size_and_date(tmp_path, home, monkeypatch):
    def digest():
        monkeypatch.setattr(library, "_built_in", [])
        return library._built_in_digest(Store(home))

    def write(text):
        before = file.stat().st_ctime_ns
        while file.stat().st_ctime_ns == before:  # the clock of a file system is coarse
            file.write_text(text)
            os.utime(file, ns=(10**9, 10**9))

    (file := tmp_path / "engine" / "a.py").parent.mkdir()
    file.touch()
    monkeypatch.setattr(library, "ROOT", tmp_path)
    write("a = 1")
    first = digest()
    write("a = 1")
    assert digest() == first
    write("a = 2")
    assert digest() != first


def test_packed_recipes_are_found_as_the_originals_are_and_decoded_only_then():
    whole = Book().catalogue
    packed = Catalogue(Catalogue(whole.recipes.values(), whole.metrics.values()).packed(), whole.metrics.values())
    assert (packed.get("R.O.E.").name, packed.get("Total assets").name) == ("return_on_equity", "total_assets")
    assert "roic" in packed.recipes and list(packed.recipes._decoded) == ["return_on_equity"]
    assert dict(packed.recipes) == dict(whole.recipes)
