"""Importing tables."""

from ..files.incoming import File, Reader
from .shelf import keep
from .sqlite import SQLITE_MAGIC


def is_delimited(file: File) -> bool:
    return file.name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".tab")) and bool(file.head.strip())


SQLITE = Reader("tables", File, lambda file: file.head.startswith(SQLITE_MAGIC), keep)
DELIMITED = Reader("tables", File, is_delimited, keep)
