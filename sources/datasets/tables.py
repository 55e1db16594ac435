"""Reads a data set's tables from its zip, as tab-separated text or Parquet, and refuses any that is not whole."""

import csv
import struct
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from io import TextIOWrapper
from itertools import compress, count, groupby, islice
from math import nan
from operator import itemgetter
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from msgspec import DecodeError, json

from ...engine.core.errors import SourceError
from ..files.incoming import UNREADABLE
from .layout import COLUMNS, REMEDY

Batch = dict[tuple[str, ...], Sequence[bytes]]  # some rows, by column or by run of columns with tabs between them
Selection = tuple[str, Container[str]]  # the rows that have one of these texts in this column

_AMOUNT = "value"
# Batches are small, so that their cells stay in the processor's cache.
_BATCH_BYTES = 2**17
_BATCH_ROWS = 2**11
# Neighbours from one of these sets have few combinations, so they are cut out and looked up as one cell.
_READ_TOGETHER = {
    name: names
    for names in ("tag version", "ddate qtrs uom coreg", "report line stmt inpth rfile", "custom abstract")
    for name in names.split()
}
_TAB, _BREAK = b"\t\n"
_LARGEST_KEY = 2**62
_LONGEST_ROW = 2**22  # bytes
_decode_amounts = json.Decoder(list[float | None]).decode


class _MisalignedError(ValueError):
    """A row has more or fewer cells than the heading."""


class DatasetTable:
    """A quarter has millions of rows and few distinct texts, so each text is held, and later converted, only once."""

    def __init__(self, archive: ZipFile, member: str, table: str, only: Selection | None = None) -> None:
        self.name = PurePosixPath(member).name
        needed, optional = COLUMNS[table]
        try:
            self._texts, self._cells = _read(archive, member, (*needed, *optional), only)
        except (ValueError, csv.Error, *UNREADABLE) as error:
            raise SourceError(f"{self.name} is damaged or cut short ({str(error)[:150]})", REMEDY) from None
        if lacking := [column for column in needed if not self.has(column)]:
            raise SourceError(f"{self.name} lacks the column {', '.join(lacking)}", REMEDY)
        self._length = len(self._cells[needed[0]])

    def __len__(self) -> int:
        return self._length

    def has(self, column: str) -> bool:
        return column in self._cells

    def amounts(self) -> np.ndarray:
        """With NaN for a blank."""
        return self._cells[_AMOUNT]

    def column(self, name: str, convert: Callable[[str], Any] = str, dtype: type = object) -> np.ndarray:
        """Each cell converted. A column that this layout lacks is read as blank."""
        return self._converted(name, convert, dtype)[self._places(name)]

    def combinations(self, **converters: Callable[[str], Any]) -> tuple[list[list[Any]], np.ndarray]:
        """The distinct combinations of these columns' cells, by column, and for each row the place of its own."""
        keys = np.zeros(len(self), np.int64)
        for name in converters:
            width = len(self._texts.get(name, [b""]))
            if int(keys.max(initial=0)) * width >= _LARGEST_KEY:
                keys = np.unique(keys, return_inverse=True)[1]
            keys = keys * width + self._places(name)
        distinct, places = np.unique(keys, return_inverse=True)
        rows = np.empty(len(distinct), np.intp)  # one with each combination
        rows[places] = np.arange(len(self))
        columns = (self._converted(name, each, object)[self._places(name)[rows]] for name, each in converters.items())
        return [column.tolist() for column in columns], places

    def _places(self, name: str) -> np.ndarray:
        return self._cells[name] if self.has(name) else np.zeros(len(self), np.int32)

    def _converted(self, name: str, convert: Callable[[str], Any], dtype: type) -> np.ndarray:
        texts = _texts(self._texts.get(name, [b""]))
        if convert is str:
            return np.array(texts, dtype)
        converted = np.empty(len(texts), dtype)
        for index, text in enumerate(texts):
            try:
                converted[index] = convert(text)
            except (ValueError, KeyError, OverflowError):
                cause = "a filing that the list of submissions lacks" if name == "adsh" else f"an impossible {name}"
                raise SourceError(f"{self.name} has {cause}: {text[:40]!r}", REMEDY) from None
        return converted


_Columns = tuple[dict[str, list[bytes]], dict[str, np.ndarray]]


def _read(archive: ZipFile, member: str, wanted: tuple[str, ...], only: Selection | None) -> _Columns:
    with archive.open(member) as stream:
        if member.lower().endswith(".parquet"):
            return _numbered(_parquet_batches(stream, wanted), only)
        try:
            return _numbered(_plain_batches(stream, wanted), only)
        except _MisalignedError:
            # Old data sets never quote, and a label in them may open with a quotation mark that it never closes. So
            # quotes are obeyed only if the rows do not line up without them, because a field holds a tab or a break.
            stream.seek(0)
            return _numbered(_quoted_batches(stream, wanted), only)


def _selected(batch: Batch, column: str, texts: Container[str]) -> Batch:
    if (cells := batch.get((column,))) is None:
        return batch
    spellings = {cell for cell in set(cells) if _text(cell) in texts}
    chosen = list(map(spellings.__contains__, cells))
    return {run: list(compress(own, chosen)) for run, own in batch.items()}


def _numbered(batches: Iterable[Batch], only: Selection | None) -> _Columns:
    """By column, its distinct texts, and for each row the place of its text among those, or else its amount."""
    places = defaultdict[tuple[str, ...], dict[bytes, int]](_numbering)
    parts = defaultdict[tuple[str, ...], list[np.ndarray]](list)
    for batch in batches:
        for run, cells in (_selected(batch, *only) if only else batch).items():
            parts[run].append(_amounts(cells) if run == (_AMOUNT,) else _looked_up(cells, places[run]))
    texts, rows = dict[str, list[bytes]](), dict[str, np.ndarray]()
    for run in list(parts):
        joined = np.concatenate(parts.pop(run))
        if len(run) == 1:
            texts[run[0]], rows[run[0]] = list(places[run]), joined
            continue
        cells = b"\t".join(places[run]).split(b"\t") if places[run] else []
        for index, name in enumerate(run):
            own = _numbering()
            rows[name] = _looked_up(cells[index :: len(run)], own)[joined]
            texts[name] = list(own)
    return texts, rows


def _numbering() -> dict[bytes, int]:
    return defaultdict(count().__next__)


def _looked_up(cells: Sequence[bytes], numbering: dict[bytes, int]) -> np.ndarray:
    places = itemgetter(*cells)(numbering) if len(cells) > 1 else [numbering[cell] for cell in cells]
    return np.frombuffer(struct.pack(f"={len(cells)}i", *places), np.int32)


def _amounts(cells: Sequence[bytes]) -> np.ndarray:
    """With NaN for a blank. Nearly every amount is spelled as in JSON, which is read in under half the time."""
    if b"null" not in (text := b",%b," % b",".join(cells)):
        filled = text.replace(b",,", b",null,").replace(b",,", b",null,")  # adjacent blanks share a comma
        with suppress(DecodeError):
            if len(amounts := _decode_amounts(b"[%b]" % filled[1:-1])) == len(cells):
                return np.fromiter(amounts, float, len(cells))
    return np.array([float(cell) if cell else nan for cell in cells])


def _heading(stream: IO[bytes]) -> list[str]:
    return stream.readline(_LONGEST_ROW).decode("utf-8-sig").rstrip("\r\n").split("\t")


def _plain_batches(stream: IO[bytes], wanted: tuple[str, ...]) -> Iterator[Batch]:
    """The tabs between runs of columns are turned into line breaks, and then one call splits all of a batch."""
    names = _heading(stream)
    runs = [tuple(run) for _, run in groupby(names, lambda name: _READ_TOGETHER.get(name) or object())]
    needed = {run: runs.index(run) for run in runs if not set(run).isdisjoint(wanted)}
    ends = np.cumsum([len(run) for run in runs]) - 1
    yield dict.fromkeys(needed, ())
    while needed and (block := stream.read(_BATCH_BYTES) + stream.readline(_LONGEST_ROW)):
        try:
            cells = _cells(block, ends)
        except _MisalignedError:  # perhaps only for blank rows, or for other line endings
            cells = _cells(b"\n".join([*filter(None, block.splitlines()), b""]), ends)
        yield {run: cells[place : -1 : len(runs)] for run, place in needed.items()}


def _cells(block: bytes, ends: np.ndarray) -> list[bytes]:
    """Splits whole rows after each of these columns, of which the last ends the row."""
    if b"\r" in block or block[-1:] not in b"\n":
        raise _MisalignedError
    text, width = np.frombuffer(block, np.uint8).copy(), ends[-1] + 1
    dividers = np.flatnonzero(text - _TAB <= _BREAK - _TAB)
    is_break = text[dividers] == _BREAK
    if len(dividers) != width * np.count_nonzero(is_break) or not is_break[width - 1 :: width].all():
        raise _MisalignedError
    text[dividers.reshape(-1, width)[:, ends[:-1]]] = _BREAK
    return text.tobytes().split(b"\n")


def _quoted_batches(stream: IO[bytes], wanted: tuple[str, ...]) -> Iterator[Batch]:
    names = _heading(stream)
    columns, width = {(name,): names.index(name) for name in wanted if name in names}, len(names)
    # Latin-1 hands each byte through unchanged, so that each cell's encoding can still be found by itself.
    reader = filter(None, csv.reader(TextIOWrapper(stream, "latin-1", newline=""), delimiter="\t"))
    while rows := list(islice(reader, _BATCH_ROWS)):
        if odd := next((row for row in rows if len(row) != width), None):
            raise _MisalignedError(f"a row has {len(odd)} cells and not {width}: {' '.join(odd)!r}")
        yield {name: [row[place].encode("latin-1") for row in rows] for name, place in columns.items()}


def _parquet_batches(stream: IO[bytes], wanted: tuple[str, ...]) -> Iterator[Batch]:
    """Each cell as the text file would have it."""
    import duckdb

    with TemporaryDirectory() as folder, duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        path = Path(folder, "table.parquet")  # DuckDB reads only from files
        with path.open("wb") as file:
            copyfileobj(stream, file)
        try:
            described = database.execute("DESCRIBE FROM read_parquet(?)", [str(path)]).fetchall()
            types = {name: kind for name, kind, *_ in described if name in wanted}
            yield dict.fromkeys(zip(types), ())
            if not types:
                return
            texts = ", ".join(map(_as_text, types, types.values()))
            database.execute(f"SELECT {texts} FROM read_parquet(?)", [str(path)])
            while rows := database.fetchmany(_BATCH_ROWS):
                yield dict(zip(zip(types), zip(*rows, strict=True), strict=True))
        except duckdb.Error as error:
            raise ValueError(str(error).replace(f"'{path}'", "").replace("  ", " ").strip()) from None


def _as_text(column: str, kind: str) -> str:
    """SQL. Tools that have passed a table through floats write the day 20240215 as 20240215.0."""
    text = f"""coalesce("{column}"::VARCHAR, '')"""
    return f"encode(regexp_replace({text}, '[.]0$', ''))" if kind in ("DOUBLE", "FLOAT") else f"encode({text})"


def _texts(cells: list[bytes]) -> list[str]:
    """Few cells need more than decoding and stripping."""
    return [cell.decode().strip() if cell.isascii() and cell[:1] != b'"' else _text(cell) for cell in cells]


def _text(cell: bytes) -> str:
    try:
        text = cell.decode()
    except UnicodeDecodeError:  # a few early quarters have labels in Windows' encoding
        text = cell.decode("cp1252", "replace")
    if text[:1] == '"' == text[-1:] and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1].replace('""', '"')
    return text.strip()
