"""Sheets for statements over many periods and for the bridge of a margin. Totals and effects are live formulas."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import BytesIO
from itertools import count
from typing import TypeAlias

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from ...engine.analysis.attribution import Attribution
from ...engine.analysis.bridge import MarginBridge
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, ZERO, Status, Value
from ...sources.comparatives.table import ComparedRow
from ..comparatives.view import DERIVED_MARK, WORKED_OUT_MARK, PeriodView
from ..render.grid import STATUS_WORDS
from ..render.retrieval import money_words, reading_scale
from .sheet import HEADER, NAVY, QUIET, RIGHT, RULED, WRAPPED, SheetWriter, Style, new_workbook, number_format

Exhibit: TypeAlias = PeriodView | Sequence[PeriodView] | Attribution

_TOP = 3
_LABEL_WIDTH, _NUMBER_WIDTH = 58, 13
_BOLD = {"bold": True}
_TOTAL = {"bold": True, "top": 1, "top_color": "#999999"}
_TYPED = {"font_color": "#0000FF"}
_DERIVED = {"italic": True, "bg_color": "#F3F3F3"}
_POINTS = {"num_format": "+0.00;-0.00;0.00"}
_SHARE = {"num_format": "0.0%"}


def statements_workbook(tables: Sequence[PeriodView]) -> bytes:
    if not any(table.rows for table in tables):
        raise RequestError(f"there is nothing to save: {tables[0].reason if tables else 'no statement was given'}")
    content = BytesIO()
    with new_workbook(content, tables[0].table.columns[0].as_of) as workbook:
        add_exhibits(workbook, [tables])
    return content.getvalue()


def add_exhibits(workbook: Workbook, exhibits: Iterable[Exhibit]) -> None:
    for exhibit in exhibits:
        if isinstance(exhibit, list | tuple):
            add_exhibits(workbook, exhibit)
        elif isinstance(exhibit, PeriodView):
            _StatementSheet(workbook, exhibit.in_reading_scale()).write()
        elif isinstance(exhibit, Attribution) and exhibit.bridge:
            _BridgeSheet(workbook, exhibit, exhibit.bridge).write()
        elif isinstance(exhibit, Attribution):
            raise RequestError(f"{exhibit.heading} has no bridge to put on a sheet", exhibit.reason or "give a margin")
        else:
            raise RequestError(f"a sheet holds statements or the bridge of a margin, not {exhibit!r:.60}")


class _StatementSheet:
    def __init__(self, workbook: Workbook, view: PeriodView) -> None:
        self._view, self._table = view, view.table
        legend = "Blue figures are reported, or if shaded derived from reported ones. Totals are formulas."
        subtitle = f"{view.money}, except amounts per share. {legend}" if view.money else legend
        self._sheet = SheetWriter(workbook, _free_name(workbook, view.title), view.heading, subtitle)
        self._header = view.header()
        self._lines = {row: line for line, row in enumerate(view.rows, _TOP + len(self._header))}
        self._money = _scaled_format(view.scale, view.decimals)

    def write(self) -> None:
        sheet, view, top = self._sheet, self._view, _TOP + len(self._header)
        sheet.set_widths([_LABEL_WIDTH, *[max(_NUMBER_WIDTH, len(label) + 2) for label in view.periods]])
        for line, texts in enumerate(self._header, _TOP):
            for column, text in enumerate(texts):
                sheet.text(line, column, text, HEADER, RIGHT, {"bold": line == _TOP})
        for row, line in self._lines.items():
            style = {"total": _TOTAL, "heading": _BOLD, "memo": QUIET}.get(row.line.role, {})
            sheet.text(line, 0, view.label(row), style, WRAPPED, {"align": "left", "indent": row.line.depth})
            for column in range(len(view.periods)):
                self._cell(row, column, style)
        details = [
            (label.rstrip(f" {DERIVED_MARK}{WORKED_OUT_MARK}"), text)
            for label, text in view.details()
            if label != "amounts"
        ]
        line = _notes(sheet, top + len(view.rows) + 1, len(view.periods), details)
        for offset, extract in enumerate(each for each in self._table.columns if each.location):
            sheet.link(line + offset, 0, f"{extract.period.label}: {extract.location}", extract.location or "", QUIET)
        sheet.page.freeze_panes(top, 1)
        sheet.page.repeat_rows(_TOP, top - 1)

    def _cell(self, row: ComparedRow, column: int, style: Style) -> None:
        sheet, cell, place = self._sheet, row.cells[column], (self._lines[row], column + 1)
        if cell is None or cell.value is None:
            sheet.text(*place, STATUS_WORDS[Status.MISSING] if cell else "", style, QUIET, RIGHT)
        else:
            shown = {Unit.MONEY: self._money, Unit.SHARES: _scaled_format(self._view.scale, 1)}
            number = {"num_format": shown.get(row.line.unit or Unit.RATIO) or number_format(row.line.unit, cell.value)}
            styles = style, number, _DERIVED if cell.derivation else {}
            if self._table.left_over(row, column) == 0:
                sheet.formula(*place, self._sum(row, column), Value(cell.value), *styles)
            else:
                sheet.number(*place, cell.value, *styles, _TYPED)
        if cell and cell.reasons:
            sheet.comment(*place, [str(reason) for reason in cell.reasons])

    def _sum(self, total: ComparedRow, column: int) -> str:
        parts = self._table.parts(total, column)
        terms = (
            ("-" if cell.weight < 0 else "+") + xl_rowcol_to_cell(self._lines[row], column + 1) for row, cell in parts
        )
        return "".join(terms).removeprefix("+")


class _BridgeSheet:
    """Columns B and C hold the amounts, D and E their shares of revenue, and F the effect."""

    def __init__(self, workbook: Workbook, split: Attribution, bridge: MarginBridge) -> None:
        self._workbook, self._split, self._bridge = workbook, split, bridge
        self._amounts = [(line.before, line.after) for line in bridge.lines]
        scale = reading_scale([amount for pair in (bridge.revenue, *self._amounts) for amount in pair])
        currency = next((figure.currency for figure in split.after.inputs if figure.currency), None)
        subtitle = ". ".join(filter(None, [money_words(currency, scale), f"Each effect is {bridge.method}."]))
        self._sheet = SheetWriter(workbook, _free_name(workbook, "Bridge"), split.heading, subtitle)
        self._money = {"num_format": _scaled_format(scale, 0)}
        self._first = _TOP + 2
        self._total = self._first + len(bridge.lines)

    def write(self) -> None:
        sheet, split, periods = (
            self._sheet,
            self._split,
            [self._split.before.period.label, self._split.after.period.label],
        )
        sheet.set_widths([_LABEL_WIDTH, *[_NUMBER_WIDTH + 2] * 5])
        header = ["", "Amount", "Amount", "Of revenue", "Of revenue", "Effect"], ["", *periods, *periods, "points"]
        for line, texts in enumerate(header, _TOP):
            for column, text in enumerate(texts):
                sheet.text(line, column, text, HEADER, RIGHT, {"bold": line == _TOP})
        for line, (each, amounts) in enumerate(zip(self._bridge.lines, self._amounts, strict=True), self._first):
            sheet.text(line, 0, each.label, RULED, WRAPPED)
            for column, amount in enumerate(amounts, 1):
                sheet.number(line, column, amount, RULED, self._money, _TYPED)
            self._shares(line, amounts, f"100*(E{line + 1}-D{line + 1})", RULED)
        self._totals()
        details = [(label, text) for label, text in split.details() if label not in ("Method", "Formula", "Bridge")]
        _effects_chart(self._workbook, sheet, self._first, self._total, _notes(sheet, self._total + 3, 5, details) + 1)
        sheet.page.fit_to_pages(1, 1)

    def _totals(self) -> None:
        sheet, first, total, revenue = self._sheet, self._first, self._total, self._bridge.revenue
        profits = [sum(amounts, ZERO) for amounts in zip(*self._amounts, strict=True)]
        sheet.text(total, 0, self._split.after.title, _TOTAL)
        sheet.text(total + 1, 0, "Revenue that the shares are of", QUIET)
        for column, (letter, profit, whole) in enumerate(zip("BC", profits, revenue, strict=True), 1):
            sheet.formula(
                total, column, f"SUM({letter}{first + 1}:{letter}{total})", Value(profit), _TOTAL, self._money
            )
            if revenue in self._amounts:
                cell = f"{letter}{first + self._amounts.index(revenue) + 1}"
                sheet.formula(total + 1, column, cell, Value(whole), self._money, QUIET)
            else:
                sheet.number(total + 1, column, whole, self._money, _TYPED)
        self._shares(total, profits, f"SUM(F{first + 1}:F{total})", _TOTAL)

    def _shares(self, line: int, amounts: Sequence[Decimal], effect: str, style: Style) -> None:
        shares = [EXACT.divide(amount, whole) for amount, whole in zip(amounts, self._bridge.revenue, strict=True)]
        for column, (letter, share) in enumerate(zip("BC", shares, strict=True), 3):
            formula = f"{letter}{line + 1}/{letter}${self._total + 2}"
            self._sheet.formula(line, column, formula, Value(share), style, _SHARE)
        self._sheet.formula(line, 5, effect, Value(100 * (shares[1] - shares[0])), style, _POINTS)


def _effects_chart(workbook: Workbook, sheet: SheetWriter, first: int, last: int, at: int) -> None:
    chart, name = workbook.add_chart({"type": "bar"}), sheet.page.name
    assert chart
    series = {"categories": [name, first, 0, last, 0], "values": [name, first, 5, last, 5], "gap": 50}
    points = [*[None] * (last - first), {"fill": {"color": NAVY}}]
    chart.add_series(
        series | {"fill": {"color": "#8EA9DB"}, "points": points, "data_labels": {"value": True, **_POINTS}}
    )
    chart.set_title({"name": "Effect on the margin, in points", "name_font": {"size": 11, "color": NAVY}})
    chart.set_y_axis({"reverse": True, "label_position": "low"})
    chart.set_x_axis({"visible": False, "major_gridlines": {"visible": False}})
    chart.set_legend({"none": True})
    chart.set_size({"width": 860, "height": 90 + 26 * (last - first + 1)})
    sheet.page.insert_chart(at, 0, chart)


def _notes(sheet: SheetWriter, line: int, last_column: int, details: Sequence[tuple[str, str]]) -> int:
    """Gives the line after them."""
    for offset, (label, text) in enumerate(details):
        sheet.paragraph(line + offset, last_column, f"{label.capitalize()}: {text}", QUIET)
    return line + len(details)


def _scaled_format(scale: Decimal, decimals: int) -> str:
    """Cells hold whole units. Each comma at the end of a format shows a thousand of them as one."""
    return "#,##0" + ("." + "0" * decimals if decimals else "") + "," * (scale.adjusted() // 3)


def _free_name(workbook: Workbook, name: str) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if workbook.get_worksheet_by_name(each) is None)
