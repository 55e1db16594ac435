"""Statements and breakdowns over several periods, with their exports: CSV, data frames and workbooks."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.core.tabular import data_frame
from ...sources.store.atomic import save
from ..render.frames import csv_text
from .view import ABOUT_A_LINE, PeriodView

if TYPE_CHECKING:
    import pandas


class PeriodTable(PeriodView, frozen=True):
    """One statement or breakdown."""

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        return PeriodTables([self]).to_csv(path)

    def to_xlsx(self, path: str | os.PathLike[str] | None = None) -> bytes:
        return PeriodTables([self]).to_xlsx(path)

    def to_pandas(self) -> "pandas.DataFrame":
        return PeriodTables([self]).to_pandas()


class PeriodTables(list[PeriodTable]):
    """Statements of one company for the same periods."""

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """A row for each line, and a column for each period, in whole units. With a path, it is also saved there."""
        return csv_text(*self._flat(), path)

    def to_pandas(self) -> "pandas.DataFrame":
        """As the CSV, with the lines as its index. Amounts are floats, and NaN where there is none."""
        columns, rows = self._flat()
        return data_frame(columns, rows, numbers=columns[1 : -len(ABOUT_A_LINE)]).set_index("line")

    def _flat(self) -> tuple[list[str], Iterator[list[object]]]:
        return ["line", *(self[0].periods if self else ()), *ABOUT_A_LINE], (r for each in self for r in each.flat())

    def to_xlsx(self, path: str | os.PathLike[str] | None = None) -> bytes:
        """A sheet for each statement, whose totals are live formulas. With a path, it is also saved there."""
        from ..workbook.statements import statements_workbook

        content = statements_workbook(self)
        if path is not None:
            save(Path(path), content)
        return content

    def __repr__(self) -> str:
        return "\n\n".join(map(str, self))

    def _repr_html_(self) -> str:
        return "".join(each._repr_html_() for each in self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise print it as a list."""
        printer.text(repr(self))
