"""The recipes and metric rules in force: the built-in ones and the user's, cached by content."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import InvalidRecipesError
from ...engine.language.definitions import Recipe
from ...metrics.rules.rulebook import Rulebook
from ...sources.store.store import Store
from .entries import FolderEntries
from .files import BUILT_IN_RECIPES, ROOT, Files, read_file, read_files, walk

if TYPE_CHECKING:
    from ...engine.changes.ties import Ties
    from .validation import Assembled

_LIBRARIES_KEPT = 16


class Library(msgspec.Struct, dict=True):
    recipes: list[Recipe]
    rulebook: Rulebook
    digest: str
    entries: FolderEntries = FolderEntries()

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.recipes, (rule.metric for rule in self.rulebook.rules.values()))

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


def load_library(folders: Sequence[Path], store: Store) -> Library:
    """Users' files are validated when their content is first seen. Raises `InvalidRecipesError`."""
    users = read_files(folders)
    digest = _digest(users, built_in_digest())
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
    return Library(assembled.recipes, rulebook, digest, assembled.entries)


@cache
def built_in_digest() -> str:
    """Covers the code too, since what is cached was made by it."""
    paths = (*walk(str(ROOT / "engine"), (".py",)), *walk(str(BUILT_IN_RECIPES)))
    return _digest({path: read_file(path) for path in paths}, _resolver_digest())


@cache
def _resolver_digest() -> str:
    return sha256(b"".join(map(read_file, walk(str(ROOT / "metrics"), (".py", ".yaml"))))).hexdigest()


def _digest(files: Files, seed: str = "") -> str:
    return sha256(msgspec.msgpack.encode([seed, list(map(os.fsencode, files)), list(files.values())])).hexdigest()[:20]
