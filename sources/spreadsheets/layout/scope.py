"""Sets aside the tables and columns whose figures are not the whole company's own amounts."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import permutations

from ..words.captions import Units, scopes_in
from .tables import SheetTable

_WHOLES = (1, 100)  # what the base is in every column of a common-size table
_MAIN_LINES = ("revenue", "total_assets")
_MOST_COMPARED = 60
_ROUNDING = Decimal("0.02")  # a summary in coarser units may be this far from its statement


def keep_to_the_company(tables: Sequence[SheetTable]) -> None:
    """For the tables of one file. A sheet that the mapping file lists is read whatever its title says."""
    scopes = {table: _scopes(table) for table in tables}
    has_group = any("group" in found and "parent" not in found for found in scopes.values())
    whole = [table for table, found in scopes.items() if found.keys() <= {"group"} and not _is_common_size(table)]
    rivals = {
        table: other
        for table, other in permutations(whole[:_MOST_COMPARED], 2)
        if ("group" not in scopes[table] or "group" in scopes[other]) and _differ(table, other)
    }
    for table, found in scopes.items():
        name = table.sheet.name or table.sheet.file
        remedy = f"to read it all the same, put `sheets: [{name}]` in a mapping file"
        if name.lower() in map(str.lower, table.mapping.sheets):
            continue
        if "relative" in found or _is_common_size(table):
            table.set_aside(f"holds shares of a total or the like, and not amounts; {remedy}")
        elif "adjusted" in found:
            table.set_aside(f'holds adjusted figures ("{found["adjusted"]}"); {remedy}')
        elif "part" in found:
            table.set_aside(f'is about a part of the company ("{found["part"]}"); {remedy}')
        elif "parent" in found and "group" not in found and has_group:
            table.set_aside(f"is about the parent alone, beside the group's figures; {remedy}")
        elif rival := rivals.get(table):
            other = rival.sheet.address(rival.lines[0].cell)
            table.set_aside(f"may be about a part of the company, as the one at {other} has other figures; {remedy}")
        elif "note" in found:
            for line in table.lines:
                line.stand_in = True
        if not all(column.heading.parent for column in table.columns.values()):
            for at in [at for at, column in table.columns.items() if column.heading.parent]:
                table.clear(at)
                del table.columns[at]


def _scopes(table: SheetTable) -> dict[str, str]:
    """Each with the text that shows it."""
    texts = [table.sheet.name, *(cell.text for cell in table.titles)]
    found = {scope: text for text in texts for scope in scopes_in(text)}
    if "note" not in scopes_in(table.sheet.name):  # among the titles it heads a column of references
        found.pop("note", None)
    return found


def _differ(one: SheetTable, other: SheetTable) -> bool:
    """Whether they give one period another revenue or other assets, whatever scale each is in."""
    if one.period != other.period:
        return False
    mine, theirs = _main_figures(one), _main_figures(other)
    ratios = (abs(mine[key] / theirs[key]) for key in mine.keys() & theirs.keys())
    return any(all(abs(ratio / Decimal(10) ** power - 1) > _ROUNDING for power in range(-9, 10)) for ratio in ratios)


def _main_figures(table: SheetTable) -> dict[object, Decimal]:
    """The largest for each, since "Sales" may stand above "Total revenue"."""
    figures: dict[object, Decimal] = {}
    for line in table.lines:
        for at, value in line.values.items() if line.metric in _MAIN_LINES and not line.stand_in else ():
            key = (line.metric, table.columns[at].heading, table.columns[at].units.currency)
            figures[key] = max(figures.get(key, value), value, key=abs)
    return {key: value for key, value in figures.items() if value}


def _is_common_size(table: SheetTable) -> bool:
    for line in table.lines:
        values = set(line.values.values())
        if line.metric in ("revenue", "total_assets") and len(values) == 1 and values <= set(_WHOLES):
            is_written_so = all(cell.text in ("100.0", "100.00", "100,0") for cell in line.cells.values())
            has_fractions = any(value % 1 for other in table.lines for value in other.values.values())
            is_plain = line.caption == Units() and values == {100}
            return (has_fractions or is_plain) if len(line.values) > 1 else is_plain and is_written_so
    return False
