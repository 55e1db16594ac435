"""Keeping a user's files whole, under a label, and caching what is parsed from them."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct, json, msgpack

from ...engine.text.hashing import sha256
from .store import DamagedError, Store

_ROOT = Path(__file__).resolve().parents[2]
_USED_BY_EVERY_PARSER = ("engine/core", "engine/text", "sources/files", "sources/companies/names.py")

Label = TypeVar("Label")
Parsed = TypeVar("Parsed")


class Shelf(Struct, Generic[Label, Parsed], frozen=True, kw_only=True):
    """One sort of imported file. A label lists files and holds what the import knew that they do not say.

    Hold `store.lock(shelf.labels, key)` to read a label and replace it as one step.
    """

    files: str  # the store's kind for the files
    labels: str  # the store's kind for the labels
    cache: str  # the cache's folder for what is parsed
    label_type: type[Label]
    parsed_type: type[Parsed]
    parser: tuple[str, ...]  # the folders and modules that do the parsing, such as "sources/xbrl"
    holds: str = "its file"  # what a label stands for, in a message

    @property
    def version(self) -> str:
        return code_version(*self.parser, *_USED_BY_EVERY_PARSER)

    def keep(
        self, store: Store, key: str, label: Label, contents: Mapping[str, bytes], obsolete: Iterable[str] = ()
    ) -> bool:
        """Store `contents` by their keys, delete the `obsolete` files, and say whether anything changed."""
        changes = [store.put(self.files, file, content) for file, content in contents.items()]
        # The label follows the new files and precedes any deletion, so a crash never leaves it without its files.
        changes.append(store.put(self.labels, key, json.encode(label)))
        for file in obsolete:
            store.delete(self.files, file)
        return any(changes)

    def remove(self, store: Store, key: str, files: Iterable[str]) -> None:
        store.delete(self.labels, key)
        for file in files:
            store.delete(self.files, file)

    def label(self, store: Store, key: str) -> Label | None:
        try:
            encoded = store.get(self.labels, key)
        except DamagedError as error:
            # The label is what named the file, so the user may be unable to tell which one to import.
            raise DamagedError(error.cause, f"import {self.holds} again, or delete it to go on without") from None
        return json.decode(encoded, type=self.label_type) if encoded else None

    def all_labels(self, store: Store) -> dict[str, Label]:
        """Those that can be read. `damaged_labels` has the rest."""
        return self._survey(store)[0]

    def damaged_labels(self, store: Store) -> dict[str, DamagedError]:
        return self._survey(store)[1]

    def _survey(self, store: Store) -> tuple[dict[str, Label], dict[str, DamagedError]]:
        sound, damaged = {}, {}
        for key in store.keys(self.labels):
            try:
                if (label := self.label(store, key)) is not None:
                    sound[key] = label
            except DamagedError as error:
                damaged[key] = error
        return sound, damaged

    def content(self, store: Store, file: str, name: str) -> bytes:
        """The file with this key. `name` is what the user calls it."""
        try:
            content = store.get(self.files, file)
        except DamagedError as error:
            raise DamagedError(error.cause, f"import {name} again") from None
        if content is None:
            raise DamagedError(f"the stored copy of {name} is gone", "import it again")
        return content

    def parsed(self, store: Store, key: str, depends_on: object, parse: Callable[[], Parsed]) -> Parsed:
        """Calls `parse` only if the parser's code, or the text of `depends_on`, has changed since the last time."""
        encoded = store.cached(f"{self.cache}/{key}", f"{self.version} {depends_on}", lambda: msgpack.encode(parse()))
        return msgpack.decode(encoded, type=self.parsed_type)

    def remember(self, store: Store, key: str, depends_on: object, parsed: Parsed) -> None:
        """Fill the cache of `parsed` with what an import has just parsed."""
        store.remember(f"{self.cache}/{key}", f"{self.version} {depends_on}", msgpack.encode(parsed))


@cache
def code_version(*paths: str) -> str:
    """A stamp for caches, which changes with the code and rules in these folders and modules of the package.

    It reads them, so call it when a cache is needed and not on import.
    """
    digest = sha256()
    for path in paths:
        for file in _source_files(_ROOT / path):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _source_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = (name for name in subfolders if name != "__pycache__")
        found += (Path(folder, name) for name in names if name.endswith((".py", ".yaml")) and name[0] != ".")
    return sorted(found)
