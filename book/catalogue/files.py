"""Finds and reads the files that hold recipes and metrics."""

import os
from collections.abc import Iterable
from pathlib import Path

from ...engine.core.errors import LimitError, SourceError

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN_RECIPES = ROOT / "recipes"
MAX_FILES = 10_000
MAX_FILE_BYTES = 2_000_000

Files = dict[str, bytes]  # contents by path


def read_files(paths: Iterable[Path]) -> Files:
    """The YAML files at or under these paths, each once."""
    files: dict[str, str] = {}
    for path in paths:
        if not path.exists():
            raise SourceError(f"cannot read recipes from {path}: there is no such file or folder")
        for file in walk(str(path)) if path.is_dir() else [str(path)]:
            files.setdefault(os.path.realpath(file), file)
            if len(files) > MAX_FILES:
                raise LimitError(f"{path} holds more than {MAX_FILES:,} YAML files; name the folder of your recipes")
    return {file: read_file(file) for file in files.values()}


def walk(top: str, endings: tuple[str, ...] = (".yaml", ".yml")) -> Iterable[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        wanted = (name for name in sorted(names) if name.lower().endswith(endings) and not name.startswith((".", "~")))
        yield from (f"{folder}{os.sep}{name}" for name in wanted)


def read_file(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # One byte past the limit is enough for the parser to refuse it.
            return file.read(MAX_FILE_BYTES + 1) if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES else file.read()
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}") from None
