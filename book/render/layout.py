"""Results arranged for reading: names down the side, companies or periods across, and footnotes below."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from ...engine.core.display import in_millions
from ...engine.core.periods import NoPeriod, Period
from ...engine.core.remarks import Remark, sentences
from ...engine.core.units import Unit
from ...engine.evaluation.result import Result
from ...engine.text.printable import printable
from ...metrics.calendar_years import CalendarYearRemark
from ...metrics.remarks import FigureNote
from .comparability import price_dates, short_name, warnings_for
from .grid import GridRow, ResultGrid, common, grouped, row_texts, row_title
from .text import GAP, aligned, width_of

_FROM_OTHER_SPANS = {
    FigureNote.DERIVED_FROM_PERIODS.code: "an input is derived, from figures reported for other spans",
    FigureNote.ESTIMATED_FROM_PERIODS.code: "an input is an estimate, from figures reported for other spans",
    CalendarYearRemark.CALENDAR_YEAR_SUMMED.code: "an input is derived, from figures reported for other spans",
    CalendarYearRemark.CALENDAR_YEAR_ESTIMATED.code: "an input is an estimate, weighted by days from fiscal periods",
}


class GridCell(Struct):
    text: str = ""
    marks: tuple[int, ...] = ()

    @property
    def mark(self) -> str:
        return f"[{','.join(map(str, self.marks))}]" if self.marks else ""


class GridSection(Struct):
    title: str
    header: list[list[GridCell]]
    rows: list[list[GridCell]]


class Layout:
    """With one period each, companies stand side by side. Otherwise each has a section of its own."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.warnings = [printable(warning) for warning in warnings_for(results)]
        self._everywhere = common(_remarks(result) for result in results if result.value is not None)
        self._numbers: dict[str, int] = {}
        by_company = grouped(results, lambda result: result.company)
        # A company's amounts share one scale, so that its rows can be read against each other.
        self._millions = {
            company: in_millions(r.value for r in own if r.value is not None and r.unit is Unit.MONEY)
            for company, own in by_company.items()
        }
        whole = ResultGrid(results)
        if len(whole.columns) == len(by_company) > 1:
            self.sections = [self._section("", whole)]
        else:
            self.sections = [self._section(str(company), ResultGrid(own)) for company, own in by_company.items()]
        self._sources = "; ".join(_source(own) for own in by_company.values())

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        """Labelled lines: the numbered remarks, then what holds for the whole table."""
        lines = [(f"[{number}]", remark) for remark, number in self._numbers.items()]
        lines += [("All values", remark) for remark in self._everywhere]
        lines.append(("Source", self._sources))
        return [(label, printable(text)) for label, text in lines if text]

    @property
    def _below(self) -> list[tuple[str, str]]:
        return [*self.footnotes, *(("Warning", warning) for warning in self.warnings)]

    def _section(self, title: str, grid: ResultGrid) -> GridSection:
        """A section with a title is for one company, so its header leaves out the line of companies."""
        header = [] if title else [[short_name(company) for company, _ in grid.columns]]
        header.append([result.period.label for result in grid.columns.values()])
        header.append([str(result.period.end or "") for result in grid.columns.values()])
        if any(scenarios := [result.scenario or "" for result in grid.columns.values()]):
            header.append(scenarios)
        return GridSection(
            printable(title),
            [[GridCell(), *(GridCell(printable(text)) for text in line)] for line in header],
            [self._row(row, grid) for row in grid.rows],
        )

    def _row(self, row: GridRow, grid: ResultGrid) -> list[GridCell]:
        """A unit or a remark that the whole row shares is written once, beside its name."""
        results = [row[column] for column in grid.columns if column in row]
        unit, texts = row_texts(results, millions=[self._millions[result.company] for result in results])
        shared = common(map(_remarks, results)) if len(results) > 1 else []
        name = GridCell(printable(row_title(results) + (f", {unit}" if unit else "")), self._marks(shared))
        cells = {
            result: GridCell(printable(text), self._marks([r for r in _remarks(result) if r not in shared]))
            for result, text in zip(results, texts, strict=True)
        }
        return [name, *(cells[row[column]] if column in row else GridCell() for column in grid.columns)]

    def _marks(self, remarks: list[str]) -> tuple[int, ...]:
        particular = (remark for remark in remarks if remark not in self._everywhere)
        return tuple(sorted(self._numbers.setdefault(remark, len(self._numbers) + 1) for remark in particular))

    def blocks(self, width: int | None = None) -> Iterator[tuple[list[str], list[str]]]:
        """Heading lines and body lines. Columns that do not fit in `width` continue in another block."""
        for section in self.sections:
            names, *columns = zip(*section.header, *section.rows, strict=True)
            side = aligned([[f"{cell.text} {cell.mark}".rstrip()] for cell in names])
            block = [side]
            for column in map(_with_marks, columns):
                needed = sum(max(map(width_of, each)) for each in (*block, column)) + len(GAP) * len(block)
                if width and len(block) > 1 and needed > width:
                    yield _block(section, block)
                    block = [side]
                block.append(column)
            yield _block(section, block)

    def lines(self) -> Iterator[str]:
        for heading, body in self.blocks():
            yield from (*heading, *body, "")
        yield from aligned(self._below, left=2)

    def html(self) -> str:
        below = "<br>".join(f"<b>{escape(label)}</b> {escape(text)}" for label, text in self._below)
        return "".join(map(_html_table, self.sections)) + f"<p><small>{below}</small></p>"


def undated_remarks(result: Result) -> tuple[list[str], list[str], list[str]]:
    """Reasons, assumptions and notes without the dates that differ from cell to cell, so that one serves many."""
    reasons, assumptions, notes = ([_undated(each, result.period) for each in said] for said in result.remarks)
    # A note on a segment or a printed line, whose name has spaces, keeps its particulars.
    general = (note if " " in (note.get("subject") or "") else _FROM_OTHER_SPANS.get(note.code, note) for note in notes)
    return sentences(reasons), sentences(assumptions), sentences(general)


def _remarks(result: Result) -> list[str]:
    reasons, assumptions, notes = undated_remarks(result)
    lines = [f"{result.display}: {'; '.join(reasons)}"] if reasons else []
    if result.as_filed and not result.scenario:
        lines.append(f"as filed: {result.as_filed.display}")
    lines += (f"assumed: {assumption}" for assumption in assumptions)
    return sentences([*lines, *notes])


def _undated(remark: Remark, period: Period | NoPeriod) -> Remark:
    """With "for this period" in place of "for FY2023 (2023-09-30)", also in any remark inside it."""
    data: dict[str, object] = {name: _undated(each, period) for name, each in remark.data if isinstance(each, Remark)}
    first, *others = str(remark.get("period")).split(" or ")
    if first == period.label and "for {period}" in remark.wording:
        data |= {"period": " or ".join(["this period", *others]), "on": ""}
    return remark.changed(**data)


def _source(results: Sequence[Result]) -> str:
    first, days = results[0], ", ".join(map(str, price_dates(results)))
    dates = (f", as of {first.as_of}" if first.as_of else "") + (f", priced on {days}" if days else "")
    return f"{short_name(first.company)}: {first.source}{dates}"


def _with_marks(column: Sequence[GridCell]) -> list[str]:
    """Marks hang to the right, so that the digits stay in line."""
    room = max(len(cell.mark) for cell in column)
    return [f"{cell.text} {cell.mark:{room}}" if room else cell.text for cell in column]


def _block(section: GridSection, columns: list[list[str]]) -> tuple[list[str], list[str]]:
    lines, top = aligned(list(zip(*columns, strict=True))), len(section.header)
    return [*filter(None, [section.title]), *lines[:top]], lines[top:]


def _html_table(section: GridSection) -> str:
    def row(cells: list[GridCell], tag: str) -> str:
        name, *others = (escape(cell.text) + (f" <sup>{cell.mark}</sup>" if cell.marks else "") for cell in cells)
        figures = "".join(f'<{tag} style="text-align:right">{text}</{tag}>' for text in others)
        return f'<tr><th style="text-align:left">{name}</th>{figures}</tr>'

    head = "".join(row(cells, "th") for cells in section.header)
    body = "".join(row(cells, "td") for cells in section.rows)
    return f"<table><caption>{escape(section.title)}</caption><thead>{head}</thead><tbody>{body}</tbody></table>"
