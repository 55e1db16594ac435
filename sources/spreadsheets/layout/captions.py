"""Finds the cells that speak of a scale or a currency, wherever they stand."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from ....engine.core.values import ONE
from ...files.cells import amount_in
from ...files.grid import Cell, Sheet
from ..words.captions import ANY_DOLLAR, KEY, MARKS, Units, is_only_units, units_in
from .tables import SheetTable

_PRICED_POWER = re.compile(r"\D+10{0,2}(?:[.,' ]?000)+|10{0,2}(?:[.,' ]?000)+\D+")  # "EUR 1,000" as a caption
_MARK = re.compile(r"(?:^|\()([a-z]{1,2})\.?\)?$")
_SENTENCE = re.compile(r"\b(?:in|nearest)\b|: ", re.I)


def is_zeros(cell: Cell) -> bool:
    """As in "£000" and "CHF 1'000", which look like amounts."""
    return bool(re.fullmatch(r"\D*000(?:\D?000)?\D*|[A-Z]{3} 1[.,' ]000", cell.text))


def units_of(cells: list[Cell], *, bare: bool = False) -> Units:
    """`bare` cells hold nothing else, so even "m" is a scale. A key such as "Scale" is read with the cell after it."""
    units = Units()
    for before, cell in zip([None, *cells], cells, strict=False):
        is_keyed = before and KEY.fullmatch(before.text) and not cell.text.endswith(":")
        if before and is_keyed and (before.row == cell.row or before.column == cell.column):
            is_value = before.row == cell.row or is_only_units(f"({cell.text})")
            text = f"{before.text.rstrip(':')}: {cell.text}" if is_value else cell.text
        elif bare or amount_in(cell) is None or is_zeros(cell) or _PRICED_POWER.fullmatch(cell.text):
            text = f"({cell.text})" if bare else cell.text
        else:
            continue
        said = replace(units_in(text), source=cell.address)
        # Within one row, what is understood outranks what is not.
        units = units.over(said) if said.unclear_scale and units.scale else said.over(units)
    return units


def settle_column_units(table: SheetTable) -> None:
    """A column headed "EUR" beside one headed "TEUR" is in whole euros, whatever else the sheet says."""
    scaled = {column.units.currency for column in table.columns.values() if column.units.scale} - {None}
    for at, column in table.columns.items():
        if column.units.currency in scaled and not column.units.speaks_of_scale:
            table.columns[at] = replace(column, units=replace(column.units, scale=ONE))


def doubt_marks(table: SheetTable) -> None:
    """The "Cr" of one line need not mean crores if another has "Dr", nor "(m)" millions if another has "(l)"."""
    marks = {
        line: {match[1] for text in line.side_texts if (match := _MARK.search(text.lower()))} for line in table.lines
    }
    used = set().union(*marks.values())
    for line, own in marks.items():
        for mark in own:
            if line.units.scale and not used.isdisjoint(MARKS.get(mark, ())):
                line.units = Units(unclear_scale=mark, source=line.cell.address)


def loose_caption(sheets: Sequence[Sheet]) -> Units:
    """What footnotes, margins or cover sheets say, for figures with no caption above them. They must agree."""
    said = [units for sheet in sheets for units in _captions(sheet) if (units.scale or 1) >= 1]
    found = reduce(Units.over, said, Units())
    if len({units.currency for units in said} - {None, ANY_DOLLAR}) > 1:
        found = replace(found, currency=None)
    scales = list({units.scale: units for units in said if units.speaks_of_scale}.values())
    if len(scales) > 1:
        both = f"the captions in {scales[0].source} and {scales[1].source}, which differ"
        found = replace(found, scale=None, share_scale=None, unclear_scale=both, source="")
    return found


def _captions(sheet: Sheet) -> Iterator[Units]:
    for row in sheet.rows:
        cells = list(row.values())
        if len(cells) == 2 and KEY.fullmatch(cells[0].text):
            yield replace(units_of(cells), source=sheet.address(cells[1]))
            continue
        # What stands before a line's figures is about that line alone.
        start = max((at + 1 for at, cell in enumerate(cells) if amount_in(cell) and not is_zeros(cell)), default=0)
        for cell in cells[start:]:
            if is_only_units(cell.text) or _SENTENCE.search(cell.text):
                yield replace(units_of([cell]), source=sheet.address(cell))
