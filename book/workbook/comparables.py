"""The sheet of comparables: companies in rows, with medians and quartiles that follow the cells above them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from textwrap import wrap

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from ...engine.core.values import Status, Value
from ...engine.evaluation.result import Result
from ..peers.columns import COUNTED, QUARTILES, ComparablesColumn, price_date
from ..render.comparability import warnings_for
from ..render.grid import STATUS_WORDS, row_title
from .sheet import HEADER, QUIET, RIGHT, RULED, WRAPPED, SheetWriter
from .writer import LEGEND, cell_remarks, provenance, row_formats, workbook_bytes

_TOP = 5  # the first company's row, under two rows of headings
_RATIO_WIDTH, _LETTERS_A_LINE, _LINE_HEIGHT = 16, 16, 13.5
_SHADED = {"bg_color": "#EEF2F8"}
_MEDIAN = {"bold": True, "top": 1}
_LEFT = {"align": "left"}
_ADVICE = "Type over a price or a figure on the Inputs sheet, and the ratios, medians and quartiles follow."
_METHOD = "Statistics leave out companies with no value. Quartiles are interpolated, as QUARTILE does it."


def comparables_bytes(title: str, columns: Sequence[ComparablesColumn], results: Sequence[Result]) -> bytes:
    def front(workbook: Workbook, formulas: dict[Result, str], everywhere: list[str]) -> None:
        _Sheet(SheetWriter(workbook, "Comparables", title, _ADVICE), columns).write(formulas, everywhere)

    return workbook_bytes(results, front=front)


class _Sheet:
    def __init__(self, sheet: SheetWriter, columns: Sequence[ComparablesColumn]) -> None:
        self._sheet, self._columns = sheet, columns
        self._rows = list(zip(*(column.results for column in columns), strict=True))
        self._below = _TOP + len(self._rows)  # the median's row
        longest = max(len(row[0].company.name) for row in self._rows)
        self._words = {"Company": min(max(longest, len(COUNTED)) + 2, 44), "Ticker": 8, "Period": 16, "Ended": 11}
        self._words |= {"Priced": 11} if any(map(price_date, self._rows)) else {}

    def write(self, formulas: Mapping[Result, str], everywhere: list[str]) -> None:
        sheet, left = self._sheet, len(self._words)
        sheet.set_widths([*self._words.values(), *[_RATIO_WIDTH] * len(self._columns)])
        self._companies()
        for place, column in enumerate(self._columns, left):
            self._ratio(place, column, formulas, everywhere)
        lines = max(len(wrap(row_title(column.results), _LETTERS_A_LINE)) for column in self._columns)
        sheet.page.set_row(_TOP - 2, _LINE_HEIGHT * lines + 2)
        sheet.grey_out_words(_TOP, left, self._below + len(QUARTILES) - 1, left + len(self._columns) - 1)
        self._footnotes(everywhere)
        sheet.page.freeze_panes(_TOP, 1)
        sheet.page.repeat_rows(_TOP - 2, _TOP - 1)

    def _companies(self) -> None:
        sheet = self._sheet
        for place, heading in enumerate(self._words):
            sheet.text(_TOP - 2, place, heading, HEADER)
            sheet.text(_TOP - 1, place, "", HEADER)
        for line, row in enumerate(self._rows, _TOP):
            company, period = row[0].company, row[0].period
            for place, text in enumerate((company.name, company.ticker or "", period.label)):
                sheet.text(line, place, text, RULED)
            for place, day in zip(range(3, len(self._words)), (period.end, price_date(row)), strict=False):
                sheet.day(line, place, day, RULED, _LEFT)
        for line, title in enumerate([*(title for title, _ in QUARTILES.values()), COUNTED], self._below):
            for place in range(len(self._words)):
                sheet.text(line, place, "" if place else title, *self._style(line))

    def _ratio(self, place: int, column: ComparablesColumn, formulas: Mapping[Result, str], common: list[str]) -> None:
        sheet, (unit, formats) = self._sheet, row_formats(column.results)
        sheet.text(_TOP - 2, place, row_title(column.results), HEADER, RIGHT, WRAPPED)
        sheet.text(_TOP - 1, place, unit, HEADER, RIGHT, {"bold": False})
        for line, result in enumerate(column.results, _TOP):
            style = {"num_format": formats[result.currency]}
            sheet.formula(line, place, formulas[result], result.trace.values[-1], RULED, style)
            if remarks := cell_remarks(result, common):
                sheet.comment(line, place, [f"{kind}: {text}" for kind, text in remarks])
        cells = xl_range(_TOP, place, self._below - 1, place)
        for line, (_, number) in enumerate(QUARTILES.values(), self._below):
            value = column.quartile(number)
            style = {"num_format": formats[value.currency]}
            sheet.formula(line, place, _statistic(cells, number, value), value, *self._style(line), style)
        line = self._below + len(QUARTILES)
        sheet.formula(line, place, f"COUNT({cells})", Value(Decimal(column.counted)), *self._style(line))

    def _style(self, line: int) -> list[Mapping[str, object]]:
        if line == self._below + len(QUARTILES):
            return [QUIET]
        return [_SHADED, _MEDIAN] if line == self._below else [_SHADED]

    def _footnotes(self, everywhere: list[str]) -> None:
        warnings = warnings_for([result for row in self._rows for result in row])
        quiet = [_METHOD, LEGEND, "Reasons and assumptions are in the cells' comments and on the Notes sheet."]
        quiet += [*(f"Note: {note}" for note in everywhere), *(provenance(list(row)) for row in self._rows)]
        lines = [*((f"Warning: {text}", {"bold": True}) for text in warnings), *((text, QUIET) for text in quiet)]
        for line, (text, style) in enumerate(lines, self._below + len(QUARTILES) + 2):
            self._sheet.text(line, 0, text, style)


def _statistic(cells: str, number: int, value: Value) -> str:
    """These functions pass over the words that stand for no value. Mixed currencies stay without a number."""
    if value.status is Status.NOT_MEANINGFUL:
        return f'"{STATUS_WORDS[value.status]}"'
    statistic = f"MEDIAN({cells})" if number == 2 else f"QUARTILE({cells}, {number})"
    return f'IF(COUNT({cells}) > 0, {statistic}, "{STATUS_WORDS[Status.MISSING]}")'
