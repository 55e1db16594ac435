"""Sets aside the tables and columns whose figures are not the whole company's own amounts."""

from collections.abc import Sequence

from ..words.captions import scopes_in
from .tables import SheetTable

_WHOLES = (1, 100)  # what every base is in a common-size table


def keep_to_the_company(tables: Sequence[SheetTable]) -> None:
    """For the tables of one file. A sheet that the mapping file lists is read whatever its title says."""
    scopes = {table: _scopes(table) for table in tables}
    has_group = any("group" in found and "parent" not in found for found in scopes.values())
    for table, found in scopes.items():
        name = table.sheet.name or table.sheet.file
        remedy = f"to read it all the same, put `sheets: [{name}]` in a mapping file"
        if name.lower() in map(str.lower, table.mapping.sheets):
            continue
        if "relative" in found or _is_common_size(table):
            table.set_aside(f"holds shares of a total, and not amounts; {remedy}")
        elif "part" in found:
            table.set_aside(f'is about a part of the company ("{found["part"]}"); {remedy}')
        elif "parent" in found and "group" not in found and has_group:
            table.set_aside(f"is about the parent alone, beside the group's figures; {remedy}")
        elif "note" in found:
            for line in table.lines:
                line.stand_in = True
        if not all(column.heading.parent for column in table.columns.values()):
            for at in [at for at, column in table.columns.items() if column.heading.parent]:
                table.drop(at)


def _scopes(table: SheetTable) -> dict[str, str]:
    """Each with the text that shows it."""
    texts = [table.sheet.name, *(cell.text for cell in table.titles)]
    found = {scope: text for text in texts for scope in scopes_in(text)}
    if "note" not in scopes_in(table.sheet.name):  # among the titles it heads a column of references
        found.pop("note", None)
    return found


def _is_common_size(table: SheetTable) -> bool:
    for line in table.lines:
        values = set(line.values.values())
        if line.metric in ("revenue", "total_assets") and len(values) == 1 and values <= set(_WHOLES):
            others = [value for other in table.lines for value in other.values.values()]
            return len(line.values) > 1 and any(value % 1 for value in others)
    return False
