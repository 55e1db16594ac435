"""Importing tables. The work is in `shelf`, which loads only when one turns up."""

from ..files.incoming import Context, File, Reader
from ..store.store import Kept

SQLITE_MAGIC = b"SQLite format 3\0"


def _is_delimited(file: File) -> bool:
    return file.name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".tab")) and bool(file.head.strip())


def _is_list(file: File) -> bool:
    if not _is_delimited(file):
        return False
    from .sniff import is_plain_list

    return is_plain_list(file)


def _read(file: File, context: Context) -> Kept:
    from .shelf import keep

    return keep(context.store, file)


SQLITE = Reader("tables", File, lambda file: file.head.startswith(SQLITE_MAGIC), _read)
# Before the reader that explains faulty statements, to which the ticker CL looks like current liabilities.
PLAIN_LIST = Reader("tables", File, _is_list, _read)
# It takes any CSV file, so it comes after the readers of prices and statements.
DELIMITED = Reader("tables", File, _is_delimited, _read)
