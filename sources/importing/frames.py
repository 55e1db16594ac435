"""A pandas or polars data frame as the CSV file that it would be saved as, so that it is read like any other."""

from io import BytesIO
from typing import Any, Protocol
from zlib import crc32

from ..files.incoming import File

_LIBRARIES = ("pandas", "polars")


class DataFrame(Protocol):
    """Of either library, or one column of it. Neither is imported here."""

    @property
    def shape(self) -> tuple[int, ...]: ...


def is_frame(given: object) -> bool:
    return _library(given) in _LIBRARIES and (hasattr(given, "columns") or hasattr(given, "to_frame"))


def as_file(given: DataFrame) -> File:
    """It is named by its headings and labels, so that a corrected frame replaces the one that it corrects."""
    frame: Any = given if hasattr(given, "columns") else given.to_frame()  # pyright: ignore[reportAttributeAccessIssue]
    if _library(frame) == "polars":
        text = frame.write_csv()
    else:
        only_counts_rows = frame.index.names == [None] and frame.index.dtype.kind == "i" and frame.index.min() == 0
        if frame.index.names == [None] and frame.index.dtype.kind == "M":
            frame = frame.rename_axis("Date")
        text = frame.to_csv(index=not only_counts_rows, lineterminator="\n")
    headings, *rows = text.splitlines() or [""]
    labels = "\n".join([headings, *(row.partition(",")[0] for row in rows)])
    return File(f"data frame {crc32(labels.encode()):08x}.csv", lambda: BytesIO(text.encode()))


def _library(given: object) -> str:
    return type(given).__module__.partition(".")[0]
