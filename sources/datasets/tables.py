"""Reads a data set's tables from its zip, as tab-separated text or Parquet, and refuses any that is not whole."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from ...engine.core.errors import SourceError
from ..files.incoming import UNREADABLE
from .layout import COLUMNS, REMEDY

# A quarter has millions of rows and few distinct texts, so each text is held, and later converted, only once.
_TEXT = pa.dictionary(pa.int32(), pa.binary())
_BLOCK_BYTES = 2**22


class DatasetTable:
    def __init__(self, archive: ZipFile, member: str, table: str) -> None:
        self.name = PurePosixPath(member).name
        needed, optional = COLUMNS[table]
        read = _read_parquet if member.lower().endswith(".parquet") else _read_text
        try:
            self._table = read(archive, member, (*needed, *optional))
        except (pa.ArrowException, *UNREADABLE) as error:
            raise SourceError(f"{self.name} is damaged or cut short ({str(error)[:150]})", REMEDY) from None
        if lacking := [column for column in needed if not self.has(column)]:
            raise SourceError(f"{self.name} lacks the column {', '.join(lacking)}", REMEDY)

    def __len__(self) -> int:
        return self._table.num_rows

    def has(self, column: str) -> bool:
        return column in self._table.column_names

    def amounts(self) -> np.ndarray:
        """With NaN for a blank."""
        cells = self._table["value"].combine_chunks()
        # Arrow's own `to_numpy` loads pandas where that is installed, which takes longer than reading a small quarter.
        amounts = np.full(len(cells), np.nan)
        amounts[np.from_dlpack(cells.is_valid().cast(pa.int8())) == 1] = np.from_dlpack(cells.drop_null())
        return amounts

    def column(self, name: str, convert: Callable[[str], Any] = str, dtype: type = object) -> np.ndarray:
        """Each cell converted. A column that this layout lacks is read as blank."""
        if not len(self):
            return np.empty(0, dtype)
        if self.has(name):
            cells = self._table[name].combine_chunks()
            texts, places = cells.dictionary.to_pylist(), np.from_dlpack(cells.indices)
        else:
            texts, places = [b""], np.zeros(len(self), np.int32)
        distinct = np.empty(len(texts), dtype)
        for index, text in enumerate(map(_text, texts)):
            try:
                distinct[index] = convert(text)
            except (ValueError, KeyError, OverflowError):
                cause = "a filing that the list of submissions lacks" if name == "adsh" else f"an impossible {name}"
                raise SourceError(f"{self.name} has {cause}: {text[:40]!r}", REMEDY) from None
        return distinct[places.astype(np.intp, copy=False)]


def _read_text(archive: ZipFile, member: str, wanted: tuple[str, ...]) -> pa.Table:
    try:
        return _read_delimited(archive, member, wanted, quoted=False)
    except pa.ArrowInvalid:
        # Old data sets never quote, and a label in them may open with a quotation mark that it never closes. So quotes
        # are obeyed only if the rows do not line up without them, because a field holds a tab or a line break.
        return _read_delimited(archive, member, wanted, quoted=True)


def _read_delimited(archive: ZipFile, member: str, wanted: tuple[str, ...], quoted: bool) -> pa.Table:
    with archive.open(member) as stream:
        header = stream.readline(_BLOCK_BYTES).decode("utf-8-sig").rstrip("\r\n").split("\t")
    types = {name: pa.float64() if name == "value" else _TEXT for name in wanted if name in header}
    if not types:
        return pa.table({})
    with archive.open(member) as stream:
        batches = pyarrow.csv.open_csv(
            stream,
            pyarrow.csv.ReadOptions(block_size=_BLOCK_BYTES, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter="\t", quote_char='"' if quoted else False, newlines_in_values=quoted),
            pyarrow.csv.ConvertOptions(column_types=types, include_columns=list(types)),
        )
        return batches.read_all()


def _read_parquet(archive: ZipFile, member: str, wanted: tuple[str, ...]) -> pa.Table:
    file = pyarrow.parquet.ParquetFile(pa.BufferReader(archive.read(member)))
    names = [name for name in wanted if name in file.schema_arrow.names]
    return pa.table({name: _like_text(name, file.read([name])[name]) for name in names})


def _like_text(name: str, cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if name == "value":
        return cells.cast(pa.float64(), safe=False)
    return cells.cast(pa.string()).fill_null("").cast(pa.binary()).dictionary_encode()


def _text(cell: bytes) -> str:
    try:
        text = cell.decode()
    except UnicodeDecodeError:  # a few early quarters have labels in Windows' encoding
        text = cell.decode("cp1252", "replace")
    if text[:1] == '"' == text[-1:] and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1].replace('""', '"')
    return text.strip()
