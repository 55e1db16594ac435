"""Results arranged for reading: names down the side, companies or periods across, and footnotes below."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from ...engine.core.company import Company
from ...engine.core.display import in_millions, on_scale
from ...engine.core.units import Unit
from ...engine.core.values import Status
from ...engine.evaluation.result import Result
from .comparability import short_name, warnings_for
from .text import aligned, width_of

_NO_VALUE = {Status.MISSING: "missing", Status.NOT_MEANINGFUL: "n.m.", Status.NOT_APPLICABLE: "n.a."}

_DERIVED = re.compile(r"^\S+ for [^:]+ is (derived|an estimate): [^;]*\d+ months to [^;]*$")

_Column = tuple[Company, str]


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
        self.warnings = [_printable(warning) for warning in warnings_for(results)]
        self._everywhere = _shared([result for result in results if result.value is not None])
        self._numbers: dict[str, int] = {}
        by_company: dict[Company, list[Result]] = {}
        for result in results:
            by_company.setdefault(result.company, []).append(result)
        self._millions = {
            company: in_millions(r.value for r in own if r.value is not None and r.unit is Unit.MONEY)
            for company, own in by_company.items()
        }
        if len({_column(result) for result in results}) == len(by_company) > 1:
            self.sections = [self._section("", results)]
        else:
            self.sections = [self._section(str(company), own) for company, own in by_company.items()]
        self._vantages = [_vantage(own[0]) for own in by_company.values()]

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        """Labelled lines: the numbered remarks, then what holds for the whole table."""
        return [
            *((f"[{number}]", _printable(remark)) for remark, number in self._numbers.items()),
            *(("All values", _printable(remark)) for remark in self._everywhere),
            *(("Source", _printable("; ".join(self._vantages))) for _ in self._vantages[:1]),
        ]

    def _section(self, title: str, results: Sequence[Result]) -> GridSection:
        columns = {_column(result): result for result in results}
        by_row: dict[str, dict[_Column, Result]] = {}
        for result in results:
            by_row.setdefault(f"{result.name} {result.variant} {result.parameters}", {})[_column(result)] = result
        header = [
            [short_name(company) for company, _ in columns],
            [label for _, label in columns],
            [str(result.period.end or "") for result in columns.values()],
        ]
        return GridSection(
            _printable(title),
            [[GridCell(), *(GridCell(_printable(text)) for text in row)] for row in header[bool(title) :]],
            [self._row([cells.get(column) for column in columns]) for cells in by_row.values()],
        )

    def _row(self, row: list[Result | None]) -> list[GridCell]:
        """A unit or a remark that the whole row shares is written once, beside its name."""
        results = [result for result in row if result]
        units = {self._shown(result).partition(" ")[2] for result in results if result.value is not None}
        unit = units.pop() if len(units) == 1 else ""
        shared = _shared(results) if len(results) > 1 else []
        cells = [GridCell(_printable(row_title(results) + (f", {unit}" if unit else "")), self._marks(shared))]
        for result in row:
            if result is None:
                cells.append(GridCell())
            else:
                text = _NO_VALUE.get(result.status) or self._shown(result).removesuffix(unit).rstrip()
                cells.append(GridCell(_printable(text), self._marks([r for r in _remarks(result) if r not in shared])))
        return cells

    def _shown(self, result: Result) -> str:
        """A company's amounts share one scale, so that its rows can be read against each other."""
        if result.value is None or result.unit is not Unit.MONEY:
            return result.display
        return on_scale(result.value, result.currency, millions=self._millions[result.company])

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
                if width and len(block) > 1 and sum(max(map(width_of, c)) + 2 for c in (*block, column)) - 2 > width:
                    yield _block(section, block)
                    block = [side]
                block.append(column)
            yield _block(section, block)

    def lines(self) -> Iterator[str]:
        for heading, body in self.blocks():
            yield from (*heading, *body, "")
        yield from aligned([*self.footnotes, *(("Warning", warning) for warning in self.warnings)], left=2)

    def html(self) -> str:
        notes = [*self.footnotes, *(("Warning", warning) for warning in self.warnings)]
        below = "<br>".join(f"<b>{escape(label)}</b> {escape(text)}" for label, text in notes)
        return "".join(map(_html_table, self.sections)) + f"<p><small>{below}</small></p>"


def row_title(results: Sequence[Result]) -> str:
    """The title, with the variant and any parameter that is not among the assumptions."""
    result = next((result for result in results if result.value is not None), results[0])
    given = (f"{name} = {value}" for name, value in result.parameters.items() if result.value is not None)
    chosen = [text for text in (result.variant, *given) if text and text not in result.assumptions]
    return f"{result.title} ({', '.join(chosen)})" if chosen else result.title


def _column(result: Result) -> _Column:
    return result.company, result.period.label


def _remarks(result: Result) -> list[str]:
    """Dates that differ from cell to cell are left out, so that one footnote serves every column."""
    remarks = [f"{result.display}: {result.reason}"] if result.reason else []
    remarks += (f"assumed: {assumption}" for assumption in result.assumptions)
    remarks += (_DERIVED.sub(r"an input is \1, from figures reported for other spans", note) for note in result.notes)
    own = rf"for {re.escape(result.period.label)}( \({result.period.end}\))?"
    return list(dict.fromkeys(re.sub(own, "for this period", remark) for remark in remarks))


def _shared(results: Sequence[Result]) -> list[str]:
    first, *others = [_remarks(result) for result in results] or [[]]
    return [remark for remark in first if all(remark in other for other in others)]


def _vantage(result: Result) -> str:
    return f"{short_name(result.company)}: {result.source}" + (f", as of {result.as_of}" if result.as_of else "")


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


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)
