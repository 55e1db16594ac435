"""Results as rows of numbers, each of which leads to its own working."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from ...book.render.grid import STATUS_WORDS, common, row_texts, row_title
from ...engine.core.periods import Period
from ...engine.core.values import Status
from ...engine.evaluation.result import Result
from .rendering import address

NO_VALUE = STATUS_WORDS | {Status.MISSING: "–"}


class DeskCell(Struct, frozen=True):
    result: Result
    text: str
    working: str
    remarks: list[str]


class DeskRow(Struct, frozen=True):
    title: str
    unit: str  # what all its values share, such as "million USD"
    cells: list[DeskCell]

    @property
    def results(self) -> list[Result]:
        return [cell.result for cell in self.cells]

    @property
    def statuses(self) -> set[Status]:
        return {cell.result.status for cell in self.cells}


class DeskGrid(Struct, frozen=True):
    columns: list[Result]  # one row, for its companies and periods
    sections: dict[str, list[DeskRow]]
    names: list[str]  # of the rows in the sections
    lacking: list[DeskRow]
    notes: list[str]


def make_grid(
    groups: Mapping[str, Sequence[str]],
    rows: Mapping[str, DeskRow],
    notes: list[str],
    *,
    mixed: bool = False,
    asked: Collection[str] = (),
) -> DeskGrid:
    """A row with no value is listed below the grid as lacking, unless it was `asked` for by name.

    A `mixed` list has names for several industries, so a row that does not apply is dropped altogether.
    """
    names = [name for name, row in rows.items() if name in asked or row.statuses & {Status.OK, Status.NOT_MEANINGFUL}]
    sections = {title: [rows[name] for name in group if name in names] for title, group in groups.items()}
    aside = (row for name, row in rows.items() if name not in names)
    lacking = [row for row in aside if not (mixed and Status.NOT_APPLICABLE in row.statuses)]
    return DeskGrid(next(iter(rows.values())).results, {t: r for t, r in sections.items() if r}, names, lacking, notes)


def make_row(results: Sequence[Result], working: Callable[[Result], str], shared: Sequence[str] = ()) -> DeskRow:
    """`shared` are notes that the page states once."""
    unit, texts = row_texts(results, NO_VALUE)

    def cell(result: Result, text: str) -> DeskCell:
        remarks = [remark for remark in (*result.assumptions, *result.notes) if remark not in shared]
        return DeskCell(result, text, working(result), remarks if result.value is not None else [])

    return DeskRow(row_title(results), unit, list(map(cell, results, texts)))


def shared_notes(rows: Iterable[Sequence[Result]]) -> list[str]:
    return common(result.notes for row in rows for result in row if result.value is not None)


def pinned(result: Result) -> str:
    """The period by its last day, so that a shared address means the same after the next filing."""
    period = result.period
    return f"{period.span}@{period.end}" if isinstance(period, Period) else period.label


def working_address(name: str, result: Result, **fields: object) -> str:
    return address("working", name=name, company=result.company.key, period=pinned(result), **fields)
