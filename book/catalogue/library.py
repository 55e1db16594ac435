"""The recipes and metric rules in force: the built-in ones and the user's, cached by content."""

import os
import zlib
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.packed import PackedRecipes
from ...engine.core.errors import InvalidRecipesError
from ...engine.text.hashing import sha256
from ...metrics.rules.rulebook import Rulebook
from ...sources.store.store import Store
from .entries import FolderEntries
from .files import ROOT, Files, read_file, read_files, walk

if TYPE_CHECKING:
    from ...engine.changes.ties import Ties
    from .validation import Assembled

_LIBRARIES_KEPT = 16
_BUILT_FROM = ("engine", "metrics", "recipes", "book/catalogue")
_CODE_AND_RULES = (".py", ".yaml")


class Library(msgspec.Struct, dict=True):
    recipes: PackedRecipes
    rulebook: Rulebook
    digest: str
    entries: FolderEntries = FolderEntries()

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.recipes, (rule.metric for rule in self.rulebook.rules.values()))

    @cached_property
    def packed_rules(self) -> bytes:
        """The rulebook as it is sent to workers."""
        return zlib.compress(msgspec.msgpack.encode(self.rulebook), 1)

    @cached_property
    def ties(self) -> "Ties":
        from ...metrics.ties import ties_of  # most requests change no figure

        return ties_of(self.rulebook)

    @cached_property
    def without_adjustments(self) -> "Library":
        twin = replace(self, entries=replace(self.entries, adjustments=()))
        vars(twin)["catalogue"] = self.catalogue  # with the plans that it has compiled
        return twin


_in_memory: dict[str, Library] = {}
_built_in: list[str] = []  # the digest of the code that this process runs, which an upgrade does not change


def load_library(folders: Sequence[Path], store: Store) -> Library:
    """Users' files are validated when their content is first seen. Raises `InvalidRecipesError`."""
    users = read_files(folders)
    digest = _digest(users, _built_in_digest(store))
    if digest not in _in_memory:
        name = f"library/{_digest(dict.fromkeys(map(str, folders), b''), str(ROOT))}"
        encoded = store.cached(name, digest, lambda: msgspec.msgpack.encode(_validated(users, digest)))
        if len(_in_memory) > _LIBRARIES_KEPT:
            _in_memory.clear()
        _in_memory[digest] = msgspec.msgpack.decode(encoded, type=Library)
    return _in_memory[digest]


def _validated(users: Files, digest: str) -> Library:
    from .validation import assemble  # YAML, pydantic and networkx are needed only when something has changed

    assembled = assemble(users)
    if assembled.problems:
        raise InvalidRecipesError(assembled.problems)
    return library_of(assembled, digest)


def library_of(assembled: "Assembled", digest: str = "") -> Library:
    # Stored figures are keyed by the rulebook's digest, so it must change with the code that applies the rules too.
    rulebook = replace(assembled.rulebook, digest=_digest({}, assembled.rulebook.digest + _resolver_digest()))
    recipes = Catalogue(assembled.recipes, (rule.metric for rule in rulebook.rules.values())).packed()
    return Library(recipes, rulebook, digest, assembled.entries)


def _built_in_digest(store: Store) -> str:
    """Covers the code too, since what is cached was made by it. The files are read only if one has been touched."""
    if not _built_in:
        paths = [path for folder in _BUILT_FROM for path in walk(str(ROOT / folder), _CODE_AND_RULES)]
        states = [(state.st_size, state.st_mtime_ns, state.st_ctime_ns) for state in map(os.stat, paths)]
        stamp = _digest({}, f"{paths} {states}")
        name = f"library/{_digest({}, str(ROOT))}.code"
        digest = store.cached(name, stamp, lambda: _digest({path: read_file(path) for path in paths}).encode())
        _built_in.append(digest.decode())
    return _built_in[0]


@cache
def _resolver_digest() -> str:
    return sha256(b"".join(map(read_file, walk(str(ROOT / "metrics"), _CODE_AND_RULES)))).hexdigest()


def _digest(files: Files, seed: str = "") -> str:
    return sha256(msgspec.msgpack.encode([seed, list(map(os.fsencode, files)), list(files.values())])).hexdigest()[:20]
