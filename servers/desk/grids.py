"""Results as rows of numbers, each of which leads to its own working."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from ...book.render.grid import CellValue, common, row_title
from ...engine.compiler.steps import Named
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import Status
from ...engine.evaluation.result import Result
from .addresses import link
from .figures import even_texts
from .terms import PageTerms


class DeskCell(Struct, frozen=True):
    result: Result
    text: str
    working: str
    remarks: list[str]
    before: str | None  # the number without the scenario or the adjustments, if they changed it


class DeskRow(Struct, frozen=True):
    title: str
    unit: str  # what all its values share, such as "million USD"
    cells: list[DeskCell]
    beside: list[str]  # further numbers on the same scale, such as the median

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
    lacking: dict[Remark, list[DeskRow]]  # by reason
    foreign: list[DeskRow]  # those for other industries
    notes: list[str]


def make_grid(
    groups: Mapping[str, Sequence[str]],
    rows: Mapping[str, DeskRow],
    notes: list[str],
    *,
    mixed: bool = False,
    asked: Collection[str] = (),
) -> DeskGrid:
    """A row with no value is listed below the grid with its reasons, unless it was `asked` for by name.

    A `mixed` list has names for several industries, so those that do not apply are only named.
    """
    names = [name for name, row in rows.items() if name in asked or row.statuses & {Status.OK, Status.NOT_MEANINGFUL}]
    sections = {title: [rows[name] for name in group if name in names] for title, group in groups.items()}
    aside = [row for name, row in rows.items() if name not in names]
    foreign = [row for row in aside if mixed and Status.NOT_APPLICABLE in row.statuses]
    lacking = _by_reason(row for row in aside if row not in foreign)
    filled = {title: own for title, own in sections.items() if own}
    return DeskGrid(next(iter(rows.values())).results, filled, names, lacking, foreign, notes)


def _by_reason(rows: Iterable[DeskRow]) -> dict[Remark, list[DeskRow]]:
    """Each company's last period speaks for the row. A reason about the row says "this", so rows can share it."""
    lacking: dict[Remark, list[DeskRow]] = {}
    for row in rows:
        last = {result.company: result for result in row.results}.values()
        reasons = (
            reason.changed(subject="this") if reason.get("subject") == result.name else reason
            for result in last
            for reason in result.remarks.reasons
        )
        for reason in dict.fromkeys(reasons):
            lacking.setdefault(reason, []).append(row)
    return dict(sorted(lacking.items(), key=lambda item: -len(item[1])))


def make_row(
    terms: PageTerms,
    name: str,
    results: Sequence[Result],
    shared: Sequence[str] = (),
    beside: Sequence[CellValue] = (),
    **fields: object,
) -> DeskRow:
    """`shared` are notes that the page states once, and `fields` go into the address of each working."""
    earlier = {result: other for result in results if (other := _before(result))}
    unit, texts = even_texts([*results, *earlier.values(), *beside])
    before = dict(zip(earlier, texts[len(results) :], strict=False))

    def cell(result: Result, text: str) -> DeskCell:
        remarks = [remark for remark in (*result.assumptions, *result.notes) if remark not in shared]
        where = {"name": name, "company": terms.key(result.company), "period": pinned(result)}
        working = link(terms.fields, "working", **where, **fields)
        return DeskCell(result, text, working, remarks if result.value is not None else [], before.get(result))

    unit = ", ".join(filter(None, [unit, "annualised" if any(map(is_annualised, results)) else ""]))
    return DeskRow(row_title(results), unit, list(map(cell, results, texts)), texts[len(results) + len(earlier) :])


def _before(result: Result) -> Result | None:
    other = result.base or result.as_filed
    return other if other and other.value != result.value else None


def is_annualised(result: Result) -> bool:
    """Whether a flow of a quarter or a half was raised to a yearly rate on the way to it."""
    spots = result.trace.spots
    periods = (
        spots[step.where].period
        for step, _ in result.trace
        if isinstance(step, Named) and step.tool == "annualized" and step.where in spots
    )
    short = (isinstance(period, Period) and period.span in (Span.QUARTER, Span.HALF) for period in periods)
    return result.value is not None and any(short)


def shared_notes(rows: Iterable[Sequence[Result]]) -> list[str]:
    return common(result.notes for row in rows for result in row if result.value is not None)


def pinned(result: Result) -> str:
    """The period by its last day, so that a shared address means the same after the next filing."""
    period = result.period
    if result.asked.calendarized or not isinstance(period, Period):
        return str(result.asked)
    return f"{period.span}@{period.end}"
