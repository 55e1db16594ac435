"""The tables of a data set, and the columns that are read from each."""

from collections.abc import Iterable
from pathlib import PurePosixPath

REMEDY = "download the data set again"
# The columns that a table must have, and those that only some layouts have.
COLUMNS = {
    "sub": (("adsh", "cik", "name", "form", "filed", "period"), ("sic", "fy", "fye", "stprba", "stprinc", "instance")),
    "num": (("adsh", "tag", "version", "ddate", "qtrs", "uom", "coreg", "value"), ("segments",)),
    "pre": (("adsh", "report", "line", "stmt", "inpth", "tag", "version", "plabel", "negating"), ()),
    "tag": (("tag", "version", "datatype"), ()),
}


def tables_among(names: Iterable[str]) -> dict[str, str]:
    """By table, the file that is named for it, such as num.txt, num.parquet or num.txt.parquet."""
    found: dict[str, str] = {}
    for name in sorted(names):
        table, _, suffix = PurePosixPath(name).name.lower().partition(".")
        if table in COLUMNS and suffix in ("txt", "parquet", "txt.parquet") and "__MACOSX/" not in name:
            found.setdefault(table, name)
    return found
