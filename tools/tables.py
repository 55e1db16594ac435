"""A table as a tool's answer: a grid for each company, with each remark made once."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from ..book.render.comparability import price_dates
from ..book.render.grid import grouped
from ..book.table import Table
from ..engine.core.remarks import Remark, phrase
from ..engine.core.values import plain
from ..engine.evaluation.result import Result
from .answers import page_of
from .notes import merged
from .schemas import list_of, record
from .tool import ToolAnswer

CELLS_PER_PAGE = 100
ROWS_PER_PAGE = 40

_ROW = record(name="string", unit="string", values=list_of("string?"), display="array")
_GRID = record(company="string", periods="array", rows=list_of(_ROW), notes="array")
TABLE_SCHEMA = record(tables=list_of(_GRID), page="integer", pages="integer")

Row = Sequence[Result]


def answer_with_table(table: Table, width: int, page: int) -> ToolAnswer:
    """`width` is the number of columns asked for, so each run of that many results is one row."""
    rows = [table[start : start + width] for start in range(0, len(table), width)]
    shown = page_of(rows, page, min(ROWS_PER_PAGE, max(1, CELLS_PER_PAGE // width)))
    grids = [_grid(list(own)) for _, own in groupby(shown.items, lambda row: row[0].company)]
    source = ", ".join(dict.fromkeys(grid["source"] for grid in grids))
    warnings = table.warnings
    text = "\n\n".join([*map(_text, grids), *(f"Warning: {text}" for text in warnings), *shown.footer])
    return ToolAnswer(text, {"tables": grids, "source": source, "warnings": warnings, **shown.fields})


def _grid(rows: list[Row]) -> dict[str, Any]:
    headings = [cell.to_dict(inputs=False) for cell in rows[0]]
    return {
        "company": str(rows[0][0].company),
        "source": headings[0]["source"],
        "as_of": headings[0]["as_of"],
        "price_dates": list(map(str, price_dates(cell for row in rows for cell in row))),
        "periods": [
            heading["period"] | {"label": cell.column} for heading, cell in zip(headings, rows[0], strict=True)
        ],
        "rows": list(map(_row, rows)),
        "notes": _remarks(rows),
    }


def _row(row: Row) -> dict[str, Any]:
    first, currencies = row[0], sorted({cell.currency for cell in row if cell.currency})
    optional = {"variant": first.variant, "parameters": first.parameters, "currency": ", ".join(currencies)}
    return {
        "name": first.name,
        "unit": first.unit.value,
        **{name: value for name, value in optional.items() if value},
        "values": [None if cell.value is None else plain(cell.value) for cell in row],
        "display": [cell.display for cell in row],
    }


def _remarks(rows: list[Row]) -> list[str]:
    lines = []
    for lead, remarks_of in _KINDS:
        cells: dict[Remark, list[Result]] = {}
        for cell in chain(*rows):
            for remark in remarks_of(cell):
                cells.setdefault(remark, []).append(cell)
        # Only remarks on the same rows are merged, so that it stays clear which figure rests on what.
        for alike in grouped(cells.items(), lambda each: frozenset(cell.name for cell in each[1])).values():
            for text, remarks in merged(dict(alike)).items():
                about = grouped((cell for remark in remarks for cell in cells[remark]), attrgetter("name"))
                columns = {name: [*dict.fromkeys(cell.column for cell in own)] for name, own in about.items()}
                lines.append(_placed(lead + text, columns, len(rows), len(rows[0])))
    return lines


def _as_filed(cell: Result) -> list[Remark]:
    return [phrase("{display}", display=cell.as_filed.display)] if cell.as_filed and not cell.scenario else []


_KINDS: tuple[tuple[str, Callable[[Result], list[Remark]]], ...] = (
    ("", attrgetter("remarks.reasons")),
    ("as filed, ", _as_filed),
    ("assumed ", attrgetter("remarks.assumptions")),
    ("", attrgetter("remarks.notes")),
)


def _placed(remark: str, periods_by_name: dict[str, list[str]], height: int, width: int) -> str:
    """The remark, after the names and periods that it is about. Where that is all of them, they are left out."""

    def periods_of(name: str) -> str:
        return "" if len(periods_by_name[name]) == width else ", ".join(periods_by_name[name])

    place = "; ".join(
        periods if len(names) == height else f"{', '.join(names)} {periods}".strip()
        for periods, names in grouped(periods_by_name, periods_of).items()
    )
    return f"{place}: {remark}" if place else remark


def _text(grid: dict[str, Any]) -> str:
    lines = [f"{grid['company']}, source {grid['source']}" + (f", as of {grid['as_of']}" if grid["as_of"] else "")]
    if grid["price_dates"]:
        lines[0] += f", prices of {', '.join(grid['price_dates'])}"
    lines.append(" | ".join(["name", *(p["label"] + (f" to {p['end']}" if p["end"] else "") for p in grid["periods"])]))
    for row in grid["rows"]:
        settings = [*filter(None, [row.get("variant")]), *(f"{k}={v}" for k, v in row.get("parameters", {}).items())]
        lines.append(" | ".join([row["name"] + (f" ({', '.join(settings)})" if settings else ""), *row["display"]]))
    return "\n".join([*lines, *(f"Note: {note}" for note in grid["notes"])])
