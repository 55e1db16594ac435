"""The Parquet files that a query may read.

DuckDB's own list of allowed paths permits writing as well, and a query can list it. So the database has no access to
the disk at all, and these files are opened on its behalf, for reading only and under names that say nothing.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from fsspec import AbstractFileSystem


class LentFiles(AbstractFileSystem):
    protocol = "lent"
    cachable = False

    def __init__(self) -> None:
        super().__init__()
        self._paths: dict[str, Path] = {}

    def lend(self, paths: Iterable[str]) -> list[str]:
        """The addresses at which DuckDB finds these files."""
        new = {f"{self.protocol}://{n}.parquet": Path(path) for n, path in enumerate(paths, len(self._paths))}
        self._paths |= new
        return list(new)

    def _open(self, path: str, mode: str = "rb", **_: Any) -> BinaryIO:  # pyright: ignore[reportIncompatibleMethodOverride]
        if mode != "rb":
            raise PermissionError("writing is disabled")
        return self._path(path).open("rb")

    def info(self, path: str, **_: Any) -> dict[str, Any]:
        return {"name": path, "type": "file", "size": self._path(path).stat().st_size}

    def modified(self, path: str) -> datetime:
        return datetime.fromtimestamp(self._path(path).stat().st_mtime, UTC)

    def _path(self, address: str) -> Path:
        return self._paths[self.unstrip_protocol(address)]
