"""What a screen returns, and its exports."""

import os
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct, to_builtins

from ...engine.compiler.steps import Plan
from ...engine.core.company import Company, Industry
from ...engine.core.display import display, shown_change
from ...engine.core.errors import UnknownNameError
from ...engine.core.extras import require
from ...engine.core.tabular import html_table
from ...engine.core.units import Unit
from ...engine.core.values import Status, plain
from ...sources.store.atomic import save
from ..render.frames import csv_text
from ..render.grid import SLASHED_WORDS
from ..render.text import aligned

if TYPE_CHECKING:
    import pandas
    import polars

    from ...sources.sql_tables.tables import Type

_ROWS_IN_REPR = 40
_NAME_WIDTH = 32
_EXAMPLES = 3  # companies named for each reason for leaving some out
_SQL_TYPES: "dict[type, Type]" = {str: "VARCHAR", int: "BIGINT", date: "DATE", float: "DOUBLE"}
_PANDAS_TYPES = {str: "str", int: "int64", date: "datetime64[ms]", float: "float64"}

_Columns: TypeAlias = dict[str, tuple[type, list[Any]]]


class ScreenCell(Struct, frozen=True, gc=False):
    status: Status
    value: Decimal | None
    unit: Unit
    currency: str | None
    reason: str | None
    percentile: float | None = None  # the share of peers below it, counting half of those equal to it
    peer_median: Decimal | None = None
    peers: int | None = None
    may_assume: tuple[str, ...] = ()  # for any company; `Book.compute` says what was assumed for this one
    price_date: date | None = None
    in_points: bool = False  # it is a difference of percentages

    @property
    def display(self) -> str:
        return SLASHED_WORDS[self.status] if self.value is None else self.shown(self.value)

    def shown(self, number: Decimal) -> str:
        return shown_change(number, self.unit) if self.in_points else display(number, self.unit, self.currency)

    def to_dict(self) -> dict[str, Any]:
        fields = {"status": self.status.value, "value": _text(self.value), "unit": self.unit.value}
        fields |= {"currency": self.currency, "display": self.display, "reason": self.reason}
        standing = {"percentile": self.percentile, "peer_median": _text(self.peer_median), "peers": self.peers}
        assumable = {"may_assume": list(self.may_assume)} if self.may_assume else {}
        fields |= {"price_date": self.price_date.isoformat()} if self.price_date else {}
        return fields | (standing if self.peers else {}) | assumable


class ScreenRow(Struct, frozen=True):
    """One company in one period. `row["roic"]` is a cell."""

    company: Company
    period: str
    start: date | None
    end: date | None
    as_of: date | None  # the vantage: nothing filed after it was used
    industry: Industry
    sic: int | None
    source: str
    rank: int | None
    values: dict[str, ScreenCell]

    @property
    def price_date(self) -> date | None:
        return max((cell.price_date for cell in self.values.values() if cell.price_date), default=None)

    def __getitem__(self, name: str) -> ScreenCell:
        if name not in self.values:
            raise UnknownNameError(f'the screen does not show "{name}"; it shows {", ".join(self.values)}')
        return self.values[name]

    def to_dict(self) -> dict[str, Any]:
        return {
            "company": {"name": self.company.name, "ticker": self.company.ticker, "cik": self.company.cik},
            "period": {"label": self.period, "start": to_builtins(self.start), "end": to_builtins(self.end)},
            "as_of": to_builtins(self.as_of),
            "industry": self.industry.value,
            "sic": self.sic,
            "source": self.source,
            "rank": self.rank,
            "values": {name: cell.to_dict() for name, cell in self.values.items()},
        }


class Screen(list[ScreenRow]):
    """The rows that passed, and an account of the others. With several periods or dates, the counts are of rows."""

    def __init__(
        self,
        rows: Iterable[ScreenRow],
        plans: dict[str, Plan],
        *,
        considered: int,
        matched: int,
        left_out: dict[str, list[Company]],
        notes: list[str],
        views: int,
        dated: bool,
        peers: bool,
    ) -> None:
        super().__init__(rows)
        self.considered, self.matched, self.left_out, self.notes = considered, matched, left_out, notes
        self._plans, self._views, self._dated, self._peers = plans, views, dated, peers

    @property
    def summary(self) -> str:
        unjudged = sum(map(len, self.left_out.values()))
        noun = "companies" if self._views == 1 else "company-periods"
        parts = [f"{self.matched:,} of {self.considered:,} {noun} matched"]
        if len(self) < self.matched:
            parts.append(f"{len(self):,} shown")
        if failed := self.considered - self.matched - unjudged:
            parts.append(f"{failed:,} failed the test")
        if unjudged:
            parts.append(f"{unjudged:,} left out")
        return "; ".join(parts)

    def to_dicts(self) -> list[dict[str, Any]]:
        return [row.to_dict() for row in self]

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """With a path, it is also saved there in a form that Excel reads."""
        columns = self._columns()
        return csv_text(columns, zip(*(cells for _, cells in columns.values()), strict=True), path)

    def to_parquet(self, path: str | os.PathLike[str]) -> None:
        from ...sources.sql_tables.database import SqlTableColumn, parquet_bytes

        columns = self._plain_columns().items()
        save(
            Path(path),
            parquet_bytes([SqlTableColumn(name, _SQL_TYPES[kind], cells) for name, (kind, cells) in columns]),
        )

    def to_pandas(self) -> "pandas.DataFrame":
        """Values become floats, and NaN where there is none."""
        library = require("pandas", "pandas")

        def series(kind: type, cells: list[Any]) -> "pandas.Series":
            return library.Series(cells, dtype=_PANDAS_TYPES[float if kind is int and None in cells else kind])

        return library.DataFrame({name: series(*column) for name, column in self._plain_columns().items()})

    def to_polars(self) -> "polars.DataFrame":
        """Values become floats, and null where there is none."""
        library, columns = require("polars", "polars"), self._plain_columns()
        return library.DataFrame([library.Series(name, cells, kind) for name, (kind, cells) in columns.items()])

    def _plain_columns(self) -> _Columns:
        """Each cell is None or of just its column's type: no decimal, and no member of an enumeration."""
        return {
            name: (kind, cells if kind is date else [None if cell is None else kind(cell) for cell in cells])
            for name, (kind, cells) in self._columns().items()
        }

    def _columns(self) -> _Columns:
        columns: _Columns = {
            "company": (str, [row.company.name for row in self]),
            "ticker": (str, [row.company.ticker for row in self]),
            "cik": (int, [row.company.cik for row in self]),
        }
        kinds: dict[str, type] = {"period": str, "start": date, "end": date, "as_of": date, "industry": str}
        for field, kind in (kinds | {"sic": int, "source": str, "rank": int}).items():
            columns[field] = kind, [getattr(row, field) for row in self]
        if any(row.price_date for row in self):
            columns["price_date"] = date, [row.price_date for row in self]
        for name, plan in self._plans.items():
            cells, label = [row.values[name] for row in self], f"{name}_value" if name in columns else name
            columns[label] = float, [cell.value for cell in cells]
            kinds = {"status": str} | ({"currency": str} if plan.unit.dimension.money else {})
            kinds |= {"percentile": float, "peer_median": float, "peers": int} if self._peers else {}
            for field, kind in kinds.items():
                columns[f"{name}_{field}"] = kind, [getattr(cell, field) for cell in cells]
        return columns

    def grid(self, most: int | None = None) -> tuple[list[list[str]], int]:
        """The heading and the first rows as text, and how many columns hold words rather than numbers."""
        rows = self[:most]
        words = {"As of": [str(row.as_of or "") for row in rows]} if self._dated else {}
        if any(row.rank for row in self):
            words["Rank"] = [str(row.rank or "") for row in rows]
        words["Ticker"] = [row.company.ticker or row.company.key for row in rows]
        words["Company"] = [_shortened(row.company.name) for row in rows]
        words |= {"Period": [row.period for row in rows], "Ended": [str(row.end or "") for row in rows]}
        if any(row.price_date for row in rows):
            words["Priced"] = [str(row.price_date or "") for row in rows]
        columns: list[Sequence[str]] = [[heading, *cells] for heading, cells in words.items()]
        for name in self._plans:
            columns.append([name, *(row[name].display for row in rows)])
            if self._peers:
                columns += zip(("percentile", "median"), *(_standing(row[name]) for row in rows), strict=True)
        return [list(line) for line in zip(*columns, strict=True)], len(words)

    def remarks(self, most: int = 8) -> list[tuple[str, str]]:
        """The commonest reasons for leaving companies out, and the notes, as labelled lines."""
        reasons, lines = list(self.left_out.items()), []
        for reason, companies in reasons[:most]:
            names = list(dict.fromkeys(company.ticker or company.key for company in companies))
            examples = ", ".join(names if len(names) <= _EXAMPLES else [*names[:_EXAMPLES], "…"])
            lines.append(("Left out", f"{len(companies):,}: {reason} ({examples})"))
        if rest := sum(len(companies) for _, companies in reasons[most:]):
            lines.append(("Left out", f"{rest:,}: {len(reasons) - most} other reasons"))
        return lines + [("Note", note) for note in self.notes]

    def __repr__(self) -> str:
        table = aligned(*self.grid(_ROWS_IN_REPR)) if self else []
        if len(self) > _ROWS_IN_REPR:
            table.append("…")
        return "\n".join([*table, self.summary, *(f"{label}: {text}" for label, text in self.remarks())])

    def _repr_html_(self) -> str:
        (header, *rows), left = self.grid(_ROWS_IN_REPR)
        more = [("Shown", f"the first {_ROWS_IN_REPR} rows")] if len(self) > _ROWS_IN_REPR else []
        return html_table(self.summary, [header], rows, [*more, *self.remarks()], left=left)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise print it as a list."""
        printer.text(repr(self))


def _shortened(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else f"{name[: _NAME_WIDTH - 1]}…"


def _standing(cell: ScreenCell) -> tuple[str, str]:
    if cell.percentile is None or cell.peer_median is None:
        return "", ""
    return f"{cell.percentile:.0f} (n={cell.peers})", cell.shown(cell.peer_median)


def _text(number: Decimal | None) -> str | None:
    return None if number is None else plain(number)
