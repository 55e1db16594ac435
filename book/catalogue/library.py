"""The recipes and metric rules in force: the built-in ones and the user's, cached by content."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import InvalidRecipesError, LimitError, SourceError
from ...engine.language.definitions import Recipe
from ...metrics.rules.rulebook import Rulebook
from ...sources.store.store import Store

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN_RECIPES = ROOT / "recipes"
MAX_FILES = 10_000
MAX_FILE_BYTES = 2_000_000


class Library(msgspec.Struct, dict=True):
    recipes: list[Recipe]
    rulebook: Rulebook
    digest: str

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.recipes, (rule.metric for rule in self.rulebook.rules.values()))


Files = dict[str, bytes]
_in_memory: dict[str, Library] = {}


def load_library(folders: Sequence[Path], store: Store) -> Library:
    """Users' files are validated when their content is first seen. Raises `InvalidRecipesError`."""
    users = read_files(folders)
    digest = _digest(users, built_in_digest())
    if digest not in _in_memory:
        name = f"library/{_digest(dict.fromkeys(map(str, folders), b''), str(ROOT))}"
        encoded = store.cached(name, digest, lambda: msgspec.msgpack.encode(_validated(users, digest)))
        if len(_in_memory) > 16:
            _in_memory.clear()
        _in_memory[digest] = msgspec.msgpack.decode(encoded, type=Library)
    return _in_memory[digest]


def _validated(users: Files, digest: str) -> Library:
    from .validation import assemble  # YAML, pydantic and networkx are needed only when something has changed

    recipes, rulebook, problems = assemble(users)
    if problems:
        raise InvalidRecipesError(problems)
    # What was derived with other code is as stale as what was derived by other rules.
    return Library(recipes, replace(rulebook, digest=_digest({}, rulebook.digest + _resolver_digest())), digest)


@cache
def built_in_digest() -> str:
    """Covers the code too, since what is cached was made by it."""
    paths = (*_walk(str(ROOT / "engine"), (".py",)), *_walk(str(BUILT_IN_RECIPES)))
    return _digest({path: _read(path) for path in paths}, _resolver_digest())


@cache
def _resolver_digest() -> str:
    return sha256(b"".join(map(_read, _walk(str(ROOT / "metrics"), (".py", ".yaml"))))).hexdigest()


def read_files(paths: Iterable[Path]) -> Files:
    """The YAML files at or under these paths, each once."""
    files: dict[str, str] = {}
    for path in paths:
        if not path.exists():
            raise SourceError(f"cannot read recipes from {path}: there is no such file or folder")
        for file in _walk(str(path)) if path.is_dir() else [str(path)]:
            files.setdefault(os.path.realpath(file), file)
            if len(files) > MAX_FILES:
                raise LimitError(f"{path} holds more than {MAX_FILES:,} YAML files; name the folder of your recipes")
    return {file: _read(file) for file in files.values()}


def _walk(top: str, endings: tuple[str, ...] = (".yaml", ".yml")) -> Iterable[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        wanted = (name for name in sorted(names) if name.lower().endswith(endings) and not name.startswith((".", "~")))
        yield from (f"{folder}{os.sep}{name}" for name in wanted)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 - hundreds of files at every start, so no Path objects
            return file.read(MAX_FILE_BYTES + 1) if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES else file.read()
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}") from None


def _digest(files: Files, seed: str = "") -> str:
    return sha256(msgspec.msgpack.encode([seed, list(map(os.fsencode, files)), list(files.values())])).hexdigest()[:20]
