"""The sheet that a reader of a memo starts from: which limits are met, and what was adjusted or assumed."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from ...engine.analysis.what_if import WhatIfRemark
from ...engine.changes.definitions import amount_for
from ...engine.core.display import in_millions
from ...engine.core.errors import RequestError, UnknownNameError
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, Status, Value
from ...engine.evaluation.result import Result
from ..render.comparability import short_name
from ..render.grid import GridRow, ResultGrid, row_title
from .changes import Lever
from .formulas import FIRST_ROW, VALUE_COLUMN, Entries
from .sheet import HEADER, NAVY, QUIET, RIGHT, RULED, WRAPPED, SheetWriter, number_format

_TESTS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_IN_WORDS = {"<=": "at most", ">=": "at least", "<": "under", ">": "over"}
_MET, _BREACHED, _UNTESTED = "Met", "Breached", "No value"
_BASE_AND_FILED = "All figures include these adjustments, except in a column that is marked filed."
_WIDTHS = [32.0, 24, 12, 14, 12, 12, 46]
_INDENTED = {"align": "left", "indent": 1}


class RatioLimit(NamedTuple):
    row: int  # of the grid
    test: str
    amount: Decimal


def read_limits(limits: Mapping[str, str], rows: Sequence[GridRow]) -> list[RatioLimit]:
    """From such as {"debt_to_ebitda": "<= 3.5"}."""
    firsts = [next(iter(row.values())) for row in rows]
    names, found = [result.name for result in firsts], []
    for name, written in limits.items():
        if name not in names:
            raise UnknownNameError(f'the table has no row "{name[:80]}" to limit', f"it has {', '.join(names)}")
        if not (parts := re.fullmatch(r"\s*([<>]=?)(.+)", str(written))):
            raise RequestError(f'"{str(written)[:60]}" is not a limit for {name}', 'write one like "<= 3.5" or "> 20%"')
        amount = amount_for(parts[2], name, firsts[names.index(name)].unit, None)
        for result in rows[names.index(name)].values():
            amount_for(parts[2], name, result.unit, result.currency)  # raises if the currencies differ
        found.append(RatioLimit(names.index(name), parts[1], amount.value))
    return found


class SummarySheet:
    """`corner` is the cell of the Ratios sheet that holds the grid's first figure."""

    def __init__(self, workbook: Workbook, title: str, grid: ResultGrid, corner: tuple[int, int]) -> None:
        advice = "Type over a limit here, or an amount on the Inputs sheet, and every figure follows."
        self._sheet, self._grid, self._corner = SheetWriter(workbook, "Summary", title, advice), grid, corner
        self._breach = workbook.add_format({"bold": True, "font_color": "#C00000"})
        self._sheet.set_widths(_WIDTHS)
        self._line = 2

    def limits(self, limits: Sequence[RatioLimit]) -> None:
        if not limits:
            return
        self._heading("Limits", "Ratio", "For", "Value", "Limit", "Headroom", "Test", "")
        top = self._line
        for limit in limits:
            row, first = self._grid.rows[limit.row], self._line
            for column, key in enumerate(self._grid.columns):
                if key in row:
                    self._test(limit, row[key], column, first)
        rule = {"type": "cell", "criteria": "==", "value": f'"{_BREACHED}"', "format": self._breach}
        self._sheet.page.conditional_format(top, 5, self._line - 1, 5, rule)
        self._remark("Headroom is how far the ratio is inside its limit, as a share of the limit.")

    def _test(self, limit: RatioLimit, result: Result, column: int, first: int) -> None:
        """The limit is typed once, on the `first` line of its ratio."""
        sheet, line, outcome = self._sheet, self._line, result.trace.values[-1]
        value, bound = xl_rowcol_to_cell(line, 2), xl_rowcol_to_cell(first, 3)
        style = {"num_format": number_format(result.unit, result.value)}
        title = f"{row_title([result.base or result])}, {_IN_WORDS[limit.test]}" if line == first else ""
        self._texts(title, f"{short_name(result.company)} {result.column}")
        cell = xl_rowcol_to_cell(self._corner[0] + limit.row, self._corner[1] + column)
        sheet.formula(line, 2, f"Ratios!{cell}", outcome, RULED, style)
        if line == first:
            sheet.number(line, 3, limit.amount, RULED, style, {"font_color": "#0000FF"})
        else:
            sheet.formula(line, 3, bound, Value(limit.amount), RULED, style, QUIET)
        inside = f"{bound} - {value}" if limit.test.startswith("<") else f"{value} - {bound}"
        headroom = f'IF(AND(ISNUMBER({value}), {bound} <> 0), ({inside}) / ABS({bound}), "n.m.")'
        sheet.formula(line, 4, headroom, _headroom(limit, result.value), RULED, {"num_format": "0.0%"})
        test = f'IF(ISNUMBER({value}), IF({value} {limit.test} {bound}, "{_MET}", "{_BREACHED}"), "{_UNTESTED}")'
        sheet.formula(line, 5, test, _verdict(limit, result.value), RULED)
        sheet.text(line, 6, result.reason or "", RULED, QUIET, WRAPPED, _INDENTED)
        self._line += 1

    def changes(self, levers: Iterable[Lever], entries: Entries) -> None:
        rows = {entry.name: FIRST_ROW + number for number, entry in enumerate(entries.rows) if not entry.company}
        groups: dict[str, dict[str, Lever]] = {}
        for lever in sorted((lever for lever in levers if lever.name in rows), key=lambda each: each.edit.place):
            groups.setdefault(lever.case, {})[lever.name] = lever
        for case, group in sorted(groups.items(), key=lambda item: bool(item[0])):
            headings = ("Item", "" if case else "For", "Amount", "", "", "", "" if case else "Reason")
            self._heading(f"Scenario: {case}" if case else "Adjustments", *headings)
            for name, lever in group.items():
                self._change(lever, f"Inputs!{VALUE_COLUMN}{rows[name]}")
            for remark in self._about(case) if case else [_BASE_AND_FILED]:
                self._remark(remark)

    def _change(self, lever: Lever, cell: str) -> None:
        sheet, line, edit, number = self._sheet, self._line, lever.edit, lever.edit.change.number
        self._texts(edit.title, "" if lever.case else f"{lever.company} {edit.period.label}")
        millions = lever.unit in (Unit.MONEY, Unit.SHARES) and in_millions([number.value])
        shown = "#,##0.0,," if millions else number_format(lever.unit, number.value)
        style = {"num_format": shown if edit.change.how == "to" else f"+{shown};-{shown}"}
        sheet.formula(line, 2, cell, Value(number.value), RULED, style)
        words = [number.currency or ("" if lever.unit is not Unit.SHARES else "shares"), "millions" if millions else ""]
        words += ["in place of the figure"] if edit.change.how == "to" else []
        for column, text in enumerate((" ".join(filter(None, words)), "", ""), 3):
            sheet.text(line, column, text, RULED, QUIET, _INDENTED)
        sheet.text(line, 6, edit.reason, RULED, WRAPPED, _INDENTED)
        self._line += 1

    def _about(self, case: str) -> list[str]:
        results = (result for row in self._grid.rows for result in row.values() if result.base)
        kinds = WhatIfRemark.SCENARIO_DESCRIBED, WhatIfRemark.WHAT_IF_TAX_RATE, WhatIfRemark.WHAT_IF_UNTAXED
        said = (
            f"{short_name(result.company)}: {remark}" if remark.get("period") else str(remark)
            for result in results
            if (result.scenario or "what-if") == case
            for remark in result.remarks.assumptions
            if remark.is_a(*kinds)
        )
        return list(dict.fromkeys(said))

    def _heading(self, title: str, *columns: str) -> None:
        self._sheet.text(self._line + 1, 0, title, {"bold": True, "font_size": 11, "font_color": NAVY})
        for column, text in enumerate(columns):
            self._sheet.text(self._line + 2, column, text, HEADER, RIGHT if 2 <= column <= 5 else {})
        self._line += 3

    def _texts(self, *texts: str) -> None:
        for column, text in enumerate(texts):
            self._sheet.text(self._line, column, text, RULED, WRAPPED)

    def _remark(self, text: str) -> None:
        self._sheet.text(self._line, 0, text, QUIET)
        self._line += 1


def _headroom(limit: RatioLimit, value: Decimal | None) -> Value:
    if value is None or not limit.amount:
        return Value(None, status=Status.NOT_MEANINGFUL)
    above = EXACT.divide(EXACT.subtract(value, limit.amount), limit.amount.copy_abs())
    return Value(above.copy_negate() if limit.test.startswith("<") else above)


def _verdict(limit: RatioLimit, value: Decimal | None) -> str:
    if value is None:
        return _UNTESTED
    return _MET if _TESTS[limit.test](value, limit.amount) else _BREACHED
