"""Turns each line's cells into amounts: the decimal mark, then the scale."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

from ....engine.core.remarks import Remark, Said, phrase
from ....engine.core.units import Unit
from ....engine.core.values import EXACT, ONE
from ...files.cells import amount_in, decimal_mark, is_blank
from ...files.grid import Cell
from ..mapping_file import MappingFile
from ..remarks import SheetNote
from ..words.captions import ANY_DOLLAR, Units
from ..words.vocabulary import LabelVocabulary, is_a
from .tables import SheetLine, SheetTable

_LIKE_SIZE = 30  # one company's statements are within this factor of each other; scales differ by 1,000
_LIKE_COUNT = 2  # a count of shares is within this factor of the one that earnings per share imply
_FAR_APART = 300  # main statements whose largest amounts differ by more than this have some scale wrong
_A_SCALE_APART = (300, 3000)  # columns that differ by this much are likely in different scales
_BELOW_A_THOUSAND = re.compile(r"[^\d.,]*[1-9]\d{0,2}[^\d%x]*")
_ENDS_IN_ZERO = re.compile(r"\D*[1-9]\d{0,2}([.,])\d\d0\D*")
_MAIN_LINES = ("revenue", "total_assets", "operating_cash_flow")
_WORDS = {
    Decimal(10**power): word for power, word in ((0, "units"), (3, "thousands"), (6, "millions"), (9, "billions"))
}
_OTHER_WORDS = {Decimal(100): "hundreds", Decimal(10**5): "lakhs", Decimal(10**7): "crores"}


def scale_name(scale: Decimal) -> str:
    return _WORDS.get(scale) or _OTHER_WORDS.get(scale) or f"units of {scale:,f}"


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
    elif not mark:
        is_german = sum(is_a("german", line.label) for line in lines) > 1 and not any("," in text for text in typed)
        mark = "," if is_german else _mark_by_padding(lines)
    for line in lines:
        for at, cell in line.cells.items():
            amount = None if cell.fault else amount_in(cell)
            if amount and (value := amount.value(mark)) is not None:
                line.values[at] = line.printed[at] = value
                if note and "," in cell.text and note not in line.notes:
                    line.notes.append(note)
            elif not is_blank(cell):
                line.doubts[at] = _why_unreadable(cell, mark)


def _mark_by_padding(lines: list[SheetLine]) -> str | None:
    """A file that had "1.400" for 1.4 would keep three decimals throughout, and have no amount such as "980"."""
    money = (line for line in lines if not is_a("count", line.label))
    texts = [cell.text for line in money for cell in line.cells.values() if cell.number is None]
    mixed = texts if any(map(_BELOW_A_THOUSAND.fullmatch, texts)) else []
    grouping = {match[1] for text in mixed if (match := _ENDS_IN_ZERO.fullmatch(text))}
    return {".": ",", ",": "."}[grouping.pop()] if len(grouping) == 1 else None


def units_at(table: SheetTable, line: SheetLine, at: int) -> Units:
    amount = amount_in(line.cells[at]) if at in line.cells else None
    currency = amount and amount.currency
    if currency == "USD" and "us" not in line.cells[at].text.lower():
        currency = ANY_DOLLAR
    return Units(currency=currency).over(line.units).over(table.columns[at].units).over(line.caption)


def _heed_captions(table: SheetTable) -> None:
    """Withholds the amounts under a caption that is not understood, and settles what "to the nearest" means."""
    money = [(line, at) for line in table.lines if line.unit is Unit.MONEY for at in line.printed]
    for line, at in money:
        units = units_at(table, line, at)
        if units.unclear_scale and not (_given_scale(table) or _carries_scale(line, at)):
            caption = f'"{units.unclear_scale}" ({units.source})' if units.source else units.unclear_scale
            what, setting = "scale", "thousands"
        elif units.unclear_currency and not table.mapping.currency:
            caption, what, setting = f'"{units.unclear_currency}"', "currency", "EUR"
        else:
            continue
        remedy = f"put `{what}: {setting}` or the like in a mapping file"
        _withhold(line, at, f"is under {caption}, so its {what} is not understood; {remedy}")
    for step in {line.caption.rounded_to for line, _ in money if not line.caption.scale}:
        # Whole amounts that are rounded end in zeros. If these do not, the zeros have been left off.
        if step and any(line.printed.get(at, 0) % step for line, at in money):
            for line in table.lines:
                line.caption = line.caption.over(Units(scale=step))


def _withhold(line: SheetLine, at: int, why: Said) -> None:
    line.values.pop(at, None)
    line.printed.pop(at, None)
    line.doubts[at] = why


def _compare_statements(tables: Sequence[SheetTable]) -> None:
    """Withholds two main statements that cannot both be right, since one is hundreds of times the other."""
    sizes = {table: _size(table) for table in tables if any(line.metric in _MAIN_LINES for line in table.lines)}
    clashes = {}
    for pair in combinations((table for table, size in sizes.items() if size), 2):
        small, large = sorted(pair, key=lambda table: sizes[table])
        if sizes[large] > _FAR_APART * sizes[small] and not all(map(_given_scale, pair)) and _are_of_one_time(*pair):
            clashes |= {small: large, large: small}
    for table, other in clashes.items():
        why = phrase(
            "is in a table whose amounts reach {size}, while those of {other} reach {other_size}, so a scale seems "
            "to be wrong; give each its own in a mapping file, as in `scales: {setting}`",
            size=f"{sizes[table]:,.0f}",
            other=other.sheet.place(other.lines[0].cell),
            other_size=f"{sizes[other]:,.0f}",
            setting=f'{{"{table.name}": thousands}}',
        )
        for line in table.lines:
            for at in list(line.printed) if line.unit is Unit.MONEY else ():
                _withhold(line, at, why)


def _compare_columns(table: SheetTable) -> None:
    """Withholds a table in which the amounts of one column are about a thousand times those of the next."""
    money = [line for line in table.lines if line.unit is Unit.MONEY]
    least, most = _A_SCALE_APART
    for one, other in pairwise(() if _given_scale(table) else sorted(table.columns)):
        both = [line for line in money if line.metric and line.values.get(one) and line.values.get(other)]
        # One amount, or the same one down a whole column, is too little to go by.
        if any(len({abs(line.values[at]) for line in both}) < 2 for at in (one, other)):
            continue
        if units_at(table, both[0], one).currency != units_at(table, both[0], other).currency:
            continue
        # The middle ratio, since a profit may swing by any factor.
        ratio = median(abs(line.values[one] / line.values[other]) for line in both)
        if least < max(ratio, 1 / ratio) < most:
            why = (
                f'is in a table whose columns "{table.columns[one].text}" and "{table.columns[other].text}" are about '
                "a thousand times apart, so their scales seem to differ; write each column's scale in its heading, "
                "or if they have one scale, put `scale: units` or the like in a mapping file"
            )
            for line in money:
                for at in list(line.printed):
                    _withhold(line, at, why)


def _size(table: SheetTable) -> Decimal:
    amounts = (
        abs(value) for line in table.lines if line.metric and line.unit is Unit.MONEY for value in line.values.values()
    )
    return max(amounts, default=Decimal(0))


def _are_of_one_time(one: SheetTable, other: SheetTable) -> bool:
    """A young company may well grow that much between its files."""
    years = [{c.heading.last_year or table.period.last_year for c in table.columns.values()} for table in (one, other)]
    return not years[0].isdisjoint(years[1])


def apply_scales(tables: Sequence[SheetTable], vocabulary: LabelVocabulary) -> None:
    """For all of a company's tables, since one that states no scale is judged by the others."""

    def cells_in(unit: Unit) -> list[tuple[SheetTable, SheetLine, int]]:
        lines = [(table, line) for table in tables for line in table.lines if line.metric]
        lines = [(table, line) for table, line in lines if vocabulary.metrics[line.metric or ""].unit is unit]
        return [(table, line, at) for table, line in lines for at in line.values]

    for table in tables:
        _heed_captions(table)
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
        _compare_columns(table)
    _compare_statements(tables)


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
        elif _carries_scale(line, at):
            line.printed[at] = value
        elif scale:
            line.printed[at] = _in_whole_units(value, line.cells[at], scale)
        line.scale = scale or line.scale


def _in_whole_units(value: Decimal, cell: Cell, scale: Decimal) -> Decimal:
    """A caption speaks of what is shown. A cell that is shown in thousands, under "in thousands", is whole already."""
    return EXACT.multiply(value, max(EXACT.divide(scale, cell.shown_in), min(scale, ONE)))


def _given_scale(table: SheetTable) -> Decimal | None:
    return table.mapping.scales.get(table.name) or table.mapping.scale


def _stated_scale(table: SheetTable, line: SheetLine, at: int) -> Decimal | None:
    return line.units.scale or _given_scale(table) or units_at(table, line, at).scale


def _carries_scale(line: SheetLine, at: int) -> bool:
    amount = amount_in(line.cells[at])
    return bool(amount and amount.scaled)


def _scale(line: SheetLine, at: int, scale: Decimal | None, remark: Remark | None = None) -> None:
    """The remark is a note on the scale or, if there is no scale, the reason to withhold the value."""
    if _carries_scale(line, at):
        return
    if scale:
        line.values[at] = _in_whole_units(line.values[at], line.cells[at], scale)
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
    beside = f"{compared} is in {scale_name(scale)}"
    for taken in (ONE, scale):
        if written * scale / _LIKE_SIZE <= size * taken <= written * scale * _LIKE_SIZE:
            sheet = table.sheet.name or table.sheet.file
            return taken, wording(sheet=sheet, beside=beside, scale=scale_name(taken))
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
    return money, None if money == ONE else SheetNote.SHEET_SHARE_SCALE_ASSUMED(scale=scale_name(money))


def _why_unreadable(cell: Cell, mark: str | None) -> str:
    if cell.fault:
        return cell.fault
    if (amount := amount_in(cell)) is None:
        return f'holds "{cell.text[:40]}", which is not an amount; correct the cell'
    if mark:
        return f'holds "{cell.text}", though the decimal mark in this file is "{mark}"; correct the cell'
    small, large = sorted(amount.readings.values(), key=abs)
    return f'holds "{cell.text}", which is ambiguous: {large:f} or {small:f}; set decimal_mark in a mapping file'
