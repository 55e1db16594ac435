"""Brings each figure under its heading, where a layout spreads one period over several columns.

Statutory accounts have an inner column for items and an outer one for subtotals. A table pasted from a filing has
"$" and ")" in cells of their own, which shift some rows and not others.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ...files.cells import amount_in
from ...files.grid import Cell, Row, Sheet

_SIGN_ALONE = re.compile(r"(?:[A-Z]{0,2}\$|[€£¥₹])? ?\(?")
_CLOSER = re.compile(r"\)|\)? ?%\)?")
_FOOTNOTE = re.compile(r"(?:\[\d\d?\],?)+")
_OUT_OF_LINE = "is in a pasted row whose figures do not line up with the headings; put each under its period"


def rejoined(sheet: Sheet) -> Sheet:
    """With each split amount in the cell of its digits, and without cells that only refer to a footnote."""
    rows = [_rejoined(row) for row in sheet.rows]
    is_pasted = any(
        len(new) < len(old) and new != _without_marks(old) for old, new in zip(sheet.rows, rows, strict=True)
    )
    return replace(sheet, rows=rows, pasted=is_pasted)


def _without_marks(row: Row) -> Row:
    return {at: cell for at, cell in row.items() if not (at and _FOOTNOTE.fullmatch(cell.text))}


def _rejoined(row: Row) -> Row:
    row = _without_marks(row)
    for at in sorted(row):
        before, cell, after = row.get(at - 1), row.get(at), row.get(at + 1)
        if cell and before and _SIGN_ALONE.fullmatch(before.text) and re.match(r"[-(\d.]", cell.text):
            del row[at - 1]
            cell = row[at] = replace(
                cell, text=before.text + cell.text, number=None if "(" in before.text else cell.number
            )
        if cell and after and _CLOSER.fullmatch(after.text) and re.search(r"\d$", cell.text) and _is_open(cell, after):
            del row[at + 1]
            row[at] = replace(cell, text=cell.text + after.text, number=None)
    return row


def _is_open(cell: Cell, closer: Cell) -> bool:
    """A "%" beside a year heads a column of its own."""
    return "(" in cell.text if ")" in closer.text else not re.search(r"[a-zA-Z]|\d{4}", cell.text)


def spreads(rows: Sequence[Row], anchors: Sequence[int], headed: Collection[int], labels: int) -> dict[int, list[int]]:
    """The columns that each period's figures stand in, by the column of its heading. Empty if each has only its own.

    `headed` are the columns with a heading of any other kind, such as "Note".
    """
    filled: dict[int, set[int]] = {}
    for number, row in enumerate(rows):
        for at, cell in row.items():
            if at > labels and at not in headed and amount_in(cell):
                filled.setdefault(at, set()).add(number)
    if filled.keys() <= set(anchors):
        return {}
    bounds = sorted({labels, *anchors, *headed, max(*filled, *anchors, *headed) + 1})
    rightwards = {at: range(at, bounds[bounds.index(at) + 1]) for at in anchors}
    leftwards = {at: range(bounds[bounds.index(at) - 1] + 1, at + 1) for at in anchors}
    for reach in (rightwards, leftwards):
        found = {at: [each for each in columns if each in filled] for at, columns in reach.items()}
        if all(
            columns not in ([], [at]) and _take_turns([filled[c] for c in columns]) for at, columns in found.items()
        ):
            return found
    return {}


def _take_turns(columns: list[set[int]]) -> bool:
    """Whether they share out the rows. A column of percentages or workings fills the same rows as its neighbour."""
    rows = set().union(*columns)
    alone = [column - set().union(*(other for other in columns if other is not column)) for column in columns]
    return all(alone) and 2 * sum(map(len, alone)) > len(rows)


def folded(row: Row, spread: dict[int, list[int]]) -> Iterator[Row]:
    """The row with one figure to a period. A subtotal that stands beside the last item follows as a row of its own."""
    moved = {column for columns in spread.values() for column in columns} | spread.keys()
    own = {at: [row[column] for column in columns if column in row] for at, columns in spread.items()}
    rest = {at: cell for at, cell in row.items() if at not in moved}
    if not any(amount_in(cell) for cells in own.values() for cell in cells):
        yield row
        return
    yield dict(sorted((rest | {at: cells[0] for at, cells in own.items() if cells}).items()))
    if subtotals := {at: cells[-1] for at, cells in own.items() if len(cells) > 1}:
        yield subtotals


def in_order(row: Row, anchors: Sequence[int], headed: Collection[int], labels: int) -> Row:
    """A pasted row. Its figures go to the headings from left to right, if there is one for each."""
    places = sorted({*anchors, *(at for at in headed if at > anchors[0])})
    figures = [cell for at, cell in row.items() if at > labels and not (at in headed and at < anchors[0])]
    if not any(map(amount_in, figures)):
        return row
    rest = {at: cell for at, cell in row.items() if at <= labels}
    if len(figures) == len(places):
        return rest | dict(zip(places, figures, strict=True))
    if len(figures) == len(anchors) and not any(cell.text.endswith("%") for cell in figures):
        return rest | dict(zip(anchors, figures, strict=True))
    return rest | {at: replace(figures[0], fault=_OUT_OF_LINE) for at in anchors}
