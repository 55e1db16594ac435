"""Turns each line's cells into amounts: the decimal mark, then the scale."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ....engine.core.units import Unit
from ....engine.core.values import EXACT, ONE
from ...files.cells import amount_in, decimal_mark, is_blank
from ...files.grid import Cell
from ..labels.vocabulary import LabelVocabulary
from ..mapping_file import MappingFile
from .captions import Units
from .tables import SheetLine, SheetTable

_LIKE_SIZE = 30  # one company's statements are within this factor of each other; scales differ by 1,000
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
        mark, note = ".", "commas in numbers are taken to separate thousands; set decimal_mark in a mapping file if not"
    for line in lines:
        for at, cell in line.cells.items():
            amount = None if cell.fault else amount_in(cell)
            if amount and (value := amount.value(mark)) is not None:
                line.values[at] = value
                if note and "," in cell.text and note not in line.notes:
                    line.notes.append(note)
            elif not is_blank(cell):
                line.doubts[at] = why_unreadable(cell, mark)


def units_at(table: SheetTable, line: SheetLine, at: int) -> Units:
    amount = amount_in(line.cells[at]) if at in line.cells else None
    return Units(currency=amount and amount.currency).over(line.units).over(table.columns[at].units).over(line.caption)


def apply_scales(
    tables: Sequence[SheetTable], mappings: Mapping[str, MappingFile], vocabulary: LabelVocabulary
) -> None:
    """For all of a company's tables, since one that states no scale is judged by the others."""
    lines = {
        unit: [
            (t, line)
            for t in tables
            for line in t.lines
            if line.metric and vocabulary.metrics[line.metric].unit is unit
        ]
        for unit in Unit
    }

    def scale_at(table: SheetTable, line: SheetLine, at: int) -> Decimal | None:
        return line.units.scale or mappings[table.sheet.file].scale or units_at(table, line, at).scale

    stated: dict[SheetTable, _Scaled] = {}
    unstated: dict[SheetTable, Decimal] = {}
    for table, line in lines[Unit.MONEY]:
        for at, value in line.values.items():
            if scale := scale_at(table, line, at):
                scaled = _Scaled(abs(value), scale, line.label)
                stated[table] = max(stated.get(table, scaled), scaled)
            elif not _carries_scale(line, at):
                unstated[table] = max(unstated.get(table, ONE), abs(value))
    fallbacks = {table: _fallback(table, size, stated) for table, size in unstated.items()}
    for table, line in lines[Unit.MONEY]:
        for at in list(line.values):
            scale, note = (scale_at(table, line, at), "")
            if scale is None and not _carries_scale(line, at):
                scale, note = fallbacks[table]
            _scale(line, at, scale, note)
    for _, line in lines[Unit.MONEY_PER_SHARE]:
        for at in line.values:
            _scale(line, at, min(line.units.scale or ONE, ONE), "")
    for table, line in lines[Unit.SHARES]:
        mapping = mappings[table.sheet.file]
        for at in list(line.values):
            scale = line.units.scale or mapping.share_scale or units_at(table, line, at).share_scale
            _scale(line, at, *((scale, "") if scale else _share_scale(table, line, at, scale_at(table, line, at))))


def _carries_scale(line: SheetLine, at: int) -> bool:
    amount = amount_in(line.cells[at])
    return bool(amount and amount.scaled)


def _scale(line: SheetLine, at: int, scale: Decimal | None, note: str) -> None:
    """Without a scale, `note` is the reason."""
    # A cell that is shown in thousands, under "in thousands", holds the whole amount.
    if _carries_scale(line, at) or line.cells[at].shown_in == scale:
        return
    if scale is None:
        del line.values[at]
        line.doubts[at] = note
        return
    line.values[at] = EXACT.multiply(line.values[at], scale)
    if note and note not in line.notes:
        line.notes.append(note)


def _fallback(table: SheetTable, size: Decimal, stated: dict[SheetTable, _Scaled]) -> tuple[Decimal | None, str]:
    name = table.sheet.name or table.sheet.file
    if not stated:
        return ONE, ""
    other, (written, scale, label) = max(stated.items(), key=lambda item: item[1].written * item[1].scale)
    within = other.sheet is table.sheet
    witness = f'"{label}"' if within else other.sheet.name or other.sheet.file
    beside = f"{witness} is in {_WORDS.get(scale, scale)}"
    for candidate in (ONE, scale):
        if written * scale / _LIKE_SIZE <= size * candidate <= written * scale * _LIKE_SIZE:
            taken = _WORDS.get(candidate, candidate)
            if within:
                lacking = f"some figures in {name} have no scale"
                return candidate, f"{lacking}; {beside}, and by size they are taken to be in {taken}"
            return candidate, f"{name} states no scale; {beside}, and by size it is taken to be in {taken}"
    return None, f"has an ambiguous scale: none is stated, while {beside}; set scale in a mapping file"


def _share_scale(table: SheetTable, line: SheetLine, at: int, money: Decimal | None) -> tuple[Decimal, str]:
    """Profit over earnings per share shows it. Failing that, shares are counted in the scale of the money."""
    known = {other.metric: other.values[at] for other in table.lines if other.values.get(at)}
    profit, per_share = known.get("net_income"), known.get("eps_diluted") or known.get("eps_basic")
    if profit and per_share and line.metric != "treasury_shares" and line.metric != "shares_repurchased":
        for scale in _WORDS:
            if abs(profit / per_share) / 2 < line.values[at] * scale < abs(profit / per_share) * 2:
                return scale, ""
    if not money or money == ONE:
        return ONE, ""
    return (
        money,
        f"share counts are taken to be in {_WORDS.get(money, money)} too; set share_scale in a mapping file if not",
    )


def why_unreadable(cell: Cell, mark: str | None) -> str:
    if cell.fault:
        return cell.fault
    if (amount := amount_in(cell)) is None:
        return f'holds "{cell.text[:40]}", which is not an amount; correct the cell'
    if mark:
        return f'holds "{cell.text}", though the decimal mark in this file is "{mark}"; correct the cell'
    small, large = sorted(amount.readings.values(), key=abs)
    return f'holds "{cell.text}", which is ambiguous: {large:f} or {small:f}; set decimal_mark in a mapping file'
