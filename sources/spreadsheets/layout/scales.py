"""Turns each line's cells into amounts: the decimal mark, then the scale."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ....engine.core.remarks import Remark, phrase
from ....engine.core.units import Unit
from ....engine.core.values import EXACT, ONE
from ...files.cells import amount_in, decimal_mark, is_blank
from ...files.grid import Cell
from ..mapping_file import MappingFile
from ..remarks import SheetNote
from ..words.captions import Units
from ..words.vocabulary import LabelVocabulary
from .tables import SheetLine, SheetTable

_LIKE_SIZE = 30  # one company's statements are within this factor of each other; scales differ by 1,000
_LIKE_COUNT = 2  # a count of shares is within this factor of the one that earnings per share imply
_WORDS = {ONE: "units", Decimal(10**3): "thousands", Decimal(10**6): "millions", Decimal(10**9): "billions"}


class _Scaled(NamedTuple):
    """A table's largest amount that has a scale."""

    written: Decimal
    scale: Decimal
    label: str


def read_values(tables: Sequence[SheetTable], mapping: MappingFile) -> None:
    """For the tables of one file."""
    lines = [line for table in tables for line in table.lines]
    cells = [cell for line in lines for cell in line.cells.values()]
    delimiter = tables[0].sheet.delimiter if tables else ""
    mark, note = mapping.decimal_mark or decimal_mark(cells, delimiter), None
    typed = [cell.text for cell in cells if cell.number is None and amount_in(cell)]
    if not mark and delimiter != ";" and not any("." in text for text in typed):
        mark, note = ".", SheetNote.SHEET_COMMAS_GROUP()
    for line in lines:
        for at, cell in line.cells.items():
            amount = None if cell.fault else amount_in(cell)
            if amount and (value := amount.value(mark)) is not None:
                line.values[at] = line.printed[at] = value
                if note and "," in cell.text and note not in line.notes:
                    line.notes.append(note)
            elif not is_blank(cell):
                line.doubts[at] = _why_unreadable(cell, mark)


def units_at(table: SheetTable, line: SheetLine, at: int) -> Units:
    amount = amount_in(line.cells[at]) if at in line.cells else None
    return Units(currency=amount and amount.currency).over(line.units).over(table.columns[at].units).over(line.caption)


def apply_scales(tables: Sequence[SheetTable], vocabulary: LabelVocabulary) -> None:
    """For all of a company's tables, since one that states no scale is judged by the others."""

    def cells_in(unit: Unit) -> list[tuple[SheetTable, SheetLine, int]]:
        lines = [(table, line) for table in tables for line in table.lines if line.metric]
        lines = [(table, line) for table, line in lines if vocabulary.metrics[line.metric or ""].unit is unit]
        return [(table, line, at) for table, line in lines for at in line.values]

    money = cells_in(Unit.MONEY)
    stated: dict[SheetTable, _Scaled] = {}
    unstated: dict[SheetTable, Decimal] = {}  # the largest amount that has no scale
    for table, line, at in money:
        if scale := _stated_scale(table, line, at):
            scaled = _Scaled(abs(line.values[at]), scale, line.label)
            stated[table] = max(stated.get(table, scaled), scaled)
        elif not _carries_scale(line, at):
            unstated[table] = max(unstated.get(table, ONE), abs(line.values[at]))
    by_size = {table: _scale_by_size(table, size, stated) for table, size in unstated.items()}
    for table, line, at in money:
        if scale := _stated_scale(table, line, at):
            _scale(line, at, scale)
        elif not _carries_scale(line, at):
            _scale(line, at, *by_size[table])
    for _, line, at in cells_in(Unit.MONEY_PER_SHARE):
        _scale(line, at, min(line.units.scale or ONE, ONE))  # cents or pence, but never thousands
    for table, line, at in cells_in(Unit.SHARES):
        _scale(line, at, *_share_scale(table, line, at))
    for table in tables:
        unstated_scale = by_size[table][0] if table in by_size else None if stated else ONE
        for line in table.lines:
            _scale_printed(table, line, unstated_scale)


def _scale_printed(table: SheetTable, line: SheetLine, unstated_scale: Decimal | None) -> None:
    """Puts a line's printed amounts into whole units, and drops those whose scale is not known."""
    written, line.printed = line.printed, {}
    for at, value in written.items():
        if line.unit is Unit.MONEY:
            scale = _stated_scale(table, line, at) or unstated_scale
        else:
            scale = min(line.units.scale or ONE, ONE) if line.unit is Unit.MONEY_PER_SHARE else None
        if line.metric and at in line.values:
            line.printed[at] = line.values[at].copy_sign(value)
        elif _carries_scale(line, at) or line.cells[at].shown_in == scale:
            line.printed[at] = value
        elif scale:
            line.printed[at] = EXACT.multiply(value, scale)
        line.scale = scale or line.scale


def _stated_scale(table: SheetTable, line: SheetLine, at: int) -> Decimal | None:
    return line.units.scale or table.mapping.scale or units_at(table, line, at).scale


def _carries_scale(line: SheetLine, at: int) -> bool:
    amount = amount_in(line.cells[at])
    return bool(amount and amount.scaled)


def _scale(line: SheetLine, at: int, scale: Decimal | None, remark: Remark | None = None) -> None:
    """The remark is a note on the scale or, if there is no scale, the reason to withhold the value."""
    # A cell that is shown in thousands, under "in thousands", holds the whole amount.
    if _carries_scale(line, at) or line.cells[at].shown_in == scale:
        return
    if scale:
        line.values[at] = EXACT.multiply(line.values[at], scale)
        if remark and remark not in line.notes:
            line.notes.append(remark)
    elif remark:
        del line.values[at]
        line.doubts[at] = remark


def _scale_by_size(
    table: SheetTable, size: Decimal, stated: dict[SheetTable, _Scaled]
) -> tuple[Decimal | None, Remark | None]:
    """Units, or the scale of the largest amount that has one: whichever makes the two of like size."""
    if not stated:
        return ONE, None
    other, (written, scale, label) = max(stated.items(), key=lambda item: item[1].written * item[1].scale)
    if other.sheet is table.sheet:
        wording, compared = SheetNote.SHEET_LINES_SCALE_BY_SIZE, f'"{label}"'
    else:
        wording, compared = SheetNote.SHEET_SCALE_BY_SIZE, other.sheet.name or other.sheet.file
    beside = f"{compared} is in {_WORDS.get(scale, scale)}"
    for taken in (ONE, scale):
        if written * scale / _LIKE_SIZE <= size * taken <= written * scale * _LIKE_SIZE:
            sheet = table.sheet.name or table.sheet.file
            return taken, wording(sheet=sheet, beside=beside, scale=_WORDS.get(taken, taken))
    ambiguous = "has an ambiguous scale: none is stated, while {beside}; set scale in a mapping file"
    return None, phrase(ambiguous, beside=beside, other_file="" if other.sheet.name else other.sheet.file)


def _share_scale(table: SheetTable, line: SheetLine, at: int) -> tuple[Decimal, Remark | None]:
    """As stated; or else as profit divided by earnings per share shows; or else the scale of the money."""
    if stated := line.units.scale or table.mapping.share_scale or units_at(table, line, at).share_scale:
        return stated, None
    known = {other.metric: other.values[at] for other in table.lines if other.values.get(at)}
    profit, per_share = known.get("net_income"), known.get("eps_diluted") or known.get("eps_basic")
    if profit and per_share and line.metric not in ("treasury_shares", "shares_repurchased"):
        implied = abs(profit / per_share)
        for scale in _WORDS:
            if implied / _LIKE_COUNT < line.values[at] * scale < implied * _LIKE_COUNT:
                return scale, None
    money = _stated_scale(table, line, at) or ONE
    return money, None if money == ONE else SheetNote.SHEET_SHARE_SCALE_ASSUMED(scale=_WORDS.get(money, money))


def _why_unreadable(cell: Cell, mark: str | None) -> str:
    if cell.fault:
        return cell.fault
    if (amount := amount_in(cell)) is None:
        return f'holds "{cell.text[:40]}", which is not an amount; correct the cell'
    if mark:
        return f'holds "{cell.text}", though the decimal mark in this file is "{mark}"; correct the cell'
    small, large = sorted(amount.readings.values(), key=abs)
    return f'holds "{cell.text}", which is ambiguous: {large:f} or {small:f}; set decimal_mark in a mapping file'
