"""Results as flat rows: CSV, pandas and polars."""

import csv
import io
import os
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.core.extras import require
from ...engine.core.values import plain
from ...engine.evaluation.result import Result
from ...sources.store.atomic import save

if TYPE_CHECKING:
    import pandas
    import polars

COLUMNS: dict[str, type] = {
    "company": str,
    "ticker": str,
    "cik": int,
    "name": str,
    "variant": str,
    "period": str,
    "start": date,
    "end": date,
    "value": float,
    "unit": str,
    "currency": str,
    "status": str,
    "reason": str,
    "assumptions": str,
    "notes": str,
    "formula": str,
    "as_of": date,
    "source": str,
    "accessions": str,
    "price_date": date,
    "scenario": str,
    "as_filed": float,
}
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def inert(text: str) -> str:
    """Text for a CSV cell that a spreadsheet will not run as a formula. Not for numbers, which may be negative."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_STARTS) else text


def flat(result: Result) -> dict[str, Any]:
    company, period = result.company, result.period
    accessions = (part.accession for figure in result.inputs for part in figure.cited)
    return {
        "company": company.name,
        "ticker": company.ticker,
        "cik": company.cik,
        "name": result.name,
        "variant": result.variant,
        "period": period.label,
        "start": period.start,
        "end": period.end,
        "value": result.value,
        "unit": result.unit.value,
        "currency": result.currency,
        "status": result.status.value,
        "reason": result.reason,
        "assumptions": " | ".join(result.assumptions) or None,
        "notes": " | ".join(result.notes) or None,
        "formula": result.formula,
        "as_of": result.as_of,
        "source": result.source,
        "accessions": " ".join(dict.fromkeys(filter(None, accessions))) or None,
        "price_date": result.price_date,
        "scenario": result.scenario,
        "as_filed": result.as_filed and result.as_filed.value,
    }


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]], path: str | os.PathLike[str] | None) -> str:
    """With a path, it is also saved there, after the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_csv_cell, row) for row in chain([header], rows))
    if path is not None:
        save(Path(path), text.getvalue().encode("utf-8-sig", "replace"))
    return text.getvalue()


def _csv_cell(item: object) -> object:
    if isinstance(item, Decimal):
        return plain(item)
    return inert(" ".join(item.splitlines())) if isinstance(item, str) else item


def pandas_frame(results: Iterable[Result]) -> "pandas.DataFrame":
    library = require("pandas", "pandas")
    types = {str: "string", int: "Int64", date: "datetime64[s]", float: "float64"}
    return library.DataFrame(_columns(results)).astype({name: types[kind] for name, kind in COLUMNS.items()})


def polars_frame(results: Iterable[Result]) -> "polars.DataFrame":
    return require("polars", "polars").DataFrame(_columns(results), schema=COLUMNS)


def _columns(results: Iterable[Result]) -> dict[str, list[Any]]:
    rows = [flat(result) for result in results]
    columns = {name: [row[name] for row in rows] for name in COLUMNS}
    numbers = (name for name, kind in COLUMNS.items() if kind is float)
    return columns | {name: [None if each is None else float(each) for each in columns[name]] for name in numbers}
