"""Reads a file of questions as rows, whichever of JSON, JSON lines and Parquet it is."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from ...engine.core.errors import LimitError, SourceError
from ...sources.documents.formats import MAX_TEXT_BYTES, decoded

MAX_ROWS = 100_000

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TEXT_BYTES + 1)
        if len(content) > MAX_TEXT_BYTES:
            raise LimitError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB; split it")
        rows = _parquet(content) if content.startswith(b"PAR1") else _json(decoded(content).strip())
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}; give the file of questions") from None
    except SourceError as error:
        raise SourceError(f"{path} {error}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SourceError(f"cannot read {path} ({error}); give the set as JSON, JSON lines or Parquet") from None
    if len(rows) > MAX_ROWS:
        raise LimitError(f"{path} has more rows than the limit of {MAX_ROWS:,}; split it")
    return rows


def _json(text: str) -> list[Row]:
    if text.startswith("["):
        return msgspec.json.decode(text, type=list[Row])
    return msgspec.json.Decoder(Row).decode_lines(text)


def _parquet(content: bytes) -> list[Row]:
    import duckdb

    # A copy, because DuckDB reads brackets and stars in a path as a pattern.
    with TemporaryDirectory() as folder, duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        copy = Path(folder, "questions.parquet")
        copy.write_bytes(content)
        try:
            table = database.read_parquet(str(copy)).limit(MAX_ROWS + 1)
            return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]
        except duckdb.Error:
            raise SourceError("is a damaged Parquet file; download it again") from None
