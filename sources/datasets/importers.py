"""Importing a data set, as the SEC's zip or as a folder of its tables."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ...engine.core.errors import SourceError
from ..files.incoming import Bundle, Context, File, Reader
from ..store.store import Kept
from .layout import COLUMNS, REMEDY, tables_among
from .shelf import keep_dataset

_CHUNK_BYTES = 2**20
_FIRST_HEADINGS = (b"adsh\t", b"tag\tversion\t")
_HEADINGS = re.compile(rb'(?:\xef\xbb\xbf)?"?(?:adsh|dimhash|tag"?[\t,]"?version)"?[\t,]')
_PARQUET_MAGIC = b"PAR1"


def _is_table(file: File) -> bool:
    if file.head.startswith(_PARQUET_MAGIC):
        return bool(tables_among([file.name]))
    return file.head.removeprefix(b"\xef\xbb\xbf").startswith(_FIRST_HEADINGS) and bool(tables_among([file.name]))


def _resembles_table(file: File) -> bool:
    """Under any name, and saved again with commas too."""
    return _is_table(file) or bool(_HEADINGS.match(file.head))


def _is_dataset(bundle: Bundle) -> bool:
    """Names are enough where there are several, so that a damaged table cannot pass for some other file."""
    tables = tables_among(bundle.members)
    return len(tables) > 2 or any(_is_table(bundle.member(name)) for name in tables.values())


def _read_dataset(bundle: Bundle, context: Context) -> Kept:
    tables = tables_among(bundle.members)
    is_text = not any(name.lower().endswith(".parquet") for name in tables.values())
    # The daily rebuilds in Parquet have no table of tags.
    if lacking := [table for table in COLUMNS if table not in tables and (is_text or table != "tag")]:
        names = " and ".join(f"{table}.{'txt' if is_text else 'parquet'}" for table in lacking)
        raise SourceError(f"is not a whole data set: it lacks {names}", REMEDY)
    if sum(bool(tables_among([name])) for name in bundle.members) > len(tables):
        raise SourceError("holds the tables of several data sets", "put each in a folder or zip of its own")
    return keep_dataset(context.store, bundle.archive.content if bundle.archive else _zipped(bundle, tables))


def _zipped(bundle: Bundle, tables: dict[str, str]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in tables.values():
            with bundle.member(name).open() as source, archive.open(name, "w", force_zip64=True) as target:
                last = b""
                while chunk := source.read(_CHUNK_BYTES):
                    target.write(chunk)
                    last = chunk[-1:]
            # Outside its zip a table has no checksum, and this is the one sign that its last row is not all there.
            if name.lower().endswith(".txt") and last != b"\n":
                raise SourceError(f"{name} is cut short", REMEDY)
    return packed.getvalue()


def _refuse_table(file: File, context: Context) -> Kept:
    remedy = "import the zip or the folder that holds them all"
    if not _is_table(file):
        remedy += ", as sub.txt, num.txt, pre.txt and tag.txt of the Financial Statement Data Sets"
    raise SourceError("is one table of an SEC data set", remedy)


DATASET = Reader("data sets", Bundle, _is_dataset, _read_dataset)
LONE_TABLE = Reader("data sets", File, _resembles_table, _refuse_table)
