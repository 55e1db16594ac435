"""Results as rows of numbers, each of which leads to its own working."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from ...book.render.grid import row_title
from ...engine.core.periods import Period
from ...engine.core.values import Status
from ...engine.evaluation.result import Result
from .rendering import address

NO_VALUE = {Status.MISSING: "–", Status.NOT_MEANINGFUL: "n.m.", Status.NOT_APPLICABLE: "n.a."}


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
    """A row with no value is set aside, unless `asked` for by name. A `mixed` list drops what is for other trades."""
    names = [name for name, row in rows.items() if name in asked or row.statuses & {Status.OK, Status.NOT_MEANINGFUL}]
    sections = {title: [rows[name] for name in group if name in names] for title, group in groups.items()}
    aside = (row for name, row in rows.items() if name not in names)
    lacking = [row for row in aside if not (mixed and Status.NOT_APPLICABLE in row.statuses)]
    return DeskGrid(next(iter(rows.values())).results, {t: r for t, r in sections.items() if r}, names, lacking, notes)


def make_row(results: Sequence[Result], working: Callable[[Result], str], shared: Sequence[str] = ()) -> DeskRow:
    """`shared` are notes that the page states once."""
    units = {result.display.partition(" ")[2] for result in results if result.value is not None}
    unit = units.pop() if len(units) == 1 else ""

    def cell(result: Result) -> DeskCell:
        text = NO_VALUE.get(result.status) or result.display.removesuffix(unit).rstrip()
        remarks = [remark for remark in (*result.assumptions, *result.notes) if remark not in shared]
        return DeskCell(result, text, working(result), remarks if result.value is not None else [])

    return DeskRow(row_title(results), unit, list(map(cell, results)))


def shared_notes(rows: Iterable[Sequence[Result]]) -> list[str]:
    first, *others = [result.notes for row in rows for result in row if result.value is not None] or [[]]
    return [note for note in first if all(note in other for other in others)]


def pinned(result: Result) -> str:
    """The period by its last day, so that a shared address means the same after the next filing."""
    period = result.period
    return f"{period.span}@{period.end}" if isinstance(period, Period) else period.label


def working_address(name: str, result: Result, **fields: object) -> str:
    return address("working", name=name, company=result.company.key, period=pinned(result), **fields)
