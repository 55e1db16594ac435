"""Writing cells in the workbook's one style. Text is always written as text, whatever it starts with."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from io import BytesIO
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from ...engine.core.units import Unit
from ...engine.core.values import Value
from ..render.grid import STATUS_WORDS

NAVY, GREY = "#1F3864", "#666666"
HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": NAVY}
RULED = {"bottom": 1, "bottom_color": "#E3E3E3"}
QUIET = {"font_color": GREY}
RIGHT = {"align": "right"}
WRAPPED = {"text_wrap": True}

# Excel's own limits.
_MAX_TEXT, _MAX_LINKS, _MAX_HEIGHT = 32_000, 65_000, 409
_LINK = re.compile(r"https?://[\w./:?=&%#~+-]{1,2000}", re.ASCII)
_LINE_HEIGHT, _TITLE_HEIGHT = 13.5, 21
_FORMATS = {
    Unit.PERCENT: "0.0%",
    Unit.MONEY: "#,##0",
    Unit.SHARES: "#,##0",
    Unit.DAYS: "#,##0.0",
    Unit.YEARS: "#,##0.0",
}

Style = Mapping[str, object]


def number_format(unit: Unit | None, number: Decimal | None) -> str:
    """Amounts are in whole units, so that what is typed over one is on the scale that it showed."""
    whole = number is not None and number == number.to_integral_value()
    if unit in (Unit.SCORE, Unit.COUNT) and whole:
        return "#,##0"
    if unit is Unit.MONEY and number is not None and not whole:
        return "#,##0.00"
    return _FORMATS.get(unit or Unit.RATIO, "#,##0.00")


def new_workbook(content: BytesIO, vantage: date | None) -> Workbook:
    """It is dated by its figures and not by the clock, so that the same request gives the same bytes."""
    workbook = Workbook(content, {"in_memory": True, "default_format_properties": {"font_size": 10}})
    workbook.set_properties({"author": "Ratiobook", "created": datetime.combine(vantage or date(2000, 1, 1), time())})
    return workbook


class SheetWriter:
    def __init__(self, workbook: Workbook, name: str, title: str, subtitle: str) -> None:
        self.page = workbook.add_worksheet(name)
        self._format = cache(lambda items: workbook.add_format({"valign": "top", **dict(items)}))
        self._widths: list[float] = []
        self._heights: dict[int, float] = {}
        self._links = 0
        self.page.hide_gridlines(2)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 0)
        self.page.set_footer("&L&A&RPage &P of &N")
        self.page.set_row(0, _TITLE_HEIGHT)
        self.text(0, 0, title, {"bold": True, "font_size": 14, "font_color": NAVY})
        self.text(1, 0, subtitle, QUIET)

    def set_widths(self, widths: list[float]) -> None:
        self._widths = widths
        for column, width in enumerate(widths):
            self.page.set_column(column, column, width)

    def list_under(self, row: int, columns: Mapping[str, float]) -> None:
        """Headings that stay in view. They have no filter buttons, since a sort would leave formulas on wrong rows."""
        self.set_widths(list(columns.values()))
        for column, heading in enumerate(columns):
            self.text(row, column, heading, HEADER, {"align": "center"} if heading == "Value" else {})
        self.page.freeze_panes(row + 1, 0)
        self.page.repeat_rows(row)

    def text(self, row: int, column: int, text: str, *styles: Style) -> None:
        text = _cell_text(text)
        # XlsxWriter takes text between <r> and </r> for its own markup, and would write it unescaped.
        self.page.write_string(row, column, f"{text} " if text.endswith("</r>") else text, self._style(styles))
        if WRAPPED in styles:
            height = min(_LINE_HEIGHT * ceil(len(text) / self._widths[column]) + 1.5, _MAX_HEIGHT)
            self._heights[row] = max(self._heights.get(row, _LINE_HEIGHT + 1.5), height)
            self.page.set_row(row, self._heights[row])

    def paragraph(self, row: int, last_column: int, text: str, *styles: Style) -> None:
        """Text that wraps across the columns up to this one."""
        style = self._style((*styles, WRAPPED))
        self.page.merge_range(row, 0, row, last_column, "", style)
        self.text(row, 0, text, *styles, {**WRAPPED, "align": "left"})
        lines = ceil(len(text) / sum(self._widths[: last_column + 1]))
        self.page.set_row(row, min(_LINE_HEIGHT * lines + 1.5, _MAX_HEIGHT))

    def day(self, row: int, column: int, day: date | None, *styles: Style) -> None:
        if day is None:
            self.text(row, column, "", *styles)
        else:
            style = self._style((*styles, {"num_format": "yyyy-mm-dd"}))
            self.page.write_datetime(row, column, datetime.combine(day, time()), style)

    def number(self, row: int, column: int, number: Decimal, *styles: Style) -> None:
        self.page.write_number(row, column, float(number), self._style(styles))

    def formula(self, row: int, column: int, formula: str, value: Value | str, *styles: Style) -> None:
        """The engine's value is stored too, for viewers that do not calculate."""
        cached: Any = value
        if isinstance(value, Value):
            cached = STATUS_WORDS[value.status] if value.number is None else float(value.number)
        self.page.write_formula(row, column, f"={formula}", self._style((*styles, RIGHT)), cached)

    def link(self, row: int, column: int, text: str, address: str, *styles: Style) -> None:
        """Only web addresses become links."""
        if _LINK.fullmatch(address) and self._links < _MAX_LINKS:
            self._links += 1
            styles = (*styles, {"font_color": "#0563C1", "underline": 1})
            self.page.write_url(row, column, address)
        self.text(row, column, text, *styles)

    def comment(self, row: int, column: int, remarks: list[str]) -> None:
        lines = sum(ceil(len(remark) / 55) for remark in remarks)
        text = "\n".join(map(_cell_text, remarks))[:_MAX_TEXT]
        self.page.write_comment(row, column, text, {"width": 380, "height": min(24 + 16 * lines, 600)})

    def grey_out_words(self, top: int, left: int, bottom: int, right: int) -> None:
        rule = {"type": "formula", "criteria": f"=ISTEXT({chr(ord('A') + left)}{top + 1})"}
        self.page.conditional_format(top, left, bottom, right, rule | {"format": self._style((QUIET, {"italic": 1}))})

    def _style(self, styles: tuple[Style, ...]) -> Any:
        return self._format(tuple(item for style in styles for item in style.items()))


def _cell_text(text: str) -> str:
    """Cut to Excel's limit, with a space for each character that cannot be printed."""
    text = text[:_MAX_TEXT]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
